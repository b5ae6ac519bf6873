//! The kernel for x86-64 processors since Ice Lake and Zen 4.
#![allow(unsafe_code)]

use std::arch::x86_64::*;

use super::avx2::{INNER, ShiftCount};
use super::avx512vl::{Avx512Vl, TOP_BIT};
use super::{CallSite, InstructionSet, Kernel};
use crate::game::bits::Board;
use crate::game::lanes::{Lanes, vector_operators};

/// Exists only on a processor that has all the parts of AVX-512 that `vectorised!` enables.
#[derive(Clone, Copy)]
pub(crate) struct Avx512(Avx512Vl);

impl Avx512 {
    pub(super) fn detect() -> Option<Avx512> {
        let present = is_x86_feature_detected!("avx512vbmi")
            && is_x86_feature_detected!("avx512vbmi2")
            && is_x86_feature_detected!("avx512vnni")
            && is_x86_feature_detected!("avx512vpopcntdq");
        Avx512Vl::detect().filter(|_| present).map(Avx512)
    }

    /// The numbers of the first eight bits of `set`.
    #[inline(always)]
    fn indices(self, set: u64) -> Eight {
        const NUMBERS: [u8; 64] = {
            let (mut numbers, mut number) = ([0; 64], 0);
            while number < 64 {
                numbers[number] = number as u8;
                number += 1;
            }
            numbers
        };
        // SAFETY: `self` proves that the processor has the instructions; the array has 64 bytes.
        unsafe {
            let numbers = _mm512_loadu_si512(NUMBERS.as_ptr().cast());
            // Merging into the source avoids a false dependency on Zen.
            let packed = _mm512_mask_compress_epi8(numbers, set, numbers);
            Eight(_mm512_cvtepu8_epi64(_mm512_castsi512_si128(packed)))
        }
    }
}

/// The flips of a move in each lane. A ray is one constant shifted to the move; where it wraps
/// around the board's side, it meets an outer column first, and that stops it.
#[inline(always)]
fn lane_flips(own: Eight, foe: Eight, indices: Eight) -> Eight {
    const LINES: [(u64, u64); 4] = [
        (0xFE, INNER),
        (0x0101_0101_0101_0100, u64::MAX),
        (0x8040_2010_0804_0200, INNER),
        (0x0002_0408_1020_4080, INNER),
    ];
    let (ones, top) = (own.splat(u64::MAX), own.splat(TOP_BIT));
    let from_top = indices ^ own.splat(63);
    let (mut upward, mut downward) = (own.splat(0), own.splat(0));
    for (line, mask) in LINES {
        let foe = foe & own.splat(mask);
        let ray = own.splat(line) << indices;
        let stops = ray & !foe;
        let before = stops + ones;
        upward = upward.join_where(before & ray & foe, !before & stops, own);

        let ray = own.splat(line.reverse_bits()) >> from_top;
        let distance = (ray & !foe).leading_zeros();
        downward = downward.join_where(ray & !(ones >> distance), top >> distance, own);
    }
    upward | downward
}

impl Kernel for Avx512 {
    type Lanes = Eight;

    #[inline(always)]
    fn call<S: CallSite, R>(self, body: impl FnOnce() -> R) -> R {
        // SAFETY: `self` proves that the processor has these instructions.
        unsafe { S::avx512(body) }
    }

    #[inline(always)]
    fn set(self) -> InstructionSet {
        InstructionSet::Avx512(self)
    }

    #[inline(always)]
    fn place(self, board: Board<u64>, moves: u64) -> [Eight; 2] {
        let indices = self.indices(moves);
        let flips = lane_flips(indices.splat(board.own), indices.splat(board.foe), indices);
        [indices.splat(1) << indices, flips]
    }

    #[inline(always)]
    fn moves(self, board: Board<u64>) -> u64 {
        self.0.moves(board)
    }

    #[inline(always)]
    fn wide_moves(self, board: Board<u128>) -> u128 {
        self.0.0.wide_moves(board)
    }

    #[inline(always)]
    fn wide_flips(self, board: Board<u128>, index: u32) -> u128 {
        self.0.0.wide_flips(board, index)
    }

    #[inline(always)]
    fn flips(self, board: Board<u64>, index: u32) -> u64 {
        self.0.flips(board, index)
    }
}

/// Eight bitboards.
#[derive(Clone, Copy)]
pub(crate) struct Eight(__m512i);

impl Eight {
    #[inline(always)]
    fn operand(self) -> __m512i {
        self.0
    }

    #[inline(always)]
    fn leading_zeros(self) -> Eight {
        // SAFETY: a vector is made only by a kernel that has checked for its instructions.
        Eight(unsafe { _mm512_lzcnt_epi64(self.0) })
    }

    /// Adds `set` in the lanes where `one` and `other` share a square.
    #[inline(always)]
    fn join_where(self, set: Eight, one: Eight, other: Eight) -> Eight {
        // SAFETY: as in `leading_zeros`.
        Eight(unsafe {
            _mm512_mask_or_epi64(self.0, _mm512_test_epi64_mask(one.0, other.0), self.0, set.0)
        })
    }
}

vector_operators! { Eight:
    BitAnd bitand(Eight) _mm512_and_si512;
    BitOr bitor(Eight) _mm512_or_si512;
    BitXor bitxor(Eight) _mm512_xor_si512;
    Add add(Eight) _mm512_add_epi64;
    Shl shl(u32) _mm512_sll_epi64;
    Shr shr(u32) _mm512_srl_epi64;
    Shl shl(Eight) _mm512_sllv_epi64;
    Shr shr(Eight) _mm512_srlv_epi64;
}

impl Lanes for Eight {
    type Bits = u64;
    const COUNT: usize = 8;

    #[inline(always)]
    fn splat(self, bits: u64) -> Eight {
        // SAFETY: as in `leading_zeros`.
        Eight(unsafe { _mm512_set1_epi64(bits as i64) })
    }

    #[inline(always)]
    fn store(self, out: &mut [u64]) {
        // SAFETY: as in `leading_zeros`; the slice has room for eight lanes.
        unsafe { _mm512_storeu_si512(out[..8].as_mut_ptr().cast(), self.0) }
    }

    #[inline(always)]
    fn weigh(sets: &[Eight], weights: &[i8], out: &mut [i16]) {
        // SAFETY: as in `leading_zeros`; the slice has room for eight sums.
        unsafe {
            let mut sums = _mm512_setzero_si512();
            for index in 0..sets.len() {
                let counts = _mm512_popcnt_epi64(sets[index].0);
                sums = _mm512_add_epi32(
                    sums,
                    _mm512_madd_epi16(counts, _mm512_set1_epi32(weights[index].into())),
                );
            }
            _mm_storeu_si128(out[..8].as_mut_ptr().cast(), _mm512_cvtepi64_epi16(sums));
        }
    }
}
