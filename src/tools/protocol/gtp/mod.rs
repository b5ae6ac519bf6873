//! The Go Text Protocol, version 2, as Othello's clients use it.

mod board;
mod clock;
mod gogui;

use std::path::Path;
use std::time::Duration;

use super::diagram::diagram;
use super::front_end::{FrontEnd, Turn};
use super::{
    Answer, ColumnI, NAME, Session, VERSION, join, parse_seconds, refuse, split_word, words,
};
use crate::engine::options::parse_number;
use crate::engine::{Limits, Report};
use crate::game::{Color, Move, Position, Rules, quoted};
use crate::record::plain_text;
use crate::tools::protocol::wire::gtp::{Columns, final_score, parse_color};
use crate::tools::protocol::wire::input::Flaw;
use board::Board;
use clock::GtpClock;

const GAME: &str = "Othello";
/// What GoGui sends to end a search, if `gogui-interrupt` is listed.
const INTERRUPT: &str = "# interrupt";
const COMMANDS: &[&str] = &[
    "protocol_version",
    "name",
    "version",
    "known_command",
    "list_commands",
    "quit",
    "list_games",
    "set_game",
    "boardsize",
    "clear_board",
    "komi",
    "play",
    "genmove",
    "reg_genmove",
    "undo",
    "time_settings",
    "time_left",
    "final_score",
    "showboard",
    "loadsgf",
    "set_free_handicap",
    "gogui-setup",
    "gogui-setup_player",
    "gogui-interrupt",
    "gogui-analyze_commands",
    "gogui-rules_game_id",
    "gogui-rules_board_size",
    "gogui-rules_board",
    "gogui-rules_side_to_move",
    "gogui-rules_legal_moves",
    "gogui-rules_final_result",
    "outflank-hint",
    "outflank-seed",
];

struct Command<'a> {
    /// Empty if the client sent none.
    id: &'a str,
    name: &'a str,
    arguments: &'a str,
}

impl Command<'_> {
    /// `None` for a line that holds nothing but a comment.
    fn parse(line: &str) -> Option<Command<'_>> {
        let line = line.split('#').next().unwrap_or(line);
        let (id, rest) = match split_word(line) {
            ("", _) => return None,
            (id, rest) if id.bytes().all(|byte| byte.is_ascii_digit()) => (id, rest),
            _ => ("", line),
        };
        let (name, arguments) = split_word(rest);
        Some(Command { id, name, arguments })
    }
}

pub(super) fn knows(line: &str) -> bool {
    Command::parse(line)
        .is_some_and(|command| !command.id.is_empty() || COMMANDS.contains(&command.name))
}

/// Whether `line` is a command of GTP's that we lack, and so must be refused in GTP's form: one of
/// the standard's, or an extension, whose name has its owner's prefix and a hyphen.
pub(super) fn resembles(line: &str) -> bool {
    const OTHERS: [&str; 5] =
        ["fixed_handicap", "place_free_handicap", "final_status_list", "cputime", "printsgf"];
    Command::parse(line).is_some_and(|Command { name, .. }| {
        let is_word = |word: &str| word.starts_with(|c: char| c.is_ascii_lowercase());
        OTHERS.contains(&name) || name.contains('-') && name.split('-').all(is_word)
    })
}

/// The commands that replace the position or add to it.
const SET_UPS: [&str; 4] = ["loadsgf", "gogui-setup", "gogui-setup_player", "set_free_handicap"];

/// What the running search is for.
#[derive(Clone, Copy)]
enum Task {
    Move(Color),
    Suggestion,
    Hint,
    Ponder,
}

pub(super) struct Gtp {
    board: Board,
    /// Each side's clock at the start of a game.
    time_settings: GtpClock,
    clocks: [GtpClock; 2],
    /// A client that sends `set_game` knows Othello, and so uses column I.
    game_was_named: bool,
    /// Quarry rounds `time_left` to the nearest second, and only it sends `list_games`.
    client_is_quarry: bool,
    task: Option<Task>,
    /// The id of the command being answered.
    id: String,
}

/// Reads the arguments with `read`, giving a fault the words that GTP has for it.
fn syntax<T>(read: impl FnOnce() -> Answer<T>) -> Answer<T> {
    read().or_else(|cause| refuse(format!("syntax error: {cause}")))
}

