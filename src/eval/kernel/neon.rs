//! The network's operations with NEON: four registers for each cache line.
#![allow(unsafe_code)]

use std::arch::aarch64::*;

use bytemuck::cast;

use super::vector::Vector;
use crate::eval::head::{OUTPUTS, WIDENING};
use crate::game::kernel::Neon;

impl Vector<4> for Neon {
    type Register = int16x8_t;

    #[inline(always)]
    fn add_8(self, one: int16x8_t, other: int16x8_t) -> int16x8_t {
        // SAFETY: `self` proves that the processor has the instructions.
        unsafe { cast(vqaddq_s8(cast(one), cast(other))) }
    }

    #[inline(always)]
    fn add_16(self, one: int16x8_t, other: int16x8_t) -> int16x8_t {
        // SAFETY: as in `add_8`.
        unsafe { vaddq_s16(one, other) }
    }

    #[inline(always)]
    fn add_32(self, one: int16x8_t, other: int16x8_t) -> int16x8_t {
        // SAFETY: as in `add_8`.
        unsafe { cast(vaddq_s32(cast(one), cast(other))) }
    }

    #[inline(always)]
    fn widen(self, bytes: int16x8_t, odd: bool) -> int16x8_t {
        // SAFETY: as in `add_8`.
        unsafe {
            let narrow = if odd { vshrn_n_s16::<8>(bytes) } else { vmovn_s16(bytes) };
            vshll_n_s8::<{ WIDENING as i32 }>(narrow)
        }
    }

    #[inline(always)]
    fn product(self, one: int16x8_t, other: int16x8_t) -> int16x8_t {
        // SAFETY: as in `add_8`.
        unsafe { vqrdmulhq_s16(one, other) }
    }

    #[inline(always)]
    fn dot_pairs(self, one: int16x8_t, other: int16x8_t) -> int16x8_t {
        // SAFETY: as in `add_8`.
        unsafe {
            cast(vmlal_high_s16(vmull_s16(vget_low_s16(one), vget_low_s16(other)), one, other))
        }
    }

    #[inline(always)]
    fn sum_32(self, [a, b, c, d]: [int16x8_t; OUTPUTS]) -> [i32; OUTPUTS] {
        // SAFETY: as in `add_8`.
        unsafe { cast(vpaddq_s32(vpaddq_s32(cast(a), cast(b)), vpaddq_s32(cast(c), cast(d)))) }
    }
}
