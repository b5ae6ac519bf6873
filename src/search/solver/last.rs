//! The last four squares, unrolled and without move generation.

use crate::game::bits::{Bits, Board};
use crate::game::variant::Variant;
use crate::search::Worker;
use crate::search::worker::vectorised;

const NO_MOVE: i32 = -128;

/// Defines the search of some empty squares, given that of one fewer: for each square, the others.
macro_rules! last_squares {
    ($name:ident, $moves:ident, $count:literal, $fewer:ident, $($square:literal: $($rest:literal)*,)*) => {
        #[inline(always)]
        fn $moves(&mut self, board: Board<V::Bits>, alpha: i32, squares: [u32; $count]) -> i32 {
            let flips = [$(self.variant.flips(board, squares[$square])),*];
            let mut best = NO_MOVE;
            $(if flips[$square].any() {
                let child = board.after(squares[$square], flips[$square]);
                best = best.max(-self.$fewer(child, !alpha, [$(squares[$rest]),*]));
                if best > alpha {
                    return best;
                }
            })*
            best
        }

        #[inline(always)]
        fn $name(&mut self, mut board: Board<V::Bits>, mut alpha: i32, squares: [u32; $count]) -> i32 {
            let mut sign = 1;
            loop {
                self.nodes += 1;
                let best = self.$moves(board, alpha, squares);
                if best != NO_MOVE {
                    return sign * best;
                } else if sign < 0 {
                    return -self.variant.final_score(board);
                }
                (board, alpha, sign) = (board.swapped(), !alpha, -1);
            }
        }
    };
}

impl<V: Variant> Worker<'_, V> {
    #[inline(always)]
    fn last_one(&mut self, board: Board<V::Bits>, _alpha: i32, [square]: [u32; 1]) -> i32 {
        self.nodes += 1;
        let [own, foe] = self.variant.last_flips(board, square);
        let lead = 2 * board.own.count() as i32 - (self.variant.size() - 1);
        let passed = if foe > 0 { -2 * foe - 1 } else { lead.signum() };
        let score = lead + std::hint::select_unpredictable(own > 0, 2 * own + 1, passed);
        if self.variant.is_anti() { -score } else { score }
    }

    last_squares!(last_two, two_moves, 2, last_one, 0: 1, 1: 0,);
    last_squares!(last_three, three_moves, 3, last_two, 0: 1 2, 1: 0 2, 2: 0 1,);

    /// At most four empty squares.
    #[inline(always)]
    pub(super) fn solve_last(&mut self, board: Board<V::Bits>, alpha: i32, count: u32) -> i32 {
        let empties = self.variant.empties(board);
        let (first, second) = (empties.first(), empties.without_first().first());
        match count {
            0 => self.variant.final_score(board),
            1 => self.last_one(board, alpha, [first]),
            2 => self.last_two(board, alpha, [first, second]),
            _ => self.solve_three(board, alpha),
        }
    }

    pub(super) fn solve_three(&mut self, board: Board<V::Bits>, alpha: i32) -> i32 {
        vectorised!(self, {
            let empties = self.variant.empties(board);
            let first = self.shape.odd_regions(empties).first();
            let rest = empties ^ V::Bits::bit(first);
            self.last_three(board, alpha, [first, rest.first(), rest.without_first().first()])
        })
    }
}
