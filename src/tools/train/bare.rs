//! Calibrating the bonus that makes the bare evaluation right on average.
//!
//! People evaluate positions from games. The last mover picked such a position for its looks, so it
//! is better for the side to move than the network thinks, by an amount that goes with the phase.

use super::parallel::Searchers;
use super::playout::search;
use super::style::plausible;
use super::{TrainError, random_for, unhalted};
use crate::eval::Node;
use crate::eval::tempo::{TEMPO_PHASES, Tempo};
use crate::game::bits::Bits;
use crate::game::variant::Variant;
use crate::game::{Centidiscs, Position, Rules};
use crate::search::{Iteration, Root, Worker, WorkerTask};

/// The games are those of a middling player, who now and then plays any move.
const PLAYING_DEPTHS: std::ops::RangeInclusive<u32> = 2..=3;
const DEVIATION_CHANCE: f32 = 0.06;
/// So many are any good move, or the bonus would fit the errors of a few favourite openings.
const VARIED_PLIES: u32 = 12;
const TEMPERATURE: Centidiscs = Centidiscs(200);
/// What stands for the truth, until a position is small enough to be solved.
const JUDGING_DEPTH: u32 = 8;
/// The network knows the first plies badly, so there a search goes on to this ply. Few positions differ.
const KNOWN_PLY: u32 = 20;
const EXACT_EMPTIES: u32 = 15;
const TASKS: u64 = 8;
/// In samples: how firmly a bonus is held to zero, so that a few games do no harm.
const STIFFNESS: i64 = 10;

/// Plays and judges games until about `nodes` are spent.
pub(super) fn fit(searchers: Searchers, seed: u64, nodes: u64) -> Result<Tempo, TrainError> {
    let task = |share| Trial {
        rules: searchers.rules,
        random: random_for(seed, share),
        nodes: nodes / TASKS,
    };
    let mut sums = [(0, STIFFNESS); TEMPO_PHASES];
    for (empties, error) in searchers.run(&Vec::from_iter((1..=TASKS).map(task)))?.concat() {
        let (sum, count) = &mut sums[empties as usize];
        (*sum, *count) = (*sum + i64::from(error.0), *count + 1);
    }
    Ok(Tempo(sums.map(|(sum, count)| (sum / count) as i16)))
}

#[derive(Clone)]
struct Trial {
    rules: Rules,
    random: fastrand::Rng,
    nodes: u64,
}

impl WorkerTask for Trial {
    /// For each position, its empty squares and what the evaluation lacks.
    type Output = Vec<(u32, Centidiscs)>;

    fn run<V: Variant>(mut self, worker: &mut Worker<V>) -> Self::Output {
        let mut errors = Vec::new();
        while worker.nodes < self.nodes {
            // The game comes first, or its players would find the truth in the table.
            let game = self.play(worker).into_iter().filter(|node| node.moves.own.any());
            for (ply, node) in (0..).zip(game) {
                // A ply about doubles a search, which a small effort must be able to afford.
                let affordable = self.nodes.ilog2().saturating_sub(4);
                let depth = KNOWN_PLY.saturating_sub(ply).min(affordable).max(JUDGING_DEPTH);
                let error =
                    truth(worker, node, depth) - worker.judge_afresh(&node, &Tempo::NONE).score;
                errors.push((worker.empties(node), error));
            }
            // So that even a game without moves counts.
            worker.nodes += 1;
        }
        errors
    }
}

impl Trial {
    fn play<V: Variant>(&mut self, worker: &mut Worker<V>) -> Vec<Node<V::Bits>> {
        let start = Node::new(worker.variant, Position::start(self.rules).board());
        let depth = self.random.u32(PLAYING_DEPTHS);
        let mut ply = 0;
        let next = |node: &Node<V::Bits>| {
            let mut root = Root::new(worker, *node);
            let any = self.random.choice(&root.children)?.node;
            unhalted(root.rank(worker, Iteration::Plies(depth), 0));
            ply += 1;
            let chosen = match ply <= VARIED_PLIES {
                true => plausible(worker, &root.children, TEMPERATURE, &mut self.random),
                false => 0,
            };
            Some(if self.random.f32() < DEVIATION_CHANCE {
                any
            } else {
                root.children[chosen].node
            })
        };
        std::iter::successors(Some(start), next).collect()
    }
}

fn truth<V: Variant>(worker: &mut Worker<V>, node: Node<V::Bits>, depth: u32) -> Centidiscs {
    let solvable = if worker.variant.is_plain() { EXACT_EMPTIES } else { JUDGING_DEPTH };
    let mut root = Root::new(worker, node);
    search(worker, &mut root, (worker.empties(node) > solvable).then_some(depth));
    root.score(0)
}
