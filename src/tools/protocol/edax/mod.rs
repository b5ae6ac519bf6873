//! Edax's console, through which most scripts drive it.
//!
//! Each command is answered by a line end, its output, the board and a prompt. Scripts wait for the
//! prompt, so every command gets exactly one, whatever becomes of it.

mod flags;
mod history;
mod options;
mod problems;
mod screen;
mod settings;

use std::fmt::Display;
use std::path::Path;

use super::front_end::{FrontEnd, Turn};
use super::{Answer, LoopError, NO_POSITION, Protocol, Refusal, Session, refuse, split_word};
use crate::engine::options::parse_number;
use crate::engine::{Goal, Limits, Line, Report, Request};
use crate::game::{Move, Position, Rules, Symmetry, quoted};
use crate::record::Game;
use crate::tools::protocol::wire::edax::{parse_move, split_board};
use crate::tools::protocol::wire::gtp::parse_color;
use crate::tools::protocol::wire::input::Flaw;
pub(crate) use flags::Launch;
use history::History;
pub(crate) use options::warn_of_unused;
use options::{Change, is_option, limits, split_command, warn};
use problems::Problems;
pub(crate) use problems::solve_problems;
use screen::{HEADING, RULE};
pub(crate) use settings::Settings;
use settings::{Mode, Verbosity};

const GAME_OVER: &str = "\n*** Game Over ***";
/// Edax's word for no move.
const NO_MOVE: &str = "--";
/// The commands of Edax that are left out, since a subcommand does the job or none is needed.
const NOT_COVERED: &str = "a analyze analyse vmirror hmirror rotate symetry opening ouverture \
    base count perft estimate mobility seek bench wtest weval edaxify script-to-obf select-hard \
    options resources debug-pv";

#[derive(Clone, Copy, PartialEq, Eq)]
enum Command {
    Nothing,
    Help,
    Version,
    Quit,
    Exit,
    Stop,
    Init,
    New,
    SetBoard,
    Load,
    Save,
    Undo,
    Redo,
    Play,
    Force,
    Go,
    Hint,
    Solve,
    Mode,
    Book,
    Move(Move),
    Option,
}

impl Command {
    fn named(name: &str, arguments: &str) -> Option<Command> {
        Some(match name {
            "" => Command::Nothing,
            _ if name.starts_with('#') => Command::Nothing,
            "?" | "help" => Command::Help,
            "v" | "version" => Command::Version,
            "q" | "quit" => Command::Quit,
            "exit" => Command::Exit,
            "stop" => Command::Stop,
            "i" | "init" => Command::Init,
            "n" | "new" if arguments.is_empty() => Command::New,
            "setboard" => Command::SetBoard,
            "o" | "open" | "load" => Command::Load,
            "s" | "save" => Command::Save,
            "u" | "undo" => Command::Undo,
            "r" | "redo" => Command::Redo,
            "play" => Command::Play,
            "force" => Command::Force,
            "go" => Command::Go,
            "hint" => Command::Hint,
            "solve" => Command::Solve,
            "m" | "mode" => Command::Mode,
            "b" | "book" => Command::Book,
            _ if is_option(name) && !arguments.is_empty() => Command::Option,
            _ => Command::Move(parse_move(name).ok()?),
        })
    }
}

/// Whether `line` is a command of the console, and not the form that another protocol gives a
/// command of the same name.
pub(super) fn knows(line: &str) -> bool {
    let (name, arguments) = split_command(line);
    match Command::named(&name, arguments) {
        None | Some(Command::Nothing) => false,
        Some(Command::Go) => arguments.is_empty(),
        Some(Command::Force) => !arguments.is_empty(),
        Some(Command::Play) => parse_color(split_word(arguments).0).is_err(),
        Some(_) => !line.starts_with("set depth"),
    }
}

/// Whether `name` is a command of Edax that the console refuses.
pub(super) fn leaves_out(name: &str) -> bool {
    NOT_COVERED.split_whitespace().any(|left_out| left_out == name)
}

pub(super) fn check_rules(session: &Session) -> Result<(), LoopError> {
    match session.options.rules {
        Rules::OTHELLO => Ok(()),
        rules => Err(LoopError::Rules("Edax's console", rules, "othello")),
    }
}

/// What the running search is for.
enum Task {
    Move,
    Hint,
    Problems(Box<Problems>),
}

