//! Edax's options, which it takes alike from its flags, its option files and its console.

use std::fmt::Display;
use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::time::Duration;

use super::settings::{Mode, Settings, Verbosity};
use crate::book::{self, Book, BookError};
use crate::engine::options::{parse_number, parse_switch};
use crate::engine::{Clock, Limits};
use crate::game::{Color, quoted};
use crate::search::{Confidence, nominal};
use crate::tools::protocol::wire::edax::{PassWord, parse_time};
use crate::tools::protocol::{Answer, Defaults, Protocol, Refusal, Session, refuse, split_word};

const USUAL_LEVEL: u8 = 21;
/// The options that are not followed, each group with the reason.
const NOT_FOLLOWED: [(&str, &str); 7] = [
    ("alpha beta", "outflank solve --window searches within one"),
    ("all-best", "hint N and outflank solve --all-moves score several moves"),
    ("auto-store", "games are not learned here; outflank book learn adds them to a book"),
    ("game-file", "save FILE writes the game"),
    ("search-log-file ui-log-file echo", "--log FILE records the traffic"),
    ("ggs-host ggs-login ggs-password ggs-port ggs-open ggs-log-file", "outflank ggs plays there"),
    (
        "name speed nps probcut-d pv-debug pv-check pv-guess inc-pvnode-sort-depth \
         inc-cutnode-sort-depth inc-allnode-sort-depth",
        ONLY_EDAXS,
    ),
];
/// The switches among those, which are followed when they are off.
const SWITCHES: [&str; 7] =
    ["all-best", "auto-store", "echo", "ggs-open", "pv-debug", "pv-check", "pv-guess"];
const ONLY_EDAXS: &str = "it has a meaning only inside Edax";

