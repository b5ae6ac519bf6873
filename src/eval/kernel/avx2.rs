//! The network's operations with AVX2: a register for each quarter of the accumulator.
#![allow(unsafe_code)]

use std::arch::x86_64::*;

use bytemuck::cast;

use super::byte_dots::{self, ByteDots};
use super::vector::Vector;
use crate::eval::Node;
use crate::eval::gather::{OCTET, Shuffle};
use crate::eval::inputs::{QUADS, Quad};
use crate::eval::layers::{HIDDEN_SHIFT, LayerStack};
use crate::game::kernel::Avx2;

impl Vector<4> for Avx2 {
    type Register = __m256i;

    #[inline(always)]
    fn high_bytes(self, pairs: __m256i) -> __m256i {
        // SAFETY: `self` proves that the processor has the instructions.
        unsafe { _mm256_srai_epi16::<8>(pairs) }
    }

    #[inline(always)]
    fn less_high_bytes(self, pairs: __m256i, highs: __m256i) -> __m256i {
        // SAFETY: as in `high_bytes`.
        unsafe { _mm256_sub_epi16(pairs, _mm256_slli_epi16::<8>(highs)) }
    }

    #[inline(always)]
    fn add_16(self, one: __m256i, other: __m256i) -> __m256i {
        // SAFETY: as in `high_bytes`.
        unsafe { _mm256_add_epi16(one, other) }
    }

    #[inline(always)]
    fn add_32(self, one: __m256i, other: __m256i) -> __m256i {
        // SAFETY: as in `high_bytes`.
        unsafe { _mm256_add_epi32(one, other) }
    }

    #[inline(always)]
    fn quarter_turn(self, [a, b, c, d]: [__m256i; 4]) -> [__m256i; 4] {
        [d, a, b, c]
    }

    #[inline(always)]
    fn dot_pairs(self, one: __m256i, other: __m256i) -> __m256i {
        // SAFETY: as in `high_bytes`.
        unsafe { _mm256_madd_epi16(one, other) }
    }

    #[inline(always)]
    fn fire(self, units: __m256i, weights: __m256i) -> __m256i {
        // SAFETY: as in `high_bytes`.
        unsafe {
            let active = _mm256_max_epi32(units, _mm256_setzero_si256());
            _mm256_mullo_epi32(_mm256_srli_epi32::<{ HIDDEN_SHIFT as i32 }>(active), weights)
        }
    }

    #[inline(always)]
    fn sum_32(self, sums: __m256i) -> i32 {
        cast::<_, [i32; 8]>(sums).into_iter().fold(0, i32::wrapping_add)
    }

    #[inline(always)]
    fn through_hidden(self, sums: [__m256i; 4], stack: &LayerStack, output: __m256i) -> __m256i {
        byte_dots::through_hidden(self, sums, stack, output)
    }
}

impl ByteDots<4> for Avx2 {
    #[inline(always)]
    fn activate(self, low: __m256i, high: __m256i) -> __m256i {
        // SAFETY: as in `high_bytes`.
        unsafe {
            let packed =
                _mm256_packs_epi16(_mm256_srai_epi16::<1>(low), _mm256_srai_epi16::<1>(high));
            _mm256_permute4x64_epi64::<0b11_01_10_00>(_mm256_max_epi8(
                packed,
                _mm256_setzero_si256(),
            ))
        }
    }

    #[inline(always)]
    fn dot_bytes(self, sums: __m256i, inputs: i32, weights: __m256i) -> __m256i {
        // SAFETY: as in `high_bytes`.
        unsafe {
            let pairs = _mm256_maddubs_epi16(_mm256_set1_epi32(inputs), weights);
            _mm256_add_epi32(sums, _mm256_madd_epi16(pairs, _mm256_set1_epi16(1)))
        }
    }
}

/// The board as a [`Shuffle`] takes it, in both halves of a register.
#[inline(always)]
fn fields(_: Avx2, ones: u64, twos: u64) -> __m256i {
    const EVEN: u64 = 0x5555_5555_5555_5555;
    let (even, odd) = (ones & EVEN | (twos & EVEN) << 1, ones >> 1 & EVEN | twos & !EVEN);
    // SAFETY: the first argument proves that the processor has the instructions.
    unsafe {
        let board = _mm256_broadcastsi128_si256(cast([even, odd]));
        _mm256_sub_epi8(board, _mm256_set1_epi8(1 << Shuffle::TOP_FIELD))
    }
}

/// The number that each placement reads. One shuffle fetches four digits of eight placements.
#[inline(always)]
pub(super) fn gather(
    proof: Avx2,
    shuffles: &[Shuffle; 2 * QUADS],
    node: Node<u64>,
) -> [Quad; QUADS] {
    let mut boards = [fields(proof, node.board.own, node.board.foe); 2 * QUADS];
    boards[2 * QUADS - 2] = fields(proof, node.moves.own, 0);
    boards[2 * QUADS - 1] = fields(proof, node.moves.foe, 0);
    let mut octets = [[0u32; OCTET]; 2 * QUADS];
    for at in 0..2 * QUADS {
        let shuffle = &shuffles[at];
        let mut numbers = cast(shuffle.shortfalls);
        // SAFETY: `proof` proves that the processor has the instructions.
        unsafe {
            for step in 0..shuffle.bytes.len() {
                let bytes = _mm256_shuffle_epi8(boards[at], cast(shuffle.bytes[step]));
                let digits = _mm256_and_si256(bytes, cast(shuffle.fields[step]));
                let pairs = _mm256_maddubs_epi16(cast(shuffle.scales[step]), digits);
                let fours = _mm256_madd_epi16(pairs, cast(shuffle.pairs[step]));
                numbers = _mm256_add_epi32(numbers, fours);
            }
            octets[at] = cast(_mm256_srli_epi32::<{ Shuffle::TOP_FIELD as i32 }>(numbers));
        }
    }
    cast(octets)
}
