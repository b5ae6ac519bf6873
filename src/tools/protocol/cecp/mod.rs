//! CECP, the protocol of XBoard and WinBoard.
//!
//! A command only changes the state and drops the search that it outdates; [`Cecp::resume`] then
//! starts whatever search the state calls for.

mod clock;
mod output;

use std::fmt::Display;
use std::time::Duration;

use super::front_end::{FrontEnd, Turn};
use super::options::RULES;
use super::{Answer, NO_POSITION, Session, parse_seconds, refuse, split_word};
use crate::engine::options::{parse_number, same_name};
use crate::engine::{Goal, Limits, Report, Request};
use crate::game::{Color, Move, Position, Rules, fen, quoted};
use crate::record::Game;
use crate::tools::protocol::wire::cecp::{parse_move, spell, thinking};
use crate::tools::protocol::wire::input::Flaw;
use clock::CecpClock;

const HINT_TIME: Duration = Duration::from_millis(100);

#[derive(Clone, Copy, PartialEq, Eq)]
enum Mode {
    Force,
    /// The engine replies to each of the user's moves.
    Play,
    Analyze,
}

/// What the last search is for. An analysis that has reached a proof stays the task.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Task {
    Move,
    Hint,
    Analysis,
    Ponder,
}

pub(super) struct Cecp {
    game: Game,
    /// The GUI has since set a position that was refused.
    is_refused: bool,
    mode: Mode,
    task: Option<Task>,
    owes_move: bool,
    /// The side that the engine last moved for.
    own_side: Option<Color>,
    clock: CecpClock,
    limits: Limits,
    post: bool,
    /// The depth that the running search has finished.
    depth: u32,
    /// In variant `alien` the GUI flips no discs, and is sent the board instead.
    alien: bool,
    gui_knows_othello: bool,
}

/// To a chess GUI the first mover is White, so the colours are swapped.
fn new_game(rules: Rules) -> Game {
    let usual = Position::start(rules);
    let discs = [Color::White, Color::Black].map(|color| usual.disc_bits(color));
    Game::new(Position::set_up(rules, discs, Color::White))
}

fn read_position(text: &str, rules: Rules) -> Answer<Position> {
    let position = fen::parse(text, rules)?;
    if position.rules() == rules { Ok(position) } else { refuse("CECP takes no holes") }
}

impl Cecp {
    /// Starts in force mode: othelloTk sends `usermove` and then `go`, and no `new`.
    pub(super) fn new(session: &Session) -> Cecp {
        Cecp {
            game: new_game(session.options.rules),
            is_refused: false,
            mode: Mode::Force,
            task: None,
            owes_move: false,
            own_side: None,
            clock: CecpClock::whole_game(session.defaults.game_time.unwrap_or_default()),
            limits: Limits::default(),
            post: false,
            depth: 0,
            alien: false,
            gui_knows_othello: false,
        }
    }

