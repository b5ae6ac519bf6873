//! The play expected after a move.

use super::child::{self, Child};
use super::confidence::Confidence;
use super::null_window::{BestSoFar, Horizon, NullWindow};
use super::wipe_out::{Claim, SHORT_SEARCH, SHORT_SEARCH_NODES};
use super::worker::Worker;
use crate::eval::Node;
use crate::eval::order::Aim;
use crate::game::bits::Bits;
use crate::game::variant::Variant;
use crate::game::{Centidiscs, Discs, Move, PackedMove};

/// What a proved line, or a move in that of a wipe-out, may take beyond a limit: a few milliseconds at
/// most, when the game is decided.
const GRACE_NODES: u64 = 50_000;

impl<V: Variant> Worker<'_, V> {
    /// Follows `choose` from `first`, for as long as it names a move.
    fn line(
        &mut self,
        first: &Child<V::Bits>,
        mut choose: impl FnMut(&mut Self, Node<V::Bits>, usize) -> Option<Child<V::Bits>>,
    ) -> Vec<Move> {
        let (mut node, mut moves) = (first.node, vec![first.played.to_move::<V::Bits>()]);
        loop {
            let next = if node.moves.own.any() {
                choose(self, node, moves.len())
            } else {
                node.after_forced_pass(self.variant)
                    .map(|node| Child::new(node, PackedMove::PASS, 0))
            };
            let Some(next) = next else { return moves };
            moves.push(next.played.to_move::<V::Bits>());
            node = next.node;
        }
    }

    /// As far as the table remembers it, up to about `plies` moves.
    pub(super) fn remembered_line(&mut self, first: &Child<V::Bits>, plies: u32) -> Vec<Move> {
        self.line(first, |worker, node, played| worker.remembered_move(node, played, plies))
    }

    /// The last position of that line in which a side has a move, and the moves that lead to it.
    pub(super) fn remembered_end(
        &mut self,
        first: &Child<V::Bits>,
        plies: u32,
    ) -> (Node<V::Bits>, usize) {
        let mut end = (first.node, 1);
        self.line(first, |worker, node, played| {
            end = (node, played);
            worker.remembered_move(node, played, plies)
        });
        end
    }

    fn remembered_move(
        &mut self,
        node: Node<V::Bits>,
        played: usize,
        plies: u32,
    ) -> Option<Child<V::Bits>> {
        let best = self.table.probe(node.board).best;
        self.child(node, best).filter(|_| played < plies as usize)
    }

    /// The play after a move that is proved to end the game with `score`, within `length` moves.
    pub(super) fn forced_line(
        &mut self,
        first: &Child<V::Bits>,
        score: Discs,
        length: u32,
    ) -> Vec<Move> {
        let empties = self.empties(first.node) + u32::from(first.played != PackedMove::PASS);
        self.line(first, |worker, node, played| {
            let left = length.checked_sub(empties - worker.empties(node))?;
            worker.forcing_move(&node, if played % 2 == 0 { score } else { -score }, left)
        })
    }

    /// The play after a move that the main search has proved to end in a wipe-out, to the end
    /// unless the search is halted.
    pub(super) fn wipe_out_line(&mut self, first: &Child<V::Bits>) -> Vec<Move> {
        self.line(first, |worker, node, played| {
            let score = first.score * if played % 2 == 0 { 1 } else { -1 };
            if score < Centidiscs::ZERO {
                return worker.forcing_move(&node, score.whole_discs(), SHORT_SEARCH);
            }
            let shortest = (1..=SHORT_SEARCH)
                .find_map(|length| worker.forcing_move(&node, score.whole_discs(), length));
            let known = worker.table.probe(node.board);
            let known = worker.child(node, known.best).filter(|_| known.lower.score == score);
            shortest.or(known).or_else(|| worker.with_grace(|worker| worker.winning_move(node)))
        })
    }

    fn with_grace<T>(&mut self, search: impl FnOnce(&mut Self) -> T) -> T {
        self.grace_until = self.nodes + GRACE_NODES;
        let found = search(self);
        self.grace_until = 0;
        found
    }

    /// A move that wins every disc, where one is known to but the table has not kept it.
    fn winning_move(&mut self, node: Node<V::Bits>) -> Option<Child<V::Bits>> {
        let (most, children) = (self.variant.max_score(), self.children(&node, Aim::Score));
        for depth in 1..self.empties(node) {
            for child in &children {
                let lost = -most.centidiscs();
                if self.null_window(&child.node, lost, depth).ok()? <= lost {
                    return Some(*child);
                }
            }
        }
        self.move_that_scores(node, most)
    }

    /// A move that ends the game with `score` within `length` moves. For a side that loses every
    /// disc any move does, so it gets one that does not lose them sooner.
    fn forcing_move(
        &mut self,
        node: &Node<V::Bits>,
        score: Discs,
        length: u32,
    ) -> Option<Child<V::Bits>> {
        let last_node = self.nodes * 2 + SHORT_SEARCH_NODES;
        let mut claim = Claim { target: score, length, attacker_moves: true, last_node };
        if score > -self.variant.max_score() {
            return self.deciding_move(node, claim).ok()?;
        }
        (claim.target, claim.attacker_moves) = (-score, false);
        let mut defend = |length| self.deciding_move(node, Claim { length, ..claim }).transpose();
        let longest = (0..length).rev().find_map(&mut defend).and_then(Result::ok);
        longest.or_else(|| self.children(node, Aim::Score).first().copied())
    }

    fn child(&mut self, node: Node<V::Bits>, played: PackedMove) -> Option<Child<V::Bits>> {
        let children = self.children(&node, Aim::Score);
        let child = children.iter().find(|child| child.played == played).copied();
        self.recycle(children);
        child
    }

    /// Perfect play after a move whose score is exact: to the end, unless the search is halted.
    pub(super) fn proved_line(&mut self, first: &Child<V::Bits>) -> Vec<Move> {
        self.with_grace(|worker| {
            worker.line(first, |worker, node, played| {
                let score = first.score.whole_discs() * if played % 2 == 0 { 1 } else { -1 };
                worker.move_that_scores(node, score)
            })
        })
    }

    /// A move that reaches `score`, the exact score of `node`; `None` after a halt.
    fn move_that_scores(&mut self, node: Node<V::Bits>, score: Discs) -> Option<Child<V::Bits>> {
        let mut children = self.children(&node, Aim::QuickProof);
        child::sort(&mut children);
        child::lead_with(&mut children, self.table.probe(node.board).best);
        let horizon = Horizon::End { empties: self.empties(node), confidence: Confidence::EXACT };
        let alpha = (score - Discs::ONE).centidiscs();
        let window = NullWindow { alpha, horizon, all_node: false };
        let child = self
            .search_siblings(&children, window, BestSoFar::NEW)
            .ok()
            .map(|so_far| children[so_far.best_child]);
        self.recycle(children);
        child
    }
}
