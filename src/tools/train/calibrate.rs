//! Fitting to a network all else that a weights file holds.

use std::ops::RangeInclusive;

use super::dataset::Data;
use super::deepened::Deepened;
use super::examples::{Example, Examples};
use super::parallel::Searchers;
use super::{TrainError, bare, ordering, random_for, sigma, tempo, unhalted};
use crate::eval::sigma::{Sigma, SigmaModel};
use crate::eval::{Evaluator, Judgement, Node};
use crate::game::bits::Bits;
use crate::game::kernel::InstructionSet;
use crate::game::variant::{Variant, VariantTask, dispatch};
use crate::search::{Confidence, Iteration, Root, Worker, WorkerTask};

const USUAL_DEPTH: u32 = 10;
/// Every second position that is not solved goes deeper by this much, every fourth by twice as much,
/// and so on, which gives each depth about the same work.
const DEPTH_STEP: u32 = 2;
const DEEPEST: u32 = 22;
const SOLVED_EMPTIES: RangeInclusive<u32> = 10..=26;
/// Larger positions are solved selectively, which errs far less than what is being measured.
const EXACT_EMPTIES: u32 = 15;
const SELECTIVE_PERCENT: u8 = 87;
/// The positions that are not solved are searched in this many tasks.
const UNSOLVED_TASKS: usize = 8;
/// These hold far more positions than the nodes last for.
const MOST_PIECES: usize = 200;

#[derive(Clone, Copy)]
pub(crate) struct Calibration<'a> {
    pub(crate) data: &'a Data,
    pub(crate) seed: u64,
    /// About how many nodes to search.
    pub(crate) nodes: u64,
    pub(crate) threads: usize,
    /// Whether the move ordering, which takes longest, stays as it is.
    pub(crate) keep_ordering: bool,
    /// Hears of each step.
    pub(crate) progress: &'a (dyn Fn() + Sync),
}

impl Calibration<'_> {
    pub(crate) fn apply(self, mut evaluator: Evaluator) -> Result<Evaluator, TrainError> {
        let (rules, threads) = (self.data.rules, self.threads);
        let Positions { mut held_out, by_empties } =
            dispatch(InstructionSet::best(), &rules, self)?;
        random_for(self.seed, 0).shuffle(&mut held_out);
        let searchers = Searchers { rules, evaluator: &evaluator, threads };
        let risks = searchers.run(&[sigma::MeanRisks(&by_empties)])?[0];
        evaluator.sigma = Sigma::new(SigmaModel { risks, ..evaluator.sigma.model });
        let searchers = Searchers { rules, evaluator: &evaluator, threads };
        let mut samples =
            Vec::from_iter(searchers.run(&self.tasks(&held_out))?.into_iter().flatten());
        let correction = tempo::correction(&samples);
        for Deepened { empties, scores, .. } in &mut samples {
            scores[0] += -correction.for_pick(*empties);
            for (depth, score) in (0..).zip(scores) {
                *score += correction.at(*empties - depth) * if depth % 2 == 0 { 1 } else { -1 };
            }
        }
        for (bonus, more) in evaluator.tempo.0.iter_mut().zip(correction.0) {
            *bonus = bonus.saturating_add(more);
        }
        evaluator.sigma = Sigma::new(sigma::fit(&evaluator.sigma.model, &samples));
        let searchers = Searchers { rules, evaluator: &evaluator, threads };
        evaluator.bare_tempo = bare::fit(searchers, self.seed, self.nodes / 4)?;
        // Other moves are ordered by the number of replies alone.
        if !self.keep_ordering && rules.has_plain_moves() {
            let searchers = Searchers { rules, evaluator: &evaluator, threads };
            evaluator.order =
                ordering::fit_all(searchers, &by_empties, self.seed, self.nodes, self.progress)?;
        }
        Ok(evaluator)
    }

    /// The solves get three eighths of the nodes, in equal shares by size, and the others a quarter.
    fn tasks<'a>(&'a self, held_out: &[Example<u128>]) -> Vec<Deepen<'a>> {
        let squares = self.data.rules.playable();
        let empties = |example: &Example<u128>| (squares & !{ example.board }.occupied()).count();
        let task =
            |examples, nodes, solves| Deepen { examples, nodes, solves, progress: self.progress };
        // A solve cannot be halted, so a small effort leaves out the large ones.
        let is_solved = |size: u32| SOLVED_EMPTIES.contains(&size) && self.nodes >> (size + 4) > 0;
        let solved = SOLVED_EMPTIES.rev().filter(|&size| is_solved(size)).map(|size| {
            let examples = held_out.iter().filter(|example| empties(example) == size);
            task(
                examples.copied().collect(),
                self.nodes * 3 / 8 / SOLVED_EMPTIES.count() as u64,
                true,
            )
        });
        let unsolved = (0..UNSOLVED_TASKS).map(|share| {
            let examples = held_out.iter().skip(share).step_by(UNSOLVED_TASKS);
            let examples = examples.filter(|example| !is_solved(empties(example)));
            task(examples.copied().collect(), self.nodes / 4 / UNSOLVED_TASKS as u64, false)
        });
        solved.chain(unsolved).collect()
    }
}

