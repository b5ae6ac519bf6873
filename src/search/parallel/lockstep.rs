//! Many processors, simulated on few: the threads take turns, and search as many nodes in each.
//!
//! A round of turns stands for a moment in which all threads run at once. The search is the real
//! one and repeats exactly, but nothing here waits for memory or for a lock.

use std::sync::atomic::{AtomicU64, Ordering};

use parking_lot::{Condvar, Mutex};

/// Some ten microseconds. An idle thread loses the rest of its turn, as the price of finding work.
pub(in crate::search) const TURN_NODES: u64 = 256;

static ROUNDS: AtomicU64 = AtomicU64::new(0);

/// The length of the longest serial path of all searches so far, in nodes.
pub fn serial_nodes() -> u64 {
    ROUNDS.load(Ordering::Relaxed) * TURN_NODES
}

pub(in crate::search) struct Lockstep {
    /// The thread that may run; `None` once the search is over.
    turn: Mutex<Option<usize>>,
    bells: Vec<Condvar>,
}

impl Lockstep {
    pub(in crate::search) fn new(threads: usize) -> Lockstep {
        Lockstep {
            turn: Mutex::new(Some(0)),
            bells: (0..threads).map(|_| Condvar::new()).collect(),
        }
    }

    pub(in crate::search) fn await_turn(&self, thread: usize) {
        let must_wait = |turn: &mut Option<usize>| turn.is_some_and(|turn| turn != thread);
        self.bells[thread].wait_while(&mut self.turn.lock(), must_wait);
    }

    /// Lets each other thread have a turn.
    pub(in crate::search) fn end_turn(&self, thread: usize) {
        let next = (thread + 1) % self.bells.len();
        if let Some(turn) = &mut *self.turn.lock() {
            *turn = next;
            ROUNDS.fetch_add(u64::from(next == 0), Ordering::Relaxed);
        }
        self.bells[next].notify_one();
        self.await_turn(thread);
    }

    pub(in crate::search) fn end(&self) {
        *self.turn.lock() = None;
        for bell in &self.bells {
            bell.notify_one();
        }
    }
}
