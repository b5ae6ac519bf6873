//! Loops over lanes, in forms that the compiler vectorises.

use super::model::Lanes;
use crate::eval::layers::{GROUP, ORIENTATIONS, WIDTH};

#[inline(always)]
pub(super) fn add_scaled<const N: usize>(sum: &mut [f32; N], scale: f32, lanes: &[f32; N]) {
    for index in 0..N {
        sum[index] += scale * lanes[index];
    }
}

#[inline(always)]
pub(super) fn dot(one: &[f32], other: &[f32]) -> f32 {
    let mut sums = [0.0; 16];
    for (one, other) in one.chunks_exact(16).zip(other.chunks_exact(16)) {
        for lane in 0..16 {
            sums[lane] += one[lane] * other[lane];
        }
    }
    // Seen through, the loop above is not vectorised.
    std::hint::black_box(&mut sums);
    let halves: [f32; 4] =
        std::array::from_fn(|at| sums[at] + sums[at + 4] + (sums[at + 8] + sums[at + 12]));
    halves[0] + halves[2] + (halves[1] + halves[3])
}

#[inline(always)]
pub(super) fn clipped<const N: usize>(mut numbers: [f32; N], most: f32) -> [f32; N] {
    for number in &mut numbers {
        let floor = if *number > 0.0 { *number } else { 0.0 };
        *number = if floor < most { floor } else { most };
    }
    numbers
}

/// The places of the numbers above zero, a bit each.
#[inline(always)]
pub(super) fn positive<const N: usize>(numbers: &[f32; N]) -> u64 {
    let (mut flags, mut places) = ([0u8; N], 0);
    for place in 0..N {
        flags[place] = u8::from(numbers[place] > 0.0);
    }
    for (byte, flags) in flags.as_chunks().0.iter().enumerate() {
        places |=
            u64::from_le_bytes(*flags).wrapping_mul(0x0102_0408_1020_4080) >> 56 << (8 * byte);
    }
    places
}

/// With each group of lanes moved up by `groups`.
#[inline(always)]
pub(super) fn turned(lanes: &Lanes, groups: usize) -> Lanes {
    let mut out = [0.0; WIDTH];
    for group in 0..ORIENTATIONS {
        out[(group + groups) % ORIENTATIONS * GROUP..][..GROUP]
            .copy_from_slice(&lanes[group * GROUP..][..GROUP]);
    }
    out
}
