//! The signals that reach a running search from outside.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Arc, OnceLock};

use crossbeam_utils::CachePadded;

use crate::platform::clock::Instant;

const COUNTERS: usize = 32;

/// The result of a subtree is not wanted any more: the search is over, or another thread has found
/// a cutoff above it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Halt;

/// Ends searches within a few milliseconds. Clones share one signal, so another thread can give
/// it. Once given it lasts, and ends every later search that is handed it.
///
/// ```
/// use outflank::{Goal, LocalEngine, Position, Request, Stop};
///
/// let stop = Stop::new();
/// let remote = stop.clone();
/// std::thread::spawn(move || remote.stop());
/// let endless = Request::new(Position::default(), Goal::Analyze);
/// assert!(LocalEngine::new().search_with(&endless, &stop, |_| {}).best_move().is_some());
/// ```
#[derive(Clone, Default)]
pub struct Stop {
    is_given: Arc<AtomicBool>,
    condition: Option<Arc<dyn Fn() -> bool + Send + Sync>>,
}

impl Stop {
    /// A signal that has not been given yet.
    pub fn new() -> Stop {
        Stop::default()
    }

    /// A signal that also gives itself once `condition` holds, for a program with no second thread.
    /// Each thread of a search asks after about a thousand nodes, so the answer must be quick.
    pub fn when(condition: impl Fn() -> bool + Send + Sync + 'static) -> Stop {
        Stop { condition: Some(Arc::new(condition)), ..Stop::new() }
    }

    /// Gives the signal.
    pub fn stop(&self) {
        self.is_given.store(true, Ordering::Relaxed);
    }

    /// Whether the signal has been given.
    pub fn is_stopped(&self) -> bool {
        let is_given = || self.is_given.load(Ordering::Relaxed);
        if !is_given() && self.condition.as_ref().is_some_and(|holds| holds()) {
            self.stop();
        }
        is_given()
    }
}

impl std::fmt::Debug for Stop {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Stop").field("is_given", &self.is_given).finish_non_exhaustive()
    }
}

/// Shared between one search and whoever started it.
#[derive(Debug)]
pub(crate) struct Control {
    created: Instant,
    /// Ends this search alone.
    own_stop: Stop,
    /// May end others too.
    shared_stop: Option<Stop>,
    ponder_hit: OnceLock<Instant>,
    /// Counted apart, so that threads do not contend for one cache line.
    nodes: [CachePadded<AtomicU64>; COUNTERS],
}

impl Control {
    /// The search's time counts from here.
    pub(crate) fn new() -> Control {
        Control {
            created: Instant::now(),
            own_stop: Stop::new(),
            shared_stop: None,
            ponder_hit: OnceLock::new(),
            nodes: Default::default(),
        }
    }

    pub(crate) fn until(stop: &Stop) -> Control {
        Control { shared_stop: Some(stop.clone()), ..Control::new() }
    }

    pub(crate) fn own_stop(&self) -> &Stop {
        &self.own_stop
    }

    pub(crate) fn stop(&self) {
        self.own_stop.stop();
    }

    pub(crate) fn is_stopped(&self) -> bool {
        self.own_stop.is_stopped() || self.shared_stop.as_ref().is_some_and(Stop::is_stopped)
    }

    pub(crate) fn ponder_hit(&self) {
        self.ponder_hit.get_or_init(Instant::now);
    }

    pub(crate) fn created(&self) -> Instant {
        self.created
    }

    pub(crate) fn ponder_hit_at(&self) -> Option<Instant> {
        self.ponder_hit.get().copied()
    }

    pub(super) fn add_nodes(&self, thread: usize, nodes: u64) {
        self.nodes[thread % COUNTERS].fetch_add(nodes, Ordering::Relaxed);
    }

    pub(crate) fn nodes(&self) -> u64 {
        self.nodes.iter().map(|count| count.load(Ordering::Relaxed)).sum()
    }
}
