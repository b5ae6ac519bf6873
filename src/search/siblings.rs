//! Asking whether any of several moves beats a bound: the one step that threads can share.

use super::children::Child;
use super::worker::Halt;
use super::{Confidence, Worker};
use crate::game::variant::Variant;

/// The smallest positions whose moves are offered to other threads.
const SHARED_EMPTIES: i32 = 14;
const SHARED_DEPTH: i32 = 5;

/// What a null-window search has found: at least `score` if that is above alpha, or else at most.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Verdict {
    pub(crate) score: i32,
    /// Whether it holds for certain, although the search was allowed to prune.
    pub(super) proved: bool,
}

impl Verdict {
    #[inline(always)]
    pub(super) const fn proved(score: i32) -> Verdict {
        Verdict { score, proved: true }
    }

    #[inline(always)]
    pub(super) const fn likely(score: i32) -> Verdict {
        Verdict { score, proved: false }
    }

    #[inline(always)]
    pub(super) const fn negated(self) -> Verdict {
        Verdict { score: -self.score, ..self }
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Horizon {
    /// The end of the game; scores are discs.
    End { empties: u32, confidence: Confidence },
    /// `depth` plies from the parent; scores are hundredths. Late moves may be searched less deeply.
    Plies { depth: u32, reduce: bool },
}

/// The question put to each move: is its score above `alpha`?
#[derive(Clone, Copy, Debug)]
pub(super) struct Probe {
    pub(super) alpha: i32,
    pub(super) horizon: Horizon,
    /// Whether every move is expected to fail.
    pub(super) hopeless: bool,
}

impl Probe {
    /// Grows with the work that a move takes; below zero it is too little to share.
    #[inline(always)]
    pub(super) fn size(&self) -> i32 {
        match self.horizon {
            Horizon::End { empties, .. } => empties as i32 - SHARED_EMPTIES,
            Horizon::Plies { depth, .. } => depth as i32 - SHARED_DEPTH,
        }
    }
}

/// The answers so far.
#[derive(Clone, Copy, Debug)]
pub(super) struct Tally {
    pub(super) best: Verdict,
    pub(super) best_child: usize,
    /// The children before this one have failed.
    pub(super) next: usize,
}

impl Tally {
    pub(super) const NEW: Tally = Tally::from_child(0);

    pub(super) const fn from_child(next: usize) -> Tally {
        Tally { best: Verdict::proved(-i32::MAX), best_child: next, next }
    }

    /// Returns whether the child beats `alpha`.
    #[inline(always)]
    pub(super) fn add(&mut self, child: usize, verdict: Verdict, alpha: i32) -> bool {
        let beats = verdict.score > alpha;
        self.best.proved = verdict.proved && (beats || self.best.proved);
        if verdict.score > self.best.score {
            (self.best.score, self.best_child) = (verdict.score, child);
        }
        self.next += usize::from(child == self.next && !beats);
        beats
    }
}

impl<V: Variant> Worker<'_, V> {
    /// Probes the children from `tally.next` on, until one beats the bound.
    #[inline(always)]
    pub(super) fn refute(
        &mut self,
        children: &[Child<V::Bits>],
        probe: Probe,
        mut tally: Tally,
    ) -> Result<Tally, Halt> {
        let shares = self.shared.team.has_helpers() && probe.size() >= 0;
        while tally.best.score <= probe.alpha && tally.next < children.len() {
            let index = tally.next;
            if shares && index + 1 < children.len() && (index > 0 || probe.hopeless) {
                return self.refute_together(children, probe, tally);
            }
            let verdict = self.probe_child(&children[index], index, probe)?;
            tally.add(index, verdict, probe.alpha);
        }
        Ok(tally)
    }

    #[inline(always)]
    pub(super) fn probe_child(
        &mut self,
        child: &Child<V::Bits>,
        rank: usize,
        probe: Probe,
    ) -> Result<Verdict, Halt> {
        Ok(match probe.horizon {
            Horizon::End { confidence, .. } => {
                self.solve(&child.node, !probe.alpha, confidence)?.negated()
            }
            Horizon::Plies { depth, reduce } => {
                let rank = if reduce { rank } else { 0 };
                Verdict::likely(self.scout_move(&child.node, probe.alpha, depth, rank)?)
            }
        })
    }
}
