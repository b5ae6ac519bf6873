//! The eight rotations and reflections of a board.

use super::bits::Bits;
use super::{Rules, Square};

/// A transposition, then a left-right mirror, then a top-bottom flip, each optional.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Symmetry(u8);

impl Symmetry {
    const MIRROR: u8 = 1;
    const FLIP: u8 = 2;
    const TRANSPOSE: u8 = 4;

    /// Turns by 0, 90, 180 and 270 degrees clockwise.
    pub(crate) const ROTATIONS: [Symmetry; 4] =
        [Symmetry(0), Symmetry(5), Symmetry(3), Symmetry(6)];
    /// The four that keep a rectangle's shape.
    pub(crate) const REFLECTIONS: [Symmetry; 4] =
        [Symmetry(0), Symmetry(1), Symmetry(3), Symmetry(2)];

    pub(crate) fn all() -> impl Iterator<Item = Symmetry> {
        (0..8).map(Symmetry)
    }

    /// The symmetries that map the squares of `rules` onto themselves.
    pub(crate) fn of(rules: &Rules) -> Vec<Symmetry> {
        let fits = |symmetry: &Symmetry| {
            (symmetry.0 & Self::TRANSPOSE == 0 || rules.width() == rules.height())
                && [rules.playable(), rules.free_centre()]
                    .iter()
                    .all(|&set| symmetry.set(rules, set) == set)
        };
        Self::all().filter(fits).collect()
    }

    /// Maps a square of the board of `rules`, whose shape this symmetry must keep.
    pub(crate) fn square(self, rules: &Rules, square: Square) -> Square {
        let (mut column, mut row) = (square.column(), square.row());
        if self.0 & Self::TRANSPOSE != 0 {
            (column, row) = (row, column);
        }
        if self.0 & Self::MIRROR != 0 {
            column = rules.width() - 1 - column;
        }
        if self.0 & Self::FLIP != 0 {
            row = rules.height() - 1 - row;
        }
        Square::new(column, row).unwrap_or(square)
    }

    pub(crate) fn set<B: Bits>(self, rules: &Rules, set: B) -> B {
        B::from_squares(set.squares().map(|square| self.square(rules, square)))
    }

    /// [`Symmetry::set`] for the full 8x8 board, in a few instructions.
    pub(crate) fn bitboard(self, mut bits: u64) -> u64 {
        if self.0 & Self::TRANSPOSE != 0 {
            for (shift, mask) in
                [(7, 0x00AA_00AA_00AA_00AA), (14, 0x0000_CCCC_0000_CCCC), (28, 0xF0F0_F0F0)]
            {
                let swapped = (bits ^ bits >> shift) & mask;
                bits ^= swapped ^ swapped << shift;
            }
        }
        if self.0 & Self::MIRROR != 0 {
            bits = bits.reverse_bits().swap_bytes();
        }
        if self.0 & Self::FLIP != 0 {
            bits = bits.swap_bytes();
        }
        bits
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn fast_path_matches_the_square_map() {
        let mut random = fastrand::Rng::with_seed(1);
        for symmetry in Symmetry::all() {
            let bits = random.u64(..);
            assert_eq!(symmetry.bitboard(bits), symmetry.set(&Rules::OTHELLO, bits));
        }
    }

    #[test]
    fn a_board_has_the_symmetries_of_its_shape() {
        for (rules, count) in
            [("othello", 8), ("8x6", 4), ("holes=c3", 2), ("holes=c2", 1), ("5x5,free-start", 2)]
        {
            assert_eq!(Symmetry::of(&rules.parse().unwrap()).len(), count, "{rules}");
        }
    }
}
