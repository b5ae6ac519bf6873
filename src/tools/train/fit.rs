//! Fitting the network to data: the epochs, and their rounds.
//!
//! In a round, each thread teaches its own copy of the model from its own share of the data. Then
//! the copies are averaged, which is known as local SGD.

use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::checkpoint::{Checkpoint, Place};
use super::dataset::{Data, Piece};
use super::examples::Examples;
use super::model::Model;
use super::replica::{Mirror, Replica, Taught};
use super::report::{self, Errors};
use super::{TrainError, patterns, random_for};
use crate::eval::Evaluator;
use crate::game::kernel::InstructionSet;
use crate::game::variant::{Variant, VariantTask, dispatch};
use crate::game::{Centidiscs, Rules};
use crate::platform::storage;

/// A thread's share of a round: a million positions, which mix well and take about a second.
const SHARE_PIECES: usize = 128;
const CHECKPOINT_INTERVAL: Duration = Duration::from_secs(60);
/// Enough for every pattern in full.
const DEFAULT_KILOBYTES: u32 = 6800;
/// What that was when checkpoints were of version 1.
const FIRST_DEFAULT_KILOBYTES: u32 = 5100;
/// Averaging takes out noise, which allows larger steps, up to this many times as large.
const MOST_BOOST: f32 = 3.0;

pub(crate) enum Progress {
    Examples {
        done: u64,
        total: u64,
    },
    /// The errors are mean absolute ones, in discs.
    Epoch {
        number: u32,
        positions: usize,
        fitted_error: f64,
        held_out: Errors,
    },
}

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
    pub(crate) fn run(self) -> Result<(), TrainError> {
        dispatch(InstructionSet::best(), &self.data.rules, self)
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
                (format!("{} {rate}%", self.base.fingerprint()), format!("* {rate}%"))
            }
        };
        let words = |origin| format!("{} {epochs} {origin} {seed}", self.data.checksum());
        let size = kilobytes.unwrap_or_default();
        Checkpoint::beside(self.out, words(format!("{size} {origin}")), words(first_origin))
    }

    fn first_model(&self, rules: &Rules) -> Result<Model, TrainError> {
        let squares = rules.grid().count();
        let sized = || patterns::layout(rules, self.kilobytes.unwrap_or(DEFAULT_KILOBYTES));
        if let Start::Random { linear } = self.start {
            let mut model = Model::zeros(sized()?, squares, linear)?;
            model.randomise(&mut random_for(self.seed, 0));
            return Ok(model);
        }
        let network = self.base.network.as_ref().ok_or(TrainError::NothingToRefine)?;
        let layout = if self.kilobytes.is_some() { sized()? } else { network.layout.clone() };
        let mut model = Model::zeros(layout, squares, false)?;
        model.adopt(network);
        Ok(model)
    }
}

impl VariantTask for Fit<'_> {
    type Output = Result<(), TrainError>;

    fn run<V: Variant>(self, variant: V) -> Self::Output {
        let (rules, checkpoint) = (self.data.rules, self.checkpoint());
        let (linear, speed) = match self.start {
            Start::Random { linear } => (linear, 1.0),
            Start::Base { rate } => (false, f32::from(rate) / 100.0),
        };
        let (mut model, mut place) = match checkpoint.restore(&rules, linear)? {
            Some(restored) => restored,
            None => (self.first_model(&rules)?, Place::default()),
        };
        let Fit { data, base, out, epochs, seed, threads, progress, .. } = self;
        // Averaging models that have each seen little would only slow the learning.
        let threads = threads.min(data.pieces.len() / SHARE_PIECES).max(1);
        let copy = |_| Model::zeros(model.layout.clone(), model.squares(), linear);
        let mut copies = (1..threads).map(copy).collect::<Result<Vec<_>, _>>()?;
        copies.iter_mut().for_each(|copy| copy.copy(&mut model));
        let (held_out, mirror) = (Examples::held_out(variant, data)?, &Mirror::new(&rules));
        let size = |pieces: &[&Piece]| pieces.iter().map(|piece| piece.size).sum::<u64>();
        let (mut evaluator, mut saved) = (Evaluator { rules, ..base }, Instant::now());

        while place.epochs < epochs {
            let mut order: Vec<&Piece> = data.pieces.iter().collect();
            random_for(seed, u64::from(place.epochs) + 1).shuffle(&mut order);
            let (total, mut taught) = (size(&order) * u64::from(epochs), Taught::default());
            let is_whole = place.pieces == 0;
            while let Some((past, rest)) =
                order.split_at_checked(place.pieces as usize).filter(|(_, rest)| !rest.is_empty())
            {
                let round =
                    &rest[..rest.len().div_ceil(rest.len().div_ceil(threads * SHARE_PIECES))];
                let before = size(&order) * u64::from(place.epochs) + size(past);
                let done = before + size(round);
                let replicas =
                    round.chunks(round.len().div_ceil(threads)).zip(0..).map(|(pieces, thread)| {
                        let number =
                            u64::from(place.epochs + 1) << 40 | u64::from(place.pieces + thread);
                        Replica {
                            variant,
                            data,
                            pieces,
                            mirror,
                            elapsed: [before, done].map(|count| count as f32 / total.max(1) as f32),
                            speed: speed * (threads as f32).sqrt().min(MOST_BOOST),
                            random: random_for(seed, number),
                        }
                    });
                taught += Replica::teach_all(replicas.collect(), &mut model, &mut copies)?;
                place.pieces += round.len() as u32;
                if saved.elapsed() >= CHECKPOINT_INTERVAL {
                    checkpoint.save(&mut model, place)?;
                    saved = Instant::now();
                }
                progress(Progress::Examples { done, total });
            }
            if is_whole && taught.positions == 0 {
                return Err(TrainError::TooLittleData);
            }
            place = Place { epochs: place.epochs + 1, pieces: 0 };
            checkpoint.save(&mut model, place)?;
            evaluator.network = Some(Arc::new(model.quantised()?));
            progress(Progress::Epoch {
                number: place.epochs,
                positions: taught.positions,
                fitted_error: taught.error
                    / taught.positions.max(1) as f64
                    / f64::from(Centidiscs::DISC.0),
                held_out: report::by_phase(variant, &evaluator, &held_out).into_iter().sum(),
            });
        }
        evaluator.network = Some(Arc::new(model.quantised()?));
        storage::replace(out, &evaluator.to_bytes()).map_err(TrainError::io(out))?;
        checkpoint.remove()
    }
}

#[cfg(test)]
mod tests {
    use std::panic::{AssertUnwindSafe, catch_unwind};

    use super::*;
    use crate::tools::train::selfplay::SelfPlay;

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