/// What an option changes.
pub(super) enum Change {
    /// One of our options, by name and value.
    Option(&'static str, String),
    Level(u32),
    Confidence(u8),
    MoveTime(Duration),
    GameTime(Duration),
    Console(Box<dyn FnOnce(&mut Settings)>),
    /// A book of ours or of Edax's.
    Book(String),
    /// Whatever the lines of this file do.
    File(String),
    /// Nothing but this warning.
    NotFollowed(String),
    Nothing,
}

fn console(change: impl FnOnce(&mut Settings) + 'static) -> Change {
    Change::Console(Box::new(change))
}

/// A pipe or a device would block, so only a plain file is read.
fn start_of_file(path: &str, bytes: u64) -> Vec<u8> {
    let mut start = Vec::new();
    if Path::new(path).is_file() {
        drop(File::open(path).and_then(|file| file.take(bytes).read_to_end(&mut start)));
    }
    start
}

pub(super) fn warn(session: &mut Session, cause: impl Display) {
    session.say_aside(format_args!("WARNING: {cause}"));
}

/// Warns of the options that `protocol` has no use for.
pub(crate) fn warn_of_unused(session: &mut Session, protocol: Protocol) {
    let (is_console, defaults) = (protocol == Protocol::Edax, session.defaults);
    let has_game_time = is_console || [Protocol::Gtp, Protocol::Xboard].contains(&protocol);
    let unused = [
        (is_console && session.options.ponder, "ponder"),
        (!is_console && defaults.console.confidence.is_some(), "selectivity"),
        (!has_game_time && defaults.game_time.is_some(), "game-time"),
    ];
    for (_, name) in unused.into_iter().filter(|unused| unused.0) {
        warn(session, not_followed(name, "this protocol has no use for it"));
    }
}

fn not_followed(name: &str, why: impl Display) -> String {
    format!("Edax's {name} is not followed: {why}")
}

/// Edax's book is converted in memory, and its file is only read.
fn open_book(session: &mut Session, path: &str) -> Answer {
    let in_file = |cause: BookError| Refusal(format!("book-file {}: {cause}", quoted(path)));
    if !Path::new(path).exists() {
        // Edax would start an empty book there.
        warn(session, not_followed("book-file", format_args!("there is no {}", quoted(path))));
    } else if let Err(BookError::Unconverted(_)) = Book::open(path) {
        let file = File::open(path).map_err(|cause| in_file(cause.into()))?;
        let (tree, losses) = book::import(file).map_err(in_file)?;
        if losses != Default::default() {
            warn(
                session,
                format_args!("{}: impossible positions or moves are left out", quoted(path)),
            );
        }
        session.options.set_book(&mut session.engine, tree.into_book().map_err(in_file)?)?;
    } else {
        session.set_option("BookFile", path)?;
    }
    Ok(())
}

/// As in Edax, a line that is no option is passed over, and a fault does not stop the rest.
fn follow_file(session: &mut Session, path: &str) {
    if !Path::new(path).is_file() {
        let why = format_args!("there is no plain file {}", quoted(path));
        return warn(session, not_followed("option-file", why));
    }
    let bytes = start_of_file(path, 1 << 20);
    for line in encoding_rs::UTF_8.decode(&bytes).0.split(['\n', '\r']) {
        let (name, value) = split_command(line);
        let name = name.trim_start_matches('-');
        let change = Change::switch(name)
            .map_or_else(|| Change::parse(name, split_word(value).0), |change| Ok(Some(change)));
        let followed = match change {
            // A file that named itself would never end.
            Ok(Some(Change::File(_))) => refuse("one option file cannot name another"),
            change => change.and_then(|it| it.map_or(Ok(()), |change| change.apply(session))),
        };
        followed.unwrap_or_else(|cause| warn(session, format_args!("{path}: {cause}")));
    }
}

/// The name and value in `[set] NAME [=] VALUE`, the name in lower case.
pub(super) fn split_command(line: &str) -> (String, &str) {
    let (name, value) = match split_word(line) {
        (set, rest) if set.eq_ignore_ascii_case("set") => split_word(rest),
        words => words,
    };
    (name.to_lowercase(), value.strip_prefix('=').unwrap_or(value).trim_start())
}

pub(super) fn is_option(name: &str) -> bool {
    !matches!(Change::parse(name, ""), Ok(None))
}

impl Change {
    /// `None` if Edax has no option of this name that takes a value.
    pub(super) fn parse(name: &str, value: &str) -> Answer<Option<Change>> {
        let number = |most: u32| parse_number(name, value, 0..=most.into());
        let is_on = || match value.to_lowercase().as_str() {
            "yes" => Ok(true),
            "no" => Ok(false),
            _ => parse_switch(name, value),
        };
        let switch = |set: fn(&mut Settings, bool)| {
            is_on().map(|on| console(move |settings| set(settings, on)))
        };
        Ok(Some(match name {
            "n" | "n-tasks" => Change::Option("Threads", value.into()),
            // Edax counts its table in bits of entries, and 2^16 entries are about a megabyte here.
            "h" | "hash-table-size" => {
                Change::Option("Hash", (1u64 << number(63)?.saturating_sub(16)).to_string())
            }
            "ponder" => Change::Option("Ponder", is_on()?.to_string()),
            "book-usage" => Change::Option("OwnBook", is_on()?.to_string()),
            "book-randomness" => {
                Change::Option("BookVariety", (number(u32::MAX)? * 100).to_string())
            }
            "eval-file" if start_of_file(value, 4) == b"OFLK" => {
                Change::Option("EvalFile", value.into())
            }
            "eval-file" => {
                Change::NotFollowed(not_followed(name, "Outflank has weights of its own"))
            }
            "book-file" => Change::Book(value.into()),
            "l" | "level" | "d" | "depth" => Change::Level(number(100)?.max(1) as u32),
            "move-time" => Change::MoveTime(parse_time(value)?),
            "t" | "game-time" => Change::GameTime(parse_time(value)?),
            "o" | "option-file" => Change::File(value.into()),
            "selectivity" => {
                let steps = Vec::from_iter(Confidence::all());
                Change::Confidence(steps[number(steps.len() as u32 - 1)? as usize].percent())
            }
            "mode" => {
                let modes = [
                    Mode::Plays(Color::White),
                    Mode::Plays(Color::Black),
                    Mode::Both,
                    Mode::Neither,
                ];
                let mode = modes[number(3)? as usize];
                console(move |settings| settings.mode = mode)
            }
            "verbose" => {
                let verbosity = match number(u32::MAX)? {
                    0 => Verbosity::Quiet,
                    1 => Verbosity::Results,
                    _ => Verbosity::Iterations,
                };
                console(move |settings| settings.verbosity = verbosity)
            }
            "noise" => {
                let noise = number(u32::MAX)? as u32;
                console(move |settings| settings.noise = noise)
            }
            "width" => {
                let width = number(u32::MAX)?.min(250) as usize;
                console(move |settings| settings.width = width)
            }
            "pass-word" => {
                let pass = match value.to_lowercase().as_str() {
                    "ps" => PassWord::Ps,
                    "pa" => PassWord::Pa,
                    _ => {
                        return refuse(format!(
                            "{name} cannot be {}: expected ps or pa",
                            quoted(value)
                        ));
                    }
                };
                console(move |settings| settings.pass = pass)
            }
            "repeat" => {
                let games = number(u32::MAX)?;
                console(move |settings| settings.repeat = games)
            }
            "auto-start" => switch(|settings, on| settings.auto_start = on)?,
            "auto-swap" => switch(|settings, on| settings.auto_swap = on)?,
            "auto-quit" => switch(|settings, on| settings.auto_quit = on)?,
            _ if SWITCHES.contains(&name) && !is_on()? => Change::Nothing,
            _ => {
                match NOT_FOLLOWED.iter().find(|it| it.0.split_whitespace().any(|it| it == name)) {
                    Some((_, why)) => Change::NotFollowed(not_followed(name, why)),
                    None => return Ok(None),
                }
            }
        }))
    }

