//! The kernel for 64-bit Arm processors since Cortex-A55 and A75, Graviton 2 and Apple M1.
//!
//! Carries run only toward higher bits, so the other four directions are worked out on the board
//! turned by half, which is its bits reversed.
#![allow(unsafe_code)]

use std::arch::aarch64::*;
use std::arch::is_aarch64_feature_detected;

use super::{CallSite, InstructionSet, Kernel, rays};
use crate::game::bits::{Bits, Board};
use crate::game::lanes::{Grid, Lanes, vector_operators};

/// Exists only on a processor that has NEON.
#[derive(Clone, Copy)]
pub(crate) struct Neon(());

impl Neon {
    pub(super) fn detect() -> Option<Neon> {
        is_aarch64_feature_detected!("neon").then_some(Neon(()))
    }

    #[inline(always)]
    fn lanes(self, lanes: [u64; 2]) -> Two {
        // SAFETY: `self` proves that the processor has the instruction; the array has two lanes.
        Two(unsafe { vld1q_u64(lanes.as_ptr()) })
    }

    /// The flips of a move toward higher bits, two lines in each lane.
    #[inline(always)]
    fn flips_upward(self, board: Board<u64>, index: u32) -> Two {
        let [a, b, c, d, ..] = rays::NARROW[index as usize % 64].0;
        line_flips(board, self.lanes([a, b])) | line_flips(board, self.lanes([c, d]))
    }

    /// The flips of a move toward lower bits, on the turned board.
    #[inline(always)]
    fn flips_downward(self, board: Board<u64>, index: u32) -> Two {
        self.flips_upward(board.map(u64::reverse_bits), index ^ 63)
    }
}

/// The flips along `rays`, which lead toward higher bits.
#[inline(always)]
fn line_flips(board: Board<u64>, rays: Two) -> Two {
    let stops = rays & !rays.splat(board.foe);
    let anchor = stops & rays.splat(board.own) & !(stops + rays.splat(u64::MAX));
    // SAFETY: a vector is made only by a kernel that has checked for its instructions.
    rays & Two(unsafe { vqsubq_u64(anchor.0, rays.splat(1).0) })
}

/// The squares just above the runs of `foe` that start above one of `own`.
#[inline(always)]
fn above_runs(own: Two, foe: Two, shift: u32) -> Two {
    let pairs = foe & foe << shift;
    let mut runs = foe & own << shift;
    runs = runs | foe & runs << shift;
    for _ in 0..2 {
        runs = runs | pairs & runs << (2 * shift);
    }
    runs << shift
}

impl Kernel for Neon {
    type Lanes = Two;

    #[inline(always)]
    fn call<S: CallSite, R>(self, body: impl FnOnce() -> R) -> R {
        // SAFETY: `self` proves that the processor has these instructions.
        unsafe { S::neon(body) }
    }

    #[inline(always)]
    fn set(self) -> InstructionSet {
        InstructionSet::Neon(self)
    }

    #[inline(always)]
    fn place(self, board: Board<u64>, moves: u64) -> [Two; 2] {
        let (first, second) = (moves.first(), moves.without_first().first());
        let upward = self.flips_upward(board, first).unions(self.flips_upward(board, second));
        let downward = self.flips_downward(board, first).unions(self.flips_downward(board, second));
        [self.lanes([u64::bit(first), u64::bit(second)]), upward | downward.turned()]
    }

    #[inline(always)]
    fn moves(self, board: Board<u64>) -> u64 {
        let Board { own, foe } = board;
        let (own, foe) =
            (self.lanes([own, own.reverse_bits()]), self.lanes([foe, foe.reverse_bits()]));
        let inner = foe & foe.splat(u64::HAS_EAST & u64::HAS_WEST);
        // Along a row, a carry crosses a whole run at once.
        let across = inner + (inner & own << 1);
        let slanting = above_runs(own, inner, 7) | above_runs(own, inner, 9);
        (across | slanting | above_runs(own, foe, 8)).both_ways() & !board.occupied()
    }

    #[inline(always)]
    fn flips(self, board: Board<u64>, index: u32) -> u64 {
        self.flips_upward(board, index).unions(self.flips_downward(board, index)).both_ways()
    }
}

/// Two bitboards.
#[derive(Clone, Copy)]
pub(crate) struct Two(uint64x2_t);

impl Two {
    #[inline(always)]
    fn operand(self) -> uint64x2_t {
        self.0
    }

    /// The union of the lanes of `self`, and that of `other`. The lanes must not overlap.
    #[inline(always)]
    fn unions(self, other: Two) -> Two {
        // SAFETY: a vector is made only by a kernel that has checked for its instructions.
        Two(unsafe { vpaddq_u64(self.0, other.0) })
    }

    #[inline(always)]
    fn turned(self) -> Two {
        // SAFETY: as in `unions`.
        Two(unsafe { vreinterpretq_u64_u8(vrev64q_u8(vrbitq_u8(vreinterpretq_u8_u64(self.0)))) })
    }

    /// The first lane together with the second, which is on the turned board.
    #[inline(always)]
    fn both_ways(self) -> u64 {
        // SAFETY: as in `unions`.
        unsafe { vgetq_lane_u64::<0>(self.0) | vgetq_lane_u64::<1>(self.0).reverse_bits() }
    }
}

/// A shift count, as the vector shift takes it: a negative one shifts right.
trait ShiftCount {
    fn operand(self) -> int64x2_t;
}

impl ShiftCount for u32 {
    #[inline(always)]
    fn operand(self) -> int64x2_t {
        // SAFETY: only the operators of `Two` call this.
        unsafe { vdupq_n_s64(self.into()) }
    }
}

vector_operators! { Two:
    BitAnd bitand(Two) vandq_u64;
    BitOr bitor(Two) vorrq_u64;
    BitXor bitxor(Two) veorq_u64;
    Add add(Two) vaddq_u64;
    Shl shl(u32) vshlq_u64;
    Shr shr(u32) |bits, count| vshlq_u64(bits, vnegq_s64(count));
}

impl Lanes for Two {
    type Bits = u64;
    const COUNT: usize = 2;

    #[inline(always)]
    fn splat(self, bits: u64) -> Two {
        // SAFETY: as in `unions`.
        Two(unsafe { vdupq_n_u64(bits) })
    }

    #[inline(always)]
    fn store(self, out: &mut [u64]) {
        // SAFETY: as in `unions`; the slice has room for two lanes.
        unsafe { vst1q_u64(out[..2].as_mut_ptr(), self.0) }
    }

    #[inline(always)]
    fn weigh(sets: &[Two], weights: &[i8], out: &mut [i16]) {
        // SAFETY: as in `unions`.
        unsafe {
            let (mut first, mut second) = (vdupq_n_s16(0), vdupq_n_s16(0));
            for index in 0..sets.len() {
                let counts = vcntq_s8(vreinterpretq_s8_u64(sets[index].0));
                let weight = vdupq_n_s8(weights[index]);
                first = vmlal_s8(first, vget_low_s8(counts), vget_low_s8(weight));
                second = vmlal_high_s8(second, counts, weight);
            }
            out[..2].copy_from_slice(&[vaddvq_s16(first), vaddvq_s16(second)]);
        }
    }
}
