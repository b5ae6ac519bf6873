//! The signals that reach a running search from another thread.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};

use crossbeam_utils::CachePadded;

use crate::platform::clock::Instant;

const COUNTERS: usize = 32;

/// The result of a subtree is not wanted any more: the search is over, or another thread has found
/// a cutoff above it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Halt;

/// Shared between one search and whoever started it.
#[derive(Debug)]
pub(crate) struct Control {
    created: Instant,
    stop: AtomicBool,
    ponder_hit: OnceLock<Instant>,
    /// Counted apart, so that threads do not contend for one cache line.
    nodes: [CachePadded<AtomicU64>; COUNTERS],
}

impl Control {
    /// The search's time counts from here.
    pub(crate) fn new() -> Control {
        Control {
            created: Instant::now(),
            stop: false.into(),
            ponder_hit: OnceLock::new(),
            nodes: Default::default(),
        }
    }

    pub(crate) fn stop(&self) {
        self.stop.store(true, Ordering::Relaxed);
    }

    #[inline(always)]
    pub(crate) fn is_stopped(&self) -> bool {
        self.stop.load(Ordering::Relaxed)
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