    fn run(&mut self, session: &mut Session, command: &str, arguments: &str) -> Answer {
        match command {
            "go" | "hint" | "bk" | "analyze" | "undo" | "remove" if self.is_refused => {
                return refuse(NO_POSITION.replace(':', ","));
            }
            "protover" => session.say(output::features(&session.options)),
            "rejected" => self.gui_knows_othello |= arguments == output::RECENT_FEATURE,
            "ping" => session.say(format_args!("pong {arguments}")),
            "quit" => session.quitting = true,
            "new" => {
                let analysing = self.mode == Mode::Analyze;
                self.enter(session, if analysing { Mode::Analyze } else { Mode::Play });
                (self.game, self.limits) = (new_game(session.options.rules), Limits::default());
                self.is_refused = false;
                self.clock.reset();
                session.engine.new_game_under(self.game.rules());
                self.show_board(session);
            }
            "variant" if ["reversi", "alien"].contains(&arguments) => {
                self.alien = arguments == "alien";
                self.send_setup(session);
            }
            "variant" => return refuse("unsupported variant; expected reversi or alien"),
            "setboard" => self.set_board(session, read_position(arguments, session.options.rules)),
            "usermove" => self.user_move(session, arguments),
            "undo" => self.take_back(session, 1)?,
            "remove" => {
                // After the user's move has ended the game, othelloTk takes back only that one.
                let position = self.game.position();
                let by_user = position.is_over() && self.own_side == Some(position.side_to_move());
                self.take_back(session, if by_user { 1 } else { 2 })?;
            }
            "force" | "result" | "exit" => self.enter(session, Mode::Force),
            "playother" => self.enter(session, Mode::Play),
            "analyze" => self.enter(session, Mode::Analyze),
            "go" => {
                self.enter(session, Mode::Play);
                self.owes_move = !self.announce_end(session);
            }
            "hint" if !self.game.position().is_over() => {
                let limits = Limits { move_time: Some(HINT_TIME), ..self.limits };
                session.choose_move(self.game.position(), limits);
                self.task = Some(Task::Hint);
            }
            "bk" => {
                self.cancel(session);
                let lines = session.engine.book_lines(&self.game.position());
                session.say(output::book(&lines));
            }
            "." => self.send_status(session),
            "level" => self.clock = CecpClock::level(arguments)?,
            "st" => self.clock = CecpClock::each_move(arguments)?,
            "time" => self.clock.correct(arguments)?,
            "otim" => drop(parse_seconds(arguments)?),
            "sd" => self.limits.depth = Some(parse_number("sd", arguments, 1..=1000)? as u32),
            "post" | "nopost" => self.post = command == "post",
            "hard" | "easy" => {
                session.options.ponder = command == "hard";
                if self.task == Some(Task::Ponder) && !session.options.ponder {
                    self.cancel(session);
                }
            }
            "memory" => self.set_option(session, "Hash", arguments)?,
            "cores" => self.set_option(session, "Threads", arguments)?,
            "option" => {
                let (name, value) = arguments.split_once('=').unwrap_or((arguments, ""));
                self.set_option(session, name.trim(), value.trim())?;
            }
            "" | "?" | "xboard" | "accepted" | "random" | "computer" | "name" | "rating"
            | "ics" | "draw" | "hint" | "white" | "black" => {}
            _ if arguments.is_empty() && parse_move(command).is_ok() => {
                self.user_move(session, command)
            }
            _ => return refuse("unknown command"),
        }
        Ok(())
    }

    /// Drops the search, and any move that was owed.
    fn enter(&mut self, session: &mut Session, mode: Mode) {
        self.cancel(session);
        (self.mode, self.owes_move) = (mode, false);
    }

    fn resume(&mut self, session: &mut Session) {
        let position = self.game.position();
        match self.task {
            _ if self.is_refused => {}
            None if self.owes_move => {
                let limits = self.clock.added_to(self.limits, self.game.turns().len());
                session.choose_move(position, limits);
                self.task = Some(Task::Move);
            }
            None if self.mode == Mode::Analyze => {
                let lines = session.options.lines;
                session.start(Request { lines, ..Request::new(position, Goal::Analyze) });
                (self.task, self.depth) = (Some(Task::Analysis), 0);
            }
            _ => {}
        }
    }

    fn set_board(&mut self, session: &mut Session, position: Answer<Position>) {
        self.enter(session, self.mode);
        self.is_refused = position.is_err();
        match position {
            Ok(position) => {
                self.game = Game::new(position);
                // othelloTk starts each game this way, and sends no `new`.
                session.engine.new_game_under(self.game.rules());
            }
            Err(cause) => session.say_line(format_args!("tellusererror Illegal position: {cause}")),
        }
    }

    /// Names the cause, and then gives the answer that the GUI may be waiting for.
    fn decline(session: &mut Session, line: &str, cause: impl Display) {
        session.say_line(format_args!("Error ({cause}): {}", shortened(line)));
        match split_word(line) {
            ("go", _) => session.say("resign"),
            ("bk", _) => session.say(output::book(&[])),
            ("ping", number) => session.say(format_args!("pong {}", split_word(number).0)),
            _ => {}
        }
    }

    fn set_option(&mut self, session: &mut Session, name: &str, value: &str) -> Answer {
        if same_name(name, RULES) {
            return refuse("CECP cannot express other rules");
        }
        self.cancel(session);
        session.set_option(name, value)
    }

    fn user_move(&mut self, session: &mut Session, word: &str) {
        let was_over = self.game.position().is_over();
        let outcome = parse_move(word).and_then(|played| match played {
            _ if self.is_refused => refuse("no position"),
            Move::Pass if was_over => Ok(()),
            _ => Ok(self.game.play(played)?),
        });
        match outcome {
            Err(cause) => {
                // XBoard looks for the move after the first colon.
                let cause =
                    cause.0.rsplit(": ").next().unwrap_or_default().replace([':', '(', ')'], "");
                session.say_line(format_args!("Illegal move ({cause}): {}", shortened(word)));
            }
            Ok(()) if was_over => {}
            Ok(()) => {
                self.enter(session, self.mode);
                self.show_board(session);
                let over = self.mode != Mode::Analyze && self.announce_end(session);
                self.owes_move = self.mode == Mode::Play && !over;
            }
        }
    }

