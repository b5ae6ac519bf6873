//! The kernel for Skylake and Cascade Lake, whose clocks slow down for vectors of 512 bits.
//!
//! It keeps to those of AVX2, and gains the rest of AVX-512: a count of leading zeros, masks, logic
//! of three inputs, and twice the registers.
#![allow(unsafe_code)]

use std::arch::x86_64::*;

use super::avx2::{Avx2, Four, flips_upward};
use super::{CallSite, InstructionSet, Kernel};
use crate::game::bits::Board;
use crate::game::lanes::Lanes;

pub(super) const TOP_BIT: u64 = 1 << 63;

/// Exists only on a processor that has the parts of AVX-512 that came with Skylake.
#[derive(Clone, Copy)]
pub(crate) struct Avx512Vl(pub(crate) Avx2);

impl Avx512Vl {
    pub(super) fn detect() -> Option<Avx512Vl> {
        let present = is_x86_feature_detected!("avx512f")
            && is_x86_feature_detected!("avx512bw")
            && is_x86_feature_detected!("avx512cd")
            && is_x86_feature_detected!("avx512dq")
            && is_x86_feature_detected!("avx512vl");
        Avx2::detect().filter(|_| present).map(Avx512Vl)
    }

    /// The flips of a move, a line in each lane.
    #[inline(always)]
    fn lines(self, board: Board<u64>, index: u32) -> Four {
        let [up, down] = self.0.rays(index);
        let (own, foe) = (up.splat(board.own), up.splat(board.foe));
        // SAFETY: `self` proves that the processor has the instruction.
        let distance = Four(unsafe { _mm256_lzcnt_epi64((down & !foe).0) });
        let anchor = own.splat(TOP_BIT) >> distance & own;
        let downward = down & !(own.splat(u64::MAX) >> distance) & !anchor.is_zero();
        flips_upward(own, foe, up) | downward
    }
}

impl Kernel for Avx512Vl {
    type Lanes = Four;
    const SERVES_VARIANTS: bool = false;

    #[inline(always)]
    fn call<S: CallSite, R>(self, body: impl FnOnce() -> R) -> R {
        // SAFETY: `self` proves that the processor has these instructions.
        unsafe { S::avx512vl(body) }
    }

    #[inline(always)]
    fn set(self) -> InstructionSet {
        InstructionSet::Avx512Vl(self)
    }

    #[inline(always)]
    fn place(self, board: Board<u64>, moves: u64) -> [Four; 2] {
        self.0.place_by(
            moves,
            #[inline(always)]
            |index| self.lines(board, index),
        )
    }

    #[inline(always)]
    fn moves(self, board: Board<u64>) -> u64 {
        self.0.moves(board)
    }

    #[inline(always)]
    fn flips(self, board: Board<u64>, index: u32) -> u64 {
        self.lines(board, index).union()
    }
}