pub(super) struct Console {
    /// Where `new` starts; `None` after a refused `setboard` or `load`.
    start: Option<Position>,
    /// `None` after a refused position.
    history: Option<History>,
    /// The opening that the engine keeps to.
    forced: Game,
    task: Option<Task>,
    /// The lines that the table showed last.
    shown: Vec<Line>,
}

/// Edax always opens with f5.
fn usual_opening() -> Game {
    "f5".parse().unwrap_or_default()
}

impl Console {
    pub(super) fn new() -> Console {
        let start = Position::default();
        Console {
            start: Some(start),
            history: Some(History::new(start)),
            forced: usual_opening(),
            task: None,
            shown: Vec::new(),
        }
    }

    fn history(&mut self) -> Answer<&mut History> {
        self.history.as_mut().ok_or_else(|| Refusal(NO_POSITION.into()))
    }

    fn run(&mut self, session: &mut Session, line: &str) -> Answer {
        let (name, arguments) = split_command(line);
        let Some(command) = Command::named(&name, arguments) else {
            return refuse(match leaves_out(&name) {
                true => format!("Edax's {name} is not covered; try help"),
                false => format!("Unknown command/Illegal move: {}", quoted(line)),
            });
        };
        // Against the engine, a step back or forward passes over its move too.
        let steps = if matches!(session.defaults.console.mode, Mode::Plays(_)) { 2 } else { 1 };
        let in_file = |cause: Refusal| Refusal(format!("{}: {cause}", quoted(arguments)));
        match command {
            Command::Nothing => {}
            Command::Help => session.say(include_str!("help.txt").trim_end()),
            Command::Version => session.say_aside(flags::version()),
            Command::Quit | Command::Exit => session.quitting = true,
            Command::Stop => session.defaults.console.mode = Mode::Neither,
            Command::Init => {
                self.forced = usual_opening();
                self.begin(session, Ok(History::new(Position::default())))?;
            }
            Command::New => {
                let again = self.start.map(History::new);
                self.begin(session, again.ok_or_else(|| Refusal(NO_POSITION.into())))?;
            }
            Command::SetBoard => {
                self.forced = Game::default();
                self.begin(session, split_board(arguments).map(|(start, _)| History::new(start)))?
            }
            Command::Load => {
                self.begin(session, History::load(Path::new(arguments)).map_err(in_file))?
            }
            Command::Save => {
                let loss = self.history()?.save(Path::new(arguments)).map_err(in_file)?;
                if !loss.is_empty() {
                    session.say(format_args!("warning: the file leaves out {loss}"));
                }
            }
            Command::Undo => {
                let history = self.history()?;
                (0..steps).for_each(|_| _ = history.game.undo());
            }
            Command::Redo => {
                let history = self.history()?;
                (0..steps).for_each(|_| _ = history.game.redo());
            }
            Command::Play => self.history()?.play_all(arguments)?,
            Command::Force => {
                let mut line = History::new(self.history()?.game.so_far().start());
                let played = line.play_all(arguments);
                self.forced = line.game.so_far().clone();
                played?;
            }
            Command::Move(played) => {
                self.history()?.play(played)?;
                announce(session, "You play", Some(played));
            }
            Command::Go => match self.history.as_ref().map(History::position) {
                None => return self.fail_to_move(session),
                Some(position) if position.is_over() => session.say(GAME_OVER),
                Some(_) => self.search(session, Task::Move, 1)?,
            },
            Command::Hint => self.hint(session, arguments)?,
            Command::Solve => {
                // A pipe or a device would block the loop.
                if !Path::new(arguments).is_file() {
                    return Err(in_file(Refusal("there is no such plain file".into())));
                }
                let problems = Problems::open(session, Path::new(arguments));
                self.solve_next(
                    session,
                    Box::new(problems.map_err(|error| in_file(error.into()))?),
                );
            }
            Command::Mode if arguments.is_empty() => set_option(session, "mode", "3")?,
            Command::Mode => set_option(session, "mode", arguments)?,
            Command::Book => match split_word(arguments) {
                (switch @ ("on" | "off"), _) => set_option(session, "book-usage", switch)?,
                ("randomness", discs) => set_option(session, "book-randomness", discs)?,
                _ => {
                    return refuse("book takes on, off or randomness; outflank book does the rest");
                }
            },
            Command::Option => set_option(session, &name, arguments)?,
        }
        Ok(())
    }

