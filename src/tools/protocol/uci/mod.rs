//! The native protocol: UCI with Othello positions. It also answers UGI's few extra commands.

mod go;
mod perft;

use std::cmp::Ordering;
use std::fmt::Display;

use super::diagram::diagram;
use super::front_end::{FrontEnd, Turn};
use super::options::{RULES, Value};
use super::{Answer, NAME, NO_POSITION, Session, VERSION, join, refuse, split_at_word, split_word};
use crate::engine::options::same_name;
use crate::engine::{Goal, Limits, Report};
use crate::game::{NamedOpening, Position, Score, fen, quoted};
use crate::tools::protocol::wire::gtp::Columns;
use crate::tools::protocol::wire::input::Flaw;
use crate::tools::protocol::wire::uci::Dialect;
use go::Go;

fn turn_of(command: &str) -> Option<Turn> {
    Some(match command {
        "isready" => Turn::AtOnce,
        "stop" | "quit" => Turn::Stop,
        "position" | "go" | "setoption" | "ucinewgame" | "uginewgame" => Turn::AfterSearch,
        "uci" | "ugi" | "ponderhit" | "query" | "d" | "help" | "debug" => Turn::InOrder,
        _ => return None,
    })
}

pub(super) fn knows(command: &str) -> bool {
    turn_of(command).is_some()
}

/// A `go` that still owes its `bestmove`.
struct Thinking {
    position: Position,
    infinite: bool,
    pondering: bool,
    /// Nothing but a proof, which may be out of reach, would end the search.
    unlimited: bool,
    /// The last report printed. Once the search has ended, this is its result.
    shown: Option<Report>,
}

pub(super) struct Uci {
    dialect: Dialect,
    /// `None` after a refused `position`.
    position: Option<Position>,
    thinking: Option<Thinking>,
    /// The client greeted with `ugi`.
    is_ugi: bool,
}

impl Uci {
    pub(super) fn new(session: &Session) -> Uci {
        let position = Some(Position::start(session.options.rules));
        Uci { dialect: Dialect::NATIVE, position, thinking: None, is_ugi: false }
    }

    fn run(&mut self, session: &mut Session, command: &str, arguments: &str) -> Answer {
        match command {
            "uci" | "ugi" => {
                self.is_ugi = command == "ugi";
                self.introduce(session, command);
            }
            "isready" => {
                let rules = self.dialect.rules(session.options.rules);
                session.check_weights(rules);
                session.engine.idle().warm_up(rules);
                session.take_warning().into_iter().for_each(|warning| self.warn(session, &warning));
                session.say("readyok");
            }
            "ucinewgame" | "uginewgame" => {
                session.engine.new_game_under(self.dialect.rules(session.options.rules))
            }
            "setoption" => self.set_option(session, arguments)?,
            "position" => {
                self.position = None;
                self.position = Some(self.read_position(session, arguments)?);
            }
            "go" => self.go(session, arguments)?,
            "ponderhit" => self.ponder_hit(session),
            "query" => session.say(format_args!("response {}", self.query(arguments)?)),
            "d" => {
                let position = self.position()?;
                session.say(diagram(&position, Columns::WITH_I));
                session.say(format_args!("Board: {position}\nRules: {}", position.rules()));
            }
            "help" => session.say(include_str!("help.txt").trim_end()),
            "quit" => session.quitting = true,
            "" | "stop" | "debug" => {}
            _ if command.starts_with('#') => {}
            _ => return refuse(format!("unknown command {}; try help", quoted(command))),
        }
        Ok(())
    }

    fn introduce(&self, session: &mut Session, greeting: &str) {
        session.say(format_args!("id name {NAME} {VERSION}\nid author the {NAME} project"));
        for (name, value) in session.options.list() {
            let kind = match value {
                Value::Number(now, range) => {
                    format!("spin default {now} min {} max {}", range.start(), range.end())
                }
                Value::Switch(now) => format!("check default {now}"),
                Value::Path(now) if now.is_empty() => "string default <empty>".into(),
                Value::Text(now) | Value::Path(now) => format!("string default {now}"),
            };
            session.say_line(format_args!("option name {name} type {kind}"));
        }
        session.say(format_args!(
            "option name {} type combo default {} var {}\n{greeting}ok",
            Dialect::OPTION,
            self.dialect.name,
            join(Dialect::ALL.map(|dialect| dialect.name), " var ")
        ));
    }