fn parse_count(text: &str) -> Answer<u32> {
    Ok(parse_number("a count", text, 0..=u32::MAX.into())? as u32)
}

impl Gtp {
    pub(super) fn new(session: &Session) -> Gtp {
        let clock =
            GtpClock::new(session.defaults.game_time.unwrap_or_default(), Duration::ZERO, 0);
        Gtp {
            board: Board::new(Position::start(session.options.rules)),
            time_settings: clock,
            clocks: [clock; 2],
            game_was_named: false,
            client_is_quarry: false,
            task: None,
            id: String::new(),
        }
    }

    fn columns(&self, session: &Session) -> Columns {
        match (session.defaults.gtp_column_i, self.game_was_named) {
            (ColumnI::Use, _) | (ColumnI::Auto, true) => Columns::WITH_I,
            (ColumnI::Skip, _) | (ColumnI::Auto, false) => Columns::WITHOUT_I,
        }
    }

    fn run(&mut self, session: &mut Session, name: &str, arguments: &str) -> Answer<String> {
        let (position, columns) = (self.board.position, self.columns(session));
        let question = name.strip_prefix("gogui-rules_");
        if let Some(answer) = question.and_then(|asked| gogui::answer(asked, &position, columns)) {
            return Ok(answer);
        }
        Ok(match name {
            "protocol_version" => "2".into(),
            "name" => NAME.into(),
            "version" => VERSION.into(),
            "known_command" => COMMANDS.contains(&arguments).to_string(),
            "list_commands" => join(COMMANDS, "\n"),
            "list_games" => {
                self.client_is_quarry = true;
                GAME.into()
            }
            "gogui-analyze_commands" => "string/Hint/outflank-hint".into(),
            "final_score" => final_score(&position)?,
            "showboard" => format!("\n{}", diagram(&position, columns)),
            _ => self.act(session, name, arguments).map(|()| String::new())?,
        })
    }

    /// The commands that have nothing to say, or say it when their search ends.
    fn act(&mut self, session: &mut Session, name: &str, arguments: &str) -> Answer {
        let (size, columns) = (self.board.position.rules().width(), self.columns(session));
        match name {
            "quit" => session.quitting = true,
            "gogui-interrupt" => {}
            "set_game" => self.set_game(arguments)?,
            "boardsize" => self.new_game(session, arguments)?,
            "clear_board" => self.new_game(session, &size.to_string())?,
            "komi" if arguments.parse::<f64>().is_ok() => {}
            "komi" => return refuse(format!("syntax error: {} is no number", quoted(arguments))),
            "play" => {
                let [color, vertex] = syntax(|| words(arguments))?;
                self.board.play(parse_color(color)?, columns.parse(vertex)?)?;
            }
            "genmove" => {
                let color = parse_color(arguments)?;
                self.think(session, color, Task::Move(color))?;
            }
            "reg_genmove" => self.think(session, parse_color(arguments)?, Task::Suggestion)?,
            "outflank-hint" => {
                self.think(session, self.board.position.side_to_move(), Task::Hint)?
            }
            "outflank-seed" => session.set_option("Seed", arguments)?,
            "undo" => self.board.undo()?,
            "time_settings" => {
                self.time_settings = syntax(|| {
                    let [main, period, stones] = words(arguments)?;
                    Ok(GtpClock::new(
                        parse_seconds(main)?,
                        parse_seconds(period)?,
                        parse_count(stones)?,
                    ))
                })?;
                self.clocks = [self.time_settings; 2];
            }
            "time_left" => {
                let [color, time, stones] = syntax(|| words(arguments))?;
                let (time, stones) = syntax(|| Ok((parse_seconds(time)?, parse_count(stones)?)))?;
                self.clocks[parse_color(color)?.index()].correct(
                    time,
                    stones,
                    self.client_is_quarry,
                );
            }
            "loadsgf" => {
                let numbered = arguments
                    .rsplit_once(' ')
                    .and_then(|(path, number)| Some((path.trim_end(), Some(number.parse().ok()?))));
                let (path, number) = numbered.unwrap_or((arguments, None));
                self.board = Board::load(Path::new(path), number, session.options.chosen_rules())
                    .or_else(|cause| {
                    refuse(format!("cannot load file {}: {cause}", quoted(path)))
                })?;
            }
            "set_free_handicap" => {
                let disc = |vertex| Ok((Color::Black, columns.square(vertex)?));
                self.board
                    .set_up(&arguments.split_whitespace().map(disc).collect::<Answer<Vec<_>>>()?)?;
            }
            "gogui-setup" => {
                let disc = |pair: &[&str]| {
                    Ok((parse_color(pair[0])?, columns.square(pair.get(1).unwrap_or(&""))?))
                };
                let words: Vec<&str> = arguments.split_whitespace().collect();
                self.board.set_up(&words.chunks(2).map(disc).collect::<Answer<Vec<_>>>()?)?;
            }
            "gogui-setup_player" => self.board.set_mover(parse_color(arguments)?),
            _ => return refuse("unknown command"),
        }
        Ok(())
    }

