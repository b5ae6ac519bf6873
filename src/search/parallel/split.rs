//! A split point: a position whose moves other threads may take.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering};

use parking_lot::Mutex;

use crate::game::Centidiscs;
use crate::search::child::Child;
use crate::search::control::Halt;
use crate::search::null_window::{NullWindow, Verdict};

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
    /// The first child that nobody has taken.
    pub(in crate::search) next: AtomicUsize,
    /// The children that have been searched or given up.
    pub(in crate::search) finished: AtomicUsize,
    /// A bit for each thread that has helped here or below.
    helpers: AtomicU64,
    cutoff: AtomicBool,
    pub(in crate::search) answers: Mutex<Vec<Answer>>,
}

impl<B: Copy> Split<B> {
    pub(in crate::search) fn new(owner: usize, window: NullWindow) -> Self {
        let (children, next, finished, helpers, cutoff, answers) = Default::default();
        Split { parent: None, owner, window, children, next, finished, helpers, cutoff, answers }
    }

    /// Makes this the split of another position, whose children before `next` have failed.
    pub(in crate::search) fn reset(
        &mut self,
        children: &[Child<B>],
        window: NullWindow,
        next: usize,
    ) {
        self.children.clear();
        self.children.extend_from_slice(children);
        self.answers.get_mut().clear();
        (self.window, self.helpers, self.cutoff) = (window, 0.into(), false.into());
        (self.next, self.finished) = (next.into(), next.into());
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
        self.next.fetch_update(Ordering::Relaxed, Ordering::Relaxed, following).ok()
    }

    /// How many children nobody has taken.
    pub(in crate::search) fn left(&self) -> usize {
        self.children.len() - self.next.load(Ordering::Relaxed)
    }

    /// Large positions spare a helper from looking again soon, but the work is wasted if an
    /// earlier move cuts off. That grows unlikely as moves fail, and is rare after four; an
    /// expected all-node is about as safe as a node at which three have failed. Each failure
    /// counts for four empty squares or plies, so that safety comes before size.
    pub(in crate::search) fn priority(&self) -> Option<i32> {
        let failed = self.finished.load(Ordering::Relaxed) as i32;
        let safety = if self.window.all_node { 3 } else { 0 } + failed;
        (self.left() > 0).then(|| self.window.size() + 4 * safety.min(4))
    }
}