    fn set_option(&mut self, session: &mut Session, arguments: &str) -> Answer {
        let ("name", rest) = split_word(arguments) else {
            return refuse("expected setoption name NAME value VALUE");
        };
        let (name, value) = split_at_word(rest, "value");
        let earlier_rules = session.options.rules;
        let names_game = same_name(name, Dialect::OPTION) || same_name(name, RULES);
        if same_name(name, Dialect::OPTION) {
            let dialect = Dialect::named(value)?;
            dialect.check(earlier_rules)?;
            self.dialect = dialect;
            dialect.announcement().into_iter().for_each(|line| session.say(line));
        } else {
            if same_name(name, RULES) {
                self.dialect.check(session.options.parse_rules(value)?)?;
            }
            session.set_option(name, value)?;
        }
        if names_game || session.options.rules != earlier_rules {
            self.position = Some(self.dialect.start(session.options.rules));
        }
        Ok(())
    }

    fn read_position(&self, session: &Session, arguments: &str) -> Answer<Position> {
        let (start, moves) = split_at_word(arguments, "moves");
        let rules = self.dialect.rules(session.options.rules);
        let start = match split_word(start) {
            ("startpos", "") | ("fen", "startpos") => self.dialect.start(rules),
            ("fen", text) if text.contains('/') => fen::parse(text, rules)?,
            // To a UGI runner a FEN is whatever text the engines agree on.
            ("board" | "fen", text) => Position::parse(text, rules)?,
            ("opening", name) => {
                let unknown = || refuse(format!("no opening is called {}", quoted(name)));
                let opening = NamedOpening::called(name).map_or_else(unknown, Ok)?;
                self.dialect.start(rules).play_line(opening.moves)?
            }
            _ => {
                return refuse(format!(
                    "position cannot be {}: expected startpos, board, fen or opening, then moves",
                    quoted(start)
                ));
            }
        };
        Ok(start.play_line(&join(self.dialect.parse_moves(moves)?, " "))?)
    }

    fn position(&self) -> Answer<Position> {
        self.position.map_or_else(|| refuse(NO_POSITION), Ok)
    }

    fn go(&mut self, session: &mut Session, arguments: &str) -> Answer {
        let go = Go::parse(arguments, self.dialect)?;
        let position = self.position()?;
        if let Some(depth) = go.perft {
            return perft::start(session, position, depth, self.dialect);
        }
        let request = go.request(position, self.dialect, session)?;
        self.thinking = Some(Thinking {
            position,
            infinite: go.infinite,
            pondering: go.ponder,
            unlimited: request.goal == Goal::Analyze && request.limits == Limits::default(),
            shown: None,
        });
        session.start(request);
        Ok(())
    }

    fn ponder_hit(&mut self, session: &mut Session) {
        let Some(thinking) = &mut self.thinking else { return };
        thinking.pondering = false;
        match session.search() {
            Some(search) => search.ponder_hit(),
            None if thinking.infinite => {}
            None => self.answer(session),
        }
    }

    fn query(&self, question: &str) -> Answer<String> {
        let (position, first) = (self.position()?, self.dialect.first_mover());
        Ok(match question {
            "p1turn" => (position.side_to_move() == first).to_string(),
            "gameover" => position.is_over().to_string(),
            "result" if !position.is_over() => "none".into(),
            "result" => match position.final_score_for(first).cmp(&Score::ZERO) {
                Ordering::Greater => "p1win".into(),
                Ordering::Less => "p2win".into(),
                Ordering::Equal => "draw".into(),
            },
            _ => {
                let expected = "expected p1turn, gameover or result";
                return refuse(format!("unknown query {}: {expected}", quoted(question)));
            }
        })
    }

