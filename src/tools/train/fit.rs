//! Fitting the network to data: where a fit starts, and what it leaves.

use std::path::Path;
use std::sync::Arc;

use super::checkpoint::{Checkpoint, Place, Saved};
use super::dataset::Data;
use super::epochs::{Epochs, Progress};
use super::model::Model;
use super::selfplay::SelfPlay;
use super::{TrainError, patterns, random_for};
use crate::eval::{Evaluator, Judge};
use crate::game::kernel::InstructionSet;
use crate::game::variant::dispatch;
use crate::platform::storage;
use crate::tools::jobs::Outcome;

/// Enough for every pattern in full.
const DEFAULT_KILOBYTES: u32 = 8500;
/// What that was when checkpoints were of version 1.
const FIRST_DEFAULT_KILOBYTES: u32 = 5100;
/// A network learns what a layered one knew from this many of its games for each row,
const LESSONS_PER_ROW: u64 = 40;
/// or from this many at most.
const MOST_LESSONS: u64 = 1_000_000;

/// The network that a fit starts from.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Start {
    Random {
        linear: bool,
    },
    /// That of the base weights, which learns at this percentage of a new one's rates.
    Base {
        rate: u8,
    },
}

pub(crate) struct Fit<'a> {
    pub(crate) data: &'a Data,
    /// Gives the move ordering and ProbCut figures, until the new weights are calibrated.
    pub(crate) base: Evaluator,
    pub(crate) out: &'a Path,
    pub(crate) epochs: u32,
    pub(crate) start: Start,
    /// The most that the file may take. Without it, a network that is refined keeps its patterns.
    pub(crate) kilobytes: Option<u32>,
    pub(crate) seed: u64,
    pub(crate) threads: usize,
    pub(crate) progress: &'a mut dyn FnMut(Progress),
}

impl Fit<'_> {
    pub(crate) fn run(mut self) -> Outcome {
        let checkpoint = self.checkpoint();
        let evaluator = self.fitted(&checkpoint)?;
        storage::replace(self.out, &evaluator.to_bytes()).map_err(TrainError::io(self.out))?;
        Ok(checkpoint.remove()?)
    }

    fn fitted(&mut self, checkpoint: &Checkpoint) -> Outcome<Evaluator> {
        let (rules, base) = (self.data.rules, self.base.clone());
        let with = |judge| Evaluator { rules, judge, ..base.clone() };
        let (mut model, place) = match (checkpoint.restore(&rules, self.is_linear())?, self.start) {
            (Some((Saved::Model(model), place)), _) => (*model, place),
            (Some((Saved::Layered(judge), place)), _) if place.epochs >= self.epochs => {
                return Ok(with(judge));
            }
            (Some((Saved::Layered(judge), place)), _) => (self.model_of(with(judge))?, place),
            (None, Start::Base { .. }) => {
                (self.model_of(with(base.judge.clone()))?, Place::default())
            }
            (None, Start::Random { linear }) => {
                let layout = patterns::layout(&rules, self.kilobytes.unwrap_or(DEFAULT_KILOBYTES))?;
                let mut model = Model::zeros(layout, rules.grid().count(), linear)?;
                model.randomise(&mut random_for(self.seed, 0));
                (model, Place::default())
            }
        };
        let Fit { data, epochs, start, seed, threads, ref mut progress, .. } = *self;
        let speed = match start {
            Start::Random { .. } => 1.0,
            Start::Base { rate } => f32::from(rate) / 100.0,
        };
        let epochs = Epochs {
            data,
            epochs,
            speed,
            seed,
            threads,
            progress,
            model: &mut model,
            place,
            checkpoint,
        };
        dispatch(InstructionSet::best(), &rules, epochs)?;
        Ok(with(Judge::Network(Arc::new(model.quantised()?))))
    }

    fn is_linear(&self) -> bool {
        matches!(self.start, Start::Random { linear: true })
    }

    fn checkpoint(&self) -> Checkpoint {
        let Fit { epochs, kilobytes, seed, .. } = *self;
        let (origin, first_origin) = match self.start {
            Start::Random { linear } => {
                let first = kilobytes.unwrap_or(FIRST_DEFAULT_KILOBYTES);
                (linear.to_string(), format!("{first} {linear}"))
            }
            // A checkpoint holds the whole network, so it outlives the built-in one that it began from.
            Start::Base { rate } => {
                let base = self.base.fingerprint();
                let is_built_in = base == Evaluator::built_in(self.data.rules).fingerprint();
                let base = if is_built_in { "*".into() } else { base.to_string() };
                (format!("{base} {rate}%"), format!("* {rate}%"))
            }
        };
        let words = |origin| format!("{} {epochs} {origin} {seed}", self.data.checksum());
        let size = kilobytes.unwrap_or_default();
        Checkpoint::beside(self.out, words(format!("{size} {origin}")), words(first_origin))
    }

    /// A model that knows what `known` does.
    fn model_of(&self, known: Evaluator) -> Outcome<Model> {
        let network = match &known.judge {
            Judge::General => return Err(TrainError::NothingToRefine.into()),
            Judge::Layered(_) => return self.model_of(self.pupil_of(known)?),
            Judge::Network(network) => network,
        };
        let layout = match self.kilobytes {
            Some(kilobytes) => patterns::layout(&known.rules, kilobytes)?,
            None => network.layout.clone(),
        };
        let mut model = Model::zeros(layout, known.rules.grid().count(), self.is_linear())?;
        model.adopt(network);
        Ok(model)
    }

    /// No weight of a layered network means anything in a new one, which learns from its games instead.
    fn pupil_of(&self, teacher: Evaluator) -> Outcome<Evaluator> {
        let (rules, folder) = (teacher.rules, tempfile::tempdir()?);
        let [path, out] = ["games", "weights"].map(|name| folder.path().join(name));
        // A quarter more than the teacher has.
        let roomy = DEFAULT_KILOBYTES.min(teacher.to_bytes().len() as u32 / 800);
        let kilobytes = self.kilobytes.unwrap_or(roomy);
        let rows = patterns::layout(&rules, kilobytes)?.rows() as u64;
        let (games, seed) = (MOST_LESSONS.min(LESSONS_PER_ROW * rows), self.seed);
        let lessons = SelfPlay { rules, evaluator: &teacher, seed, games, depth: 2, solve_from: 6 };
        lessons.run(&path, self.threads, |_| true, |_, _| {})?;
        let mut fit = Fit {
            data: &Data::load(&[path], None)?,
            base: teacher,
            out: &out,
            epochs: 3,
            start: Start::Random { linear: self.is_linear() },
            kilobytes: Some(kilobytes),
            progress: &mut drop,
            ..*self
        };
        fit.fitted(&fit.checkpoint())
    }
}

