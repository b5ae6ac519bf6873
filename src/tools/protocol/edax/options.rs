//! Edax's options, which it takes alike from its flags, its option files and its console.

use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::time::Duration;

use crate::book::edax::level::{CONFIDENCES, DEEPEST_LEVEL, Horizon};
use crate::engine::options::{parse_number, parse_switch};
use crate::engine::{Clock, Limits};
use crate::game::{Color, quoted};
use crate::tools::protocol::wire::edax::{PassWord, parse_time};
use crate::tools::protocol::{Answer, Defaults, Session, refuse, split_word};

const USUAL_LEVEL: u8 = 21;
/// Options that are accepted and change nothing: they tune Edax's own search, or name its logs,
/// its server and its store of games.
const IGNORED: &str = "alpha beta all-best speed nps probcut-d pv-debug pv-check pv-guess \
    inc-pvnode-sort-depth inc-cutnode-sort-depth inc-allnode-sort-depth name echo auto-store \
    game-file search-log-file ui-log-file ggs-log-file ggs-host ggs-login ggs-password ggs-port \
    ggs-open";

/// Whose moves the engine makes unasked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Mode {
    Plays(Color),
    Both,
    Neither,
}

/// How much the console prints.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Verbosity {
    Quiet,
    /// The board, and the result of each search.
    Results,
    /// Each iteration too.
    Iterations,
}

/// The options that only the console has.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Settings {
    pub(super) mode: Mode,
    pub(super) verbosity: Verbosity,
    /// The least depth of an iteration that is shown.
    pub(super) noise: u32,
    pub(super) width: usize,
    pub(super) pass: PassWord,
    /// The confidence of every search to the end, in place of the level's.
    confidence: Option<u8>,
    pub(super) auto_start: bool,
    pub(super) auto_swap: bool,
    pub(super) auto_quit: bool,
    /// The games to play, one after another.
    pub(super) repeat: u64,
}

impl Default for Settings {
    fn default() -> Settings {
        Settings {
            mode: Mode::Neither,
            verbosity: Verbosity::Results,
            noise: 0,
            width: 80,
            pass: PassWord::Ps,
            confidence: None,
            auto_start: false,
            auto_swap: false,
            auto_quit: false,
            repeat: 0,
        }
    }
}

/// What an option changes.
pub(super) enum Change {
    /// One of our options, by name and value.
    Option(&'static str, String),
    Depth(u32),
    MoveTime(Duration),
    GameTime(Duration),
    Console(Box<dyn FnOnce(&mut Settings)>),
    /// Whatever the lines of this file do.
    File(String),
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

/// A file of ours is used. Edax's own weights and book are not, and need not exist.
fn own_file(option: &'static str, path: &str) -> Change {
    match &start_of_file(path, 4)[..] {
        b"OFLK" | b"OUTF" => Change::Option(option, path.into()),
        _ => Change::Nothing,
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
            "eval-file" => own_file("EvalFile", value),
            "book-file" => own_file("BookFile", value),
            "l" | "level" | "d" | "depth" => Change::Depth(number(100)?.max(1) as u32),
            "move-time" => Change::MoveTime(parse_time(value)?),
            "t" | "game-time" => Change::GameTime(parse_time(value)?),
            "o" | "option-file" => Change::File(value.into()),
            "selectivity" => {
                let confidence = CONFIDENCES[number(CONFIDENCES.len() as u32 - 1)? as usize];
                console(move |settings| settings.confidence = Some(confidence))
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
            _ if IGNORED.split_whitespace().any(|ignored| ignored == name) => Change::Nothing,
            _ => return Ok(None),
        }))
    }

    /// The changes in an option file. As in Edax, a missing file and a line that is no option are
    /// passed over.
    pub(super) fn in_file(path: &str) -> Vec<Change> {
        let bytes = start_of_file(path, 1 << 20);
        let text = encoding_rs::UTF_8.decode(&bytes).0;
        let read = |line| {
            let (name, value) = split_command(line);
            let change = Change::parse(name.trim_start_matches('-'), split_word(value).0);
            change.inspect_err(|cause| log::warn!("{path}: {cause}")).ok()?
        };
        // A file that named itself would never end.
        text.split(['\n', '\r'])
            .filter_map(read)
            .filter(|change| !matches!(change, Change::File(_)))
            .collect()
    }

    pub(super) fn apply(self, session: &mut Session) -> Answer {
        let defaults = &mut session.defaults;
        match self {
            Change::Option(name, value) => session.set_option(name, &value)?,
            Change::Depth(depth) => defaults.depth = Some(depth),
            Change::MoveTime(time) => (defaults.move_time, defaults.game_time) = (Some(time), None),
            Change::GameTime(time) => (defaults.move_time, defaults.game_time) = (None, Some(time)),
            Change::Console(change) => change(&mut defaults.console),
            Change::File(path) => {
                for change in Change::in_file(&path) {
                    drop(change.apply(session).inspect_err(|cause| log::warn!("{path}: {cause}")));
                }
            }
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
        Some(depth) => depth.min(DEEPEST_LEVEL.into()) as u8,
        None if timed == Limits::default() => USUAL_LEVEL,
        None => DEEPEST_LEVEL,
    };
    let confidence = match Horizon::at(level, empties) {
        Horizon::Midgame => return Limits { depth: Some(level.into()), ..timed },
        Horizon::Selective(percent) => percent,
        Horizon::Exact => 100,
    };
    let confidence = defaults.console.confidence.unwrap_or(confidence);
    Limits { confidence: (confidence < 100).then_some(confidence), ..timed }
}
