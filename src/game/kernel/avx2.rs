//! The kernel for x86-64 processors since Haswell and Excavator.
#![allow(unsafe_code)]

use std::arch::x86_64::*;

use super::{CallSite, InstructionSet, Kernel, avx2_wide, rays};
use crate::game::bits::{Bits, Board};
use crate::game::lanes::{Grid, Lanes, vector_operators};

pub(super) const INNER: u64 = u64::HAS_EAST & u64::HAS_WEST;

/// Exists only on a processor that has AVX2 and the bit instructions that came with it.
#[derive(Clone, Copy)]
pub(crate) struct Avx2(());

impl Avx2 {
    pub(super) fn detect() -> Option<Avx2> {
        let present = is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("lzcnt")
            && is_x86_feature_detected!("popcnt");
        present.then_some(Avx2(()))
    }

    #[inline(always)]
    pub(super) fn lanes(self, lanes: [u64; 4]) -> Four {
        // SAFETY: both types are 32 bytes of plain data.
        Four(unsafe { std::mem::transmute::<[u64; 4], __m256i>(lanes) })
    }

    /// The rays from `index` toward higher bits, and toward lower ones.
    #[inline(always)]
    pub(super) fn rays(self, index: u32) -> [Four; 2] {
        let [a, b, c, d, e, f, g, h] = rays::NARROW[index as usize % 64].0;
        [self.lanes([a, b, c, d]), self.lanes([e, f, g, h])]
    }

    /// The flips of a move, a line in each lane.
    #[inline(always)]
    fn lines(self, board: Board<u64>, index: u32) -> Four {
        let [up, down] = self.rays(index);
        let (own, foe) = (up.splat(board.own), up.splat(board.foe));
        // Toward lower bits, the first stop is smeared over what lies beyond it. It is the mover's
        // if the mover's stops make a larger number than the empty ones.
        let (stops, anchors) = (down & !foe, down & own);
        let mut beyond = stops;
        for steps in [1, 2, 4] {
            beyond = beyond | beyond >> self.shifts(steps);
        }
        // SAFETY: `self` proves that the processor has the instruction.
        let anchored = Four(unsafe { _mm256_cmpgt_epi64(anchors.0, (stops ^ anchors).0) });
        flips_upward(own, foe, up) | down & anchored & !beyond
    }

    /// [`Kernel::place`], given the flips of one move with a line in each lane.
    #[inline(always)]
    pub(super) fn place_by(self, moves: u64, lines: impl Fn(u32) -> Four) -> [Four; 2] {
        let second = moves.without_first();
        let third = second.without_first();
        let fourth = third.without_first();
        let rests = self.lanes([moves, second, third, fourth]);
        let (a, b) = (lines(moves.first()).0, lines(second.first()).0);
        let (c, d) = (lines(third.first()).0, lines(fourth.first()).0);
        // SAFETY: `self` proves that the processor has the instructions.
        let flips = unsafe {
            let low = _mm256_or_si256(_mm256_unpacklo_epi64(a, b), _mm256_unpackhi_epi64(a, b));
            let high = _mm256_or_si256(_mm256_unpacklo_epi64(c, d), _mm256_unpackhi_epi64(c, d));
            let crossed = _mm256_permute2x128_si256::<0x21>(low, high);
            _mm256_or_si256(_mm256_blend_epi32::<0xF0>(low, high), crossed)
        };
        [rests & !(rests + rests.splat(u64::MAX)), Four(flips)]
    }

    /// The bits from one square to the next, for each lane's direction.
    #[inline(always)]
    fn shifts(self, steps: u64) -> Four {
        self.lanes([steps, 8 * steps, 9 * steps, 7 * steps])
    }
}

impl Kernel for Avx2 {
    type Lanes = Four;

    #[inline(always)]
    fn call<S: CallSite, R>(self, body: impl FnOnce() -> R) -> R {
        // SAFETY: `self` proves that the processor has these instructions.
        unsafe { S::avx2(body) }
    }

    #[inline(always)]
    fn set(self) -> InstructionSet {
        InstructionSet::Avx2(self)
    }

    #[inline(always)]
    fn place(self, board: Board<u64>, moves: u64) -> [Four; 2] {
        self.place_by(
            moves,
            #[inline(always)]
            |index| self.lines(board, index),
        )
    }

    #[inline(always)]
    fn moves(self, board: Board<u64>) -> u64 {
        let (one, two) = (self.shifts(1), self.shifts(2));
        let own = one.splat(board.own);
        let foe = one.splat(board.foe) & self.lanes([INNER, u64::MAX, INNER, INNER]);
        let (mut up, mut down) = (foe & own << one, foe & own >> one);
        (up, down) = (up | foe & up << one, down | foe & down >> one);
        let pairs = foe & foe << one;
        for _ in 0..2 {
            (up, down) = (up | pairs & up << two, down | pairs >> one & down >> two);
        }
        (up << one | down >> one).union() & !board.occupied()
    }

