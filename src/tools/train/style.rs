//! Which moves the games of self-play are made of.
//!
//! A long search spends its time on lines in which both sides have strayed, but only a little, since
//! it prunes the rest. So most games are such lines. The others teach what is to be pruned.

use fastrand::Rng;

use crate::game::Centidiscs;
use crate::game::bits::Bits;
use crate::game::variant::Variant;
use crate::search::{Child, Root, Worker};

const GREEDY_CHANCE: f32 = 0.02;
const WILD_CHANCE: f32 = 0.15;
/// People and tournaments start from openings with up to this many arbitrary moves.
const MOST_RANDOM_PLIES: usize = 12;
/// A plausible move is less likely by a factor of e for each so much that it seems to lose.
const OPENING_TEMPERATURE: Centidiscs = Centidiscs(200);
const DEVIATION_TEMPERATURE: Centidiscs = Centidiscs(300);
/// The percentage of its lead by which a side's temperature rises, which keeps openings close.
const CARELESSNESS: i32 = 30;
const LEAST_TEMPERATURE: Centidiscs = Centidiscs(50);
/// How often a side that is ahead does not play the best move.
const PLAUSIBLE_DEVIATION: f32 = 0.5;
const WILD_DEVIATION: f32 = 0.08;
/// One that is behind does so this many times less often, which keeps games close.
const CARE_BEHIND: f32 = 4.0;

#[derive(Clone, Copy)]
pub(super) enum Style {
    /// After some random moves, it strays often, but to moves that look good.
    Plausible { random_plies: usize },
    /// It opens at random, and then strays seldom, but to any move.
    Wild,
    /// Like that, but one side grabs discs in the opening, which random moves almost never do.
    Greedy { side: usize },
}

impl Style {
    pub(super) fn draw(random: &mut Rng) -> Style {
        match random.f32() {
            ..GREEDY_CHANCE => Style::Greedy { side: random.usize(..2) },
            ..WILD_CHANCE => Style::Wild,
            _ => Style::Plausible { random_plies: random.usize(..=MOST_RANDOM_PLIES) },
        }
    }

    pub(super) fn is_greedy(self) -> bool {
        matches!(self, Style::Greedy { .. })
    }

    /// The place of the move to play at `ply`, in a position that is not searched.
    pub(super) fn opening_move<V: Variant>(
        self,
        worker: &mut Worker<V>,
        root: &Root<V::Bits>,
        ply: usize,
        random: &mut Rng,
    ) -> usize {
        match self {
            Style::Greedy { side } => by_discs(&root.children, side == ply % 2, random),
            Style::Plausible { random_plies } if ply >= random_plies => {
                let temperature = OPENING_TEMPERATURE + root.score(0).percent(CARELESSNESS);
                plausible(worker, &root.children, temperature.max(LEAST_TEMPERATURE), random)
            }
            _ => random.usize(..root.children.len()),
        }
    }

    /// The place of the move to play, where a search has put the best one first.
    pub(super) fn scored_move<V: Variant>(
        self,
        worker: &mut Worker<V>,
        root: &Root<V::Bits>,
        random: &mut Rng,
    ) -> usize {
        let care = if root.score(0) < Centidiscs::ZERO { CARE_BEHIND } else { 1.0 };
        let (roll, others) = (random.f32() * care, &root.children[1..]);
        match self {
            Style::Plausible { .. } if roll < PLAUSIBLE_DEVIATION && !others.is_empty() => {
                1 + plausible(worker, others, DEVIATION_TEMPERATURE, random)
            }
            _ if roll < WILD_DEVIATION => random.usize(..root.children.len()),
            _ => 0,
        }
    }
}

/// Draws a move by the softmax of the evaluations, as the one that leads after Gumbel noise.
pub(super) fn plausible<V: Variant>(
    worker: &mut Worker<V>,
    children: &[Child<V::Bits>],
    temperature: Centidiscs,
    random: &mut Rng,
) -> usize {
    let mut cost = |at: usize| {
        let noise = (-random.f32().max(f32::EPSILON).ln()).ln() * temperature.0 as f32;
        worker.evaluate(children[at].node) + Centidiscs(noise as i32)
    };
    (0..children.len()).min_by_key(|&at| cost(at)).unwrap_or_default()
}

/// The move that leaves the mover about the most discs, or else about the fewest.
fn by_discs<B: Bits>(children: &[Child<B>], most: bool, random: &mut Rng) -> usize {
    let mut lost = |at: usize| {
        let board = children[at].node.board;
        (if most { board.own } else { board.foe }).count() + random.u32(..3)
    };
    (0..children.len()).min_by_key(|&at| lost(at)).unwrap_or_default()
}
