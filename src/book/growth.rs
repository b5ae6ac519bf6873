//! Growing a book best first: where games played from it are likeliest to leave it.

use std::collections::BTreeMap;
use std::num::NonZeroU64;

use super::plan::unless_empty;
use super::{Book, Key, Plan};
use crate::game::{Position, Score};

/// A round walks the whole book, so by default it adds a share of it: the walks then cost little,
/// and the order is still close to best first.
const SHARE_A_ROUND: u64 = 32;
const SMALLEST_ROUND: u64 = 4;
/// The book plays only its best move, but a close second may yet turn out better. Its side's
/// losses therefore count this many times, rather than ending the line.
const OWN_STRICTNESS: f64 = 3.0;
/// The weight of the moves that leave the book, all together, against that of the best of them.
const ALL_EXITS: f64 = 1.5;
/// Matches favour even openings: one that leans by this much counts half.
const HALF_LEAN: Score = Score::from_discs(2);

/// How a book grows.
#[derive(Clone, Copy)]
pub(crate) struct Reach {
    /// The size to stop at.
    pub(crate) positions: u64,
    /// The most that the moves of a line may lose, both sides' together.
    pub(crate) loss: Score,
    /// The loss that halves the chance of an opponent's move: more makes a wider book.
    pub(crate) half_loss: Score,
    /// Games may start from any line of up to this many moves, all of which the book holds.
    pub(crate) full_width: u8,
    /// The positions that a round adds. A line gains at most one move in a round.
    pub(crate) batch: Option<NonZeroU64>,
}

/// Adds the positions after the leaves that the likeliest lines from a root end in.
pub(crate) struct Growth {
    pub(crate) root: Position,
    pub(crate) reach: Reach,
}

/// How games come to a position.
#[derive(Clone, Copy, Default)]
struct Traffic {
    /// How often with the book to move.
    own_turn: f64,
    /// How often with its opponent to move.
    other_turn: f64,
    /// The least that a line to it loses.
    loss: Score,
}

impl Traffic {
    fn total(self) -> f64 {
        self.own_turn + self.other_turn
    }
}

/// Ordered, so that the sums are rounded alike in every run.
#[derive(Default)]
struct Arrivals(BTreeMap<Key, Traffic>);

impl Arrivals {
    fn add(&mut self, key: Key, more: Traffic) {
        let join = |sum: &mut Traffic| {
            sum.own_turn += more.own_turn;
            sum.other_turn += more.other_turn;
            sum.loss = sum.loss.min(more.loss);
        };
        self.0.entry(key).and_modify(join).or_insert(more);
    }
}

/// One half for each `half` in `amount`.
fn halving(amount: Score, half: Score) -> f64 {
    (-f64::from(amount.centidiscs()) / f64::from(half.centidiscs().max(1))).exp2()
}

impl Growth {
    /// Shares a position's traffic among the moves that the book has a value for.
    fn onward(&self, book: &Book, key: Key, traffic: Traffic) -> Vec<(Key, Traffic)> {
        let links = book.links(key).map(|(_, child, entry)| (child, -entry.value, 1.0));
        let exit = book.get(key).and_then(|entry| book.open_leaf(key, entry));
        let exit = exit.map(|(leaf, child)| (child, leaf.value(), ALL_EXITS));
        let moves: Vec<(Key, Score, f64)> = links
            .chain(exit)
            .map(|(child, value, count)| (child, value.score(Score::ZERO), count))
            .collect();
        let best = moves.iter().map(|&(_, score, _)| score).max().unwrap_or_default();
        let weight =
            |score, strictness| halving(best - score, self.reach.half_loss).powf(strictness);
        let [other_chance, own_chance] = [1.0, OWN_STRICTNESS].map(|strictness| {
            let weights = moves.iter().map(|&(_, score, count)| count * weight(score, strictness));
            let total: f64 = weights.sum();
            move |score| weight(score, strictness) / total
        });
        let after = |score| Traffic {
            own_turn: traffic.other_turn * other_chance(score),
            other_turn: traffic.own_turn * own_chance(score),
            loss: traffic.loss + best - score,
        };
        moves.iter().map(|&(child, score, _)| (child, after(score))).collect()
    }

    /// The positions just outside the book and within reach.
    fn frontier(&self, book: &Book) -> Arrivals {
        let value = |key| book.get(key).map_or(Score::ZERO, |entry| entry.value.score(Score::ZERO));
        let root = book.space.key(&self.root);
        let (mut frontier, mut layer) = (Arrivals::default(), Arrivals::default());
        layer.add(root, Traffic::default());
        let (mut moves, mut par) = (0, value(root));
        while !layer.0.is_empty() {
            let mut next = Arrivals::default();
            for (key, mut traffic) in layer.0 {
                if moves <= self.reach.full_width {
                    let starts = halving((value(key) - par).max(par - value(key)), HALF_LEAN);
                    traffic.own_turn += starts;
                    traffic.other_turn += starts;
                    traffic.loss = Score::ZERO;
                } else if traffic.loss > self.reach.loss {
                    continue;
                }
                for (child, traffic) in self.onward(book, key, traffic) {
                    if book.contains(child) {
                        next.add(child, traffic);
                    } else if traffic.loss <= self.reach.loss && book.has_room_for(child) {
                        frontier.add(child, traffic);
                    }
                }
            }
            (layer, moves, par) = (next, moves + 1, -par);
        }
        frontier
    }
}

impl Plan for Growth {
    fn next_round(&mut self, book: &mut Book) -> Option<Vec<Key>> {
        // Values and leaves decide where to grow, so they are settled first.
        if let Some(unsettled) = unless_empty(book.unsettled()) {
            return Some(unsettled);
        }
        book.back_up();
        let mut ranked = Vec::from_iter(self.frontier(book).0);
        ranked.sort_by(|(_, one), (_, other)| other.total().total_cmp(&one.total()));
        let usual = (book.len() / SHARE_A_ROUND).max(SMALLEST_ROUND);
        let round = self.reach.batch.map_or(usual, NonZeroU64::get);
        let room = self.reach.positions.saturating_sub(book.len());
        unless_empty(
            ranked.into_iter().take(round.min(room) as usize).map(|(key, _)| key).collect(),
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::book::entry::{Entry, Leaf};
    use crate::book::tests::{learned, reach};

    #[test]
    fn a_mistake_is_expected_of_the_opponent_more_than_of_the_book() {
        let mut book = learned("othello", &["f5d6", "f5f6", "f5f4"]);
        let key = |line| book.space.key(&Position::default().play_line(line).unwrap());
        let [fork, best, second, third] = ["f5", "f5d6", "f5f6", "f5f4"].map(key);
        for (key, discs) in [(best, 0), (second, 1), (third, 2)] {
            let leaf = book.get(key).and_then(Entry::leaf).unwrap();
            book.insert(key, Entry::new(Some(Leaf { score: Score::from_discs(discs), ..leaf }), 1));
        }
        let one = Score::from_discs(1);
        let reach = reach(0, 1);
        let traffic = Traffic { own_turn: 73.0, other_turn: 7.0, loss: one };
        let onward = Growth { root: book.start(), reach }.onward(&book, fork, traffic);
        let onward = BTreeMap::from_iter(onward);
        let shares = [best, second, third].map(|key| {
            let Traffic { own_turn, other_turn, loss } = onward[&key];
            (other_turn.round(), own_turn.round(), loss.rounded())
        });
        assert_eq!(shares, [(64.0, 4.0, 1), (8.0, 2.0, 2), (1.0, 1.0, 3)]);
    }
}
