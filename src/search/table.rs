//! The transposition table that all threads share.
//!
//! An entry holds the whole board, so no result rests on a hash, and a sequence lock, so no reader
//! sees half a write. On 8x8 a bucket of two entries fills one cache line.

use std::io;
use std::sync::atomic::{AtomicU64, Ordering, fence};

use super::confidence::Confidence;
use crate::game::bits::{Bits, Board};
use crate::game::{Centidiscs, PackedMove};
use crate::platform::table_memory::{TableMemory, prefetch, slot};

const WAYS: usize = 2;
const WORDS_PER_MEGABYTE: usize = 1 << 17;
/// The lock word has a count of writes below the number of the search that wrote last.
const SEQUENCE_BITS: u32 = 24;
const SEQUENCE: u64 = (1 << SEQUENCE_BITS) - 1;

/// How far a position was searched. Any search to the end outranks every midgame search.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Draft(u8);

impl Draft {
    const TO_END: u8 = 128;

    #[inline(always)]
    pub(super) fn plies(depth: u32) -> Draft {
        Draft(depth as u8)
    }

    #[inline(always)]
    pub(super) fn to_end(empties: u32) -> Draft {
        Draft(Self::TO_END + empties as u8)
    }

    #[inline(always)]
    pub(super) fn reaches_end(self) -> bool {
        self.0 >= Self::TO_END
    }

    /// Grows with the work that the search took.
    #[inline(always)]
    fn effort(self) -> u64 {
        u64::from(if self.reaches_end() { self.0 - Self::TO_END } else { self.0 + 8 })
    }
}

/// A limit on a score.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Bound {
    pub(super) score: Centidiscs,
    pub(super) confidence: Confidence,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Entry {
    pub(super) lower: Bound,
    pub(super) upper: Bound,
    pub(super) best: PackedMove,
    pub(super) draft: Draft,
}

impl Entry {
    const NO_LOWER: Bound =
        Bound { score: Centidiscs(-Centidiscs::INFINITY.0), confidence: Confidence::LOWEST };
    const NO_UPPER: Bound = Bound { score: Centidiscs::INFINITY, confidence: Confidence::LOWEST };
    pub(super) const NONE: Entry = Entry {
        lower: Self::NO_LOWER,
        upper: Self::NO_UPPER,
        best: PackedMove::NONE,
        draft: Draft(0),
    };

    /// What a search of the window from `alpha` to `beta` has shown by returning `found`.
    #[inline(always)]
    pub(super) fn new(
        draft: Draft,
        [alpha, beta]: [Centidiscs; 2],
        found: Bound,
        best: PackedMove,
    ) -> Entry {
        let (lower, best) =
            if found.score > alpha { (found, best) } else { (Self::NO_LOWER, PackedMove::NONE) };
        Entry { lower, upper: if found.score < beta { found } else { Self::NO_UPPER }, best, draft }
    }

    #[inline(always)]
    fn pack(self) -> u64 {
        u64::from(self.lower.score.0 as u16)
            | u64::from(self.upper.score.0 as u16) << 16
            | u64::from(self.best.0) << 32
            | u64::from(self.draft.0) << 48
            | self.lower.confidence.to_bits() << 56
            | self.upper.confidence.to_bits() << 60
    }

    #[inline(always)]
    fn unpack(word: u64) -> Entry {
        let bound = |score: u64, confidence| Bound {
            score: Centidiscs((score as i16).into()),
            confidence: Confidence::from_bits(confidence),
        };
        Entry {
            lower: bound(word, word >> 56),
            upper: bound(word >> 16, word >> 60),
            best: PackedMove((word >> 32) as u16),
            draft: Draft((word >> 48) as u8),
        }
    }

    /// Adds what is still of use in an `old` entry of the same position.
    #[inline(always)]
    fn merged(mut self, old: Entry) -> Entry {
        if old.draft > self.draft {
            return old;
        }
        if self.best == PackedMove::NONE {
            self.best = old.best;
        }
        if old.draft == self.draft {
            let (lower, upper) = (self.lower, self.upper);
            if old.lower.score >= lower.score
                && old.lower.confidence >= lower.confidence
                && old.lower.score <= upper.score
            {
                self.lower = old.lower;
                self.best = if old.best == PackedMove::NONE { self.best } else { old.best };
            }
            if old.upper.score <= upper.score
                && old.upper.confidence >= upper.confidence
                && old.upper.score >= self.lower.score
            {
                self.upper = old.upper;
            }
        }
        self
    }
}

pub(super) struct Table {
    words: TableMemory<AtomicU64>,
    /// How many of the words hold entries.
    in_use: usize,
    search: u64,
    /// Entries from searches before this one count as empty.
    first_search: u64,
    is_warm: bool,
}

impl Table {
    pub(super) fn new(megabytes: usize) -> io::Result<Table> {
        let words = megabytes.checked_mul(WORDS_PER_MEGABYTE).ok_or(io::ErrorKind::OutOfMemory)?;
        TableMemory::leaving_room(words).map(Table::of)
    }

    pub(super) fn smallest() -> Table {
        Table::of(TableMemory::small(WORDS_PER_MEGABYTE))
    }

