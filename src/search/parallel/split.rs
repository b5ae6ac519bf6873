//! A split point: a position whose moves other threads may take.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicI32, AtomicU64, AtomicUsize, Ordering};

use parking_lot::Mutex;

use crate::game::Centidiscs;
use crate::search::child::Child;
use crate::search::control::Halt;
use crate::search::null_window::{NullWindow, Verdict};
use crate::search::solver::proof_size::{Doublings, attempts};

/// The estimate, against the bound, of an all-node's eldest move where it has none of its own.
const ALL_NODE_ESTIMATE: Centidiscs = Centidiscs(-1000);
/// A move that others may search beside seldom cuts off unless its estimate is this far ahead.
const CUTOFF_MARGIN: Centidiscs = Centidiscs(300);
/// No further move is started if there is only a chance in three that it will be needed.
const MOST_HAZARD: Doublings = Doublings(1.5);
/// The doublings of its work that make up for halving that chance.
const SAFETY_FIRST: i32 = 24;

/// The place of a move among its brothers, and what a helper found for it.
type Answer = (usize, Result<Verdict<Centidiscs>, Halt>);

/// Beyond 64, threads share a bit, which only costs them a needless look now and then.
fn bit(thread: usize) -> u64 {
    1 << (thread % 64)
}

pub(in crate::search) struct Split<B> {
    pub(in crate::search) parent: Option<Arc<Split<B>>>,
    pub(in crate::search) owner: usize,
    pub(in crate::search) window: NullWindow,
    pub(in crate::search) children: Vec<Child<B>>,
    /// The nodes that a move is predicted to take.
    work: Doublings,
    /// The first child that nobody has taken.
    pub(in crate::search) next: AtomicUsize,
    /// The children that have been searched or given up.
    pub(in crate::search) finished: AtomicUsize,
    /// The sum of [`Split::hazard_of`] over the children under way.
    hazard: AtomicI32,
    /// A bit for each thread that has helped here or below.
    helpers: AtomicU64,
    cutoff: AtomicBool,
    pub(in crate::search) answers: Mutex<Vec<Answer>>,
}

impl<B: Copy> Split<B> {
    pub(in crate::search) fn new(owner: usize, window: NullWindow) -> Self {
        let (children, work, next, finished, hazard, helpers, cutoff, answers) = Default::default();
        Split {
            parent: None,
            owner,
            window,
            children,
            work,
            next,
            finished,
            hazard,
            helpers,
            cutoff,
            answers,
        }
    }

    /// Makes this the split of another position, whose children before `next` have failed.
    pub(in crate::search) fn reset(
        &mut self,
        children: &[Child<B>],
        window: NullWindow,
        next: usize,
        work: Doublings,
    ) {
        self.children.clear();
        self.children.extend_from_slice(children);
        self.answers.get_mut().clear();
        (self.window, self.helpers, self.cutoff) = (window, 0.into(), false.into());
        (self.next, self.finished, self.work) = (next.into(), next.into(), work);
    }

    /// This split, and those that it lies below.
    pub(in crate::search) fn lineage(&self) -> impl Iterator<Item = &Split<B>> {
        std::iter::successors(Some(self), |split| split.parent.as_deref())
    }

    /// Whether a move has beaten the bound here or at a split above, which ends all work below.
    pub(in crate::search) fn cutoff_occurred(&self) -> bool {
        self.lineage().any(|split| split.cutoff.load(Ordering::SeqCst))
    }

    /// Makes `thread` one of those that a cutoff here or above concerns.
    pub(super) fn enlist(&self, thread: usize) {
        let lacks = |split: &&Split<B>| split.helpers.load(Ordering::SeqCst) & bit(thread) == 0;
        for split in self.lineage().filter(lacks) {
            split.helpers.fetch_or(bit(thread), Ordering::SeqCst);
        }
    }

    /// Notes a cutoff, and tells which threads it may concern. One that enlists later will see it.
    pub(super) fn cut_off(&self) -> impl Fn(&usize) -> bool {
        self.cutoff.store(true, Ordering::SeqCst);
        let concerned = self.helpers.load(Ordering::SeqCst) | bit(self.owner);
        move |&thread| concerned & bit(thread) != 0
    }

    pub(in crate::search) fn take(&self) -> Option<usize> {
        let following = |next| (next < self.children.len()).then_some(next + 1);
        let index = self.next.fetch_update(Ordering::Relaxed, Ordering::Relaxed, following).ok()?;
        self.hazard.fetch_add(self.hazard_of(index), Ordering::Relaxed);
        Some(index)
    }

    /// How many children nobody has taken.
    pub(in crate::search) fn left(&self) -> usize {
        self.children.len() - self.next.load(Ordering::Relaxed)
    }

    /// Counts the child at `index` as searched or given up. Returns whether that opens moves to the
    /// threads which the hazard has kept away.
    pub(super) fn finish(&self, index: usize) -> bool {
        let before = self.hazard.fetch_sub(self.hazard_of(index), Ordering::Relaxed);
        self.finished.fetch_add(1, Ordering::Release);
        before > MOST_HAZARD.cost() && self.priority().is_some()
    }

    /// How much less likely the work beside this child is to be of use, since it may cut off.
    fn hazard_of(&self, index: usize) -> i32 {
        let rank = index as i32;
        let margin = match self.children[index].score {
            score if score > -Centidiscs::INFINITY => score - self.window.alpha,
            _ if self.window.all_node => ALL_NODE_ESTIMATE - Centidiscs::DISC * rank,
            _ => -Centidiscs::DISC * (rank + 1),
        };
        attempts(CUTOFF_MARGIN + Centidiscs::DISC * rank / 2 - margin).cost()
    }

    /// Large positions spare a helper from looking again soon, but its work is wasted if a move
    /// under way cuts off. `None` if no move is left, or if that is too likely.
    pub(in crate::search) fn priority(&self) -> Option<i32> {
        let hazard = self.hazard.load(Ordering::Relaxed);
        (self.left() > 0 && hazard <= MOST_HAZARD.cost())
            .then(|| self.work.cost() - SAFETY_FIRST * hazard)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::eval::Node;
    use crate::game::PackedMove;
    use crate::game::bits::Board;
    use crate::search::null_window::Horizon;

    /// A split whose moves have these estimates, against a bound of zero, with the eldest under way.
    fn begun(discs: [i32; 3]) -> Split<u64> {
        let horizon = Horizon::Plies { depth: 9, on_pv: false };
        let window = NullWindow { alpha: Centidiscs::ZERO, horizon, all_node: false };
        let node = Node { board: Board::default(), moves: Board::default() };
        let child = Child::new(node, PackedMove::NONE, 0);
        let mut split = Split::new(0, window);
        let children = discs.map(|it| Child { score: Centidiscs::DISC * it, ..child });
        split.reset(&children, window, 0, Doublings(16.0));
        assert_eq!(split.take(), Some(0));
        split
    }

    #[test]
    fn no_move_starts_beside_one_that_will_probably_cut_off() {
        let split = begun([12, -20, -20]);
        assert_eq!(split.priority(), None);
        assert!(split.finish(0) && !begun([-2, -20, -20]).finish(0));
        assert!(split.priority() > begun([-2, -20, -20]).priority());
        assert!(begun([-2, -20, -20]).priority().is_some());
    }
}
