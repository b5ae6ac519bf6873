//! Searching on other threads while the caller's stays free to notice Ctrl-C.

use std::ops::ControlFlow;
use std::panic::resume_unwind;
use std::thread::{self, Builder};
use std::time::Duration;

use crossbeam_channel::{RecvTimeoutError, Sender, unbounded};

use super::Error;
use crate::engine::{LocalEngine, Report, Request, SEARCH_STACK_BYTES, Stop};

const TICK: Duration = Duration::from_millis(50);

/// Runs on the caller's thread, for each report of progress and at every tick without one. A break
/// stops the work, and the call then returns what it has.
pub type Watch<'a> = &'a mut dyn FnMut(Option<&Report>) -> ControlFlow<()>;

/// An engine on a thread that [`supervise`] has started.
pub(super) struct Leashed<'a> {
    pub(super) core: &'a mut LocalEngine,
    pub(super) stop: &'a Stop,
    progress: Sender<Report>,
}

impl Leashed<'_> {
    pub(super) fn is_stopped(&self) -> bool {
        self.stop.is_stopped()
    }

    pub(super) fn answer(&mut self, request: &Request) -> Report {
        self.core.search_with(request, self.stop, |_| {})
    }

    pub(super) fn answer_with_progress(&mut self, request: &Request) -> Report {
        let tell = |report: &Report| drop(self.progress.send(report.clone()));
        self.core.search_with(request, self.stop, tell)
    }
}

/// Does `work` with each of `cores` on a thread of its own, and returns the results in order.
pub(super) fn supervise<T: Send>(
    cores: &mut [LocalEngine],
    watch: Watch,
    work: impl Fn(&mut Leashed) -> T + Sync,
) -> Result<Vec<T>, Error> {
    let (work, stop) = (&work, &Stop::new());
    thread::scope(|scope| {
        let (progress, reports) = unbounded();
        let start = move |core| {
            let mut leashed = Leashed { core, stop, progress: progress.clone() };
            let builder = Builder::new().name("search".into()).stack_size(SEARCH_STACK_BYTES);
            builder.spawn_scoped(scope, move || work(&mut leashed))
        };
        let threads: Result<Vec<_>, _> = cores.iter_mut().map(start).collect();
        let threads = threads.inspect_err(|_| stop.stop()).map_err(Error::Thread)?;
        loop {
            match reports.recv_timeout(TICK) {
                Err(RecvTimeoutError::Disconnected) => break,
                news if watch(news.as_ref().ok()).is_break() => break stop.stop(),
                _ => {}
            }
        }
        let results = threads.into_iter().map(|thread| thread.join());
        Ok(results.map(|result| result.unwrap_or_else(|panic| resume_unwind(panic))).collect())
    })
}
