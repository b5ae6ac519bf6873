//! The network's operations in WebAssembly: two registers for each quarter of the accumulator.

use std::arch::wasm32::*;

use bytemuck::cast;

use super::vector::{Vector, load};
use crate::eval::layers::{ACTIVATION_MAX, HIDDEN, HIDDEN_SHIFT, LayerStack, WIDTH};
use crate::game::kernel::Simd128;

impl Vector<8> for Simd128 {
    type Register = v128;

    #[inline(always)]
    fn high_bytes(self, pairs: v128) -> v128 {
        i16x8_shr(pairs, 8)
    }

    #[inline(always)]
    fn less_high_bytes(self, pairs: v128, highs: v128) -> v128 {
        i16x8_sub(pairs, i16x8_shl(highs, 8))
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
    fn quarter_turn(self, [a, b, c, d, e, f, g, h]: [v128; 8]) -> [v128; 8] {
        [g, h, a, b, c, d, e, f]
    }

    #[inline(always)]
    fn dot_pairs(self, one: v128, other: v128) -> v128 {
        i32x4_dot_i16x8(one, other)
    }

    #[inline(always)]
    fn fire(self, units: v128, weights: v128) -> v128 {
        i32x4_mul(i32x4_shr(i32x4_max(units, i32x4_splat(0)), HIDDEN_SHIFT), weights)
    }

    #[inline(always)]
    fn sum_32(self, sums: v128) -> i32 {
        cast::<_, [i32; 4]>(sums).into_iter().fold(0, i32::wrapping_add)
    }

    /// There is no product of bytes, so the weights are widened as they are read, two units at a time.
    #[inline(always)]
    fn through_hidden(self, accumulator: [v128; 8], stack: &LayerStack, mut output: v128) -> v128 {
        const PAIRS: usize = 4;
        let mut activations = accumulator;
        for sums in &mut activations {
            let positive = i16x8_max(i16x8_shr(*sums, 1), i16x8_splat(0));
            *sums = i16x8_min(positive, i16x8_splat(ACTIVATION_MAX));
        }
        let activations: &[u64; WIDTH / 4] = bytemuck::cast_ref(std::hint::black_box(&activations));

        // As many units at once as there are registers to spare.
        for first in (0..HIDDEN / 2).step_by(PAIRS) {
            let mut halves = [i32x4_splat(0); PAIRS];
            for (&four, weights) in activations.iter().zip(&stack.hidden_weights) {
                let four = u64x2_splat(four);
                for (pair, halves) in halves.iter_mut().enumerate() {
                    let weights = i16x8_extend_low_i8x16(u64x2(load(weights, first + pair), 0));
                    *halves = i32x4_add(*halves, i32x4_dot_i16x8(four, weights));
                }
            }
            for (at, &[one, other]) in (first / 2..).zip(halves.as_chunks().0) {
                let even = i32x4_shuffle::<0, 2, 4, 6>(one, other);
                let sums = i32x4_add(even, i32x4_shuffle::<1, 3, 5, 7>(one, other));
                let units = i32x4_add(sums, load(&stack.hidden_biases, at));
                output = i32x4_add(output, self.fire(units, load(&stack.output_weights, at)));
            }
        }
        output
    }
}
