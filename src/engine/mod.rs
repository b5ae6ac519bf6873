//! The way into the search: a request goes in, and events come out. [`Engine`] has a thread of its
//! own, and `Core` is the same without one.

mod core;
pub(crate) mod data;
mod level;
mod opening;
pub(crate) mod options;

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use crossbeam_channel::{Receiver, Sender, bounded, unbounded};

pub(crate) use self::core::Core;
use self::options::{OPTIONS, OptionKind};
use crate::game::{Position, Rules, Score, quoted};
use crate::platform::clock::Instant;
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

/// What kind of fault an [`EngineError`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum EngineErrorKind {
    /// No option has this name.
    UnknownOption,
    /// A value is malformed or out of range, or asks for more memory than there is.
    BadValue,
    /// A weights file or a book is missing, damaged or of another kind.
    BadFile,
    /// The system would not start a thread.
    Thread,
}

impl EngineError {
    /// What kind of fault it is.
    pub fn kind(&self) -> EngineErrorKind {
        // The refusal of a value begins with the name of its option.
        let mut files = OPTIONS.iter().filter(|spec| matches!(spec.kind, OptionKind::Path { .. }));
        match self {
            EngineError::UnknownOption(_) => EngineErrorKind::UnknownOption,
            EngineError::BadValue(text) if files.any(|spec| text.starts_with(spec.name)) => {
                EngineErrorKind::BadFile
            }
            EngineError::BadValue(_) => EngineErrorKind::BadValue,
            EngineError::Thread(_) => EngineErrorKind::Thread,
        }
    }
}

/// News from a running search.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Event {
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

    /// The next event, if one has come. It never waits.
    pub fn try_next(&self) -> Option<Event> {
        self.events.try_recv().ok()
    }

    /// Waits at most `timeout` for the final report, passing over those of the iterations. The search
    /// goes on if the time runs out.
    pub fn wait_timeout(&self, timeout: Duration) -> Option<Report> {
        let began = Instant::now();
        loop {
            let left = timeout.saturating_sub(began.elapsed());
            if let Event::Done(report) = self.events.recv_timeout(left).ok()? {
                return Some(report);
            }
        }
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

    /// Forgets all that earlier searches left behind, and makes the threads and the memory ready.
    /// Call it before a clock starts.
    pub fn new_game(&mut self) {
        let rules = self.idle_core().rules();
        self.new_game_under(rules);
    }

    pub(crate) fn new_game_under(&mut self, rules: Rules) {
        let mut core = self.idle_core();
        core.new_game();
        core.warm_up(rules);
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

    /// Searches until a limit or a proof is reached, and waits for that.
    pub fn search(&mut self, request: &Request) -> Report {
        let request = request.clone();
        self.ask(move |core| core.answer(&request))
    }

    /// The score for the side to move by the evaluation alone, or the result of a finished game.
    pub fn evaluate(&mut self, position: &Position) -> Score {
        let position = *position;
        self.ask(move |core| core.evaluate(&position))
    }

    /// The moves that the engine would choose from in its book, best first. There are none outside
    /// the book, or while [`Setting::OwnBook`] is off.
    pub fn book_lines(&mut self, position: &Position) -> Vec<Line> {
        self.idle_core().book_lines(*position, usize::MAX)
    }

    /// Has the engine's thread do `work`, since the caller's stack may be too small for a search.
    pub(crate) fn ask<T: Send + 'static>(
        &mut self,
        work: impl FnOnce(&mut Core) -> T + Send + 'static,
    ) -> T {
        let (sender, answer) = bounded(1);
        self.submit(Box::new(move |core, _| drop(sender.send(work(core)))));
        answer.recv().expect("the search thread panicked")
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