/// On the wide board, which holds those of every variant.
pub(crate) struct Positions {
    /// Only games that the fit has not seen show its true error.
    held_out: Vec<Example<u128>>,
    by_empties: Vec<Vec<Example<u128>>>,
}

impl VariantTask for Calibration<'_> {
    type Output = Result<Positions, TrainError>;

    fn run<V: Variant>(self, variant: V) -> Self::Output {
        let wide = |examples: Vec<Example<V::Bits>>| {
            let widen =
                |Example { board, target }| Example { board: board.map(V::Bits::to_wide), target };
            examples.into_iter().map(widen).collect()
        };
        let some = Examples::of(variant, self.data, self.data.some_pieces(MOST_PIECES))?;
        Ok(Positions {
            held_out: wide(Examples::held_out(variant, self.data)?),
            by_empties: some.by_empties(variant).into_iter().map(wide).collect(),
        })
    }
}

/// Searches positions to each depth, until the nodes are spent.
#[derive(Clone)]
struct Deepen<'a> {
    examples: Vec<Example<u128>>,
    nodes: u64,
    solves: bool,
    progress: &'a (dyn Fn() + Sync),
}

impl Deepen<'_> {
    fn deepest(&self, done: usize) -> u32 {
        let steps = if self.solves { 0 } else { done.trailing_ones() };
        DEEPEST.min(USUAL_DEPTH + DEPTH_STEP * steps)
    }
}

impl WorkerTask for Deepen<'_> {
    type Output = Vec<Deepened>;

    fn run<V: Variant>(self, worker: &mut Worker<V>) -> Self::Output {
        let mut samples = Vec::new();
        for &Example { board, .. } in &self.examples {
            let node = Node::new(worker.variant, board.map(V::Bits::from_wide));
            let (empties, mut root) = (worker.empties(node), Root::new(worker, node));
            let Judgement { score, risk } = worker.guess(node);
            let mut sample = Deepened { empties, risk, scores: vec![score], solved: None };
            for depth in 1..=self.deepest(samples.len()).min(empties.saturating_sub(4)) {
                unhalted(root.rank(worker, Iteration::Plies(depth), 0));
                sample.scores.push(root.score(0));
            }
            if self.solves {
                let percent = if empties > EXACT_EMPTIES { SELECTIVE_PERCENT } else { 100 };
                unhalted(root.rank(worker, Iteration::Score(Confidence::at_least(percent)), 0));
                sample.solved = Some(root.score(0));
            }
            samples.push(sample);
            (self.progress)();
            if worker.nodes >= self.nodes {
                break;
            }
        }
        samples
    }
}
