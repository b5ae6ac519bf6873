//! Moves and flips in plain integer arithmetic: the twins that the vector kernels must equal.

use super::{Kernel, rays};
use crate::game::bits::{Bits, Board};

/// Columns b to g: a run of discs cannot wrap around the board's side through these.
pub(super) const INNER_COLUMNS: u64 = 0x7E7E_7E7E_7E7E_7E7E;

/// The kernel for every processor.
#[derive(Clone, Copy)]
pub(crate) struct Portable;

impl Kernel for Portable {
    #[inline(never)]
    fn call<R>(self, body: impl FnOnce() -> R) -> R {
        body()
    }
}

/// The squares just beyond a run of up to `2 + 2 * doubles` of `foe` that starts beside `own`.
#[inline(always)]
fn beyond_runs<B: Bits>(own: B, foe: B, shift: u32, doubles: u32) -> B {
    let (mut up, mut down) = (foe & (own << shift), foe & (own >> shift));
    up |= foe & (up << shift);
    down |= foe & (down >> shift);
    let pairs_up = foe & (foe << shift);
    let pairs_down = pairs_up >> shift;
    for _ in 0..doubles {
        up |= pairs_up & (up << (2 * shift));
        down |= pairs_down & (down >> (2 * shift));
    }
    up << shift | down >> shift
}

#[inline(always)]
pub(super) fn moves(Board { own, foe }: Board<u64>) -> u64 {
    let inner = foe & INNER_COLUMNS;
    let moves = beyond_runs(own, inner, 1, 2)
        | beyond_runs(own, foe, 8, 2)
        | beyond_runs(own, inner, 7, 2)
        | beyond_runs(own, inner, 9, 2);
    moves & !(own | foe)
}

#[inline(always)]
pub(super) fn wide_moves(Board { own, foe }: Board<u128>) -> u128 {
    let moves = beyond_runs(own, foe, 1, 3)
        | beyond_runs(own, foe, 10, 3)
        | beyond_runs(own, foe, 11, 3)
        | beyond_runs(own, foe, 12, 3);
    moves & !(own | foe)
}

/// Along each ray, the first square that is not the opponent's must be the mover's.
macro_rules! flips {
    ($name:ident, $bits:ty, $rays:expr) => {
        #[inline(always)]
        pub(super) fn $name(Board { own, foe }: Board<$bits>, index: u32) -> $bits {
            let rays = &$rays[(index % <$bits>::BITS) as usize].0;
            let mut flips = 0;
            for direction in 0..4 {
                let (up, down) = (rays[direction], rays[direction + 4]);
                let stops = up & !foe;
                let anchor = stops & stops.wrapping_neg() & own;
                flips |= anchor.saturating_sub(1) & up;
                let anchor = !(<$bits>::MAX >> 1) >> (down & !foe | 1).leading_zeros() & own & down;
                flips |= anchor.wrapping_neg() << 1 & down;
            }
            flips
        }
    };
}

flips!(flips, u64, rays::NARROW);
flips!(wide_flips, u128, rays::WIDE);
