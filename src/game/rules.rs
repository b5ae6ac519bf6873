//! A rule set: the board's shape, the start, and how moves are made and counted.

use super::bits::Bits;
use super::lanes::Grid;
use super::{Color, Square};

/// What is cut from the board's rectangle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Outline {
    Rectangle,
    Octagon,
    Cross,
}

/// When a side passes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Passing {
    WhenBlocked,
    Never,
    AtWill,
}

/// A rule set, written as comma-separated words such as `6x6,anti,holes=b2`.
///
/// The default is standard Othello. What [`Display`](std::fmt::Display) writes parses back to
/// the same rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rules {
    pub(crate) width: u8,
    pub(crate) height: u8,
    pub(crate) outline: Outline,
    pub(crate) holes: u128,
    pub(crate) anti: bool,
    pub(crate) parallel: bool,
    pub(crate) free_start: bool,
    pub(crate) discs: Option<u8>,
    pub(crate) passing: Passing,
    pub(crate) one_way: bool,
    pub(crate) handicap: u8,
}

impl Default for Rules {
    fn default() -> Rules {
        Rules::OTHELLO
    }
}

impl Rules {
    /// Standard 8x8 Othello.
    pub const OTHELLO: Rules = Rules {
        width: 8,
        height: 8,
        outline: Outline::Rectangle,
        holes: 0,
        anti: false,
        parallel: false,
        free_start: false,
        discs: None,
        passing: Passing::WhenBlocked,
        one_way: false,
        handicap: 0,
    };

    /// The number of columns.
    pub const fn width(&self) -> u8 {
        self.width
    }

    /// The number of rows.
    pub const fn height(&self) -> u8 {
        self.height
    }

    /// Whether a disc can stand on `square`.
    pub fn contains(&self, square: Square) -> bool {
        self.playable() & square.bit::<u128>() != 0
    }

    /// Every square of the rectangle, holes included, row by row from a1.
    pub(crate) fn grid(&self) -> impl Iterator<Item = Square> + use<> {
        self.rectangle().squares()
    }

    pub(crate) fn is_on_grid(&self, square: Square) -> bool {
        square.column() < self.width && square.row() < self.height
    }

    /// The same rules from the usual start. Positions play alike under rules for which this is equal.
    pub(crate) fn without_start(&self) -> Rules {
        Rules { parallel: false, handicap: 0, ..*self }
    }

    /// Whether a move flips just one line, and so names a direction.
    pub const fn is_one_way(&self) -> bool {
        self.one_way
    }

    /// Whether a move is a square that flips every line, and a side passes just when it has none.
    pub(crate) fn has_plain_moves(&self) -> bool {
        !self.free_start
            && !self.one_way
            && self.discs.is_none()
            && self.passing == Passing::WhenBlocked
    }

    pub(crate) fn fits_u64(&self) -> bool {
        self.width <= 8 && self.height <= 8
    }

    fn rectangle(&self) -> u128 {
        const COLUMN_A: u128 = ((1 << (10 * u128::STRIDE)) - 1) / ((1 << u128::STRIDE) - 1);
        let rows = COLUMN_A >> (u32::from(Square::MAX_SIDE - self.height) * u128::STRIDE);
        rows * ((1 << self.width) - 1)
    }

    /// The board's squares, holes included.
    pub(crate) fn outlined(&self) -> u128 {
        const fn corner_blocks(reach: u32) -> u128 {
            let (mut cut, mut index) = (0, 0);
            while index < 100 {
                let (column, row) = (index % 10, index / 10);
                let across = if column < 5 { column } else { 9 - column };
                let down = if row < 5 { row } else { 9 - row };
                if across < 3 && down < 3 && across + down <= reach {
                    cut |= 1 << (row * u128::STRIDE + column);
                }
                index += 1;
            }
            cut
        }
        self.rectangle()
            & !match self.outline {
                Outline::Rectangle => 0,
                Outline::Octagon => const { corner_blocks(1) },
                Outline::Cross => const { corner_blocks(4) },
            }
    }

    /// The squares that take a disc.
    pub(crate) fn playable(&self) -> u128 {
        self.outlined() & !self.holes
    }

    fn at(column: u8, row: u8) -> u128 {
        Square::new(column, row).map_or(0, Square::bit)
    }

    /// The centre squares: top left, top right, bottom left, bottom right.
    fn centre_squares(&self) -> [u128; 4] {
        let (column, row) = (self.width / 2 - 1, self.height / 2 - 1);
        [(0, 0), (1, 0), (0, 1), (1, 1)].map(|(right, down)| Self::at(column + right, row + down))
    }

    pub(crate) fn centre(&self) -> u128 {
        self.centre_squares().iter().sum()
    }

    /// The squares that are filled, without flipping, before play proper starts.
    pub(crate) fn free_centre(&self) -> u128 {
        if self.free_start { self.centre() } else { 0 }
    }

    pub(crate) fn handicap_corners(&self) -> u128 {
        let (right, bottom) = (self.width - 1, self.height - 1);
        let corners = [(0, 0), (right, bottom), (right, 0), (0, bottom)];
        corners.iter().take(self.handicap.into()).map(|&(column, row)| Self::at(column, row)).sum()
    }

    pub(crate) fn starting_discs(&self, color: Color) -> u128 {
        let [top_left, top_right, bottom_left, bottom_right] = self.centre_squares();
        let white = if self.parallel { top_left | top_right } else { top_left | bottom_right };
        let centre = (top_left | top_right | bottom_left | bottom_right) & !self.free_centre();
        match color {
            Color::Black => centre & !white | self.handicap_corners(),
            Color::White => centre & white,
        }
    }
}
