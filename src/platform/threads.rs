//! Threads. Where the system has none, a search makes do with its caller's.

use std::io;
use std::num::NonZero;
use std::sync::LazyLock;
use std::thread;
pub(crate) use std::thread::{JoinHandle, Thread, current, park, yield_now};

use rayon_core::{ThreadPool, ThreadPoolBuilder};

/// The stack that a search needs; the longest lines on 10x10 take about a quarter of it.
pub(crate) const SEARCH_STACK_BYTES: usize = 16 << 20;

pub(crate) static PROCESSORS: LazyLock<usize> =
    LazyLock::new(|| thread::available_parallelism().map_or(1, NonZero::get));

/// Starts a thread with the stack that a search needs.
pub(crate) fn spawn_searcher(work: impl FnOnce() + Send + 'static) -> io::Result<JoinHandle<()>> {
    thread::Builder::new().name("search".into()).stack_size(SEARCH_STACK_BYTES).spawn(work)
}

/// The threads of a search beside the first, which sleep between searches.
#[derive(Default)]
pub(crate) struct Helpers(Option<ThreadPool>);

impl Helpers {
    /// Starts threads until `wanted` can run at once, the caller's included. Returns how many can.
    pub(crate) fn spawn(&mut self, wanted: usize) -> usize {
        if self.threads() < wanted {
            let builder = ThreadPoolBuilder::new().thread_name(|_| "helper".into());
            match builder.num_threads(wanted - 1).stack_size(SEARCH_STACK_BYTES).build() {
                Ok(pool) => self.0 = Some(pool),
                Err(error) => log::warn!("searching with fewer threads: {error}"),
            }
        }
        self.threads().min(wanted)
    }

    fn threads(&self) -> usize {
        1 + self.0.as_ref().map_or(0, ThreadPool::current_num_threads)
    }

    /// Runs `own` here and each of `jobs` on a helper thread, and waits for them all.
    pub(crate) fn run<R>(
        &self,
        jobs: impl Iterator<Item = impl FnOnce() + Send>,
        own: impl FnOnce() -> R,
    ) -> R {
        let Some(pool) = &self.0 else { return own() };
        pool.in_place_scope(|scope| {
            jobs.for_each(|job| scope.spawn(|_| job()));
            own()
        })
    }
}
