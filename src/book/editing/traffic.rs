//! How much each part of a book matters: how often games come there, and how likely it is to decide
//! the values of the positions that they come to.

use std::collections::BTreeMap;

use crate::book::margin::MARGIN_IN_SIGMAS;
use crate::book::{BookValue, Key, Tree};
use crate::game::{Position, Score};

/// The book plays only its best move, but a close second may yet turn out better. Its side's
/// losses therefore count this many times, rather than ending the line.
const OWN_STRICTNESS: f64 = 3.0;
/// The weight of the moves that leave the book, all together, against that of the best of them.
const ALL_EXITS: f64 = 1.5;
/// The chance that a move keeps its value, where another as good has lost its own.
const HOLDS: f64 = 0.8;
/// Matches favour even openings: one that leans by this much counts half.
const HALF_LEAN: Score = Score::from_discs(2);

/// The games that a book is made for. The book takes each colour in turn.
#[derive(Clone, Copy)]
pub(crate) struct Audience {
    pub(crate) root: Position,
    /// Games may start from any line of up to this many moves from the root.
    pub(crate) full_width: u8,
    /// The loss that halves the chance of an opponent's move: more makes a wider book.
    pub(crate) half_loss: Score,
}

/// How games come to a position.
#[derive(Clone, Copy, Default)]
pub(super) struct Traffic {
    /// How often with the book to move.
    own_turn: f64,
    /// How often with its opponent to move.
    other_turn: f64,
    /// The games at each earlier position, times the chance that its value changes if this one rises.
    rise: f64,
    /// The same if this one falls.
    fall: f64,
    /// The least that a line to it loses.
    pub(super) loss: Score,
}

impl Traffic {
    pub(super) fn games(self) -> f64 {
        self.own_turn + self.other_turn
    }

    pub(super) fn influence(self) -> f64 {
        (self.rise + self.fall) / 2.0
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
            sum.rise += more.rise;
            sum.fall += more.fall;
            sum.loss = sum.loss.min(more.loss);
        };
        self.0.entry(key).and_modify(join).or_insert(more);
    }
}

/// One half for each `half` in `amount`.
fn halving(amount: Score, half: Score) -> f64 {
    (-f64::from(amount.centidiscs()) / f64::from(half.centidiscs().max(1))).exp2()
}

/// Twice the chance that `rival` is truly better than `best`: one for a tie, and for the best itself.
fn closeness(rival: BookValue, best: BookValue) -> f64 {
    /// With this slope the logistic curve is close to the normal distribution's.
    const SLOPE: f64 = 1.7;
    let reach = (rival.upper - rival.score).discs().hypot((best.score - best.lower).discs());
    let sigmas = (best.score - rival.score).discs() * MARGIN_IN_SIGMAS / reach.max(0.01);
    2.0 / (1.0 + (SLOPE * sigmas).exp())
}

impl Audience {
    /// Shares a position's traffic among the moves that the book has a value for.
    fn onward(&self, tree: &Tree, key: Key, traffic: Traffic) -> Vec<(Key, Traffic)> {
        let links = tree.links(key).map(|(_, child, entry)| (child, -entry.value, 1.0));
        let leaf = tree.get(key).map(|entry| entry.leaf);
        let exit = leaf.and_then(|it| Some((tree.after_leaf(key, it)?, it.value(), ALL_EXITS)));
        let moves = links.chain(exit).map(|(child, value, count)| (child, value.bounded(), count));
        let moves = Vec::from_iter(moves);
        let Some(best) = moves.iter().map(|it| it.1).max_by_key(|it| (it.score, it.lower)) else {
            return Vec::new();
        };
        let weights = |value: BookValue| {
            let chance = halving(best.score - value.score, self.half_loss);
            [chance, chance.powf(OWN_STRICTNESS)]
        };
        let mut totals = [0.0; 2];
        for &(_, value, count) in &moves {
            totals.iter_mut().zip(weights(value)).for_each(|(sum, weight)| *sum += count * weight);
        }
        // Any close move can raise the value by itself, but it falls only if all of them give way.
        let gives_way = |value| 1.0 - HOLDS * closeness(value, best);
        let all_give_way: f64 = moves.iter().map(|it| gives_way(it.1)).product();
        let after = |value: BookValue| {
            let ([by_other, by_book], close) = (weights(value), closeness(value, best));
            Traffic {
                own_turn: traffic.other_turn * by_other / totals[0],
                other_turn: traffic.own_turn * by_book / totals[1],
                rise: (traffic.fall + traffic.games()) * close * all_give_way / gives_way(value),
                fall: (traffic.rise + traffic.games()) * close,
                loss: traffic.loss + best.score - value.score,
            }
        };
        moves.iter().map(|&(child, value, _)| (child, after(value))).collect()
    }

