//! The one door to searching: a request goes in, events come out.

mod core;
mod level;
mod opening;
pub(crate) mod options;

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};

use crossbeam_channel::{Receiver, Sender, bounded, unbounded};

pub(crate) use self::core::Core;
use crate::game::quoted;
use crate::record::Game;
pub use crate::search::{Clock, Goal, Limits, Line, Report, Request};
pub(crate) use crate::search::{Control, SEARCH_STACK_BYTES};
pub use options::Setting;

/// Why the engine refused a setting, or could not start.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum EngineError {
    /// No option has this name.
    #[error("unknown option {}", quoted(.0))]
    UnknownOption(String),
    /// The option cannot take the value; the earlier value stays in force.
    #[error("{0}")]
    BadValue(String),
    /// The system would not start a thread.
    #[error("cannot start the search thread: {0}")]
    Thread(#[source] std::io::Error),
}

/// News from a running search.
#[derive(Clone, Debug)]
pub(crate) enum Event {
    /// An iteration has finished.
    Progress(Report),
    /// The search has ended: always the last event, and sent exactly once. A search that has
    /// proved its result ends even while pondering.
    Done(Report),
}

/// A running search. Dropping it stops the search.
pub struct Search {
    control: Arc<Control>,
    events: Receiver<Event>,
}

impl Search {
    /// Ends the search within a few milliseconds, with the best result so far.
    pub fn stop(&self) {
        self.control.stop();
    }

    /// Starts the clock of a pondering search.
    pub fn ponder_hit(&self) {
        self.control.ponder_hit();
    }

    /// The nodes visited so far.
    pub fn nodes(&self) -> u64 {
        self.control.nodes()
    }

    /// Waits for the final report, passing that of each iteration to `progress`.
    pub fn wait(&self, mut progress: impl FnMut(&Report)) -> Option<Report> {
        self.events.iter().find_map(|event| match event {
            Event::Progress(report) => {
                progress(&report);
                None
            }
            Event::Done(report) => Some(report),
        })
    }

    /// This search's events, and no other's.
    pub(crate) fn events(&self) -> &Receiver<Event> {
        &self.events
    }
}

impl Drop for Search {
    fn drop(&mut self) {
        self.stop();
    }
}

type Work = Box<dyn FnOnce(&mut Core, &Control) + Send>;

struct Job {
    work: Work,
    control: Arc<Control>,
    /// Dropped when the job is finished.
    _running: Sender<()>,
}

/// An engine with its own search thread. It runs one search at a time: every method first stops
/// the search that is running.
pub struct Engine {
    core: Arc<Mutex<Core>>,
    jobs: Option<Sender<Job>>,
    running: Option<(Arc<Control>, Receiver<()>)>,
    thread: Option<JoinHandle<()>>,
}

fn lock(core: &Mutex<Core>) -> MutexGuard<'_, Core> {
    core.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Engine {
    /// Starts an engine with the default options.
    pub fn new() -> Result<Engine, EngineError> {
        let core = Arc::new(Mutex::new(Core::default()));
        let (jobs, queue) = unbounded::<Job>();
        let shared = Arc::clone(&core);
        let serve = move || {
            for job in queue {
                (job.work)(&mut lock(&shared), &job.control);
            }
        };
        let builder = thread::Builder::new().name("search".into()).stack_size(SEARCH_STACK_BYTES);
        let thread = builder.spawn(serve).map_err(EngineError::Thread)?;
        Ok(Engine { core, jobs: Some(jobs), running: None, thread: Some(thread) })
    }

    /// Changes an option. On an error the earlier value stays in force.
    pub fn configure(&mut self, setting: Setting) -> Result<(), EngineError> {
        self.idle_core().configure(setting)
    }

    /// Forgets all that earlier searches left behind.
    pub fn new_game(&mut self) {
        let mut core = self.idle_core();
        core.new_game();
        core.warm_up();
    }

    /// Starts a search and returns at once.
    pub fn start(&mut self, request: Request) -> Search {
        let (sender, events) = unbounded();
        let control = self.submit(Box::new(move |core, control| {
            // Nobody listens to a search that was dropped.
            let send = |event| drop(sender.send(event));
            let mut progress = |report: &Report| send(Event::Progress(report.clone()));
            send(Event::Done(core.search(&request, control, &mut progress)));
        }));
        Search { control, events }
    }

    /// Starts adding a game to the user's book; the channel tells how that went.
    pub(crate) fn learn(&mut self, game: Game) -> Receiver<Result<(), EngineError>> {
        let (sender, outcome) = bounded(1);
        self.submit(Box::new(move |core, control| drop(sender.send(core.learn(&game, control)))));
        outcome
    }

    fn submit(&mut self, work: Work) -> Arc<Control> {
        let control = Arc::new(Control::new());
        self.halt();
        let (running, finished) = bounded(0);
        if let Some(jobs) = &self.jobs {
            // The thread ends only when `jobs` is dropped.
            drop(jobs.send(Job { work, control: Arc::clone(&control), _running: running }));
        }
        self.running = Some((Arc::clone(&control), finished));
        control
    }

    /// Searches on the calling thread until a limit or a proof is reached.
    pub fn search(&mut self, request: &Request) -> Report {
        self.idle_core().answer(request)
    }

    /// Stops the running search, and gives access to what it worked with.
    pub(crate) fn idle_core(&mut self) -> MutexGuard<'_, Core> {
        self.halt();
        lock(&self.core)
    }

    /// Stops whatever is running, and waits for it to end.
    pub(crate) fn halt(&mut self) {
        if let Some((control, finished)) = self.running.take() {
            control.stop();
            finished.iter().for_each(drop);
        }
    }
}

impl Drop for Engine {
    fn drop(&mut self) {
        self.halt();
        self.jobs = None;
        if let Some(Err(_)) = self.thread.take().map(JoinHandle::join) {
            log::error!("the search thread panicked");
        }
    }
}
