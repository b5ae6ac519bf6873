//! Small tables that each thread keeps to itself, near the processor.

use crate::game::bits::{Bits, Board};
use crate::tune::knob;

/// Proved limits on a score, in discs.
#[derive(Clone, Copy)]
#[repr(C, packed(2))]
pub(super) struct Proved<B> {
    pub(super) board: Board<B>,
    pub(super) lower: i8,
    pub(super) upper: i8,
}

pub(super) struct Caches<B> {
    pub(super) proved: Box<[Proved<B>]>,
    /// The high bits of a board's hash, above its evaluation.
    scores: Box<[u64]>,
}

/// The caches of all threads together stay within this.
const TOTAL_BYTES: usize = 32 << 20;

#[inline(always)]
fn slot(hash: u64, slots: usize) -> usize {
    ((u128::from(hash) * slots as u128) >> 64) as usize
}

impl<B: Bits> Caches<B> {
    const NOTHING: Proved<B> =
        Proved { board: Board { own: B::NONE, foe: B::NONE }, lower: i8::MIN, upper: i8::MAX };

    pub(super) fn new(threads: usize) -> Self {
        let most = TOTAL_BYTES / threads / 2;
        let proved = most.min((knob(0, 512) as usize) << 10) / size_of::<Proved<B>>();
        let scores = most.min((knob(1, 256) as usize) << 10) / size_of::<u64>();
        Caches { proved: vec![Self::NOTHING; proved].into(), scores: vec![0; scores].into() }
    }

    #[inline(always)]
    pub(super) fn proved_slot(&self, board: Board<B>) -> usize {
        slot(board.hash(), self.proved.len())
    }

    #[inline(always)]
    pub(super) fn score(&self, hash: u64) -> Option<i32> {
        let word = self.scores[slot(hash, self.scores.len())];
        ((word ^ hash) >> 16 == 0).then_some((word as i16).into())
    }

    #[inline(always)]
    pub(super) fn keep_score(&mut self, hash: u64, score: i32) {
        self.scores[slot(hash, self.scores.len())] = hash >> 16 << 16 | u64::from(score as u16);
    }
}