    /// For each position below the root, the traffic through its leaf.
    pub(super) fn leaves(&self, tree: &Tree) -> BTreeMap<Key, Traffic> {
        let value = |key| tree.get(key).map_or(Score::ZERO, |entry| entry.value.score(Score::ZERO));
        let root = tree.space.key(&self.root);
        let (mut leaves, mut layer) = (Arrivals::default(), Arrivals::default());
        layer.add(root, Traffic::default());
        let (mut moves, mut par, mut games) = (0, value(root), 0.0);
        while !layer.0.is_empty() {
            let mut next = Arrivals::default();
            for (key, mut traffic) in layer.0 {
                if moves <= self.full_width {
                    let starts = halving((value(key) - par).max(par - value(key)), HALF_LEAN);
                    traffic.own_turn += starts;
                    traffic.other_turn += starts;
                    traffic.loss = Score::ZERO;
                }
                games += traffic.games();
                for (child, traffic) in self.onward(tree, key, traffic) {
                    if tree.contains(child) {
                        next.add(child, traffic)
                    } else {
                        leaves.add(key, traffic)
                    }
                }
            }
            (layer, moves, par) = (next, moves + 1, -par);
        }
        // All leaves together decide each value once, however many of them could change it.
        let influence: f64 = leaves.0.values().map(|it| it.influence()).sum();
        let scale = games / influence.max(f64::EPSILON);
        for traffic in leaves.0.values_mut() {
            (traffic.rise, traffic.fall) = (scale * traffic.rise, scale * traffic.fall);
        }
        leaves.0
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::book::editing::tests::{after, learned, set_leaf};

    #[test]
    fn a_mistake_is_expected_of_the_opponent_more_than_of_the_book() {
        let mut tree = learned("othello", &["f5d6", "f5f6", "f5f4"]);
        for (line, discs) in [("f5d6", 0), ("f5f6", 1), ("f5f4", 2)] {
            set_leaf(&mut tree, line, discs, 3);
        }
        let key = |line| tree.space.key(&after(line));
        let one = Score::from_discs(1);
        let traffic = Traffic { own_turn: 73.0, other_turn: 7.0, loss: one, ..Traffic::default() };
        let audience = Audience { root: tree.start(), full_width: 0, half_loss: one };
        let onward = BTreeMap::from_iter(audience.onward(&tree, key("f5"), traffic));
        let shares = ["f5d6", "f5f6", "f5f4"].map(|line| {
            let Traffic { own_turn, other_turn, loss, .. } = onward[&key(line)];
            (other_turn.round(), own_turn.round(), loss.rounded())
        });
        assert_eq!(shares, [(64.0, 4.0, 1), (8.0, 2.0, 2), (1.0, 1.0, 3)]);
    }

    #[test]
    fn each_of_several_equal_moves_can_raise_a_value_but_none_can_lower_it_alone() {
        let through_d6 = |others| {
            let mut tree = learned("othello", &["f5d6", "f5f6", "f5f4"]);
            for (line, discs) in [("f5d6", 0), ("f5f6", others), ("f5f4", others)] {
                set_leaf(&mut tree, line, discs, 3);
            }
            let key = |line| tree.space.key(&after(line));
            let audience = Audience { root: tree.start(), full_width: 0, half_loss: HALF_LEAN };
            let traffic = Traffic { own_turn: 100.0, ..Traffic::default() };
            let onward = BTreeMap::from_iter(audience.onward(&tree, key("f5"), traffic));
            // Black is to move after it, so a fall there is White's rise.
            let Traffic { rise, fall, .. } = onward[&key("f5d6")];
            [fall.round(), rise.round()]
        };
        assert_eq!([30, 0].map(through_d6), [[100.0, 100.0], [100.0, 4.0]]);
    }
}