    fn of(words: TableMemory<AtomicU64>) -> Table {
        Table { words, in_use: 0, search: 1, first_search: 1, is_warm: false }
    }

    /// Jobs that write to every page between them, `count` at most; none if that has been done.
    pub(super) fn warm_up(&mut self, count: usize) -> impl Iterator<Item = impl FnOnce() + Send> {
        const PAGE_WORDS: usize = 512;
        let cold = if std::mem::replace(&mut self.is_warm, true) { &[] } else { &self.words[..] };
        cold.chunks(self.words.len().div_ceil(count)).map(|share| {
            move || {
                for word in share.iter().step_by(PAGE_WORDS) {
                    word.fetch_add(std::hint::black_box(0), Ordering::Relaxed);
                }
            }
        })
    }

    /// A search that needs only some `megabytes` keeps to them, which spares it the first touch of
    /// the rest and keeps its entries nearer the processor. When more comes into use, the earlier
    /// entries stay true, but most are no longer found.
    pub(super) fn begin_search(&mut self, megabytes: Option<usize>) {
        let needed = megabytes.unwrap_or(usize::MAX).saturating_mul(WORDS_PER_MEGABYTE);
        self.in_use = needed.clamp(self.in_use, self.words.len());
        self.search += 1;
    }

    /// Empties the table without touching its memory.
    pub(super) fn forget(&mut self) {
        self.search += 1;
        (self.first_search, self.in_use) = (self.search, 0);
    }

    /// Needed before the table holds boards of another width.
    pub(super) fn wipe(&mut self) {
        self.words.clear();
        self.is_warm = false;
    }

    /// Each entry is a lock word, a packed [`Entry`], and the board.
    #[inline(always)]
    fn bucket<B: Bits>(&self, board: Board<B>) -> [&[AtomicU64]; WAYS] {
        let size = 2 + 2 * B::WORDS;
        let buckets = self.in_use / (WAYS * size);
        let index = slot(board.hash(), buckets);
        self.words[index * WAYS * size..][..WAYS * size].split_at(size).into()
    }

    #[inline(always)]
    pub(super) fn prefetch<B: Bits>(&self, board: Board<B>) {
        prefetch(&self.bucket(board)[0][0]);
    }

    /// What is known of `board`; [`Entry::NONE`] if nothing is.
    #[inline(always)]
    pub(super) fn probe<B: Bits>(&self, board: Board<B>) -> Entry {
        for slot in self.bucket(board) {
            let lock = slot[0].load(Ordering::Acquire);
            if holds(slot, board) {
                let packed = slot[1].load(Ordering::Relaxed);
                fence(Ordering::Acquire);
                if lock % 2 == 0 && slot[0].load(Ordering::Relaxed) == lock && self.is_live(lock) {
                    return Entry::unpack(packed);
                }
            }
        }
        Entry::NONE
    }

    /// Gives up if another thread is writing the same slot.
    #[inline(always)]
    pub(super) fn store<B: Bits>(&self, board: Board<B>, mut entry: Entry) {
        let [first, second] = self.bucket(board);
        let slot =
            if self.worth(first, board) <= self.worth(second, board) { first } else { second };
        let lock = slot[0].load(Ordering::Relaxed) & !1;
        if slot[0].compare_exchange(lock, lock + 1, Ordering::Acquire, Ordering::Relaxed).is_err() {
            return;
        }
        fence(Ordering::Release);
        if self.is_live(lock) && holds(slot, board) {
            entry = entry.merged(Entry::unpack(slot[1].load(Ordering::Relaxed)));
        }
        slot[1].store(entry.pack(), Ordering::Relaxed);
        for word in 0..B::WORDS {
            slot[2 + 2 * word].store(board.own.word(word), Ordering::Relaxed);
            slot[3 + 2 * word].store(board.foe.word(word), Ordering::Relaxed);
        }
        slot[0].store(self.search << SEQUENCE_BITS | (lock + 2) & SEQUENCE, Ordering::Release);
    }

    #[inline(always)]
    fn is_live(&self, lock: u64) -> bool {
        lock >> SEQUENCE_BITS >= self.first_search
    }

    /// What would be lost by writing `board` into `slot`.
    #[inline(always)]
    fn worth<B: Bits>(&self, slot: &[AtomicU64], board: Board<B>) -> u64 {
        let lock = slot[0].load(Ordering::Relaxed);
        if !self.is_live(lock) {
            1
        } else if holds(slot, board) {
            0
        } else {
            let effort = Entry::unpack(slot[1].load(Ordering::Relaxed)).draft.effort();
            (lock >> SEQUENCE_BITS) * 4 + effort
        }
    }
}

#[inline(always)]
fn holds<B: Bits>(slot: &[AtomicU64], board: Board<B>) -> bool {
    let mut difference = 0;
    for word in 0..B::WORDS {
        difference |= slot[2 + 2 * word].load(Ordering::Relaxed) ^ board.own.word(word);
        difference |= slot[3 + 2 * word].load(Ordering::Relaxed) ^ board.foe.word(word);
    }
    difference == 0
}
