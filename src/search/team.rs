//! Sharing the moves of a position between threads.
//!
//! A thread lists each position whose remaining moves are worth sharing, and goes on with them
//! itself. An idle thread takes one move at a time from the most promising position on any list. An
//! owner that has to wait helps those that help it. There is no lock that all threads need.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use super::Worker;
use super::children::Child;
use super::siblings::{Probe, Tally};
use super::worker::Halt;
use crate::game::variant::Variant;

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A position whose moves are open to all threads.
pub(super) struct Split<B> {
    parent: Option<Arc<Split<B>>>,
    probe: Probe,
    children: Vec<Child<B>>,
    /// The first child that nobody has taken.
    next: AtomicUsize,
    /// The children that have been searched or given up.
    finished: AtomicUsize,
    refuted: AtomicBool,
    tally: Mutex<Result<Tally, Halt>>,
}

impl<B> Split<B> {
    fn lineage(&self) -> impl Iterator<Item = &Split<B>> {
        std::iter::successors(Some(self), |split| split.parent.as_deref())
    }

    /// Whether this position, or one above it, has been refuted.
    #[inline(always)]
    pub(super) fn is_moot(&self) -> bool {
        self.lineage().any(|split| split.refuted.load(Ordering::Relaxed))
    }

    fn take(&self) -> Option<usize> {
        let following = |next| (next < self.children.len()).then_some(next + 1);
        self.next.fetch_update(Ordering::Relaxed, Ordering::Relaxed, following).ok()
    }

    /// Large positions spare a helper from looking again soon, but the work is wasted if an
    /// earlier move refutes, which grows unlikely as moves fail.
    fn appeal(&self) -> Option<i32> {
        let next = self.next.load(Ordering::Relaxed);
        let failed = self.finished.load(Ordering::Relaxed) as i32;
        let safety = if self.probe.hopeless { 3 } else { 0 } + failed;
        (next < self.children.len()).then(|| self.probe.size() + 4 * safety.min(4))
    }
}

/// Keeps each thread's list on a cache line of its own.
#[repr(align(128))]
struct List<B>(Mutex<Vec<Arc<Split<B>>>>);

pub(super) struct Team<B> {
    lists: Vec<List<B>>,
    dismissed: AtomicBool,
}

impl<B> Team<B> {
    pub(super) fn new(threads: usize) -> Self {
        Team {
            lists: (0..threads).map(|_| List(Mutex::default())).collect(),
            dismissed: false.into(),
        }
    }

    #[inline(always)]
    pub(super) fn has_helpers(&self) -> bool {
        self.lists.len() > 1
    }

    pub(super) fn dismiss(&self) {
        self.dismissed.store(true, Ordering::Relaxed);
    }

    /// The most promising split, on another thread's list, that lies `below` the given one.
    fn find_work(&self, thread: usize, below: Option<&Split<B>>) -> Option<Arc<Split<B>>> {
        /// With many threads, a good split soon is better than the best one late.
        const ENOUGH_OFFERS: usize = 4;
        let (mut best, mut best_appeal, mut offers) = (None, None, 0);
        for list in self.lists[thread + 1..].iter().chain(&self.lists[..thread]) {
            let Ok(splits) = list.0.try_lock() else { continue };
            let before = best_appeal;
            for split in splits.iter() {
                let appeal = split.appeal();
                if appeal > best_appeal
                    && below.is_none_or(|top| split.lineage().any(|at| std::ptr::eq(at, top)))
                    && !split.is_moot()
                {
                    (best, best_appeal) = (Some(Arc::clone(split)), appeal);
                }
            }
            offers += usize::from(best_appeal > before);
            if offers == ENOUGH_OFFERS {
                break;
            }
        }
        best
    }
}

/// Waits ever more politely, so that more threads than processors still get on.
fn pause(rounds: &mut u32) {
    *rounds = rounds.saturating_add(1);
    match *rounds {
        ..100 => (0..16).for_each(|_| std::hint::spin_loop()),
        100..1000 => std::thread::yield_now(),
        _ => std::thread::sleep(Duration::from_micros(100)),
    }
}

impl<V: Variant> Worker<'_, V> {
    /// [`Worker::refute`], open to other threads.
    #[inline(never)]
    pub(super) fn refute_together(
        &mut self,
        children: &[Child<V::Bits>],
        probe: Probe,
        tally: Tally,
    ) -> Result<Tally, Halt> {
        let split = Arc::new(Split {
            parent: self.split.clone(),
            probe,
            children: children.to_vec(),
            next: (tally.next + 1).into(),
            finished: tally.next.into(),
            refuted: false.into(),
            tally: Mutex::new(Ok(tally)),
        });
        let list = &self.shared.team.lists[self.thread].0;
        lock(list).push(Arc::clone(&split));
        let mut taken = Some(tally.next);
        while let Some(index) = taken
            && self.work_on(&split, index)
        {
            taken = split.take();
        }
        lock(list).pop();
        let started = split.next.swap(children.len(), Ordering::Relaxed);
        self.help_until(Some(&split), || split.finished.load(Ordering::Acquire) == started);
        // Unless a move refuted, children are left over only after a halt, which the tally shows.
        *lock(&split.tally)
    }

    /// Searches one child, and returns whether the others still matter.
    fn work_on(&mut self, split: &Arc<Split<V::Bits>>, index: usize) -> bool {
        let outer = self.split.replace(Arc::clone(split));
        let verdict =
            self.poll().and_then(|()| self.probe_child(&split.children[index], index, split.probe));
        self.split = outer;
        let mut shared = lock(&split.tally);
        if !split.refuted.load(Ordering::Relaxed) {
            *shared = shared.and_then(|mut tally| {
                let refutes = tally.add(index, verdict?, split.probe.alpha);
                split.refuted.store(refutes, Ordering::Relaxed);
                Ok(tally)
            });
        }
        split.finished.fetch_add(1, Ordering::Release);
        shared.is_ok() && !split.refuted.load(Ordering::Relaxed)
    }

    fn help_until(&mut self, below: Option<&Split<V::Bits>>, done: impl Fn() -> bool) {
        let mut idle_rounds = 0;
        while !done() {
            let split = self.shared.team.find_work(self.thread, below);
            match split.and_then(|split| Some((split.take()?, split))) {
                Some((index, split)) => {
                    self.work_on(&split, index);
                    idle_rounds = 0;
                }
                None => pause(&mut idle_rounds),
            }
        }
    }

    /// A helper's whole life.
    pub(super) fn serve(&mut self) {
        let dismissed = &self.shared.team.dismissed;
        self.help_until(None, || dismissed.load(Ordering::Relaxed));
    }
}
