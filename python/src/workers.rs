//! Searching on other threads, while the caller's stays free to notice Ctrl-C.

use std::panic::resume_unwind;
use std::sync::mpsc::{RecvTimeoutError, Sender, channel};
use std::thread::{self, Builder};
use std::time::Duration;

use outflank::{LocalEngine, Report, Stop};
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;

/// How often Python's signal handlers get to run.
const TICK: Duration = Duration::from_millis(50);

/// Hears of each iteration, and says whether that is enough.
pub(crate) type Progress<'a> = dyn Fn(Python, &Report) -> PyResult<bool> + Sync + 'a;

/// An engine on a thread that [`run`] has started.
pub(crate) struct Worker<'a> {
    pub(crate) engine: &'a mut LocalEngine,
    pub(crate) stop: &'a Stop,
    /// What is sent here goes to `progress`.
    pub(crate) reports: Sender<Report>,
}

/// Does `work` with each of `engines` on a thread of its own, without the interpreter's lock, and
/// returns the results in order.
///
/// An exception from a signal's handler or from `progress` stops the work, and is raised. If
/// `progress` returns true, the work ends with what it has.
pub(crate) fn run<T: Send>(
    py: Python,
    engines: &mut [LocalEngine],
    progress: Option<&Progress>,
    work: impl Fn(Worker) -> T + Sync,
) -> PyResult<Vec<T>> {
    let (work, stop) = (&work, &Stop::new());
    py.detach(|| {
        thread::scope(|scope| {
            let (reports, received) = channel();
            let start = move |engine| {
                let worker = Worker { engine, stop, reports: reports.clone() };
                let builder = Builder::new().name("search".into());
                builder
                    .stack_size(LocalEngine::STACK_BYTES)
                    .spawn_scoped(scope, move || work(worker))
            };
            let threads = Result::<Vec<_>, _>::from_iter(engines.iter_mut().map(start));
            let mut is_enough = Ok(threads.is_err());
            while let Ok(false) = is_enough {
                is_enough = match (received.recv_timeout(TICK), progress) {
                    (Ok(report), Some(progress)) => Python::attach(|py| progress(py, &report)),
                    (Ok(_), None) => Ok(false),
                    (Err(RecvTimeoutError::Disconnected), _) => Ok(true),
                    (Err(_), _) => Python::attach(|py| py.check_signals().map(|()| false)),
                };
            }
            stop.stop();
            let refusal =
                |cause| PyRuntimeError::new_err(format!("cannot start a thread: {cause}"));
            let results = threads.map_err(refusal)?.into_iter().map(|thread| thread.join());
            let results =
                results.map(|it| it.unwrap_or_else(|panic| resume_unwind(panic))).collect();
            is_enough.map(|_| results)
        })
    })
}
