//! The engine on a thread of its own.

use std::sync::Arc;
use std::time::Duration;

use crossbeam_channel::{Receiver, Sender, bounded, unbounded};
use parking_lot::{Mutex, MutexGuard};

use super::{EngineError, LocalEngine, Setting};
use crate::game::{Position, Rules, Score};
use crate::platform::clock::Instant;
use crate::platform::threads::{self, JoinHandle};
#[cfg(feature = "tools")]
use crate::record::Game;
use crate::search::{Control, Line, Report, Request, Stop};

const PANICKED: &str = "the search thread panicked";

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
    #[cfg(feature = "tools")]
    pub(crate) fn events(&self) -> &Receiver<Event> {
        &self.events
    }
}

impl Drop for Search {
    fn drop(&mut self) {
        self.stop();
    }
}

type Job = Box<dyn FnOnce(&mut LocalEngine) + Send>;

/// An engine with its own search thread. It runs one search at a time: every method first stops
/// the search that is running.
///
/// ```
/// use outflank::{Engine, Goal, Limits, Position, Request, Setting};
///
/// let mut engine = Engine::with([Setting::Level(5), Setting::Seed(1)])?;
/// let request = Request::new(Position::default(), Goal::Play);
/// let search = engine.start(request.within(Limits::default().with_nodes(10_000)));
/// let report = search.wait(|so_far| println!("{:?}", so_far.best_move()));
/// assert!(report.is_some_and(|report| report.best_move().is_some()));
/// # Ok::<(), outflank::EngineError>(())
/// ```
pub struct Engine {
    local: Arc<Mutex<LocalEngine>>,
    /// Each comes with a sender that is dropped when the job is finished.
    jobs: Option<Sender<(Job, Sender<()>)>>,
    running: Option<(Stop, Receiver<()>)>,
    thread: Option<JoinHandle<()>>,
}

impl Engine {
    /// Starts an engine with the default options.
    pub fn new() -> Result<Engine, EngineError> {
        Engine::with([])
    }

    /// Starts an engine with these settings, of which a later one overrides an earlier one.
    pub fn with(settings: impl IntoIterator<Item = Setting>) -> Result<Engine, EngineError> {
        let local = Arc::new(Mutex::new(LocalEngine::with(settings)?));
        let (jobs, queue) = unbounded::<(Job, Sender<()>)>();
        let shared = Arc::clone(&local);
        let serve = move || queue.into_iter().for_each(|(job, _running)| job(&mut shared.lock()));
        let thread = Some(threads::spawn_searcher(serve).map_err(EngineError::Thread)?);
        Ok(Engine { local, jobs: Some(jobs), running: None, thread })
    }

    /// Changes an option. On an error the earlier value stays in force.
    pub fn configure(&mut self, setting: Setting) -> Result<(), EngineError> {
        self.idle().configure(setting)
    }

    /// Forgets all that earlier searches left behind, and makes the threads and the memory ready.
    /// Call it before a clock starts.
    pub fn new_game(&mut self) {
        let rules = self.idle().rules();
        self.new_game_under(rules);
    }

    pub(crate) fn new_game_under(&mut self, rules: Rules) {
        let mut local = self.idle();
        local.new_game();
        local.warm_up(rules);
    }

    /// Starts a search and returns at once.
    pub fn start(&mut self, request: Request) -> Search {
        self.start_under(request, Control::new())
    }

    fn start_under(&mut self, request: Request, control: Control) -> Search {
        let ((sender, events), control) = (unbounded(), Arc::new(control));
        let search = Search { control: Arc::clone(&control), events };
        self.submit(control.own_stop().clone(), move |local| {
            // Nobody listens to a search that was dropped.
            let send = |event| drop(sender.send(event));
            let mut progress = |report: &Report| send(Event::Progress(report.clone()));
            send(Event::Done(local.search_under(&request, &control, &mut progress)));
        });
        search
    }

    /// Starts adding a game to the user's book; the channel tells how that went.
    #[cfg(feature = "tools")]
    pub(crate) fn learn(&mut self, game: Game) -> Receiver<Result<(), EngineError>> {
        let ((sender, outcome), stop) = (bounded(1), Stop::new());
        self.submit(stop.clone(), move |local| drop(sender.send(local.learn(&game, &stop))));
        outcome
    }

    fn submit(&mut self, stop: Stop, job: impl FnOnce(&mut LocalEngine) + Send + 'static) {
        self.halt();
        let (running, finished) = bounded(0);
        if let Some(jobs) = &self.jobs {
            // The thread ends only when `jobs` is dropped.
            drop(jobs.send((Box::new(job), running)));
        }
        self.running = Some((stop, finished));
    }

    /// Searches until a limit or a proof is reached, and waits for that.
    pub fn search(&mut self, request: &Request) -> Report {
        let request = request.clone();
        self.ask(move |local| local.search(&request))
    }

    /// A search that `stop` can end early, with the best result so far. `progress` runs on the
    /// caller's thread, for each iteration that finishes.
    pub fn search_with(
        &mut self,
        request: &Request,
        stop: &Stop,
        progress: impl FnMut(&Report),
    ) -> Report {
        self.start_under(request.clone(), Control::until(stop)).wait(progress).expect(PANICKED)
    }

    /// The score for the side to move by the evaluation alone, or the result of a finished game.
    pub fn evaluate(&mut self, position: &Position) -> Score {
        let position = *position;
        self.ask(move |local| local.evaluate(&position))
    }

    /// The moves that the engine would choose from in its book, best first. There are none outside
    /// the book, or while [`Setting::OwnBook`] is off.
    pub fn book_lines(&mut self, position: &Position) -> Vec<Line> {
        self.idle().book_lines(position)
    }

    /// Has the engine's thread do `work`, and waits for that. So all that a [`LocalEngine`] can do
    /// needs none of the caller's stack.
    ///
    /// ```
    /// use outflank::{Engine, Position};
    ///
    /// let report = Engine::new()?.ask(|engine| engine.evaluate_lines(&Position::default(), 2));
    /// assert_eq!(report.lines.len(), 2);
    /// # Ok::<(), outflank::EngineError>(())
    /// ```
    pub fn ask<T: Send + 'static>(
        &mut self,
        work: impl FnOnce(&mut LocalEngine) -> T + Send + 'static,
    ) -> T {
        let (sender, answer) = bounded(1);
        self.submit(Stop::new(), move |local| drop(sender.send(work(local))));
        answer.recv().expect(PANICKED)
    }

    /// Stops the running search, and gives access to what it worked with.
    pub(crate) fn idle(&mut self) -> MutexGuard<'_, LocalEngine> {
        self.halt();
        self.local.lock()
    }

    /// Stops whatever is running, and waits for it to end.
    pub(crate) fn halt(&mut self) {
        if let Some((stop, finished)) = self.running.take() {
            stop.stop();
            finished.iter().for_each(drop);
        }
    }
}

impl Drop for Engine {
    fn drop(&mut self) {
        self.halt();
        self.jobs = None;
        if let Some(Err(_)) = self.thread.take().map(JoinHandle::join) {
            log::error!("{PANICKED}");
        }
    }
}
