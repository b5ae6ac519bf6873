//! NBoard's protocol, version 2.
//!
//! Every command first ends the running search, on the loop's own thread, so a `pong` always
//! separates the old search's lines from the new one's. The GUI clears its status line at `===` and
//! at `learned`, so a status that is meant to be read follows them.

use std::fmt::Display;
use std::time::Duration;

use super::front_end::{FrontEnd, Turn};
use super::{Answer, NAME, NO_POSITION, Session, refuse, split_word};
use crate::engine::options::parse_number;
use crate::engine::{Clock, Goal, Limits, Report, Request, Setting};
use crate::game::{Basis, Color, Move, Position, Score, quoted};
use crate::record::{self, Game, plain_text};
use crate::tools::protocol::wire::input::Flaw;
use crate::tools::protocol::wire::nboard::{hint_line, spell};

/// For `analyze` when neither the GUI nor the command line gives a limit.
const ANALYSIS_DEPTH: u8 = 12;
/// A hint has no end marker, so after the end of input it gets only a moment, for piped scripts.
const HINT_TICKS_AFTER_INPUT: u8 = 2;

enum Task {
    Go,
    Hint {
        ticks_after_input: u8,
    },
    /// The positions still to score, the running one last: the end comes first, to fill the table.
    Analysis(Vec<Position>),
    Learning,
}

pub(super) struct Nboard {
    game: Game,
    /// The GUI has since set a game that was refused.
    is_refused: bool,
    /// The nominal depth that the GUI has set.
    depth: Option<u8>,
    task: Option<Task>,
    /// What to show once the task has ended.
    warning: Option<String>,
}

/// The mover's clock: the game's time control less the times noted with its moves.
fn clock(game: &Game) -> Option<Clock> {
    let mover = game.position().side_to_move();
    let control = game.player(mover).clock?;
    let (mut granted, mut used) = (control.main.max(control.increment), Duration::ZERO);
    for (_, turn) in game.colored_turns().filter(|(side, _)| *side == mover) {
        granted = granted.saturating_add(control.increment);
        used = used.saturating_add(turn.time.unwrap_or_default());
    }
    // Running into the grace period is penalised, so it counts only once that has happened.
    if used >= granted {
        granted = granted.saturating_add(control.extension);
    }
    Some(Clock::new(granted.saturating_sub(used), control.increment))
}

/// NBoard has no command for a new game. A game counts as new unless it goes on from the earlier
/// one, or takes back no more than a move of each side.
fn is_new_game(game: &Game, earlier: &Game) -> bool {
    let shared = game.moves().zip(earlier.moves()).take_while(|(new, old)| new == old).count();
    game.start() != earlier.start() || shared == 0 || earlier.turns().len() - shared > 2
}

fn say_effort(session: &mut Session, nodes: u64, time: Duration) {
    session.say(format_args!("nodestats {nodes} {:.3}", time.as_secs_f64()));
}

impl Nboard {
    pub(super) fn new(session: &Session) -> Nboard {
        let game = Game::new(Position::start(session.options.rules));
        Nboard { game, is_refused: false, depth: None, task: None, warning: None }
    }

    fn limits(&self, position: Position) -> Limits {
        self.depth.map(|depth| Limits::nominal(depth, position.empties())).unwrap_or_default()
    }

    /// Each command is checked before it stops the search, so that a refused one changes nothing.
    fn run(&mut self, session: &mut Session, line: &str) -> Answer {
        match split_word(line) {
            ("go" | "hint" | "analyze" | "learn", _) if self.is_refused => {
                return refuse(NO_POSITION);
            }
            ("nboard", _) => session.say(format_args!("set myname {NAME}")),
            ("set", arguments) => self.set(session, arguments)?,
            ("move", written) => self.play(session, record::Turn::from_ggf(written)?)?,
            ("ping", number) => {
                let number: i64 = number
                    .parse()
                    .or_else(|_| refuse(format!("ping {}: expected a number", quoted(number))))?;
                self.stop(session);
                session.say(format_args!("pong {number}"));
            }
            ("go", _) => {
                self.begin(session, Task::Go, "Thinking");
                let (position, clock) = (self.game.position(), clock(&self.game));
                session.choose_move(position, Limits { clock, ..self.limits(position) });
            }
            ("hint", count) => {
                self.hint(session, parse_number("hint", count, 1..=u16::MAX.into())? as usize);
            }
            ("analyze", _) => {
                self.begin(
                    session,
                    Task::Analysis(self.game.positions().collect()),
                    "Analysing game",
                );
                self.analyse(session, self.game.position());
            }
            ("learn", _) => self.learn(session)?,
            ("quit", _) => {
                self.stop(session);
                session.quitting = true;
            }
            // Version 1 sent a move bare; the specification demands silence on anything else.
            _ => {
                if let Ok(turn) = record::Turn::from_ggf(line) {
                    self.play(session, turn)?;
                }
            }
        }
        Ok(())
    }

