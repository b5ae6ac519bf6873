//! The kernel for WebAssembly with 128-bit vectors.
//!
//! Carries run only toward higher bits, and nothing here reverses bits. So one lane has the board,
//! and the other has it upside down, which serves the six directions that change rows. The row itself
//! is left to ordinary registers.

use std::arch::wasm32::*;
use std::ops::{BitAnd, BitOr, BitXor, Not, Shl, Shr};

use bytemuck::cast;

use super::{CallSite, InstructionSet, Kernel, rays};
use crate::game::bits::{Bits, Board};
use crate::game::lanes::{Grid, Lanes, beyond_runs};

/// A module cannot ask what its machine has: the build chooses this, by `-C target-feature=+simd128`.
#[derive(Clone, Copy)]
pub(crate) struct Simd128;

/// For each square, its rays to the south, south-east and south-west, on the board and upside down.
static RAYS: [[v128; 4]; 64] = {
    let (mut table, mut entry) = ([[u64x2(0, 0); 4]; 64], 0);
    while entry < 64 * 3 {
        let (square, line) = (entry / 3, entry % 3);
        table[square][line] =
            u64x2(rays::NARROW[square].0[1 + line], rays::NARROW[square ^ 56].0[1 + line]);
        entry += 1;
    }
    table
};

/// The flips within a row, in two steps.
struct RowTable {
    /// By column and the opponent's discs: the squares just beyond its runs on either side.
    ends: [[u8; 256]; 8],
    /// By column and those of the ends that the mover has: the squares in between.
    between: [[u8; 256]; 8],
}

static ROW: RowTable = {
    let (mut table, mut entry) = (RowTable { ends: [[0; 256]; 8], between: [[0; 256]; 8] }, 0);
    while entry < 8 * 256 {
        let (column, set) = (entry / 256, entry as u32 % 256);
        let (lower, higher) = ((1 << column) - 1, !1 << column);
        let (stops_below, stops_above) = (!set & lower, !set & higher);
        let below = if stops_below == 0 { 0 } else { 1 << stops_below.ilog2() };
        table.ends[column][set as usize] = (below | stops_above & stops_above.wrapping_neg()) as u8;
        let (below, above) = (set & lower, set & higher);
        let between = (2 * below).wrapping_neg() & lower | above.saturating_sub(1) & higher;
        table.between[column][set as usize] = between as u8;
        entry += 1;
    }
    table
};

#[inline(always)]
fn row_flips(board: Board<u64>, index: u32) -> u64 {
    let (column, start) = (index as usize % 8, index & 56);
    let ends = ROW.ends[column][usize::from((board.foe >> start) as u8)];
    u64::from(ROW.between[column][usize::from(ends & (board.own >> start) as u8)]) << start
}

/// The flips in the other six directions: southward, and upside down northward.
#[inline(always)]
fn flips_across_rows(board: Board<u64>, index: u32) -> Two {
    let (own, foe) = (Two::both_ways_up(board.own), Two::both_ways_up(board.foe));
    let [a, b, c, _] = RAYS[index as usize % 64];
    line_flips(own, foe, Two(a)) | line_flips(own, foe, Two(b)) | line_flips(own, foe, Two(c))
}

#[inline(always)]
fn line_flips(own: Two, foe: Two, rays: Two) -> Two {
    let stops = rays & !foe;
    let anchor = Two(i64x2_neg(stops.0)) & rays & own;
    // Without an anchor this is all ones, and its top bit puts it back to zero.
    let below = Two(i64x2_add(anchor.0, i64x2(-1, -1)));
    Two(i64x2_add(below.0, (below >> 63).0)) & rays
}

/// The squares just beyond the runs of `foe` that start one `step` from one of `own`.
#[inline(always)]
fn beyond_one_way<L: Lanes>(own: L, foe: L, step: impl Fn(L, u32) -> L) -> L {
    let pairs = foe & step(foe, 1);
    let mut runs = foe & step(own, 1);
    runs = runs | foe & step(runs, 1);
    for _ in 0..2 {
        runs = runs | pairs & step(runs, 2);
    }
    step(runs, 1)
}

impl Kernel for Simd128 {
    type Lanes = Two;

    #[inline(always)]
    fn call<S: CallSite, R>(self, body: impl FnOnce() -> R) -> R {
        S::portable(body)
    }

    #[inline(always)]
    fn set(self) -> InstructionSet {
        InstructionSet::Simd128(self)
    }

