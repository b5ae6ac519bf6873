//! What every front end works with: the engine, its options, the work under way and the output.

use std::fmt::Display;
use std::io::{self, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::{Duration, Instant};

use crossbeam_channel::{Receiver, Sender, never, unbounded};

use super::Answer;
use super::edax::Settings;
use super::options::Options;
use crate::engine::options::same_name;
use crate::engine::{Engine, EngineError, Event, Goal, Limits, Report, Request, Search};
use crate::game::{Position, Rules};
use crate::record::plain_text;

const TIME_WITHOUT_LIMITS: Duration = Duration::from_secs(1);

/// Whether GTP's ninth column is I, as in Quarry, or J, as in Go.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum ColumnI {
    /// Used once the client has sent set_game, as Quarry does; skipped until then
    #[default]
    Auto,
    /// The columns are A to J
    Use,
    /// The columns are A to H, J and K
    Skip,
}

/// What is given at launch, for GUIs that cannot say it.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Defaults {
    /// A midgame depth, for requests that name no depth.
    pub(crate) depth: Option<u32>,
    /// The time for a move, for requests that name no time.
    pub(crate) move_time: Option<Duration>,
    /// Each side's time for a game, until the GUI sets a clock.
    pub(crate) game_time: Option<Duration>,
    pub(crate) gtp_column_i: ColumnI,
    pub(crate) console: Settings,
}

impl Defaults {
    /// `limits` with the defaults in its gaps.
    pub(super) fn fill(self, mut limits: Limits) -> Limits {
        if let (None, Some(depth)) = (limits.depth, self.depth) {
            // A GUI that gives a depth expects the last moves to be solved.
            let solve_from = depth.saturating_mul(2).min(depth / 2 + 13);
            limits = limits.with_depth(depth).with_solve_from(solve_from);
        }
        if limits.clock.is_none() {
            limits.move_time = limits.move_time.or(self.move_time);
        }
        limits
    }

    /// [`Defaults::fill`] for a move in a game, which must come even if nothing limits it.
    pub(super) fn for_move(self, limits: Limits) -> Limits {
        match self.fill(limits) {
            none if none == Limits::default() => {
                Limits { move_time: Some(TIME_WITHOUT_LIMITS), ..none }
            }
            limits => limits,
        }
    }
}

enum Work {
    Search(Search),
    /// A thread that sends lines to print, and ends soon after the flag is raised.
    Printing(Receiver<String>, Arc<AtomicBool>),
}

/// The state of one run of the loop.
pub(crate) struct Session {
    pub(super) engine: Engine,
    pub(super) options: Options,
    pub(crate) defaults: Defaults,
    pub(super) input_ended: bool,
    pub(super) quitting: bool,
    work: Option<Work>,
    started: Instant,
    /// The rules that the weights were last checked for.
    checked_rules: Option<Rules>,
    warning: Option<String>,
    output: Box<dyn Write>,
    /// Standard error.
    aside: Box<dyn Write>,
    output_error: Option<io::Error>,
}

impl Session {
    pub(crate) fn new(
        output: Box<dyn Write>,
        aside: Box<dyn Write>,
    ) -> Result<Session, EngineError> {
        Ok(Session {
            engine: Engine::new()?,
            options: Options::default(),
            defaults: Defaults::default(),
            input_ended: false,
            quitting: false,
            work: None,
            started: Instant::now(),
            checked_rules: None,
            warning: None,
            output,
            aside,
            output_error: None,
        })
    }

    /// Sets an option by name. An option of the engine's stops the running search.
    pub(crate) fn set_option(&mut self, name: &str, value: &str) -> Answer {
        self.options.set(&mut self.engine, name, value)?;
        self.checked_rules.take_if(|_| same_name(name, "EvalFile"));
        Ok(())
    }

    /// Notes a warning, once, if the `EvalFile` is for other rules. Options come in any order, so
    /// this waits until they are about to be used.
    pub(super) fn check_weights(&mut self, rules: Rules) {
        if !self.is_busy() && self.checked_rules.replace(rules) != Some(rules) {
            let unsuited = self.engine.idle().weights().check(rules).err();
            self.warning = unsuited.map(|cause| format!("{cause}; the built-in weights are used"));
        }
    }

    pub(super) fn take_warning(&mut self) -> Option<String> {
        self.warning.take()
    }

