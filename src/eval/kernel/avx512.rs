//! The network's operations with AVX-512: a register for each cache line.
#![allow(unsafe_code)]

use std::arch::x86_64::*;

use bytemuck::cast;

use super::vector::Vector;
use crate::eval::Node;
use crate::eval::gather::Permutation;
use crate::eval::head::{OUTPUTS, WIDENING};
use crate::eval::patterns::{DISC_PATTERNS, PATTERNS, Placements, base_of};
use crate::game::bits::Board;
use crate::game::kernel::Avx512;

impl Vector<1> for Avx512 {
    type Register = __m512i;

    #[inline(always)]
    fn add_8(self, one: __m512i, other: __m512i) -> __m512i {
        // SAFETY: `self` proves that the processor has the instructions.
        unsafe { _mm512_adds_epi8(one, other) }
    }

    #[inline(always)]
    fn add_16(self, one: __m512i, other: __m512i) -> __m512i {
        // SAFETY: as in `add_8`.
        unsafe { _mm512_add_epi16(one, other) }
    }

    #[inline(always)]
    fn add_32(self, one: __m512i, other: __m512i) -> __m512i {
        // SAFETY: as in `add_8`.
        unsafe { _mm512_add_epi32(one, other) }
    }

    #[inline(always)]
    fn widen(self, bytes: __m512i, odd: bool) -> __m512i {
        let factors = if odd { 0x100 } else { 1 } << WIDENING;
        // SAFETY: as in `add_8`.
        unsafe { _mm512_maddubs_epi16(_mm512_set1_epi16(factors), bytes) }
    }

    #[inline(always)]
    fn product(self, one: __m512i, other: __m512i) -> __m512i {
        // SAFETY: as in `add_8`.
        unsafe { _mm512_mulhrs_epi16(one, other) }
    }

    #[inline(always)]
    fn dot_pairs(self, one: __m512i, other: __m512i) -> __m512i {
        // SAFETY: as in `add_8`.
        unsafe { _mm512_madd_epi16(one, other) }
    }

    #[inline(always)]
    fn sum_32(self, [a, b, c, d]: [__m512i; OUTPUTS]) -> [i32; OUTPUTS] {
        // SAFETY: as in `add_8`.
        unsafe {
            let ab = _mm512_add_epi32(_mm512_unpacklo_epi32(a, b), _mm512_unpackhi_epi32(a, b));
            let cd = _mm512_add_epi32(_mm512_unpacklo_epi32(c, d), _mm512_unpackhi_epi32(c, d));
            let all =
                _mm512_add_epi32(_mm512_unpacklo_epi64(ab, cd), _mm512_unpackhi_epi64(ab, cd));
            let [low, high]: [__m256i; 2] = cast(all);
            let [low, high]: [__m128i; 2] = cast(_mm256_add_epi32(low, high));
            cast(_mm_add_epi32(low, high))
        }
    }
}

/// A byte for each square: one if it is in `own`, and two more if it is in `foe`.
#[inline(always)]
fn digits(_: Avx512, Board { own, foe }: Board<u64>) -> __m512i {
    // SAFETY: the first argument proves that the processor has the instructions.
    unsafe { _mm512_or_si512(_mm512_maskz_set1_epi8(own, 1), _mm512_maskz_set1_epi8(foe, 2)) }
}

/// The number that each placement reads. One permutation fetches four digits of sixteen placements.
#[inline(always)]
pub(super) fn gather(
    proof: Avx512,
    gathers: &[Permutation; PATTERNS / 2],
    node: Node<u64>,
) -> Placements {
    let (discs, moves) = (digits(proof, node.board), digits(proof, node.moves));
    let mut pairs: [__m512i; PATTERNS / 2] = bytemuck::Zeroable::zeroed();
    for (at, (numbers, gather)) in pairs.iter_mut().zip(gathers).enumerate() {
        let board = if 2 * at < DISC_PATTERNS { discs } else { moves };
        for step in 0..Permutation::steps(2 * at) {
            // SAFETY: `proof` proves that the processor has the instructions.
            *numbers = unsafe {
                let digits = _mm512_permutexvar_epi8(cast(gather.squares[step]), board);
                let four_places = _mm512_set1_epi32(base_of(2 * at).pow(4).into());
                let earlier = _mm512_madd_epi16(*numbers, four_places);
                _mm512_dpbusd_epi32(earlier, digits, cast(gather.places[step]))
            };
        }
    }
    cast(pairs)
}
