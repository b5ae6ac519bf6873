//! Where the midgame search hands a position over: near the end, a few plies of the network cost
//! about as much as a solve, and err by discs.

use super::deep::NEAR_EMPTIES;
use crate::eval::Node;
use crate::game::kernel::vectorised;
use crate::game::variant::Variant;
use crate::game::{Centidiscs, Discs};
use crate::search::tuning::HANDOVER_DEPTH;
use crate::search::worker::Worker;

impl<V: Variant> Worker<'_, V> {
    /// Whether to solve `node` rather than search it to `depth`.
    #[inline(always)]
    pub(in crate::search) fn is_cheaper_solved(&self, node: &Node<V::Bits>, depth: u32) -> bool {
        depth >= HANDOVER_DEPTH.count()
            && self.empties(*node) <= NEAR_EMPTIES
            && self.variant.is_plain()
    }

    /// Whether the final score of such a node is above `alpha`, as a bound on it.
    pub(in crate::search) fn solved_bound(
        &mut self,
        node: &Node<V::Bits>,
        alpha: Centidiscs,
    ) -> Centidiscs {
        vectorised!(self.variant.kernel(), {
            let most = self.variant.max_score();
            let alpha =
                Discs(alpha.0.div_euclid(Centidiscs::DISC.0)).clamp(-most, most - Discs::ONE);
            self.solve_near(node.board, node.moves.own, alpha, self.empties(*node)).centidiscs()
        })
    }

    /// Its final score within the window, or a bound on it outside.
    pub(in crate::search) fn solved_score(
        &mut self,
        node: &Node<V::Bits>,
        [alpha, beta]: [Centidiscs; 2],
        guess: Centidiscs,
    ) -> Centidiscs {
        let (mut lower, mut upper) = (-Centidiscs::INFINITY, Centidiscs::INFINITY);
        let mut test = guess.clamp(alpha, beta - Centidiscs::ONE);
        loop {
            let bound = self.solved_bound(node, test);
            if bound > test {
                (lower, test) = (bound, bound);
            } else {
                (upper, test) = (bound, bound - Centidiscs::ONE);
            }
            if lower >= upper.min(beta) || upper <= alpha {
                return bound;
            }
        }
    }
}
