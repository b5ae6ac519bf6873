//! The network's operations with AVX2: two registers for each cache line.
#![allow(unsafe_code)]

use std::arch::x86_64::*;

use bytemuck::cast;

use super::vector::Vector;
use crate::eval::Node;
use crate::eval::gather::Shuffle;
use crate::eval::head::{OUTPUTS, WIDENING};
use crate::eval::patterns::{DISC_PATTERNS, PATTERNS, Placements};
use crate::game::bits::Board;
use crate::game::kernel::Avx2;

impl Vector<2> for Avx2 {
    type Register = __m256i;

    #[inline(always)]
    fn add_8(self, one: __m256i, other: __m256i) -> __m256i {
        // SAFETY: `self` proves that the processor has the instructions.
        unsafe { _mm256_adds_epi8(one, other) }
    }

    #[inline(always)]
    fn add_16(self, one: __m256i, other: __m256i) -> __m256i {
        // SAFETY: as in `add_8`.
        unsafe { _mm256_add_epi16(one, other) }
    }

    #[inline(always)]
    fn add_32(self, one: __m256i, other: __m256i) -> __m256i {
        // SAFETY: as in `add_8`.
        unsafe { _mm256_add_epi32(one, other) }
    }

    #[inline(always)]
    fn widen(self, bytes: __m256i, odd: bool) -> __m256i {
        let factors = if odd { 0x100 } else { 1 } << WIDENING;
        // SAFETY: as in `add_8`.
        unsafe { _mm256_maddubs_epi16(_mm256_set1_epi16(factors), bytes) }
    }

    #[inline(always)]
    fn product(self, one: __m256i, other: __m256i) -> __m256i {
        // SAFETY: as in `add_8`.
        unsafe { _mm256_mulhrs_epi16(one, other) }
    }

    #[inline(always)]
    fn dot_pairs(self, one: __m256i, other: __m256i) -> __m256i {
        // SAFETY: as in `add_8`.
        unsafe { _mm256_madd_epi16(one, other) }
    }

    #[inline(always)]
    fn sum_32(self, [a, b, c, d]: [__m256i; OUTPUTS]) -> [i32; OUTPUTS] {
        // SAFETY: as in `add_8`.
        unsafe {
            let all = _mm256_hadd_epi32(_mm256_hadd_epi32(a, b), _mm256_hadd_epi32(c, d));
            let [low, high]: [__m128i; 2] = cast(all);
            cast(_mm_add_epi32(low, high))
        }
    }
}

/// The board as a [`Shuffle`] takes it, in both halves of a register.
#[inline(always)]
fn fields(_: Avx2, Board { own, foe }: Board<u64>) -> __m256i {
    const EVEN: u64 = 0x5555_5555_5555_5555;
    const SIGNS: u64 = 0x8080_8080_8080_8080;
    let (even, odd) = (own & EVEN | (foe & EVEN) << 1, own >> 1 & EVEN | foe & !EVEN);
    // SAFETY: the first argument proves that the processor has the instruction.
    unsafe { _mm256_broadcastsi128_si256(cast([even ^ SIGNS, odd ^ SIGNS])) }
}

/// The number that each placement reads. One shuffle fetches some digits of a pattern's placements.
#[inline(always)]
pub(super) fn gather(proof: Avx2, shuffles: &[Shuffle; PATTERNS], node: Node<u64>) -> Placements {
    let (discs, moves) = (fields(proof, node.board), fields(proof, node.moves));
    let mut placements = Placements::default();
    for (pattern, (placements, shuffle)) in placements.iter_mut().zip(shuffles).enumerate() {
        let board = if pattern < DISC_PATTERNS { discs } else { moves };
        let mut numbers = cast(shuffle.shortfalls);
        // SAFETY: `proof` proves that the processor has the instructions.
        unsafe {
            for step in 0..Shuffle::steps(pattern) {
                let bytes = _mm256_shuffle_epi8(board, cast(shuffle.bytes[step]));
                let digits = _mm256_and_si256(bytes, cast(shuffle.fields[step]));
                let pairs = _mm256_maddubs_epi16(cast(shuffle.scales[step]), digits);
                let fours = _mm256_madd_epi16(pairs, cast(shuffle.pairs[step]));
                numbers = _mm256_add_epi32(numbers, fours);
            }
            *placements = cast(_mm256_srli_epi32::<{ Shuffle::TOP_FIELD as i32 }>(numbers));
        }
    }
    placements
}
