//! Move generation and ordering: the children of a node, in the order in which to search them.

use super::child::{self, Child};
use super::control::Halt;
use super::tuning::COST_OF_DISC;
use super::worker::Worker;
use crate::eval::Node;
use crate::eval::order::{Aim, BATCH, ChildBatch, FEATURES, OrderWeights};
use crate::game::bits::Bits;
use crate::game::kernel::vectorised;
use crate::game::variant::Variant;
use crate::game::{Centidiscs, PackedMove};

/// The window of the searches that order moves. Any move this far above the bound will refute, and
/// none this far below it will, so the order among those is not worth the work.
const ORDERING_ABOVE: Centidiscs = Centidiscs(1600);
const ORDERING_BELOW: Centidiscs = Centidiscs(1000);

impl<V: Variant> Worker<'_, V> {
    /// The positions after the mover's moves, unsorted. Give the list back with `recycle`.
    pub(crate) fn children(&mut self, node: &Node<V::Bits>, aim: Aim) -> Vec<Child<V::Bits>> {
        vectorised!(self.variant.kernel(), {
            let mut list = self.spare_lists.pop().unwrap_or_default();
            let weights = self.evaluator.order.weights(aim, self.empties(*node));
            if self.variant.is_plain() {
                self.add_plain_children(*node, weights, &mut list);
            } else {
                self.variant.for_each_child(node.board, node.moves.own, |played, board| {
                    let node = Node::new(self.variant, board);
                    let cost = node.moves.own.count() as i32 * i32::from(weights.sets[0]);
                    list.push(Child::new(node, played, cost));
                });
            }
            self.nodes += list.len() as u64;
            list
        })
    }

    #[inline(always)]
    fn add_plain_children(
        &self,
        node: Node<V::Bits>,
        weights: &OrderWeights,
        list: &mut Vec<Child<V::Bits>>,
    ) {
        let (board, mut moves) = (node.board, node.moves.own);
        while moves.any() {
            let batch = ChildBatch::new::<V, FEATURES, BATCH>(
                self.variant,
                &self.shape,
                weights,
                board,
                moves,
            );
            for slot in 0..BATCH.min(moves.count() as usize) {
                let played = PackedMove::place(moves.first());
                list.push(Child::new(batch.node(slot), played, batch.costs[slot].into()));
                moves = moves.without_first();
            }
        }
    }

    #[inline(always)]
    pub(crate) fn recycle(&mut self, mut list: Vec<Child<V::Bits>>) {
        list.clear();
        self.spare_lists.push(list);
    }

    /// Sorts moves that are rated for [`Aim::Score`] by that and by a search of `depth` plies.
    #[inline(always)]
    pub(super) fn sort_by_score(
        &mut self,
        children: &mut [Child<V::Bits>],
        bound: Centidiscs,
        depth: u32,
    ) -> Result<(), Halt> {
        let cost = |margin: Centidiscs| (margin * -COST_OF_DISC.get()).whole_discs().0;
        self.sort_by_estimate(children, bound, depth, cost)
    }

    /// Sorts by cost, after adding to it how a search of `depth` plies compares with `bound`.
    #[inline(always)]
    pub(super) fn sort_by_estimate(
        &mut self,
        children: &mut [Child<V::Bits>],
        bound: Centidiscs,
        depth: u32,
        margin_cost: impl Fn(Centidiscs) -> i32,
    ) -> Result<(), Halt> {
        if children.len() < 2 {
            return Ok(());
        }
        self.estimate(children, [bound - ORDERING_BELOW, bound + ORDERING_ABOVE], depth)?;
        for child in children.iter_mut() {
            child.cost += margin_cost(child.score - bound);
        }
        child::sort(children);
        Ok(())
    }

    /// Gives each move the score of a search of `depth` plies, or a bound outside the window.
    #[inline(always)]
    pub(super) fn estimate(
        &mut self,
        children: &mut [Child<V::Bits>],
        [alpha, beta]: [Centidiscs; 2],
        depth: u32,
    ) -> Result<(), Halt> {
        children.iter().for_each(|child| self.caches.prefetch_score(child.node.board.hash()));
        for child in children {
            child.score = -match depth {
                0 => self.evaluate(child.node),
                _ => self.pvs(&child.node, [-beta, -alpha], depth)?,
            };
        }
        Ok(())
    }
}
