//! The question that most of the search asks, "is the score above alpha?", and its answers.

use std::ops::Neg;

use super::confidence::Confidence;
use crate::game::Centidiscs;

/// The smallest positions whose moves are offered to other threads. Below these, a move takes
/// less time to search than to hand over.
const SPLIT_EMPTIES: i32 = 14;
const SPLIT_DEPTH: i32 = 5;
/// Each of these numbers of threads runs short of work, and shares positions that are one smaller.
const MANY_THREADS: [usize; 2] = [16, 32];

/// What a null-window search has found: at least `score` if that is above alpha, or else at most.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Verdict<S> {
    pub(crate) score: S,
    /// Whether it holds for certain, although the search was allowed to prune.
    pub(super) proved: bool,
}

impl<S> Verdict<S> {
    #[inline(always)]
    pub(super) const fn proved(score: S) -> Self {
        Verdict { score, proved: true }
    }

    #[inline(always)]
    pub(super) const fn likely(score: S) -> Self {
        Verdict { score, proved: false }
    }

    #[inline(always)]
    pub(super) fn map<T>(self, convert: impl FnOnce(S) -> T) -> Verdict<T> {
        Verdict { score: convert(self.score), proved: self.proved }
    }
}

impl<S: Neg<Output = S>> Neg for Verdict<S> {
    type Output = Self;

    #[inline(always)]
    fn neg(self) -> Self {
        self.map(S::neg)
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Horizon {
    /// The end of the game.
    End { empties: u32, confidence: Confidence },
    /// `depth` plies from the parent. On the principal variation, late moves are reduced less.
    Plies { depth: u32, on_pv: bool },
}

/// The question put to each move of a node: is its score above `alpha`?
#[derive(Clone, Copy, Debug)]
pub(super) struct NullWindow {
    pub(super) alpha: Centidiscs,
    pub(super) horizon: Horizon,
    /// Whether this is an expected all-node: one at which every move fails.
    pub(super) all_node: bool,
}

impl NullWindow {
    #[inline(always)]
    pub(super) fn is_worth_sharing(&self, threads: usize) -> bool {
        let smaller = MANY_THREADS.iter().filter(|&&many| threads >= many).count() as i32;
        threads > 1 && self.size() + smaller >= 0
    }

    /// Grows with the work that a move takes.
    #[inline(always)]
    fn size(&self) -> i32 {
        match self.horizon {
            Horizon::End { empties, .. } => empties as i32 - SPLIT_EMPTIES,
            Horizon::Plies { depth, .. } => depth as i32 - SPLIT_DEPTH,
        }
    }
}

/// The answers of a node's moves so far.
#[derive(Clone, Copy, Debug)]
pub(super) struct BestSoFar {
    pub(super) best: Verdict<Centidiscs>,
    pub(super) best_child: usize,
    /// The children before this one have failed.
    pub(super) next: usize,
}

impl BestSoFar {
    pub(super) const NEW: BestSoFar = BestSoFar::from_child(0);

    pub(super) const fn from_child(next: usize) -> BestSoFar {
        BestSoFar { best: Verdict::proved(Centidiscs(-i32::MAX)), best_child: next, next }
    }

    /// Returns whether the child beats `alpha`.
    #[inline(always)]
    pub(super) fn add(
        &mut self,
        child: usize,
        verdict: Verdict<Centidiscs>,
        alpha: Centidiscs,
    ) -> bool {
        let beats = verdict.score > alpha;
        self.best.proved = verdict.proved && (beats || self.best.proved);
        if verdict.score > self.best.score {
            (self.best.score, self.best_child) = (verdict.score, child);
        }
        self.next += usize::from(child == self.next && !beats);
        beats
    }
}
