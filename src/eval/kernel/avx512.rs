//! The network's operations with AVX-512: a register for each half of the accumulator.
#![allow(unsafe_code)]

use std::arch::x86_64::*;

use bytemuck::cast;

use super::byte_dots::{self, ByteDots};
use super::vector::Vector;
use crate::eval::Node;
use crate::eval::gather::Permutation;
use crate::eval::inputs::{QUADS, Quad};
use crate::eval::layers::{HIDDEN_SHIFT, LayerStack};
use crate::game::kernel::Avx512;

impl Vector<2> for Avx512 {
    type Register = __m512i;

    #[inline(always)]
    fn high_bytes(self, pairs: __m512i) -> __m512i {
        // SAFETY: `self` proves that the processor has the instructions.
        unsafe { _mm512_srai_epi16::<8>(pairs) }
    }

    #[inline(always)]
    fn less_high_bytes(self, pairs: __m512i, highs: __m512i) -> __m512i {
        // SAFETY: as in `high_bytes`.
        unsafe { _mm512_sub_epi16(pairs, _mm512_slli_epi16::<8>(highs)) }
    }

    #[inline(always)]
    fn add_16(self, one: __m512i, other: __m512i) -> __m512i {
        // SAFETY: as in `high_bytes`.
        unsafe { _mm512_add_epi16(one, other) }
    }

    #[inline(always)]
    fn add_32(self, one: __m512i, other: __m512i) -> __m512i {
        // SAFETY: as in `high_bytes`.
        unsafe { _mm512_add_epi32(one, other) }
    }

    #[inline(always)]
    fn quarter_turn(self, [low, high]: [__m512i; 2]) -> [__m512i; 2] {
        // SAFETY: as in `high_bytes`.
        unsafe { [_mm512_alignr_epi64::<4>(low, high), _mm512_alignr_epi64::<4>(high, low)] }
    }

    #[inline(always)]
    fn dot_pairs(self, one: __m512i, other: __m512i) -> __m512i {
        // SAFETY: as in `high_bytes`.
        unsafe { _mm512_madd_epi16(one, other) }
    }

    #[inline(always)]
    fn fire(self, units: __m512i, weights: __m512i) -> __m512i {
        // SAFETY: as in `high_bytes`.
        unsafe {
            let active = _mm512_max_epi32(units, _mm512_setzero_si512());
            _mm512_mullo_epi32(_mm512_srli_epi32::<HIDDEN_SHIFT>(active), weights)
        }
    }

    #[inline(always)]
    fn sum_32(self, sums: __m512i) -> i32 {
        // SAFETY: as in `high_bytes`.
        unsafe { _mm512_reduce_add_epi32(sums) }
    }

    #[inline(always)]
    fn through_hidden(self, sums: [__m512i; 2], stack: &LayerStack, output: __m512i) -> __m512i {
        byte_dots::through_hidden(self, sums, stack, output)
    }
}

impl ByteDots<2> for Avx512 {
    #[inline(always)]
    fn activate(self, low: __m512i, high: __m512i) -> __m512i {
        // SAFETY: as in `high_bytes`.
        unsafe {
            let packed =
                _mm512_packs_epi16(_mm512_srai_epi16::<1>(low), _mm512_srai_epi16::<1>(high));
            let active = _mm512_max_epi8(packed, _mm512_setzero_si512());
            _mm512_permutexvar_epi64(_mm512_setr_epi64(0, 2, 4, 6, 1, 3, 5, 7), active)
        }
    }

    #[inline(always)]
    fn dot_bytes(self, sums: __m512i, inputs: i32, weights: __m512i) -> __m512i {
        // SAFETY: as in `high_bytes`.
        unsafe { _mm512_dpbusd_epi32(sums, _mm512_set1_epi32(inputs), weights) }
    }
}

/// The number that each placement reads. The board becomes a byte for each square, from which one
/// permutation fetches four digits of sixteen placements.
#[inline(always)]
pub(super) fn gather(_: Avx512, gathers: &[Permutation; QUADS], node: Node<u64>) -> [Quad; QUADS] {
    let mut quads = [Quad::default(); QUADS];
    // SAFETY: the first argument proves that the processor has the instructions.
    unsafe {
        let own = _mm512_maskz_set1_epi8(node.board.own, 1);
        let discs = _mm512_mask_set1_epi8(own, node.board.foe, 2);
        let own_moves = _mm512_maskz_set1_epi8(node.moves.own, 1);
        let foe_moves = _mm512_maskz_set1_epi8(node.moves.foe, 1);
        for (at, (quad, gather)) in quads.iter_mut().zip(gathers).enumerate() {
            let mut numbers = _mm512_setzero_si512();
            for (&squares, &places) in gather.squares.iter().zip(&gather.places) {
                let (digits, four_places) = if at + 1 < QUADS {
                    (_mm512_permutexvar_epi8(cast(squares), discs), 81)
                } else {
                    (_mm512_permutex2var_epi8(own_moves, cast(squares), foe_moves), 16)
                };
                let earlier = _mm512_madd_epi16(numbers, _mm512_set1_epi32(four_places));
                numbers = _mm512_dpbusd_epi32(earlier, digits, cast(places));
            }
            *quad = cast(numbers);
        }
    }
    quads
}
