//! Several bitboards worked on at once, and the board geometry written once on top of them.

use std::ops::{BitAnd, BitOr, BitXor, Not, Shl, Shr};

/// How the squares lie in a bitboard, row by row from a1.
pub(crate) trait Grid: Copy + BitAnd<Output = Self> {
    /// Bits from one row to the next.
    const STRIDE: u32;
    /// The squares from which a step west, or east, does not wrap into another row.
    const HAS_WEST: Self;
    const HAS_EAST: Self;
    /// The 64-bit words in the type.
    const WORDS: usize = size_of::<Self>() / 8;
}

impl Grid for u64 {
    const STRIDE: u32 = 8;
    const HAS_WEST: u64 = 0xFEFE_FEFE_FEFE_FEFE;
    const HAS_EAST: u64 = 0x7F7F_7F7F_7F7F_7F7F;
}

/// An eleventh column stays empty, so that no shift wraps from one row into the next.
impl Grid for u128 {
    const STRIDE: u32 = 11;
    const HAS_WEST: u128 = u128::MAX;
    const HAS_EAST: u128 = u128::MAX;
}

/// A vector of bitboards. A plain bitboard is a vector of one.
pub(crate) trait Lanes:
    Copy
    + Not<Output = Self>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
{
    type Bits: Grid;
    const COUNT: usize;

    /// `bits` in every lane; `self` only proves that the processor has such vectors.
    fn splat(self, bits: Self::Bits) -> Self;
    fn store(self, out: &mut [Self::Bits]);
    /// Writes for each lane the weighted sum of the sizes of `sets`, modulo 2^16.
    fn weigh(sets: &[Self], weights: &[i8], out: &mut [i16]);

    /// The squares that touch one of `self`, and some off the board.
    #[inline(always)]
    fn neighbours(self) -> Self {
        let beside = (self & self.splat(Self::Bits::HAS_EAST)) << 1
            | (self & self.splat(Self::Bits::HAS_WEST)) >> 1;
        let row = self | beside;
        beside | row << Self::Bits::STRIDE | row >> Self::Bits::STRIDE
    }

    /// The squares from which a run of `foe` leads to one of `self`; the empty ones are its moves.
    #[inline(always)]
    fn reach(self, foe: Self) -> Self {
        let inner = foe & foe.splat(Self::Bits::HAS_EAST & Self::Bits::HAS_WEST);
        let stride = Self::Bits::STRIDE;
        beyond_runs(self, inner, 1)
            | beyond_runs(self, foe, stride)
            | beyond_runs(self, inner, stride - 1)
            | beyond_runs(self, inner, stride + 1)
    }
}

/// The runs of `foe` that start beside `own`: toward higher bits, and toward lower ones.
#[inline(always)]
fn runs<L: Lanes>(own: L, foe: L, shift: u32) -> [L; 2] {
    let (mut up, mut down) = (foe & (own << shift), foe & (own >> shift));
    up = up | foe & (up << shift);
    down = down | foe & (down >> shift);
    let pairs_up = foe & (foe << shift);
    let pairs_down = pairs_up >> shift;
    // A run has at most six discs on 8x8, and eight on 10x10.
    for _ in 0..=L::Bits::WORDS {
        up = up | pairs_up & (up << (2 * shift));
        down = down | pairs_down & (down >> (2 * shift));
    }
    [up, down]
}

#[inline(always)]
pub(super) fn beyond_runs<L: Lanes>(own: L, foe: L, shift: u32) -> L {
    let [up, down] = runs(own, foe, shift);
    up << shift | down >> shift
}

macro_rules! single_lane {
    ($bits:ty) => {
        impl Lanes for $bits {
            type Bits = $bits;
            const COUNT: usize = 1;

            #[inline(always)]
            fn splat(self, bits: $bits) -> $bits {
                bits
            }
            #[inline(always)]
            fn store(self, out: &mut [$bits]) {
                out[0] = self;
            }
            #[inline(always)]
            fn weigh(sets: &[Self], weights: &[i8], out: &mut [i16]) {
                let mut sum = 0i32;
                for index in 0..sets.len() {
                    sum += sets[index].count_ones() as i32 * i32::from(weights[index]);
                }
                out[0] = sum as i16;
            }
        }
    };
}

single_lane!(u64);
single_lane!(u128);

/// Gives a wrapper around a vector register the operators of [`Lanes`].
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
macro_rules! vector_operators {
    ($vector:ident: $($operator:ident $method:ident($right:ty) $apply:expr;)*) => {
        $(impl std::ops::$operator<$right> for $vector {
            type Output = $vector;
            #[inline(always)]
            fn $method(self, right: $right) -> $vector {
                // SAFETY: a vector is made only by a kernel that has checked for its instructions.
                $vector(unsafe { $apply(self.0, right.operand()) })
            }
        })*

        impl std::ops::Not for $vector {
            type Output = $vector;
            #[inline(always)]
            fn not(self) -> $vector {
                self ^ self.splat(u64::MAX)
            }
        }
    };
}

#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
pub(crate) use vector_operators;