    fn answer(&mut self, session: &mut Session) {
        let Some(Thinking { position, shown, .. }) = self.thinking.take() else { return };
        let moves = shown.as_ref().map_or(&[][..], |report| &report.best().moves);
        match &self.dialect.spell(position, moves)[..] {
            [] => session.say("bestmove (none)"),
            // Cute Games overlooks a `bestmove` line of more than two words.
            [best, reply, ..] if !self.is_ugi || session.options.ponder => {
                session.say(format_args!("bestmove {best} ponder {reply}"))
            }
            [best, ..] => session.say(format_args!("bestmove {best}")),
        }
    }

    /// Names the cause, and then gives the answer that the client may be waiting for.
    fn decline(&self, session: &mut Session, line: &str, cause: impl Display) {
        session.say_line(format_args!("info string error: {cause}"));
        match split_word(line) {
            ("go", _) => session.say("bestmove (none)"),
            // A runner then ends the game, without a result.
            ("query", "gameover") => session.say("response true"),
            ("query", "p1turn") => session.say("response false"),
            ("query", _) => session.say("response none"),
            ("isready", _) => session.say("readyok"),
            (greeting @ ("uci" | "ugi"), _) => self.introduce(session, greeting),
            _ => {}
        }
    }
}

impl FrontEnd for Uci {
    fn turn(&self, line: &str) -> Turn {
        turn_of(split_word(line).0).unwrap_or(Turn::InOrder)
    }

    fn execute(&mut self, session: &mut Session, line: &str) {
        let (command, arguments) = split_word(line);
        if let Err(cause) = self.run(session, command, arguments) {
            self.decline(session, line, cause);
        }
    }

    fn warn(&mut self, session: &mut Session, warning: &str) {
        session.say_line(format_args!("info string warning: {warning}"));
    }

    fn tolerates(&self, _: Flaw) -> bool {
        false
    }

    fn reject(&mut self, session: &mut Session, start: &str, flaw: Flaw) {
        if split_word(start).0 == "position" {
            self.position = None;
        }
        self.decline(session, start, format_args!("{flaw}: {}", quoted(start)));
    }

    fn is_open_ended(&self) -> bool {
        self.thinking.as_ref().is_some_and(|go| go.infinite || go.pondering || go.unlimited)
    }

    fn progress(&mut self, session: &mut Session, report: &Report) {
        let Some(thinking) = &mut self.thinking else { return };
        let is_same = |shown: &Report| shown.lines == report.lines && shown.nodes == report.nodes;
        if thinking.shown.as_ref().is_some_and(is_same) {
            return;
        }
        for (line, rank) in report.lines.iter().zip(1..) {
            let moves = self.dialect.spell(thinking.position, &line.moves);
            session.say(format_args!(
                "info depth {} multipv {rank} score {} basis {} nodes {} nps {} time {}{}{}",
                line.depth,
                self.dialect.score(thinking.position, line),
                line.basis,
                report.nodes,
                report.speed(),
                report.elapsed.as_millis(),
                if moves.is_empty() { "" } else { " pv " },
                moves.join(" ")
            ));
        }
        thinking.shown = Some(report.clone());
    }

    fn tick(&mut self, session: &mut Session) {
        if let Some((nodes, time)) = session.effort() {
            let speed = (nodes as f64 / time.as_secs_f64()) as u64;
            session.say(format_args!("info nodes {nodes} nps {speed} time {}", time.as_millis()));
        }
    }

    fn done(&mut self, session: &mut Session, report: Report) {
        self.progress(session, &report);
        // UCI forbids an unprompted `bestmove` in these two modes, even after a proof.
        if !self.thinking.as_ref().is_some_and(|go| go.infinite || go.pondering) {
            self.answer(session);
        }
    }

    fn stop(&mut self, session: &mut Session) {
        if let Some(report) = session.conclude() {
            self.progress(session, &report);
        }
        self.answer(session);
    }
}
