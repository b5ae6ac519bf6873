//! The tables with which vector kernels read the patterns off a board of at most 8x8.

use bytemuck::Zeroable;

use super::patterns::{DISC_PATTERNS, MOST_SQUARES, ORIENTATIONS, PATTERNS, base_of};

/// Each step fetches a few squares of every placement in a register.
const MOST_STEPS: usize = 3;

/// One square of one placement.
#[derive(Clone, Copy)]
pub(super) struct Digit {
    pub(super) pattern: usize,
    pub(super) orientation: usize,
    /// Its bit on the board.
    pub(super) index: u32,
    /// It is worth the pattern's base to this power.
    pub(super) place: usize,
}

#[derive(Clone, Zeroable)]
pub(super) struct Gathers {
    pub(super) permutations: [Permutation; PATTERNS / 2],
    pub(super) shuffles: [Shuffle; PATTERNS],
}

/// For two patterns, on a processor that can permute 64 bytes, one for each square. The last
/// squares come first, and each step appends four digits.
#[derive(Clone, Zeroable)]
#[repr(C, align(64))]
pub(super) struct Permutation {
    pub(super) squares: [[u8; 64]; MOST_STEPS],
    /// What each digit is worth within its step; 0 where a pattern has no such square.
    pub(super) places: [[i8; 64]; MOST_STEPS],
}

impl Permutation {
    pub(super) const fn steps(pattern: usize) -> usize {
        MOST_SQUARES[pattern].div_ceil(4)
    }

    fn add(&mut self, Digit { pattern, orientation, index, place }: Digit) {
        let step = Self::steps(pattern) - 1 - place / 4;
        let byte = 4 * (pattern % 2 * ORIENTATIONS + orientation) + place % 4;
        self.squares[step][byte] = index as u8;
        self.places[step][byte] = base_of(pattern).pow(place as u32 % 4) as i8;
    }
}

/// For one pattern, on a processor that can shuffle only 16 bytes. These hold the even squares and
/// then the odd ones, in fields of two bits.
#[derive(Clone, Zeroable)]
#[repr(C, align(32))]
pub(super) struct Shuffle {
    pub(super) bytes: [[u8; 32]; MOST_STEPS],
    pub(super) fields: [[u8; 32]; MOST_STEPS],
    /// Raises each field to the top one's worth, times the digit's worth within its pair of bytes.
    pub(super) scales: [[u8; 32]; MOST_STEPS],
    /// What each pair of bytes is worth.
    pub(super) pairs: [[i16; 16]; MOST_STEPS],
    /// The top field holds two less than its digit, so that it fits a signed byte. This adds it back.
    pub(super) shortfalls: [i32; ORIENTATIONS],
}

impl Shuffle {
    pub(super) const TOP_FIELD: u32 = 6;

    /// In base 4, the scale of a second digit would not fit a byte.
    const fn digits_in_pair(pattern: usize) -> usize {
        if pattern < DISC_PATTERNS { 2 } else { 1 }
    }

    #[cfg(target_arch = "x86_64")]
    pub(super) const fn steps(pattern: usize) -> usize {
        MOST_SQUARES[pattern].div_ceil(2 * Self::digits_in_pair(pattern))
    }

    fn add(&mut self, Digit { pattern, orientation, index, place }: Digit) {
        let (in_pair, field) = (Self::digits_in_pair(pattern), index & 6);
        let (pair, within) = (place / in_pair, place % in_pair);
        let (step, byte) = (pair / 2, 4 * orientation + pair % 2 * 2 + within);
        let worth = |place: usize| base_of(pattern).pow(place as u32);
        self.bytes[step][byte] = (index % 2 * 8 + index % 64 / 8) as u8;
        self.fields[step][byte] = 3 << field;
        self.scales[step][byte] = (worth(within) << (Self::TOP_FIELD - field)) as u8;
        self.pairs[step][byte / 2] = worth(place - within) as i16;
        if field == Self::TOP_FIELD {
            self.shortfalls[orientation] += (2 * i32::from(worth(place))) << field;
        }
    }
}

impl Gathers {
    pub(super) fn add(&mut self, digit: Digit) {
        self.permutations[digit.pattern / 2].add(digit);
        self.shuffles[digit.pattern].add(digit);
    }
}
