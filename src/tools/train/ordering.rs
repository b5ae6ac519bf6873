//! Fitting the move ordering: which move refutes a position at the least cost.

use std::ops::RangeInclusive;

use super::examples::Example;
use super::parallel::Searchers;
use super::{TrainError, random_for, unhalted};
use crate::eval::Node;
use crate::eval::order::{
    Aim, FEATURES, Order, OrderWeights, PHASES, QUICK_FEATURES, features, margin_features,
};
use crate::game::bits::Bits;
use crate::game::variant::Variant;
use crate::game::{Centidiscs, Discs};
use crate::search::{Child, Confidence, Worker, WorkerTask};

const INPUTS: usize = FEATURES + 2;
/// The solver's weights are fitted to these positions.
const PROOF_EMPTIES: RangeInclusive<u32> = 6..=15;
/// Up to here each number of empty squares has quick weights of its own. Larger positions are
/// costly to sample, so they share one set of weights that uses the evaluation.
const QUICK_EMPTIES: u32 = 12;
const MIDGAME_PHASE: u32 = 8;
const MOST_CHOICES: usize = 30_000;
/// Each sample is taken in this many tasks, so that many threads have work.
const PARTS: usize = 8;
const FEWEST_CHOICES: usize = 50;
/// What a difference of 1 in the model's cost is in the stored weights.
const WEIGHT_ONE: f32 = 40.0;

/// One move of a position that some move refutes.
struct Candidate {
    inputs: [f32; INPUTS],
    /// The work that trying it first leads to, in that position's share of the total.
    cost: f32,
}

type Choice = Vec<Candidate>;

/// The ordering of the evaluator, fitted anew wherever there are enough positions.
pub(super) fn fit_all(
    searchers: Searchers,
    positions: &[Vec<Example<u128>>],
    seed: u64,
    nodes: u64,
    progress: &(dyn Fn() + Sync),
) -> Result<Order, TrainError> {
    let proofs = PROOF_EMPTIES.map(|empties| (Aim::Proof, empties..=empties));
    let phases = (0..PHASES as u32).step_by(MIDGAME_PHASE as usize);
    let scores = phases.map(|first| (Aim::Score, first..=first + MIDGAME_PHASE - 1));
    let samples: Vec<_> = proofs.chain(scores).collect();
    let parts = samples.iter().flat_map(|sample| [sample; PARTS]).zip(1..);
    let tasks = parts.map(|((aim, empties), number)| {
        let nodes = if *aim == Aim::Score { nodes / 400 } else { nodes / 8 };
        let (empties, nodes) = (empties.clone(), nodes / PARTS as u64);
        Sampling { positions, empties, aim: *aim, nodes, seed, number, progress }
    });
    let mut parts = searchers.run(&Vec::from_iter(tasks))?.into_iter();

    let mut order = searchers.evaluator.order.clone();
    let mut set = |aim: Aim, phases: &mut dyn Iterator<Item = u32>, choices: &[Choice]| {
        if choices.len() >= FEWEST_CHOICES {
            let weights = fit(choices, aim);
            phases.for_each(|phase| order.0[aim as usize][phase as usize] = weights);
        }
        progress();
    };
    let mut estimated = Vec::new();
    for (aim, mut phase) in samples {
        let (choices, empties) =
            (Vec::from_iter(parts.by_ref().take(PARTS).flatten()), *phase.start());
        if aim != Aim::Proof {
            set(aim, &mut phase, &choices);
            continue;
        }
        if empties <= QUICK_EMPTIES {
            let last = if empties + 2 > QUICK_EMPTIES { PHASES as u32 - 1 } else { empties };
            set(Aim::QuickProof, &mut (empties..=last).step_by(2), &choices);
        }
        if empties >= QUICK_EMPTIES {
            estimated.extend(choices);
        }
    }
    random_for(seed, 0).shuffle(&mut estimated);
    set(Aim::Proof, &mut (0..PHASES as u32), &estimated);
    Ok(order)
}

/// Finds positions with the cost of each move: evaluated for [`Aim::Score`], and else solved.
#[derive(Clone)]
struct Sampling<'a> {
    /// By the number of empty squares.
    positions: &'a [Vec<Example<u128>>],
    empties: RangeInclusive<u32>,
    aim: Aim,
    nodes: u64,
    seed: u64,
    number: u64,
    progress: &'a (dyn Fn() + Sync),
}

impl WorkerTask for Sampling<'_> {
    type Output = Vec<Choice>;

    fn run<V: Variant>(self, worker: &mut Worker<V>) -> Vec<Choice> {
        let random = random_for(self.seed, self.number);
        let mut sampler = Sampler { worker, positions: self.positions, random };
        let mut choices = Vec::new();
        for _ in 0..MOST_CHOICES / PARTS {
            if sampler.worker.nodes < self.nodes {
                let empties = sampler.random.u32(self.empties.clone());
                let found = sampler.tree_position(empties);
                choices
                    .extend(found.and_then(|(node, bound)| sampler.choice(node, bound, self.aim)));
            }
        }
        (self.progress)();
        choices
    }
}

struct Sampler<'a, 'w, V: Variant> {
    worker: &'a mut Worker<'w, V>,
    positions: &'a [Vec<Example<u128>>],
    random: fastrand::Rng,
}