#[cfg(test)]
mod tests {
    use std::panic::{AssertUnwindSafe, catch_unwind};

    use super::*;
    use crate::tools::train::epochs::SHARE_PIECES;

    /// Two threads, each with a share, and two rounds in each of three epochs.
    #[test]
    fn a_fit_that_is_killed_after_any_epoch_ends_with_the_same_weights() {
        let (folder, rules) = (tempfile::tempdir().unwrap(), "4x4".parse().unwrap());
        let (path, evaluator) = (folder.path().join("data"), &Evaluator::general(rules));
        let plan = SelfPlay { rules, evaluator, seed: 1, games: 10, depth: 2, solve_from: 4 };
        assert!(plan.run(&path, 1, |_| true, |_, _| {}).is_ok());
        std::fs::write(&path, std::fs::read(&path).unwrap().repeat(3 * SHARE_PIECES)).unwrap();
        let data = &Data::load(&[path], None).unwrap();
        let fit = |name: &str, last_epoch: u32| {
            let (out, mut numbers) = (&folder.path().join(name), Vec::new());
            let progress = &mut |progress| {
                if let Progress::Epoch { number, .. } = progress {
                    numbers.push(number);
                    assert_ne!(number, last_epoch, "killed");
                }
            };
            let (base, start) = (evaluator.clone(), Start::Random { linear: false });
            let fit = Fit {
                data,
                base,
                out,
                epochs: 3,
                start,
                kilobytes: Some(60),
                seed: 0,
                threads: 2,
                progress,
            };
            drop(catch_unwind(AssertUnwindSafe(|| fit.run().unwrap())));
            (numbers, std::fs::read(out).ok())
        };
        let unbroken = fit("unbroken", 0).1.unwrap();
        assert_eq!(fit("broken", 1), (vec![1], None));
        let (numbers, resumed) = fit("broken", 0);
        assert!(numbers == [2, 3] && resumed == Some(unbroken));
    }
}