    fn set(&mut self, session: &mut Session, arguments: &str) -> Answer {
        match split_word(arguments) {
            ("depth", depth) => {
                let depth = parse_number("depth", depth, 1..=100)?;
                self.stop(session);
                self.depth = Some(depth as u8);
                session.say(format_args!("set myname {NAME}{depth}"));
            }
            ("contempt", discs) => {
                let discs = discs.parse().or_else(|_| {
                    refuse(format!("contempt {}: expected a number of discs", quoted(discs)))
                })?;
                self.stop(session);
                session.engine.configure(Setting::BookContempt(Score::from_discs(discs)))?;
            }
            ("seed", seed) => {
                let setting = Setting::parse("Seed", seed)?;
                self.stop(session);
                session.engine.configure(setting)?;
            }
            ("game", text) => {
                let game = Game::parse(text, session.options.chosen_rules())?;
                if game.rules().one_way {
                    return refuse("NBoard cannot express the one-way rule");
                }
                self.stop(session);
                if is_new_game(&game, &self.game) {
                    session.engine.new_game_under(game.rules());
                }
                (self.game, self.is_refused) = (game, false);
            }
            _ => {}
        }
        Ok(())
    }

    fn play(&mut self, session: &mut Session, turn: record::Turn) -> Answer {
        if self.is_refused {
            return refuse(NO_POSITION);
        }
        let mut game = self.game.clone();
        if !(turn.played == Move::Pass && game.position().is_over()) {
            game.push(turn)?;
        }
        self.stop(session);
        self.game = game;
        Ok(())
    }

    /// The book gives the hints that it can, and a search among the other moves gives the rest.
    fn hint(&mut self, session: &mut Session, count: usize) {
        self.begin(session, Task::Hint { ticks_after_input: 0 }, "Analysing");
        let position = self.game.position();
        let mut known = session.engine.book_lines(&position);
        known.truncate(count.max(1));
        known.iter().for_each(|line| session.say(hint_line(line)));
        let mut moves = position.legal_moves();
        moves.retain(|played| known.iter().all(|line| line.moves.first() != Some(played)));
        let (lines, limits) = (count - known.len(), session.defaults.fill(self.limits(position)));
        if lines == 0 || moves.is_empty() {
            return self.stop(session);
        }
        session.start(Request { lines, limits, moves, ..Request::new(position, Goal::Analyze) });
    }

    /// `learned` comes even with an error, since the GUI waits for it.
    fn learn(&mut self, session: &mut Session) -> Answer {
        self.stop(session);
        self.task = Some(Task::Learning);
        let outcome = session.engine.learn(self.game.clone());
        Ok(session.start_printing(move |_, lines| {
            let error = outcome.recv().ok().and_then(Result::err);
            let status =
                error.map(|error| format!("status Error: {}", plain_text(&error.to_string())));
            ["learned".into()].into_iter().chain(status).for_each(|line| drop(lines.send(line)));
        })?)
    }

    /// Gives the answer that the GUI may be waiting for, and then names the cause.
    fn decline(&mut self, session: &mut Session, line: &str, cause: impl Display) {
        let (command, arguments) = split_word(line);
        let (word, _) = split_word(arguments);
        let sets_game = (command, word) == ("set", "game");
        if sets_game || ["go", "learn", "ping"].contains(&command) {
            self.stop(session);
        }
        self.is_refused |= sets_game;
        match command {
            // The protocol has no word for no move.
            "go" => session.say(format_args!("=== {}", spell(Move::Pass))),
            "learn" => session.say("learned"),
            "ping" => session.say_line(format_args!("pong {word}")),
            _ => {}
        }
        session.say_line(format_args!("status Error: {cause}"));
    }

