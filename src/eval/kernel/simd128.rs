//! The network's operations in WebAssembly: four registers for each cache line.

use std::arch::wasm32::*;

use super::vector::Vector;
use crate::eval::head::{OUTPUTS, WIDENING};
use crate::game::kernel::Simd128;

impl Vector<4> for Simd128 {
    type Register = v128;

    #[inline(always)]
    fn add_8(self, one: v128, other: v128) -> v128 {
        i8x16_add_sat(one, other)
    }

    #[inline(always)]
    fn add_16(self, one: v128, other: v128) -> v128 {
        i16x8_add(one, other)
    }

    #[inline(always)]
    fn add_32(self, one: v128, other: v128) -> v128 {
        i32x4_add(one, other)
    }

    #[inline(always)]
    fn widen(self, bytes: v128, odd: bool) -> v128 {
        let high = if odd { v128_and(bytes, u16x8_splat(0xFF00)) } else { i16x8_shl(bytes, 8) };
        i16x8_shr(high, 8 - WIDENING)
    }

    #[inline(always)]
    fn product(self, one: v128, other: v128) -> v128 {
        i16x8_q15mulr_sat(one, other)
    }

    #[inline(always)]
    fn dot_pairs(self, one: v128, other: v128) -> v128 {
        i32x4_dot_i16x8(one, other)
    }

    #[inline(always)]
    fn sum_32(self, [a, b, c, d]: [v128; OUTPUTS]) -> [i32; OUTPUTS] {
        let pairs = |one, other| {
            i32x4_add(
                i32x4_shuffle::<0, 2, 4, 6>(one, other),
                i32x4_shuffle::<1, 3, 5, 7>(one, other),
            )
        };
        bytemuck::cast(pairs(pairs(a, b), pairs(c, d)))
    }
}
