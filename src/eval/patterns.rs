//! The network's features: which of its rows a position selects.
//!
//! Each pattern of squares is laid on the board in eight orientations. Each placement reads its
//! squares as the digits of a number, which selects a row: in base 3 for the discs, and in base 4
//! for who can move there.

use crate::game::Square;
use crate::platform::frame::{FrameError, Reader};

pub(super) const BAD_PATTERN: FrameError = FrameError::Damaged("a pattern does not fit the board");

pub(crate) const ORIENTATIONS: usize = 8;
pub(crate) const PATTERNS: usize = 16;
/// The first patterns read the discs, and the others the moves.
pub(crate) const DISC_PATTERNS: usize = 12;
/// The squares that each pattern may have. The kernels take no more steps than these need.
pub(crate) const MOST_SQUARES: [usize; PATTERNS] =
    [10, 10, 10, 10, 8, 8, 8, 8, 8, 8, 8, 8, 6, 6, 6, 6];

/// What a network looks at.
pub(crate) type Patterns = [Vec<Square>; PATTERNS];
/// A number for each pattern in each orientation.
pub(crate) type Placements = [[u32; ORIENTATIONS]; PATTERNS];

/// The states that a square of the pattern at `place` can be in.
pub(crate) const fn base_of(place: usize) -> u16 {
    if place < DISC_PATTERNS { 3 } else { 4 }
}

/// How many rows the pattern at `place` selects among.
pub(crate) fn rows_in(patterns: &Patterns, place: usize) -> usize {
    usize::from(base_of(place)).pow(patterns[place].len() as u32)
}

pub(super) fn read_pattern(input: &mut Reader) -> Result<Vec<Square>, FrameError> {
    let squares = (0..input.one::<u8>()?).map(|_| {
        let [column, row] = input.array()?;
        Square::new(column, row).ok_or(BAD_PATTERN)
    });
    squares.collect()
}

/// The rows that a position selects, in a table whose rows have `WIDTH` weights.
#[repr(C, align(64))]
pub(crate) struct Inputs<const WIDTH: usize> {
    firsts: Placements,
    limit: usize,
}

impl<const WIDTH: usize> Inputs<WIDTH> {
    /// # Safety
    /// Each of `firsts` must begin one of so many `rows`, since kernels read them unchecked.
    #[allow(unsafe_code)]
    #[inline(always)]
    pub(super) unsafe fn new(firsts: Placements, rows: usize) -> Self {
        Inputs { firsts, limit: rows * WIDTH }
    }

    /// The place of each row's first weight.
    #[inline(always)]
    pub(crate) fn firsts(&self) -> &Placements {
        &self.firsts
    }

    /// No row reaches beyond this many weights, provided that no square has a disc of each side.
    #[inline(always)]
    pub(super) fn limit(&self) -> usize {
        self.limit
    }
}