    /// Ends the status of a task.
    fn clear_status(&mut self, session: &mut Session) {
        session.say_line(self.warning.take().unwrap_or("status".into()));
    }

    fn begin(&mut self, session: &mut Session, task: Task, status: &str) {
        self.stop(session);
        session.say(format_args!("status {status}"));
        self.task = Some(task);
    }

    fn analyse(&self, session: &mut Session, position: Position) {
        let limits = match session.defaults.fill(self.limits(position)) {
            none if none == Limits::default() => {
                Limits::nominal(ANALYSIS_DEPTH, position.empties())
            }
            limits => limits,
        };
        session.start(Request::new(position, Goal::Analyze).within(limits));
    }
}

impl FrontEnd for Nboard {
    /// The GUI follows `learn` with the next game at once, which must not cut the learning short.
    fn turn(&self, line: &str) -> Turn {
        match self.task {
            Some(Task::Learning) if split_word(line).0 == "quit" => Turn::Stop,
            Some(Task::Learning) => Turn::AfterSearch,
            _ => Turn::InOrder,
        }
    }

    fn execute(&mut self, session: &mut Session, line: &str) {
        if let Err(cause) = self.run(session, line) {
            self.decline(session, line, cause);
        }
    }

    fn reject(&mut self, session: &mut Session, start: &str, flaw: Flaw) {
        self.decline(session, start, flaw);
    }

    fn warn(&mut self, _: &mut Session, warning: &str) {
        self.warning = Some(format!("status Warning: {warning}"));
    }

    fn progress(&mut self, session: &mut Session, report: &Report) {
        if let Some(Task::Hint { .. }) = self.task {
            for line in report.lines.iter().filter(|line| !line.moves.is_empty()) {
                session.say(hint_line(line));
            }
        }
    }

    fn tick(&mut self, session: &mut Session) {
        if let Some((nodes, time)) = session.effort() {
            say_effort(session, nodes, time);
        }
        if let Some(Task::Hint { ticks_after_input }) = &mut self.task {
            *ticks_after_input += u8::from(session.input_ended);
            if *ticks_after_input > HINT_TICKS_AFTER_INPUT {
                self.stop(session);
            }
        }
    }

    fn done(&mut self, session: &mut Session, report: Report) {
        self.progress(session, &report);
        let task = self.task.take();
        if let Some(Task::Analysis(mut positions)) = task {
            let by_black = positions.pop().is_some_and(|at| at.side_to_move() == Color::Black);
            let score = if by_black { report.best().score } else { -report.best().score };
            session.say(format_args!("analysis {} {:.2}", positions.len(), score.discs()));
            match positions.last() {
                Some(&earlier) => {
                    self.analyse(session, earlier);
                    self.task = Some(Task::Analysis(positions));
                }
                None => self.clear_status(session),
            }
            return;
        }
        say_effort(session, report.nodes, report.elapsed);
        let best = report.best();
        match task {
            Some(Task::Go) => {
                session.say("status");
                session.say(format_args!(
                    "=== {}/{:.2}/{:.3}",
                    spell(report.best_move().unwrap_or(Move::Pass)),
                    best.score.discs(),
                    report.elapsed.as_secs_f64()
                ));
                let from_book = || (best.basis == Basis::Book).then(|| "status Book move".into());
                if let Some(status) = self.warning.take().or_else(from_book) {
                    session.say_line(status);
                }
            }
            _ => self.clear_status(session),
        }
    }

    /// A `go` always gets its answer, which the GUI drops if it is stale; other work just ends.
    fn stop(&mut self, session: &mut Session) {
        if let Some(Task::Go) = self.task {
            session.conclude().into_iter().for_each(|report| self.done(session, report));
        } else if self.task.take_if(|task| matches!(task, Task::Learning)).is_some() {
            session.engine.halt();
            session.conclude();
        } else if self.task.take().is_some() {
            session.cancel();
            self.clear_status(session);
        }
    }
}
