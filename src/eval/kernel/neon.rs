//! The network's operations with NEON: two registers for each quarter of the accumulator.
#![allow(unsafe_code)]

use std::arch::aarch64::*;
use std::arch::asm;

use bytemuck::cast;

use super::byte_dots::{self, ByteDots};
use super::vector::Vector;
use crate::eval::layers::{HIDDEN_SHIFT, LayerStack};
use crate::game::kernel::Neon;

/// `vdotq_s32`, which stable Rust lacks.
#[inline]
#[target_feature(enable = "neon,dotprod")]
fn dot(mut sums: int32x4_t, weights: int32x4_t, inputs: int32x4_t) -> int32x4_t {
    // SAFETY: the instruction is enabled, and touches only these registers.
    unsafe {
        asm!(
            "sdot {:v}.4s, {:v}.16b, {:v}.16b",
            inout(vreg) sums, in(vreg) weights, in(vreg) inputs,
            options(pure, nomem, nostack, preserves_flags),
        );
    }
    sums
}

impl Vector<8> for Neon {
    type Register = int32x4_t;

    #[inline(always)]
    fn high_bytes(self, pairs: int32x4_t) -> int32x4_t {
        // SAFETY: `self` proves that the processor has the instructions.
        unsafe { cast(vshrq_n_s16::<8>(cast(pairs))) }
    }

    #[inline(always)]
    fn less_high_bytes(self, pairs: int32x4_t, highs: int32x4_t) -> int32x4_t {
        // SAFETY: as in `high_bytes`.
        unsafe { cast(vsubq_s16(cast(pairs), vshlq_n_s16::<8>(cast(highs)))) }
    }

    #[inline(always)]
    fn add_16(self, one: int32x4_t, other: int32x4_t) -> int32x4_t {
        // SAFETY: as in `high_bytes`.
        unsafe { cast(vaddq_s16(cast(one), cast(other))) }
    }

    #[inline(always)]
    fn add_32(self, one: int32x4_t, other: int32x4_t) -> int32x4_t {
        // SAFETY: as in `high_bytes`.
        unsafe { vaddq_s32(one, other) }
    }

    #[inline(always)]
    fn quarter_turn(self, [a, b, c, d, e, f, g, h]: [int32x4_t; 8]) -> [int32x4_t; 8] {
        [g, h, a, b, c, d, e, f]
    }

    #[inline(always)]
    fn dot_pairs(self, one: int32x4_t, other: int32x4_t) -> int32x4_t {
        let (one, other) = (cast(one), cast(other));
        // SAFETY: as in `high_bytes`.
        unsafe { vmlal_high_s16(vmull_s16(vget_low_s16(one), vget_low_s16(other)), one, other) }
    }

    #[inline(always)]
    fn fire(self, units: int32x4_t, weights: int32x4_t) -> int32x4_t {
        // SAFETY: as in `high_bytes`.
        unsafe {
            let active = vmaxq_s32(units, vdupq_n_s32(0));
            vmulq_s32(vshrq_n_s32::<{ HIDDEN_SHIFT as i32 }>(active), weights)
        }
    }

    #[inline(always)]
    fn sum_32(self, sums: int32x4_t) -> i32 {
        // SAFETY: as in `high_bytes`.
        unsafe { vaddvq_s32(sums) }
    }

    #[inline(always)]
    fn through_hidden(
        self,
        sums: [int32x4_t; 8],
        stack: &LayerStack,
        output: int32x4_t,
    ) -> int32x4_t {
        byte_dots::through_hidden(self, sums, stack, output)
    }
}

impl ByteDots<8> for Neon {
    #[inline(always)]
    fn activate(self, low: int32x4_t, high: int32x4_t) -> int32x4_t {
        // SAFETY: as in `high_bytes`.
        unsafe {
            let halved = vqshrn_high_n_s16::<1>(vqshrn_n_s16::<1>(cast(low)), cast(high));
            cast(vmaxq_s8(halved, vdupq_n_s8(0)))
        }
    }

    #[inline(always)]
    fn dot_bytes(self, sums: int32x4_t, inputs: i32, weights: int32x4_t) -> int32x4_t {
        // SAFETY: as in `high_bytes`.
        unsafe { dot(sums, weights, vdupq_n_s32(inputs)) }
    }
}