    /// Starts a game, or leaves no position if it was refused.
    fn begin(&mut self, session: &mut Session, history: Answer<History>) -> Answer {
        (self.start, self.history) = (None, None);
        let history = history?;
        (self.start, self.history) = (Some(history.game.so_far().start()), Some(history));
        session.engine.new_game();
        Ok(())
    }

    /// Some scripts read on until the line that names the move.
    fn fail_to_move(&self, session: &mut Session) -> Answer {
        announce(session, "Edax plays", None);
        refuse(NO_POSITION)
    }

    /// A finished game gets no table, and a forced pass an empty one. So does a refusal, since some
    /// scripts read on until the table's last rule.
    fn hint(&mut self, session: &mut Session, count: &str) -> Answer {
        let count = if count.is_empty() { "1" } else { count };
        let asked = self.history().map(|history| history.position()).and_then(|position| {
            Ok((position, parse_number("hint", count, 0..=u16::MAX.into())? as usize))
        });
        match asked {
            Ok((position, _)) if position.is_over() => Ok(()),
            Ok((position, count)) if !position.must_pass() => {
                self.search(session, Task::Hint, count.max(1))
            }
            _ => {
                tell(session, format_args!("{HEADING}\n{RULE}\n{RULE}"));
                asked.map(drop)
            }
        }
    }

    fn search(&mut self, session: &mut Session, task: Task, lines: usize) -> Answer {
        let history = self.history()?;
        let position = history.position();
        let spent = history.searched[position.side_to_move().index()];
        let forced = self.forced_move(position).filter(|_| matches!(task, Task::Move));
        let limits = match forced {
            Some(_) => Limits::default().with_depth(1),
            None => limits(session.defaults, position.empties(), spent),
        };
        let goal = if matches!(task, Task::Move) { Goal::Play } else { Goal::Analyze };
        tell(session, format_args!("{HEADING}\n{RULE}"));
        let moves = Vec::from_iter(forced);
        session.start(Request { lines, limits, moves, ..Request::new(position, goal) });
        (self.task, self.shown) = (Some(task), Vec::new());
        Ok(())
    }

    /// The next move of the forced opening, in whichever of its mirror images the game is.
    fn forced_move(&self, position: Position) -> Option<Move> {
        self.forced.positions().zip(self.forced.moves()).find_map(|(before, played)| {
            let symmetry = Symmetry::all().find(|it| it.map_position(&before) == Some(position))?;
            symmetry.map_move(&position.rules(), played)
        })
    }

    fn solve_next(&mut self, session: &mut Session, mut problems: Box<Problems>) {
        if problems.start_next(session) {
            self.task = Some(Task::Problems(problems));
        } else {
            problems.close(session);
        }
    }

    fn show(&mut self, session: &mut Session, report: &Report) {
        let Some(history) = self.history.as_ref().filter(|_| self.shown != report.lines) else {
            return;
        };
        for line in &report.lines {
            session.say(screen::row(&history.position(), line, report, session.defaults.console));
        }
        self.shown = report.lines.clone();
    }

    fn make_move(&mut self, session: &mut Session, report: &Report) -> Answer {
        let history = self.history()?;
        history.searched[history.position().side_to_move().index()] += session.started().elapsed();
        announce(session, "Edax plays", report.best_move());
        history.play(report.best_move().unwrap_or(Move::Pass))
    }

    /// Unless a search is under way, shows the board, and then moves or prompts.
    fn resume(&mut self, session: &mut Session) {
        if self.task.is_some() || session.quitting {
            return;
        }
        let Some(history) = &self.history else { return session.write(">") };
        let (position, mode) = (history.position(), session.defaults.console.mode);
        let ending = if position.is_over() { format!("{GAME_OVER}\n") } else { String::new() };
        tell(
            session,
            format_args!("\n{}{ending}", screen::game(history.game.so_far(), history.spent)),
        );
        if position.is_over() {
            if self.follow_game(session) {
                return self.resume(session);
            }
        } else if mode == Mode::Both || mode == Mode::Plays(position.side_to_move()) {
            session.say("");
            return self
                .search(session, Task::Move, 1)
                .unwrap_or_else(|cause| warn(session, cause));
        }
        session.write(">");
    }