    fn take_back(&mut self, session: &mut Session, plies: usize) -> Answer {
        let Some(kept) = self.game.turns().len().checked_sub(plies) else {
            return refuse("no move to take back");
        };
        self.enter(session, self.mode);
        self.game.truncate(kept);
        Ok(())
    }

    fn make_move(&mut self, session: &mut Session, report: &Report) {
        self.owes_move = false;
        self.own_side = Some(self.game.position().side_to_move());
        self.clock.charge(session.started().elapsed(), self.game.turns().len());
        if let Some(chosen) = report.best_move().filter(|&chosen| self.game.play(chosen).is_ok()) {
            session.say(format_args!("move {}", spell(chosen)));
        }
        if !self.announce_end(session) && session.ponder(self.game.position(), report, self.limits)
        {
            self.task = Some(Task::Ponder);
        }
    }

    /// Sends the result if the game is over, and returns whether it is.
    fn announce_end(&self, session: &mut Session) -> bool {
        let position = self.game.position();
        let over = position.is_over();
        if over {
            session.say(output::result(&position));
        }
        over
    }

    fn send_setup(&self, session: &mut Session) {
        session.say(output::setup(&self.game.position(), self.gui_knows_othello || self.alien));
    }

    fn show_board(&self, session: &mut Session) {
        if self.alien {
            self.send_setup(session);
        }
    }

    fn send_status(&self, session: &mut Session) {
        if let (Some(Task::Analysis), Some((nodes, time))) = (self.task, session.effort()) {
            let (time, moves) = (time.as_millis() / 10, self.game.position().legal_moves().len());
            session.say(format_args!("stat01: {time} {nodes} {} 0 {moves}", self.depth));
        }
    }
}

/// The user's text for an error line, which CECP wants unquoted.
fn shortened(text: &str) -> String {
    let quoted = quoted(text);
    quoted[1..quoted.len() - 1].into()
}

impl FrontEnd for Cecp {
    fn turn(&self, line: &str) -> Turn {
        match split_word(line).0 {
            _ if !matches!(self.task, Some(Task::Move | Task::Hint)) => Turn::InOrder,
            "?" => Turn::Stop,
            "force" | "new" | "result" | "setboard" | "undo" | "remove" | "analyze" | "quit" => {
                Turn::Cancel
            }
            _ => Turn::AfterSearch,
        }
    }

    fn execute(&mut self, session: &mut Session, line: &str) {
        let (command, arguments) = split_word(line);
        if let Err(cause) = self.run(session, command, arguments) {
            Cecp::decline(session, line, cause);
        }
        self.resume(session);
    }

    fn reject(&mut self, session: &mut Session, start: &str, flaw: Flaw) {
        match split_word(start).0 {
            "setboard" => self.set_board(session, Err(flaw.into())),
            _ => Cecp::decline(session, start, flaw),
        }
    }

    fn warn(&mut self, session: &mut Session, warning: &str) {
        session.say_line(format_args!("telluser {warning}"));
    }

    fn is_open_ended(&self) -> bool {
        matches!(self.task, Some(Task::Analysis | Task::Ponder))
    }

    fn progress(&mut self, session: &mut Session, report: &Report) {
        self.depth = report.best().depth;
        if self.task == Some(Task::Analysis) || self.task == Some(Task::Move) && self.post {
            session.say(thinking(report));
        }
    }

    fn done(&mut self, session: &mut Session, report: Report) {
        self.progress(session, &report);
        match self.task.take_if(|task| *task != Task::Analysis) {
            Some(Task::Move) => self.make_move(session, &report),
            Some(Task::Hint) => {
                let hint = spell(report.best_move().unwrap_or(Move::Pass));
                session.say(format_args!("Hint: {hint}"));
                self.resume(session);
            }
            _ => {}
        }
    }

    fn stop(&mut self, session: &mut Session) {
        if self.is_open_ended() {
            self.cancel(session);
        } else if let Some(report) = session.conclude() {
            self.done(session, report);
        }
    }

    fn cancel(&mut self, session: &mut Session) {
        session.cancel();
        self.task = None;
    }
}
