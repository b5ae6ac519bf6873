//! The tables with which vector kernels read the patterns off a board of at most 8x8.

use bytemuck::Zeroable;

use super::inputs::{QUAD, QUADS};

/// Each step fetches four squares of every placement.
const STEPS: usize = 3;
/// The placements that fill a register of 32 bytes.
pub(super) const OCTET: usize = QUAD / 2;

/// One square of one placement.
#[derive(Clone, Copy)]
pub(super) struct Digit {
    pub(super) placement: usize,
    /// Its bit on the board; from 64 on, among the opponent's moves.
    pub(super) index: u32,
    /// It is worth `base` to the power of `place`.
    pub(super) base: u16,
    pub(super) place: usize,
}

#[derive(Clone, Zeroable)]
pub(super) struct Gathers {
    pub(super) permutations: [Permutation; QUADS],
    pub(super) shuffles: [Shuffle; 2 * QUADS],
}

/// For a quad, on a processor that can permute 64 bytes, one for each square. The last squares come
/// first, and each step appends its digits.
#[derive(Clone, Zeroable)]
#[repr(C, align(64))]
pub(super) struct Permutation {
    pub(super) squares: [[u8; 64]; STEPS],
    /// What each digit is worth within its step; 0 where a pattern has no such square.
    pub(super) places: [[i8; 64]; STEPS],
}

/// For an octet, on a processor that can shuffle only 16 bytes. These hold the even squares and then
/// the odd ones, in fields of two bits.
#[derive(Clone, Zeroable)]
#[repr(C, align(32))]
pub(super) struct Shuffle {
    pub(super) bytes: [[u8; 32]; STEPS],
    pub(super) fields: [[u8; 32]; STEPS],
    /// Raises each field to the top one's worth, times the digit's worth within its pair.
    pub(super) scales: [[u8; 32]; STEPS],
    /// What each pair of digits is worth.
    pub(super) pairs: [[i16; 16]; STEPS],
    /// The top field holds one less than its digit, so that it fits a signed byte. This adds it back.
    pub(super) shortfalls: [i32; OCTET],
}

impl Shuffle {
    pub(super) const TOP_FIELD: u32 = 6;

    fn add(&mut self, Digit { placement, index, base, place }: Digit) {
        let (lane, step, field) = (placement % OCTET, place / 4, index & 6);
        let byte = 4 * lane + place % 4;
        self.bytes[step][byte] = (index % 2 * 8 + index % 64 / 8) as u8;
        self.fields[step][byte] = 3 << field;
        self.scales[step][byte] = (base.pow(place as u32 % 2) << (Self::TOP_FIELD - field)) as u8;
        self.pairs[step][byte / 2] = base.pow(place as u32 & !1) as i16;
        if field == Self::TOP_FIELD {
            self.shortfalls[lane] += i32::from(base.pow(place as u32)) << field;
        }
    }
}

impl Permutation {
    fn add(&mut self, Digit { placement, index, base, place }: Digit) {
        let (step, byte) = (STEPS - 1 - place / 4, 4 * (placement % QUAD) + place % 4);
        self.squares[step][byte] = index as u8;
        self.places[step][byte] = base.pow(place as u32 % 4) as i8;
    }
}

impl Gathers {
    pub(super) fn add(&mut self, digit: Digit) {
        self.permutations[digit.placement / QUAD].add(digit);
        self.shuffles[digit.placement / OCTET].add(digit);
    }
}
