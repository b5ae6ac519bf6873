//! Searching to the end of the game, in whole discs and always with a null window.
//!
//! Each tier hands smaller positions to a cheaper one: `deep`, then `near`, then `last`.

mod deep;
mod handover;
mod last;
mod lookahead;
mod near;
pub(super) mod proof_size;

use super::worker::Worker;
use crate::game::Discs;
use crate::game::bits::{Bits, Board};
use crate::game::variant::Variant;

/// With this many empty squares, seldom are more than half of a side's discs stable.
const HALF_LOOSE_EMPTIES: u32 = 16;

impl<V: Variant> Worker<'_, V> {
    /// The stability cutoff: a limit of at most `alpha` on the score, if discs that can never flip set one.
    #[inline(always)]
    fn stability_cut(&self, board: Board<V::Bits>, alpha: Discs, empties: u32) -> Option<Discs> {
        let liabilities = if self.variant.is_anti() { board.own } else { board.foe };
        let enough = (self.variant.size() - alpha.0 + 1).max(0) as u32 / 2;
        // Some discs are still loose while squares are empty, so a narrow chance is none.
        let count = (liabilities & self.variant.squares()).count();
        if enough * (HALF_LOOSE_EMPTIES + empties) > count * HALF_LOOSE_EMPTIES {
            return None;
        }
        let stable = self.shape.stable(board, liabilities, enough);
        let limit = self.variant.max_score() - Discs(2 * stable.count() as i32);
        (limit <= alpha).then_some(limit)
    }
}