    #[inline(always)]
    fn place(self, board: Board<u64>, moves: u64) -> [Two; 2] {
        let (first, second) = (moves.first(), moves.without_first().first());
        let (one, other) = (flips_across_rows(board, first).0, flips_across_rows(board, second).0);
        let southward = Two(i64x2_shuffle::<0, 2>(one, other));
        let northward = Two(i64x2_shuffle::<1, 3>(one, other)).upside_down();
        let in_row = Two(u64x2(row_flips(board, first), row_flips(board, second)));
        [Two(u64x2(u64::bit(first), u64::bit(second))), southward | northward | in_row]
    }

    #[inline(always)]
    fn moves(self, board: Board<u64>) -> u64 {
        let inner = board.foe & u64::HAS_EAST & u64::HAS_WEST;
        let [own, foe, inners] = [board.own, board.foe, inner].map(Two::both_ways_up);
        let across_rows = beyond_one_way(own, inners, |bits, steps| bits << (7 * steps))
            | beyond_one_way(own, foe, |bits, steps| bits << (8 * steps))
            | beyond_one_way(own, inners, |bits, steps| bits << (9 * steps));
        // Toward the east, a carry crosses a whole run at once.
        let eastward = inner.wrapping_add(inner & board.own << 1);
        let westward = beyond_one_way(board.own, inner, |bits, steps| bits >> steps);
        (across_rows.joined() | eastward | westward) & !board.occupied()
    }

    #[inline(always)]
    fn flips(self, board: Board<u64>, index: u32) -> u64 {
        flips_across_rows(board, index).joined() | row_flips(board, index)
    }
}

/// Two bitboards.
#[derive(Clone, Copy)]
pub(crate) struct Two(v128);

const SECOND_REVERSED: v128 = u64x2(0x0706_0504_0302_0100, 0x0001_0203_0405_0607);
const BOTH_REVERSED: v128 = u64x2(0x0001_0203_0405_0607, 0x0809_0A0B_0C0D_0E0F);

impl Two {
    #[inline(always)]
    fn both_ways_up(bits: u64) -> Two {
        Two(i8x16_swizzle(u64x2_splat(bits), SECOND_REVERSED))
    }

    #[inline(always)]
    fn upside_down(self) -> Two {
        Two(i8x16_swizzle(self.0, BOTH_REVERSED))
    }

    /// The first lane together with the second, which is upside down.
    #[inline(always)]
    fn joined(self) -> u64 {
        u64x2_extract_lane::<0>(self.0) | u64x2_extract_lane::<1>(self.upside_down().0)
    }
}

macro_rules! operators {
    ($($operator:ident $method:ident($right:ident: $type:ty) $apply:ident($operand:expr);)*) => {
        $(impl $operator<$type> for Two {
            type Output = Two;
            #[inline(always)]
            fn $method(self, $right: $type) -> Two {
                Two($apply(self.0, $operand))
            }
        })*
    };
}

operators! {
    BitAnd bitand(other: Two) v128_and(other.0);
    BitOr bitor(other: Two) v128_or(other.0);
    BitXor bitxor(other: Two) v128_xor(other.0);
    Shl shl(count: u32) u64x2_shl(count);
    Shr shr(count: u32) u64x2_shr(count);
}

impl Not for Two {
    type Output = Two;
    #[inline(always)]
    fn not(self) -> Two {
        Two(v128_not(self.0))
    }
}

impl Lanes for Two {
    type Bits = u64;
    const COUNT: usize = 2;

    #[inline(always)]
    fn splat(self, bits: u64) -> Two {
        Two(u64x2_splat(bits))
    }

    #[inline(always)]
    fn store(self, out: &mut [u64]) {
        out[..2].copy_from_slice(&cast::<_, [u64; 2]>(self.0));
    }

    #[inline(always)]
    fn reach(self, foe: Two) -> Two {
        let inner = foe & foe.splat(u64::HAS_EAST & u64::HAS_WEST);
        let starts = inner & self << 1;
        let eastward = Two(i64x2_add(inner.0, starts.0)) ^ inner ^ starts;
        let in_row = eastward | beyond_one_way(self, inner, |bits, steps| bits >> steps);
        in_row
            | beyond_runs(self, inner, 7)
            | beyond_runs(self, foe, 8)
            | beyond_runs(self, inner, 9)
    }

    /// Counting in the vector is no faster on x86, where it takes seven instructions.
    #[inline(always)]
    fn weigh(sets: &[Two], weights: &[i8], out: &mut [i16]) {
        let mut sums = [0i32; 2];
        for index in 0..sets.len() {
            let (set, weight) = (sets[index].0, i32::from(weights[index]));
            sums[0] += u64x2_extract_lane::<0>(set).count_ones() as i32 * weight;
            sums[1] += u64x2_extract_lane::<1>(set).count_ones() as i32 * weight;
        }
        out[..2].copy_from_slice(&[sums[0] as i16, sums[1] as i16]);
    }
}
