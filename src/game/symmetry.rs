//! The eight rotations and reflections of a board.

use super::bits::Bits;
use super::{Color, Direction, Move, Position, Rules, Square};

/// A rotation or reflection of the board. The default leaves it as it is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Symmetry(u8);

impl Symmetry {
    // A transposition, then a left-right mirror, then a top-bottom flip, each optional.
    const MIRROR: u8 = 1;
    const FLIP: u8 = 2;
    const TRANSPOSE: u8 = 4;

    /// Turns by 0, 90, 180 and 270 degrees clockwise.
    pub(crate) const ROTATIONS: [Symmetry; 4] =
        [Symmetry(0), Symmetry(5), Symmetry(3), Symmetry(6)];
    /// The four that keep a rectangle's shape.
    pub(crate) const REFLECTIONS: [Symmetry; 4] =
        [Symmetry(0), Symmetry(1), Symmetry(3), Symmetry(2)];

    /// The symmetries in the order in which they carry the square b1 around the board. So each
    /// shares an edge with one neighbour, and a corner with the other. On a board that is not
    /// square, those that share a corner are the same.
    pub(crate) fn ring(rules: &Rules) -> [Symmetry; 8] {
        let transpose = if rules.width() == rules.height() { Self::TRANSPOSE } else { 0 };
        [0, 1, 1 | transpose, 3 | transpose, 3, 2, 2 | transpose, transpose].map(Symmetry)
    }

    pub(crate) fn all() -> impl Iterator<Item = Symmetry> {
        (0..8).map(Symmetry)
    }

    /// The symmetries that map the squares of `rules` onto themselves, the default first.
    pub fn of(rules: &Rules) -> Vec<Symmetry> {
        Self::all().filter(|symmetry| symmetry.fits(rules)).collect()
    }

    fn fits(self, rules: &Rules) -> bool {
        (self.0 & Self::TRANSPOSE == 0 || rules.width() == rules.height())
            && [rules.playable(), rules.free_centre()]
                .iter()
                .all(|&set| self.set(rules, set) == set)
    }

    /// The symmetry that undoes this one.
    pub const fn inverse(self) -> Symmetry {
        // Only the quarter turns are not their own inverses.
        Symmetry(if matches!(self.0, 5 | 6) { 11 - self.0 } else { self.0 })
    }

    /// The image of a position; `None` if its board does not have this symmetry.
    pub fn map_position(self, position: &Position) -> Option<Position> {
        let (rules, squares) = (position.rules(), position.rules().playable());
        // The bits off the board hold the discs in hand and the last pass.
        let image = |word: u128| word & !squares | self.set(&rules, word & squares);
        self.fits(&rules).then(|| {
            Position::from_board(rules, position.board().map(image), position.side_to_move())
        })
    }

    /// The image of a move; `None` if the board of `rules` lacks its square or this symmetry.
    pub fn map_move(self, rules: &Rules, played: Move) -> Option<Move> {
        let fits = self.fits(rules) && played.square().is_none_or(|square| rules.contains(square));
        fits.then(|| self.played(rules, played))
    }

    /// [`Symmetry::map_move`] where the symmetry is known to fit.
    pub(crate) fn played(self, rules: &Rules, played: Move) -> Move {
        match played {
            Move::Place(square) => Move::Place(self.square(rules, square)),
            Move::Line(square, way) => Move::Line(self.square(rules, square), self.direction(way)),
            Move::Pass => Move::Pass,
        }
    }

    fn direction(self, direction: Direction) -> Direction {
        // Directions are numbered clockwise from north, so a reflection subtracts from a constant.
        let reflections = [(Self::TRANSPOSE, 14), (Self::MIRROR, 8), (Self::FLIP, 12)];
        let made = reflections.into_iter().filter(|(reflection, _)| self.0 & reflection != 0);
        Direction::ALL[made.fold(direction as usize, |way, (_, from)| (from - way) % 8)]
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

impl Position {
    /// The one image that stands for all the rotations and reflections of this position, and the
    /// symmetry that leads to it.
    pub fn canonical(&self) -> (Position, Symmetry) {
        if self.rules() == Rules::OTHELLO {
            return self.canonical_on_bitboards();
        }
        let images = Symmetry::all().filter_map(|way| Some((way.map_position(self)?, way)));
        let discs = |image: &Position| [Color::Black, Color::White].map(|side| image.discs(side));
        images.min_by_key(|(image, _)| discs(image)).unwrap_or((*self, Symmetry::default()))
    }

    fn canonical_on_bitboards(&self) -> (Position, Symmetry) {
        let discs = [Color::Black, Color::White].map(|side| u64::from_wide(self.disc_bits(side)));
        let way = Symmetry::all().min_by_key(|way| discs.map(|set| way.bitboard(set)));
        let way = way.unwrap_or_default();
        let board = self.board::<u64>().map(|set| way.bitboard(set));
        (Position::from_board(self.rules(), board, self.side_to_move()), way)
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
