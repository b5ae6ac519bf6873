//! What is kept for each tab of the browser, so that no tab disturbs another.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use super::drill::Drill;
use crate::engine::Core;

const MOST_TABS: usize = 16;
/// An open tab calls at least once a minute, even in the background.
const LONGEST_SILENCE: Duration = Duration::from_secs(300);

/// Chosen at random by the page.
pub(super) type TabId = u64;

/// The game is not here but in the page, which therefore outlives this.
#[derive(Default)]
pub(super) struct Tab {
    pub(super) analyst: Mutex<Option<Core>>,
    /// An engine of its own, since a level below the top wipes the table before each move.
    pub(super) opponent: Mutex<Option<Core>>,
    /// The last file that the page handed over.
    pub(super) upload: Mutex<Arc<[u8]>>,
    pub(super) drill: Mutex<Option<Drill>>,
}

/// Each tab, with the time of its last call.
#[derive(Default)]
pub(super) struct Tabs(Mutex<HashMap<TabId, (Arc<Tab>, Instant)>>);

pub(super) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

fn is_at_work(tab: &Arc<Tab>) -> bool {
    Arc::strong_count(tab) > 1
}

impl Tabs {
    /// A new tab may take the place of the one that has been silent longest. `None` if all are at work.
    pub(super) fn get(&self, id: TabId) -> Option<Arc<Tab>> {
        let mut tabs = lock(&self.0);
        if tabs.len() >= MOST_TABS && !tabs.contains_key(&id) {
            let idle = tabs.iter().filter(|(_, (tab, _))| !is_at_work(tab));
            let oldest = *idle.min_by_key(|(_, (_, seen))| *seen)?.0;
            tabs.remove(&oldest);
        }
        let (tab, seen) = tabs.entry(id).or_insert_with(|| (Arc::default(), Instant::now()));
        *seen = Instant::now();
        Some(Arc::clone(tab))
    }

    /// Frees the memory of closed tabs.
    pub(super) fn sweep(&self) {
        lock(&self.0).retain(|_, (tab, seen)| is_at_work(tab) || seen.elapsed() < LONGEST_SILENCE);
    }
}