    /// A client that names the game referees it by the standard rules.
    fn set_game(&mut self, game: &str) -> Answer {
        if ![GAME, "Reversi"].iter().any(|name| name.eq_ignore_ascii_case(game)) {
            return refuse(format!("unsupported game {}: expected {GAME}", quoted(game)));
        }
        let rules = self.board.position.rules();
        if rules != (Rules { width: rules.width, height: rules.height, ..Rules::OTHELLO }) {
            return refuse(format!(
                "unsupported game: the engine was started with the rules {rules}"
            ));
        }
        self.game_was_named = true;
        Ok(())
    }

    /// Goes back to the rules given at launch, whatever those of a loaded game were.
    fn new_game(&mut self, session: &mut Session, size: &str) -> Answer {
        self.board = Board::start(session.options.rules, size)?;
        self.clocks = [self.time_settings; 2];
        session.engine.new_game_under(self.board.position.rules());
        Ok(())
    }

    fn think(&mut self, session: &mut Session, color: Color, task: Task) -> Answer {
        session.choose_move(self.board.turn_of(color)?, self.clocks[color.index()].limits());
        self.task = Some(task);
        Ok(())
    }

    fn reply(&self, session: &mut Session, answer: Answer<String>) {
        match answer {
            Ok(text) => session.say(format_args!("={} {text}\n", self.id)),
            Err(cause) => session.say(format_args!("?{} {}\n", self.id, plain_text(&cause.0))),
        }
    }
}

impl FrontEnd for Gtp {
    fn turn(&self, line: &str) -> Turn {
        match Command::parse(line) {
            Some(_) => Turn::AfterSearch,
            None if line == INTERRUPT => Turn::Stop,
            None => Turn::InOrder,
        }
    }

    fn execute(&mut self, session: &mut Session, line: &str) {
        let Some(Command { id, name, arguments }) = Command::parse(line) else { return };
        self.id = id.into();
        let answer = self.run(session, name, arguments);
        self.board.is_refused |= answer.is_err() && SET_UPS.contains(&name);
        if self.task.is_none() {
            self.reply(session, answer);
        }
    }

    fn reject(&mut self, session: &mut Session, start: &str, flaw: Flaw) {
        if let Some(command) = Command::parse(start) {
            self.id = command.id.into();
            self.board.is_refused |= SET_UPS.contains(&command.name);
            self.reply(session, Err(flaw.into()));
        }
    }

    fn is_open_ended(&self) -> bool {
        matches!(self.task, Some(Task::Ponder))
    }

    fn done(&mut self, session: &mut Session, report: Report) {
        let (best, columns) = (report.best(), self.columns(session));
        let chosen = report.best_move().unwrap_or(Move::Pass);
        match self.task.take() {
            Some(Task::Move(color)) => {
                let played = self.board.play(color, chosen);
                self.reply(session, played.map(|()| columns.spell(chosen)));
                self.clocks[color.index()].charge(session.started().elapsed());
                if session.ponder(self.board.position, &report, Limits::default()) {
                    self.task = Some(Task::Ponder);
                }
            }
            Some(Task::Suggestion) => self.reply(session, Ok(columns.spell(chosen))),
            Some(Task::Hint) => {
                let hint = format!("{} {} {}", columns.spell(chosen), best.score, best.basis);
                self.reply(session, Ok(hint));
            }
            Some(Task::Ponder) | None => {}
        }
    }

    fn stop(&mut self, session: &mut Session) {
        // Answering a move may start pondering, which must end too.
        while let Some(report) = session.conclude() {
            self.done(session, report);
        }
    }
}
