//! Ordering the moves of a large position by the size of their proofs, a few plies ahead.
//!
//! A proof must answer every reply, so its size is the sum of the cheapest answers'. What the table
//! has proved already is free, which draws a proof toward the transpositions of earlier ones.

use super::deep::{LOOKAHEAD_EMPTIES, ordering_depth, tt_cutoff};
use super::proof_size::{Defence, Doublings, attempts};
use crate::eval::Node;
use crate::eval::order::Aim;
use crate::game::bits::Bits;
use crate::game::kernel::vectorised;
use crate::game::variant::Variant;
use crate::game::{Centidiscs, Discs};
use crate::search::child::{self, Child};
use crate::search::confidence::Confidence;
use crate::search::control::Halt;
use crate::search::worker::Worker;

/// The moves of a position that get a closer look, and the answers to each reply.
const WIDTH: usize = 4;
/// A move that seems this much dearer than another is seldom the cheapest.
const CANDIDATE_GAP: Doublings = Doublings(1.25);
/// A proof goes on shrinking with the margin, so the window reaches far above the bound.
const WINDOW: [Centidiscs; 2] = [Centidiscs(-1000), Centidiscs(2400)];
/// The weight of a further look, against that of the prediction which it follows.
const TRUST: f32 = 0.75;
/// The share of a proof that goes to one reply.
const ONE_REPLY: Doublings = Doublings(-3.0);

/// Two more plies cost ten times as much, which pays only in a far larger proof.
fn lookahead_plies(empties: u32) -> u32 {
    (2 + (empties - LOOKAHEAD_EMPTIES) / 6 * 2).min(6)
}

impl<V: Variant> Worker<'_, V> {
    /// Sorts the moves of a position with `empties` empty squares, and gives each a score.
    pub(super) fn sort_by_proof_size(
        &mut self,
        children: &mut [Child<V::Bits>],
        alpha: Discs,
        empties: u32,
    ) -> Result<(), Halt> {
        vectorised!(self.variant.kernel(), {
            if children.len() < 2 {
                return Ok(());
            }
            let bound = self.threshold(alpha);
            self.estimate(children, WINDOW.map(|side| bound + side), ordering_depth(empties))?;
            // A failure counts twice, since it is dearer than a proof.
            let cost = |size: Doublings, child: &Child<V::Bits>| {
                size.cost() + 2 * attempts(child.score - bound).cost()
            };
            for child in children.iter_mut() {
                child.cost = cost(self.proof_size(&child.node, child.score - bound), child);
            }
            child::sort(children);
            let limit = children[0].cost + CANDIDATE_GAP.cost();
            let count = children.iter().take(WIDTH).filter(|child| child.cost < limit).count();
            if count > 1 {
                for child in &mut children[..count] {
                    let size = self.proof_size(&child.node, child.score - bound);
                    let size =
                        self.look_ahead(&child.node, alpha, size, lookahead_plies(empties))?;
                    child.cost = cost(size, child);
                }
                child::sort(&mut children[..count]);
            }
            Ok(())
        })
    }

    /// The nodes that show every reply in `node` to fail, if the move to it beats the bound by `margin`.
    #[inline(always)]
    pub(in crate::search) fn proof_size(
        &self,
        node: &Node<V::Bits>,
        margin: Centidiscs,
    ) -> Doublings {
        Defence::new(node.board, self.variant.empties(node.board), node.moves.own.count())
            .proof_size(margin)
    }

    /// A better figure than `predicted` for proving that the move to `node` beats `alpha`.
    fn look_ahead(
        &mut self,
        node: &Node<V::Bits>,
        alpha: Discs,
        predicted: Doublings,
        plies: u32,
    ) -> Result<Doublings, Halt> {
        vectorised!(self.variant.kernel(), {
            if !node.moves.own.any() {
                return Ok(predicted);
            }
            self.poll()?;
            let (replies, mut nodes) = (self.children(node, Aim::QuickProof), 1.0);
            replies.iter().for_each(|reply| self.table.prefetch(reply.node.board));
            for reply in &replies {
                let known =
                    || tt_cutoff(self.table.probe(reply.node.board), alpha, Confidence::EXACT);
                if !reply.node.moves.own.any() {
                    nodes += (predicted + ONE_REPLY).number();
                } else if known().is_none_or(|verdict| verdict.score <= alpha) {
                    nodes += self.cheapest_answer(&reply.node, alpha, plies - 2)?.number();
                }
            }
            self.recycle(replies);
            Ok(Doublings::of(nodes))
        })
    }

    /// The size of the smallest proof that one of the moves in `node` beats `alpha`.
    #[inline(always)]
    fn cheapest_answer(
        &mut self,
        node: &Node<V::Bits>,
        alpha: Discs,
        plies: u32,
    ) -> Result<Doublings, Halt> {
        let mut answers = self.children(node, Aim::Proof);
        answers.iter().for_each(|answer| self.table.prefetch(answer.node.board));
        child::sort(&mut answers);
        if self.known_cutoff(&answers, alpha, Confidence::EXACT).is_some() {
            self.recycle(answers);
            return Ok(Doublings::default());
        }
        let (mut least, mut best, mut risk) = (Doublings(f32::MAX), *node, Doublings::default());
        for answer in answers.iter().take(WIDTH) {
            let margin = -self.evaluate(answer.node) - self.threshold(alpha);
            let attempts = attempts(margin);
            let size = self.proof_size(&answer.node, margin) + attempts;
            if size < least {
                (least, best, risk) = (size, answer.node, attempts);
            }
        }
        self.recycle(answers);
        if plies > 0 {
            let seen = self.look_ahead(&best, alpha, least, plies)? + risk;
            least.0 += TRUST * (seen.0 - least.0);
        }
        Ok(least)
    }
}
