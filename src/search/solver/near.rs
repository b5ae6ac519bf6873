//! The dozen squares before the end: cheap ordering, and only this thread's cache.

use crate::eval::order::{Aim, Brood, Picker};
use crate::game::bits::{Bits, Board};
use crate::game::variant::Variant;
use crate::search::Worker;
use crate::search::cache::Proved;
use crate::search::worker::vectorised;
use crate::table_memory::prefetch;
use crate::tune::knob;

impl<V: Variant> Worker<'_, V> {
    /// A bound on the score, on one side of `alpha`. The rules must have plain moves.
    #[inline(always)]
    pub(super) fn solve_near(
        &mut self,
        board: Board<V::Bits>,
        moves: V::Bits,
        alpha: i32,
        empties: u32,
    ) -> i32 {
        if empties > knob(31, 5) as u32 {
            self.solve_sorted(board, moves, alpha, empties)
        } else {
            self.solve_by_parity(board, moves, alpha, empties)
        }
    }

    fn solve_blocked(&mut self, board: Board<V::Bits>, alpha: i32, empties: u32) -> i32 {
        vectorised!(self, {
            if empties <= 3 {
                return self.solve_last(board, alpha, empties);
            }
            self.nodes += 1;
            match self.variant.moves(board.swapped()) {
                moves if moves.any() => -self.solve_near(board.swapped(), moves, !alpha, empties),
                _ => self.variant.final_score(board),
            }
        })
    }

    /// Moves into regions with an odd number of empty squares come first.
    fn solve_by_parity(
        &mut self,
        board: Board<V::Bits>,
        moves: V::Bits,
        alpha: i32,
        empties: u32,
    ) -> i32 {
        vectorised!(self, {
            if !moves.any() || empties <= 3 {
                return self.solve_blocked(board, alpha, empties);
            }
            if empties >= knob(32, 4) as u32
                && let Some(limit) = self.stability_cut(board, alpha, empties)
            {
                return limit;
            }
            let odd = self.shape.odd_regions(self.variant.empties(board));
            let (mut left, mut best) = (moves, -i32::MAX);
            loop {
                let preferred = left & odd;
                let index =
                    std::hint::select_unpredictable(preferred.any(), preferred, left).first();
                let child = board.after(index, self.variant.flips(board, index));
                let score = if empties == 4 {
                    self.solve_three(child, !alpha)
                } else {
                    self.nodes += 1;
                    self.solve_by_parity(child, self.variant.moves(child), !alpha, empties - 1)
                };
                best = best.max(-score);
                left ^= V::Bits::bit(index);
                if best > alpha || !left.any() {
                    return best;
                }
            }
        })
    }

    fn solve_sorted(
        &mut self,
        board: Board<V::Bits>,
        mut moves: V::Bits,
        alpha: i32,
        empties: u32,
    ) -> i32 {
        vectorised!(self, {
            if !moves.any() {
                return self.solve_blocked(board, alpha, empties);
            }
            let slot = self.caches.proved_slot(board);
            let mut known = self.caches.proved[slot];
            if { known.board } != board {
                known = Proved { board, lower: i8::MIN, upper: i8::MAX };
            } else if i32::from(known.lower) > alpha {
                return known.lower.into();
            } else if i32::from(known.upper) <= alpha {
                return known.upper.into();
            }
            if let Some(limit) = self.stability_cut(board, alpha, empties) {
                return limit;
            }

            if !moves.without_first().any() {
                self.nodes += 1;
                let child = board.after(moves.first(), self.variant.flips(board, moves.first()));
                return -self.solve_near(child, self.variant.moves(child), !alpha, empties - 1);
            }
            let weights = self.evaluator.order.weights(Aim::QuickProof, empties);
            let mut best = -i32::MAX;
            while moves.any() && best <= alpha {
                let brood = Brood::new(self.variant, &self.shape, weights, board, moves);
                if empties > knob(33, 60) as u32 {
                    for slot in 0..8.min(moves.count() as usize) {
                        prefetch(
                            &self.caches.proved[self.caches.proved_slot(brood.node(slot).board)],
                        );
                    }
                }
                for slot in Picker::new(&brood, &mut moves) {
                    self.nodes += 1;
                    let child = brood.node(slot);
                    best = best.max(-self.solve_near(
                        child.board,
                        child.moves.own,
                        !alpha,
                        empties - 1,
                    ));
                    if best > alpha {
                        break;
                    }
                }
            }
            if best > alpha {
                known.lower = best as i8;
            } else {
                known.upper = best as i8;
            }
            self.caches.proved[slot] = known;
            best
        })
    }
}