    /// Does what the options ask for at the end of a game, and returns whether they ask for more
    /// than the prompt.
    fn follow_game(&mut self, session: &mut Session) -> bool {
        let settings = &mut session.defaults.console;
        let again = self.start.filter(|start| !start.is_over()).filter(|_| {
            settings.repeat > 1
                || settings.auto_start && !settings.auto_quit && !session.input_ended
        });
        let Some(start) = again else {
            session.quitting = settings.auto_quit;
            return session.quitting;
        };
        settings.repeat = settings.repeat.saturating_sub(1);
        if let (true, Mode::Plays(side)) = (settings.auto_swap, settings.mode) {
            settings.mode = Mode::Plays(side.opponent());
        }
        self.begin(session, Ok(History::new(start))).is_ok()
    }
}

/// Prints what `-q` leaves out.
fn tell(session: &mut Session, text: impl Display) {
    if session.defaults.console.verbosity > Verbosity::Quiet {
        session.say(text);
    }
}

/// Scripts look for Edax's own words here.
fn announce(session: &mut Session, words: &str, played: Option<Move>) {
    let word = played.map_or(NO_MOVE.into(), |played| session.defaults.console.pass.spell(played));
    session.say(format_args!("\n{words} {}", word.to_uppercase()));
}

fn set_option(session: &mut Session, name: &str, value: &str) -> Answer {
    Change::parse(name, value)?.map_or(Ok(()), |change| change.apply(session))?;
    if name == "ponder" {
        warn_of_unused(session, Protocol::Edax);
    }
    Ok(())
}

impl FrontEnd for Console {
    fn greet(&mut self, session: &mut Session) {
        // Some scripts wait for the line that Edax writes here about its book.
        if session.defaults.console.verbosity > Verbosity::Quiet {
            session.say_aside(flags::version());
        }
        self.resume(session);
    }

    fn part(&mut self, session: &mut Session) {
        session.cancel();
        session.say("");
    }

    fn turn(&self, line: &str) -> Turn {
        let (name, arguments) = split_command(line);
        match Command::named(&name, arguments) {
            Some(Command::Stop | Command::Quit) => Turn::Stop,
            _ => Turn::AfterSearch,
        }
    }

    fn execute(&mut self, session: &mut Session, line: &str) {
        session.say("");
        if let Err(cause) = self.run(session, line) {
            warn(session, cause);
        }
        self.resume(session);
    }

    fn reject(&mut self, session: &mut Session, start: &str, flaw: Flaw) {
        session.say("");
        warn(session, flaw);
        let (name, arguments) = split_command(start);
        match Command::named(&name, arguments) {
            Some(Command::SetBoard | Command::Load) => (self.start, self.history) = (None, None),
            Some(Command::Go) => announce(session, "Edax plays", None),
            _ => {}
        }
        self.resume(session);
    }

    fn progress(&mut self, session: &mut Session, report: &Report) {
        let Settings { verbosity, noise, .. } = session.defaults.console;
        match &self.task {
            Some(Task::Problems(problems)) => problems.progress(session, report),
            _ if verbosity == Verbosity::Iterations && report.best().depth >= noise => {
                self.show(session, report)
            }
            _ => {}
        }
    }

    fn done(&mut self, session: &mut Session, report: Report) {
        match self.task.take() {
            Some(Task::Problems(mut problems)) => {
                problems.done(session, &report);
                self.solve_next(session, problems);
            }
            Some(Task::Hint) => {
                self.show(session, &report);
                tell(session, RULE);
            }
            Some(Task::Move) => {
                if session.defaults.console.verbosity > Verbosity::Quiet {
                    self.show(session, &report);
                    session.say(RULE);
                }
                self.make_move(session, &report).unwrap_or_else(|cause| warn(session, cause));
            }
            None => return,
        }
        self.resume(session);
    }

    /// The search gives its answer, and no other follows it.
    fn stop(&mut self, session: &mut Session) {
        let Some(report) = session.conclude() else { return };
        session.defaults.console.mode = Mode::Neither;
        match self.task.take_if(|task| matches!(task, Task::Problems(_))) {
            Some(Task::Problems(mut problems)) => {
                problems.done(session, &report);
                problems.close(session);
                self.resume(session);
            }
            _ => self.done(session, report),
        }
    }
}
