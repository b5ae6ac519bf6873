//! The threads of one search: how they offer work, find it, and sleep while there is none.
//!
//! Each thread lists its own offers, so there is no lock that all threads need.

use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering, fence};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use crossbeam_utils::CachePadded;

use super::split::Split;
use crate::platform::threads::{self, Thread};

pub(in crate::search) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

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
    /// The threads that have nothing to do, whether awake or asleep.
    idle: CachePadded<AtomicUsize>,
    /// Counts the cutoffs at splits on offer. While it stands still, no thread's work is in vain.
    cutoffs: CachePadded<AtomicU64>,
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
            idle: Default::default(),
            cutoffs: Default::default(),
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

    #[inline(always)]
    pub(in crate::search) fn cutoffs(&self) -> u64 {
        self.cutoffs.load(Ordering::Acquire)
    }

    /// Halts all work below `split`.
    pub(in crate::search) fn cut_off(&self, split: &Split<B>) {
        split.cutoff.store(true, Ordering::Relaxed);
        self.cutoffs.fetch_add(1, Ordering::Release);
    }

    /// Moves `splits`, each below the one before, to their owner's list, and wakes threads for them.
    #[cold]
    pub(in crate::search) fn offer(&self, splits: &mut Vec<Arc<Split<B>>>) {
        let Some(top) = splits.first().cloned() else { return };
        let (member, moves) = (&self.members[top.owner], splits.iter().map(|split| split.left()));
        let moves = moves.sum();
        let mut offers = lock(&member.offers);
        offers.append(splits);
        member.has_work.store(true, Ordering::Relaxed);
        drop(offers);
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
        lock(&self.members[thread].offers).pop();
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
            let Ok(splits) = member.offers.try_lock() else { continue };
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
