//! What a board's outline and holes mean for play: corners, edges, regions and stable discs.

use std::hint::select_unpredictable;

use super::bits::{Bits, Board};
use super::{Direction, Rules, Square};

const AXES: [Direction; 4] =
    [Direction::East, Direction::South, Direction::SouthEast, Direction::SouthWest];

const ROUNDS_PER_LOOK: usize = 2;

#[derive(Clone)]
pub(crate) struct Shape<B> {
    pub(crate) squares: B,
    /// The squares that cannot be flipped along any line; a hole can make more of them.
    pub(crate) corners: B,
    /// The squares that can be flipped along one line at most.
    pub(crate) edges: B,
    /// For each axis, the squares that end a line along it.
    ends: [B; 4],
    /// For 1, 2, 4 and 8 steps along each axis: the squares with an unbroken line that far ahead.
    spans: [[B; 4]; 4],
    quadrants: [B; 4],
    quadrant_at: [B; 128],
}

impl<B: Bits> Shape<B> {
    const SHIFTS: [u32; 4] = [1, B::STRIDE, B::STRIDE + 1, B::STRIDE - 1];

    pub(crate) fn new(rules: &Rules) -> Self {
        let squares = B::from_wide(rules.playable());
        let linked = AXES.map(|axis| {
            let from = match axis.step().0 {
                1 => B::HAS_EAST,
                0 => squares,
                _ => B::HAS_WEST,
            };
            from & squares
        });
        let mut spans = [linked; 4];
        let mut ends = linked;
        for (axis, shift) in Self::SHIFTS.into_iter().enumerate() {
            spans[0][axis] &= squares >> shift;
            ends[axis] = squares & !(spans[0][axis] & spans[0][axis] << shift);
            for level in 1..4 {
                let half = spans[level - 1][axis];
                spans[level][axis] = half & half >> (shift << (level - 1));
            }
        }
        let [a, b, c, d] = ends;
        let quadrant = |right: bool, lower: bool| {
            let inside = |square: &Square| {
                (square.column() >= rules.width() / 2, square.row() >= rules.height() / 2)
                    == (right, lower)
            };
            B::from_squares(squares.squares().filter(inside))
        };
        let quadrants = [0, 1, 2, 3].map(|number| quadrant(number % 2 == 1, number >= 2));
        Shape {
            squares,
            corners: a & b & c & d,
            edges: a & b & (c | d) | (a | b) & c & d,
            ends,
            spans,
            quadrants,
            quadrant_at: std::array::from_fn(|index| {
                quadrants
                    .into_iter()
                    .find(|quadrant| quadrant.has(index as u32))
                    .unwrap_or_default()
            }),
        }
    }

    /// The quadrants that have an odd number of `empties`.
    #[inline(always)]
    pub(crate) fn odd_quadrants(&self, empties: B) -> B {
        let mut odd = B::NONE;
        for quadrant in self.quadrants {
            odd |= select_unpredictable(
                (quadrant & empties).in_register().count() % 2 == 1,
                quadrant,
                B::NONE,
            );
        }
        odd
    }

    #[inline(always)]
    pub(crate) fn quadrant(&self, index: u32) -> B {
        self.quadrant_at[index as usize % (64 * B::WORDS)]
    }

    /// The squares that touch an empty corner.
    #[inline(always)]
    pub(crate) fn beside_open_corners(&self, empties: B) -> B {
        (self.corners & empties).neighbours() & self.squares & !self.corners
    }

    /// Those of `discs`, which are one side's, that can never be flipped. It may miss some,
    /// and may stop looking once it has `enough`.
    #[inline(always)]
    pub(crate) fn stable(&self, board: Board<B>, discs: B, enough: u32) -> B {
        let mut safe = self.ends;
        let empties = self.squares & !board.occupied();
        for (axis, shift) in Self::SHIFTS.into_iter().enumerate() {
            let mut open = empties;
            for level in 0..2 + B::WORDS {
                let (span, shift) = (self.spans[level][axis], shift << level);
                open |= (open & span) << shift | open >> shift & span;
            }
            safe[axis] |= !open;
        }
        let (discs, safe) = (discs & self.squares, safe.map(B::in_register));
        let mut stable = discs & safe[0] & safe[1] & safe[2] & safe[3];
        loop {
            let before = stable;
            // A round costs less than a wrong guess at whether another is needed.
            for _ in 0..ROUNDS_PER_LOOK {
                let mut grown = discs;
                for (axis, shift) in Self::SHIFTS.into_iter().enumerate() {
                    grown &= (safe[axis] | stable << shift | stable >> shift).in_register();
                }
                stable = grown;
            }
            if stable == before || stable.count() >= enough {
                return stable;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Position;

    fn check<B: Bits>(words: &str) {
        let rules: Rules = words.parse().unwrap();
        let (shape, mut random) = (Shape::<B>::new(&rules), fastrand::Rng::with_seed(3));
        let mut found = 0;
        for _ in 0..50 {
            let (mut position, mut stable) = (Position::start(rules), Board::<B>::default());
            while let Some(choice) = random.choice(position.legal_moves()) {
                position = position.play(choice).unwrap();
                let board = position.board::<B>();
                assert!(
                    !(stable.foe & !board.own).any() && !(stable.own & !board.foe).any(),
                    "{words}"
                );
                stable = board.map(|discs| shape.stable(board, discs, u32::MAX));
                found += stable.own.count();
            }
        }
        assert!(found > 1000, "{words}");
    }

    #[test]
    fn a_stable_disc_is_never_flipped() {
        for words in ["othello", "6x6", "8x5,holes=b2+g4", "holes=c3+f6+a4"] {
            check::<u64>(words);
        }
        for words in ["10x10", "octagon", "cross", "9x10,holes=b2+g7", "one-way", "reversi"] {
            check::<u128>(words);
        }
    }

    #[test]
    fn a_hole_makes_corners() {
        let corners = |words: &str| Shape::<u64>::new(&words.parse().unwrap()).corners;
        assert_eq!(corners("othello"), 0x8100_0000_0000_0081);
        assert_eq!(corners("holes=d1"), 0x8100_0000_0000_0095);
    }
}
