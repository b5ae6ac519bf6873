//! Small tables that each thread keeps to itself, near the processor.
#![allow(unsafe_code)]

use std::hint::select_unpredictable;

use bytemuck::Zeroable;

use crate::eval::{Judgement, Risk};
use crate::game::bits::{Bits, Board};
use crate::game::{Centidiscs, Discs};
use crate::platform::table_memory::{TableMemory, prefetch, slot};

/// Of each cache. Eight times as much saves 2% of the nodes, and loses more in waiting for memory.
const CACHE_BYTES: usize = 256 << 10;
/// The caches of all threads together stay within this.
const TOTAL_BYTES: usize = 32 << 20;
/// Positions of five empty squares recur soon or never, so they get a few slots of their own, which
/// stay in the processor's nearest cache.
const RECENT_SLOTS: usize = 256;
const JUDGEMENT_BITS: u32 = 24;

/// Proved limits on a score, in discs.
#[derive(Clone, Copy, Default)]
#[repr(C, packed(2))]
pub(super) struct Proved<B> {
    board: Board<B>,
    lower: i8,
    upper: i8,
}

impl<B: Bits> Proved<B> {
    /// What a search has shown by finding `bound` against `alpha`.
    #[inline(always)]
    pub(super) fn new(board: Board<B>, alpha: Discs, bound: Discs) -> Self {
        let (beats, bound) = (bound > alpha, bound.0 as i8);
        let (lower, upper) = select_unpredictable(beats, (bound, i8::MAX), (i8::MIN, bound));
        Proved { board, lower, upper }
    }

    /// A bound on either side of `alpha`, if this is about `board` and has one.
    #[inline(always)]
    pub(super) fn bound(self, board: Board<B>, alpha: Discs) -> Option<Discs> {
        let (lower, upper) = (Discs(self.lower.into()), Discs(self.upper.into()));
        let bound = select_unpredictable(lower > alpha, lower, upper);
        ({ self.board } == board && (lower > alpha) | (upper <= alpha)).then_some(bound)
    }

    /// The same for a bound of at most `alpha` alone.
    #[inline(always)]
    pub(super) fn upper_bound(self, board: Board<B>, alpha: Discs) -> Option<Discs> {
        let upper = Discs(self.upper.into());
        ({ self.board } == board && upper <= alpha).then_some(upper)
    }
}

// SAFETY: the fields are integers. A board without discs is never looked up.
unsafe impl<B: Bits> Zeroable for Proved<B> {}

/// The caches of all threads, in one piece so that they can lie on huge pages.
pub(super) struct CacheMemory<B> {
    /// For each thread, the epoch of the searcher in which its caches were filled.
    eras: Vec<u64>,
    proved: TableMemory<Proved<B>>,
    scores: TableMemory<u64>,
}

impl<B: Bits> CacheMemory<B> {
    pub(super) fn new(threads: usize) -> Self {
        let bytes = CACHE_BYTES.min(TOTAL_BYTES / threads / 2);
        let proved = bytes / size_of::<Proved<B>>();
        let scores = bytes / size_of::<u64>();
        CacheMemory {
            eras: vec![0; threads],
            proved: TableMemory::small(threads * proved),
            scores: TableMemory::small(threads * scores),
        }
    }

    pub(super) fn threads(&self) -> usize {
        self.eras.len()
    }

    /// Each thread's caches, and the epoch in which they were filled.
    pub(super) fn shares(&mut self) -> impl Iterator<Item = (Caches<'_, B>, &mut u64)> {
        let [proved, scores] =
            [self.proved.len(), self.scores.len()].map(|all| all / self.threads());
        let shares = self.proved.chunks_mut(proved).zip(self.scores.chunks_mut(scores));
        let caches = shares.filter_map(|(proved, scores)| {
            let (recent, proved) = proved.split_first_chunk_mut()?;
            Some(Caches { recent, proved, scores })
        });
        caches.zip(&mut self.eras)
    }
}

pub(super) struct Caches<'a, B> {
    pub(super) recent: &'a mut [Proved<B>; RECENT_SLOTS],
    pub(super) proved: &'a mut [Proved<B>],
    /// Some bits of a board's hash, above its evaluation.
    scores: &'a mut [u64],
}

impl<B: Bits> Caches<'_, B> {
    /// The caches of a share, cleared if they were filled before `epoch`.
    pub(super) fn of_epoch((caches, filled): (Self, &mut u64), epoch: u64) -> Self {
        if std::mem::replace(filled, epoch) != epoch {
            caches.recent.fill(Proved::default());
            caches.proved.fill(Proved::default());
            caches.scores.fill(0);
        }
        caches
    }

    #[inline(always)]
    pub(super) fn recent_slot(&self, board: Board<B>) -> usize {
        slot(board.quick_hash(), RECENT_SLOTS)
    }

    #[inline(always)]
    pub(super) fn proved_slot(&self, board: Board<B>) -> usize {
        slot(board.quick_hash(), self.proved.len())
    }

    #[inline(always)]
    pub(super) fn prefetch_score(&self, hash: u64) {
        prefetch(&self.scores[slot(hash, self.scores.len())]);
    }

    #[inline(always)]
    pub(super) fn judgement(&self, hash: u64) -> Option<Judgement> {
        let word = self.scores[slot(hash, self.scores.len())];
        let (score, risk) = (Centidiscs((word as i16).into()), Risk((word >> 16) as u8));
        (word >> JUDGEMENT_BITS == check(hash)).then_some(Judgement { score, risk })
    }

    #[inline(always)]
    pub(super) fn keep(&mut self, hash: u64, Judgement { score, risk }: Judgement) {
        self.scores[slot(hash, self.scores.len())] =
            check(hash) << JUDGEMENT_BITS | u64::from(risk.0) << 16 | u64::from(score.0 as u16);
    }
}

/// The bits of `hash` below the highest twelve, which its slot gives in even the smallest cache.
#[inline(always)]
fn check(hash: u64) -> u64 {
    hash << 12 >> JUDGEMENT_BITS
}
