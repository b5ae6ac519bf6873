//! The threads of one search: how they offer work, find it, and sleep while there is none.
//!
//! Each thread lists its own offers, so there is no lock that all threads need.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering, fence};
use std::sync::{Arc, OnceLock};

use crossbeam_utils::CachePadded;
use parking_lot::Mutex;

use super::split::Split;
use crate::platform::threads::{self, Thread};

/// What the others see of one thread.
struct Member<B> {
    offers: Mutex<Vec<Arc<Split<B>>>>,
    /// Whether the offers may be worth taking the lock for.
    has_work: AtomicBool,
    /// Known once it has slept.
    handle: OnceLock<Thread>,
    /// Whether it sleeps, and would take any work.
    is_on_call: AtomicBool,
}

pub(in crate::search) struct Team<B> {
    members: Vec<CachePadded<Member<B>>>,
    /// For each thread, whether a cutoff may have made its work pointless. It reads that at every
    /// node, so each has a cache line that others seldom write.
    alerts: Vec<CachePadded<AtomicBool>>,
    /// The threads that have nothing to do, whether awake or asleep.
    idle: CachePadded<AtomicUsize>,
    dismissed: AtomicBool,
    #[cfg(feature = "lockstep")]
    pub(in crate::search) lockstep: super::lockstep::Lockstep,
}

impl<B: Copy> Team<B> {
    pub(in crate::search) fn new(threads: usize) -> Self {
        let member = |_| {
            let (offers, has_work, handle, is_on_call) = Default::default();
            CachePadded::new(Member { offers, has_work, handle, is_on_call })
        };
        Team {
            members: (0..threads).map(member).collect(),
            alerts: (0..threads).map(|_| Default::default()).collect(),
            idle: Default::default(),
            dismissed: false.into(),
            #[cfg(feature = "lockstep")]
            lockstep: super::lockstep::Lockstep::new(threads),
        }
    }

    #[inline(always)]
    pub(in crate::search) fn size(&self) -> usize {
        self.members.len()
    }

    pub(in crate::search) fn dismiss(&self) {
        self.dismissed.store(true, Ordering::Relaxed);
        (1..self.size()).for_each(|thread| self.wake(thread));
        #[cfg(feature = "lockstep")]
        self.lockstep.end();
    }

    pub(in crate::search) fn is_dismissed(&self) -> bool {
        self.dismissed.load(Ordering::Relaxed)
    }

    #[inline(always)]
    pub(in crate::search) fn has_idle(&self) -> bool {
        self.idle.load(Ordering::Relaxed) > 0
    }

    pub(in crate::search) fn begin_idling(&self) {
        self.idle.fetch_add(1, Ordering::Relaxed);
    }

    pub(in crate::search) fn end_idling(&self) {
        self.idle.fetch_sub(1, Ordering::Relaxed);
    }

    /// Whether a cutoff has ended the work of `thread` below `split`.
    #[inline(always)]
    pub(in crate::search) fn is_cut_off(&self, thread: usize, split: &Split<B>) -> bool {
        let alert = &self.alerts[thread];
        if !alert.load(Ordering::Relaxed) {
            return false;
        }
        alert.swap(false, Ordering::SeqCst);
        let is_cut_off = split.cutoff_occurred();
        // The alert stays until the thread has left all that was cut off.
        if is_cut_off {
            self.alert(thread);
        }
        is_cut_off
    }

    pub(in crate::search) fn alert(&self, thread: usize) {
        self.alerts[thread].store(true, Ordering::SeqCst);
    }

    /// Halts all work below `split`.
    pub(in crate::search) fn cut_off(&self, split: &Split<B>) {
        (0..self.size()).filter(split.cut_off()).for_each(|thread| self.alert(thread));
    }

    /// Moves `splits`, each below the one before, to their owner's list, and wakes threads for them.
    #[cold]
    pub(in crate::search) fn offer(&self, splits: &mut Vec<Arc<Split<B>>>) {
        let Some(top) = splits.first().cloned() else { return };
        let (member, moves) = (&self.members[top.owner], splits.iter().map(|split| split.left()));
        let moves = moves.sum();
        let mut offers = member.offers.lock();
        offers.append(splits);
        member.has_work.store(true, Ordering::Relaxed);
        drop(offers);
        self.call(&top, moves);
    }

    /// Wakes threads for this many `moves` at or below `top`.
    #[cold]
    pub(in crate::search) fn call(&self, top: &Split<B>, moves: usize) {
        // An owner that waits above these can help with nothing else.
        top.lineage()
            .filter(|above| above.owner != top.owner)
            .for_each(|above| self.wake(above.owner));
        let is_called = |thread: &usize| {
            let is_on_call = &self.members[*thread].is_on_call;
            is_on_call.load(Ordering::Relaxed) && is_on_call.swap(false, Ordering::Relaxed)
        };
        (0..self.size()).filter(is_called).take(moves).for_each(|thread| self.wake(thread));
    }

    /// Takes back the last split that `thread` offered.
    pub(in crate::search) fn withdraw(&self, thread: usize) {
        self.members[thread].offers.lock().pop();
    }

    /// The most promising split, on another thread's list, that lies `below` the given one.
    pub(in crate::search) fn find_work(
        &self,
        thread: usize,
        below: Option<&Split<B>>,
    ) -> Option<Arc<Split<B>>> {
        /// With many threads, a good split soon is better than the best one late.
        const ENOUGH_OFFERS: usize = 4;
        let (mut best, mut best_priority, mut offers) = (None, None, 0);
        let others = self.members[thread + 1..].iter().chain(&self.members[..thread]);
        for member in others.filter(|member| member.has_work.load(Ordering::Relaxed)) {
            let Some(splits) = member.offers.try_lock() else { continue };
            if splits.iter().all(|split| split.left() == 0) {
                member.has_work.store(false, Ordering::Relaxed);
            }
            let before = best_priority;
            for split in splits.iter() {
                let priority = split.priority();
                if priority > best_priority
                    && below.is_none_or(|top| split.lineage().any(|at| std::ptr::eq(at, top)))
                    && !split.cutoff_occurred()
                {
                    (best, best_priority) = (Some(Arc::clone(split)), priority);
                }
            }
            offers += usize::from(best_priority > before);
            if offers == ENOUGH_OFFERS {
                break;
            }
        }
        best
    }

    /// Parks this thread unless it is `done`. Whoever makes it so must [`Team::wake`] it.
    pub(in crate::search) fn sleep(
        &self,
        thread: usize,
        takes_any_work: bool,
        done: impl Fn() -> bool,
    ) {
        let member = &self.members[thread];
        member.handle.get_or_init(threads::current);
        member.is_on_call.store(takes_any_work, Ordering::Relaxed);
        // With the fence in `wake`: either the waker sees the handle, or `done` sees its change.
        fence(Ordering::SeqCst);
        if !done() {
            threads::park();
        }
        member.is_on_call.store(false, Ordering::Relaxed);
    }

    pub(in crate::search) fn wake(&self, thread: usize) {
        fence(Ordering::SeqCst);
        self.members[thread].handle.get().into_iter().for_each(Thread::unpark);
    }
}