    /// Writes `text` and a line end, and flushes them.
    pub(super) fn say(&mut self, text: impl Display) {
        self.write(&format!("{text}\n"));
    }

    pub(super) fn write(&mut self, text: &str) {
        text.lines().for_each(|line| log::debug!("< {line}"));
        let written = self.output.write_all(text.as_bytes()).and_then(|()| self.output.flush());
        if let Err(error) = written {
            self.output_error.get_or_insert(error);
            self.quitting = true;
        }
    }

    /// [`Session::say`] for text that must stay on one line, whatever it quotes.
    pub(super) fn say_line(&mut self, text: impl Display) {
        self.say(text.to_string().replace(char::is_control, " "));
    }

    /// Writes a line to standard error.
    pub(super) fn say_aside(&mut self, text: impl Display) {
        let text = text.to_string();
        log::debug!("! {text}");
        // The client need not keep it open.
        drop(writeln!(self.aside, "{}", plain_text(&text)));
    }

    pub(super) fn check_output(&mut self) -> io::Result<()> {
        self.output_error.take().map_or(Ok(()), Err)
    }

    /// Starts a search in place of any work under way.
    pub(super) fn start(&mut self, request: Request) {
        self.cancel();
        self.started = Instant::now();
        self.check_weights(request.position.rules());
        self.work = Some(Work::Search(self.engine.start(request)));
    }

    /// Starts a search for the move to play within `limits` and the defaults.
    pub(super) fn choose_move(&mut self, position: Position, limits: Limits) {
        self.start(Request::new(position, Goal::Play).within(self.defaults.for_move(limits)));
    }

    /// Under the `Ponder` option, fills the table for the position after the reply that `report`
    /// expects to its move, which led to `position`. Returns whether a search was started.
    pub(super) fn ponder(&mut self, position: Position, report: &Report, limits: Limits) -> bool {
        if !self.options.ponder || position.is_over() {
            return false;
        }
        let reply = report.best().moves.get(1);
        let expected = reply.and_then(|&reply| position.play(reply).ok()).unwrap_or(position);
        let request = Request::new(expected, Goal::Play).within(self.defaults.fill(limits));
        self.start(Request { ponder: true, ..request });
        true
    }

    /// Runs `task` on a thread of its own, printing what it sends, in place of any work under way.
    pub(super) fn start_printing(
        &mut self,
        task: impl FnOnce(&AtomicBool, &Sender<String>) + Send + 'static,
    ) -> io::Result<()> {
        self.cancel();
        let (sender, lines) = unbounded();
        let stop = Arc::new(AtomicBool::new(false));
        let flag = Arc::clone(&stop);
        thread::Builder::new().spawn(move || task(&flag, &sender))?;
        self.work = Some(Work::Printing(lines, stop));
        Ok(())
    }

    pub(super) fn is_busy(&self) -> bool {
        self.work.is_some()
    }

    pub(super) fn search(&self) -> Option<&Search> {
        match &self.work {
            Some(Work::Search(search)) => Some(search),
            _ => None,
        }
    }

    /// When the last search started.
    pub(super) fn started(&self) -> Instant {
        self.started
    }

    /// The nodes and the time of the running search.
    pub(super) fn effort(&self) -> Option<(u64, Duration)> {
        self.search().map(|search| (search.nodes(), self.started.elapsed()))
    }

    pub(super) fn events(&self) -> Receiver<Event> {
        self.search().map_or_else(never, |search| search.events().clone())
    }

    pub(super) fn printed(&self) -> Receiver<String> {
        match &self.work {
            Some(Work::Printing(lines, _)) => lines.clone(),
            _ => never(),
        }
    }

    /// Drops the work under way; nothing more is heard of it.
    pub(super) fn cancel(&mut self) {
        if let Some(Work::Printing(_, stop)) = self.work.take() {
            stop.store(true, Ordering::Relaxed);
        }
    }

    /// Stops the work under way and waits for it. A search gives its final report.
    pub(super) fn conclude(&mut self) -> Option<Report> {
        match self.work.take()? {
            Work::Search(search) => {
                search.stop();
                search.wait(|_| {})
            }
            Work::Printing(lines, stop) => {
                stop.store(true, Ordering::Relaxed);
                lines.iter().for_each(|line| self.say(line));
                None
            }
        }
    }
}