    #[inline(always)]
    fn wide_moves(self, board: Board<u128>) -> u128 {
        avx2_wide::moves(self, board)
    }

    #[inline(always)]
    fn wide_flips(self, board: Board<u128>, index: u32) -> u128 {
        avx2_wide::flips(self, board, index)
    }

    #[inline(always)]
    fn flips(self, board: Board<u64>, index: u32) -> u64 {
        self.lines(board, index).union()
    }
}

/// The flips along `rays` toward higher bits, where subtracting one finds the first stop.
#[inline(always)]
pub(super) fn flips_upward(own: Four, foe: Four, rays: Four) -> Four {
    let stops = rays & !foe;
    let before = stops + stops.splat(u64::MAX);
    before & rays & foe & !(stops & !before & own).is_zero()
}

/// Four bitboards.
#[derive(Clone, Copy)]
pub(crate) struct Four(pub(super) __m256i);

impl Four {
    #[inline(always)]
    fn operand(self) -> __m256i {
        self.0
    }

    /// All ones in the lanes that are zero.
    #[inline(always)]
    pub(super) fn is_zero(self) -> Four {
        // SAFETY: a vector is made only by a kernel that has checked for its instructions.
        Four(unsafe { _mm256_cmpeq_epi64(self.0, _mm256_setzero_si256()) })
    }

    #[inline(always)]
    pub(super) fn union(self) -> u64 {
        // SAFETY: as in `is_zero`.
        unsafe {
            let two =
                _mm_or_si128(_mm256_castsi256_si128(self.0), _mm256_extracti128_si256::<1>(self.0));
            _mm_cvtsi128_si64(_mm_or_si128(two, _mm_unpackhi_epi64(two, two))) as u64
        }
    }
}

/// A shift count, as the vector shifts take it.
pub(super) trait ShiftCount {
    fn operand(self) -> __m128i;
}

impl ShiftCount for u32 {
    #[inline(always)]
    fn operand(self) -> __m128i {
        // SAFETY: every x86-64 processor has SSE2.
        unsafe { _mm_cvtsi32_si128(self as i32) }
    }
}

vector_operators! { Four:
    BitAnd bitand(Four) _mm256_and_si256;
    BitOr bitor(Four) _mm256_or_si256;
    BitXor bitxor(Four) _mm256_xor_si256;
    Add add(Four) _mm256_add_epi64;
    Shl shl(u32) _mm256_sll_epi64;
    Shr shr(u32) _mm256_srl_epi64;
    Shl shl(Four) _mm256_sllv_epi64;
    Shr shr(Four) _mm256_srlv_epi64;
}

impl Lanes for Four {
    type Bits = u64;
    const COUNT: usize = 4;

    #[inline(always)]
    fn splat(self, bits: u64) -> Four {
        // SAFETY: as in `is_zero`.
        Four(unsafe { _mm256_set1_epi64x(bits as i64) })
    }

    #[inline(always)]
    fn store(self, out: &mut [u64]) {
        // SAFETY: as in `is_zero`; the slice has room for four lanes.
        unsafe { _mm256_storeu_si256(out[..4].as_mut_ptr().cast(), self.0) }
    }

    #[inline(always)]
    fn weigh(sets: &[Four], weights: &[i8], out: &mut [i16]) {
        // SAFETY: as in `is_zero`; the slice has room for four sums.
        unsafe {
            let nibble_counts = _mm256_broadcastsi128_si256(_mm_setr_epi8(
                0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4,
            ));
            let (zero, nibble) = (_mm256_setzero_si256(), sets[0].splat(0x0F0F_0F0F_0F0F_0F0F));
            let mut sums = zero;
            for index in 0..sets.len() {
                let low = _mm256_shuffle_epi8(nibble_counts, (sets[index] & nibble).0);
                let high = _mm256_shuffle_epi8(nibble_counts, (sets[index] >> 4 & nibble).0);
                let weight = _mm256_set1_epi8(weights[index]);
                sums = _mm256_add_epi16(
                    sums,
                    _mm256_maddubs_epi16(_mm256_add_epi8(low, high), weight),
                );
            }
            sums = _mm256_add_epi16(sums, _mm256_srli_epi64::<32>(sums));
            sums = _mm256_add_epi16(sums, _mm256_srli_epi64::<16>(sums));
            sums = (Four(sums) & sets[0].splat(0xFFFF)).0;
            let halves =
                _mm_packus_epi32(_mm256_castsi256_si128(sums), _mm256_extracti128_si256::<1>(sums));
            _mm_storel_epi64(out[..4].as_mut_ptr().cast(), _mm_packus_epi32(halves, halves));
        }
    }
}
