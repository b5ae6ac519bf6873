//! A square of a board of up to 10x10.

use std::fmt;

use super::bits::Bits;

/// A square, named by column letter and row number; a1 is top left.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Square {
    row: u8,
    column: u8,
}

impl Square {
    /// The most columns or rows that a board has.
    pub(crate) const MAX_SIDE: u8 = 10;

    /// The square at a column and row, both counted from 0; `None` beyond j10.
    pub const fn new(column: u8, row: u8) -> Option<Square> {
        if column < Self::MAX_SIDE && row < Self::MAX_SIDE {
            Some(Square { row, column })
        } else {
            None
        }
    }

    /// The column, from 0 for a.
    pub const fn column(self) -> u8 {
        self.column
    }

    /// The row, from 0 for row 1.
    pub const fn row(self) -> u8 {
        self.row
    }

    /// The square's bit number in a bitboard of type `B`, which must be wide enough.
    pub(crate) const fn index<B: Bits>(self) -> u32 {
        self.row as u32 * B::STRIDE + self.column as u32
    }

    pub(crate) const fn from_index<B: Bits>(index: u32) -> Square {
        Square { row: (index / B::STRIDE) as u8, column: (index % B::STRIDE) as u8 }
    }

    pub(crate) fn bit<B: Bits>(self) -> B {
        B::bit(self.index::<B>())
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = [b'a' + self.column, b'1' + self.row % 9, b'0'];
        let length = if self.row == 9 { 3 } else { 2 };
        f.pad(std::str::from_utf8(&name[..length]).map_err(|_| fmt::Error)?)
    }
}

impl fmt::Debug for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