impl<V: Variant> Sampler<'_, '_, V> {
    /// A position as a search meets it, and the score that the mover must pass: below a position
    /// from a game, one side has tried any move and the other has answered well.
    fn tree_position(&mut self, empties: u32) -> Option<(Node<V::Bits>, Centidiscs)> {
        let plies = self.random.u32(1..=8);
        let example = *self.random.choice(self.positions.get((empties + plies) as usize)?)?;
        let mut node = Node::new(self.worker.variant, { example.board }.map(V::Bits::from_wide));
        let mut bound = Centidiscs(example.target.into())
            + Centidiscs::DISC * if plies.is_multiple_of(2) { -1 } else { 1 };
        for left in (1..=plies).rev() {
            let children = self.worker.children(&node, Aim::Proof);
            let weights = self.worker.evaluator.order.weights(Aim::Proof, empties + left);
            let cost = |child: &&Child<_>| {
                child.cost + weights.margin_cost(-self.worker.evaluate(child.node) - bound)
            };
            let chosen = if left % 2 == 0 {
                children.iter().min_by_key(cost)
            } else {
                self.random.choice(&children)
            };
            (node, bound) = (chosen?.node, -bound);
        }
        Some((node, bound))
    }

    fn choice(&mut self, node: Node<V::Bits>, bound: Centidiscs, aim: Aim) -> Option<Choice> {
        let worker = &mut *self.worker;
        let alpha = Discs(bound.0.div_euclid(Centidiscs::DISC.0));
        let bound = if aim == Aim::Score { bound } else { worker.threshold(alpha) };
        let mut children = worker.children(&node, Aim::Proof);
        // A move is cheaper for the transpositions that its elders have left in the tables.
        self.random.shuffle(&mut children);
        let mut moves = Vec::new();
        for child in children.iter().filter(|_| children.len() > 1) {
            let (before, margin) = (worker.nodes, -worker.evaluate(child.node) - bound);
            let refutes = match aim {
                Aim::Score => margin > Centidiscs::ZERO,
                Aim::Proof | Aim::QuickProof => {
                    -unhalted(
                        worker
                            .solve(&child.node, alpha.for_opponent(), Confidence::EXACT)
                            .map(|verdict| verdict.score),
                    ) > alpha
                }
            };
            let disc = V::Bits::bit(child.played.index());
            let (_, sets) =
                features(&worker.shape, node.board, [disc, node.board.foe ^ child.node.board.own]);
            let inputs = std::array::from_fn(|input| match sets.get(input) {
                Some(set) => set.count() as f32,
                None => {
                    margin_features(margin)[input - FEATURES].0 as f32 / Centidiscs::DISC.0 as f32
                }
            });
            moves.push((Candidate { inputs, cost: (worker.nodes - before + 1) as f32 }, refutes));
        }
        let cheapest = moves
            .iter()
            .filter(|(_, refutes)| *refutes)
            .map(|(move_, _)| move_.cost)
            .reduce(f32::min)?;
        // After a failure a refutation must still be found, and seldom the cheapest.
        let total = |(candidate, refutes): (Candidate, bool)| {
            let cost = candidate.cost + if refutes { 0.0 } else { cheapest * 2.0 };
            Candidate { cost: cost / cheapest.sqrt(), ..candidate }
        };
        Some(moves.into_iter().map(total).collect())
    }
}

/// Minimises the expected cost of a move drawn by the softmax of the model's costs, with Adam.
fn fit(choices: &[Choice], aim: Aim) -> OrderWeights {
    const STEPS: usize = 1500;
    const BATCH: usize = 128;
    /// Keeps the softmax soft, so that every sample goes on pulling.
    const DECAY: f32 = 0.002;
    let used = match aim {
        Aim::QuickProof => QUICK_FEATURES,
        Aim::Score => FEATURES,
        Aim::Proof => INPUTS,
    };
    let cheapest =
        |choice: &Choice| choice.iter().map(|candidate| candidate.cost).fold(f32::MAX, f32::min);
    let scale = choices.iter().map(cheapest).sum::<f32>() / choices.len() as f32;
    let [mut weights, mut first, mut second] = [[0.0f32; INPUTS]; 3];
    let (mut stream, mut chances) = (choices.iter().cycle(), Vec::new());
    for step in 0..STEPS {
        let mut gradient = weights.map(|weight| weight * DECAY);
        for choice in stream.by_ref().take(BATCH) {
            let model_cost = |candidate: &Candidate| {
                candidate
                    .inputs
                    .iter()
                    .zip(weights)
                    .map(|(input, weight)| input * weight)
                    .sum::<f32>()
            };
            chances.clear();
            chances.extend(choice.iter().map(model_cost));
            let least = chances.iter().copied().fold(f32::MAX, f32::min);
            chances.iter_mut().for_each(|cost| *cost = (least - *cost).max(-30.0).exp());
            let sum: f32 = chances.iter().sum();
            let expected = choice
                .iter()
                .zip(&chances)
                .map(|(candidate, chance)| candidate.cost * chance)
                .sum::<f32>()
                / sum;
            for (candidate, chance) in choice.iter().zip(&chances) {
                let pull = chance / sum * (expected - candidate.cost) / scale / BATCH as f32;
                gradient
                    .iter_mut()
                    .zip(candidate.inputs)
                    .for_each(|(sum, input)| *sum += pull * input);
            }
        }
        let rate = 0.03 * (1.0 - step as f32 / STEPS as f32);
        for input in 0..used {
            first[input] += (gradient[input] - first[input]) * 0.1;
            second[input] += (gradient[input].powi(2) - second[input]) * 0.02;
            weights[input] -= rate * first[input] / (second[input].sqrt() + 1e-6);
        }
    }
    let largest = weights.iter().fold(0.0f32, |largest, weight| largest.max(weight.abs()));
    let stored = |input: usize| {
        (weights[input] * WEIGHT_ONE.min(f32::from(i8::MAX) / largest)).round() as i8
    };
    OrderWeights {
        sets: std::array::from_fn(stored),
        margins: [FEATURES, FEATURES + 1].map(stored),
    }
}