    /// `None` if Edax has no option of this name that takes no value.
    pub(super) fn switch(name: &str) -> Option<Change> {
        Some(match name {
            "q" => console(|settings| settings.verbosity = Verbosity::Quiet),
            "vv" => console(|settings| settings.verbosity = Verbosity::Iterations),
            "cpu" | "info" | "debug-cassio" | "follow-cassio" => {
                Change::NotFollowed(not_followed(name, ONLY_EDAXS))
            }
            _ => return None,
        })
    }

    pub(super) fn apply(self, session: &mut Session) -> Answer {
        let defaults = &mut session.defaults;
        match self {
            Change::Option(name, value) => session.set_option(name, &value)?,
            // In Edax either of these ends a time for each move.
            Change::Level(depth) => {
                (defaults.depth, defaults.move_time) = (Some(depth), None);
                session.options.use_book_only_on_request(&mut session.engine)?;
            }
            Change::Confidence(percent) => {
                (defaults.console.confidence, defaults.move_time) = (Some(percent), None)
            }
            Change::MoveTime(time) => (defaults.move_time, defaults.game_time) = (Some(time), None),
            Change::GameTime(time) => (defaults.move_time, defaults.game_time) = (None, Some(time)),
            Change::Console(change) => change(&mut defaults.console),
            Change::Book(path) => open_book(session, &path)?,
            Change::File(path) => follow_file(session, &path),
            Change::NotFollowed(warning) => warn(session, warning),
            Change::Nothing => {}
        }
        Ok(())
    }
}

/// The limits for a mover who has used `spent` of the game's time. The usual level applies only
/// if neither a level nor a time was given.
pub(super) fn limits(defaults: Defaults, empties: u32, spent: Duration) -> Limits {
    let clock =
        defaults.game_time.map(|time| Clock::new(time.saturating_sub(spent), Duration::ZERO));
    let timed = Limits { move_time: defaults.move_time, clock, ..Limits::default() };
    let level = match defaults.depth {
        Some(depth) => depth.min(nominal::DEEPEST.into()) as u8,
        None if timed == Limits::default() => USUAL_LEVEL,
        None => nominal::DEEPEST,
    };
    let Limits { depth, confidence, .. } = Limits::nominal(level, empties);
    Limits { depth, confidence: defaults.console.confidence.or(confidence), ..timed }
}
