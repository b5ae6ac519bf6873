//! The engine's options: their names, ranges and defaults, for every front end.

use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::time::Duration;

use super::{EngineError, Weights};
use crate::book::Book;
use crate::game::{Score, quoted};

pub(crate) const THREADS: RangeInclusive<u64> = 1..=256;
pub(crate) const HASH_MEGABYTES: RangeInclusive<u64> = 1..=1 << 20;
pub(crate) const LEVELS: RangeInclusive<u64> = 1..=20;
const OVERHEAD_MILLISECONDS: RangeInclusive<u64> = 0..=60_000;
const VARIETY_CENTIDISCS: RangeInclusive<u64> = 0..=6400;

pub(crate) const DEFAULT_HASH_MEGABYTES: usize = 128;
pub(crate) const DEFAULT_OVERHEAD: Duration = Duration::from_millis(10);

/// A change to one of the engine's options.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Setting {
    /// The number of search threads, 1 to 256.
    Threads(usize),
    /// The size of the transposition table, in megabytes.
    Hash(usize),
    /// The time that each move loses on its way to the opponent.
    MoveOverhead(Duration),
    /// Playing strength, from 1 to 20, which is full strength.
    Level(u8),
    /// Decides every random choice.
    Seed(u64),
    /// A weights file to use in place of the built-in ones; `None` goes back to those.
    EvalFile(Option<PathBuf>),
    /// Weights that have been read already.
    Weights(Weights),
    /// Whether moves in a game are taken from the book.
    OwnBook(bool),
    /// A book to use in place of the built-in one; `None` goes back to that.
    BookFile(Option<PathBuf>),
    /// A book that is open already, to use in place of the built-in one.
    Book(Book),
    /// The most that a book move may lose, so that games differ. At zero no choice is random.
    BookVariety(Score),
    /// What a proved draw in the book is worth to Black.
    BookContempt(Score),
}

/// The values that an option takes.
#[derive(Clone, Debug)]
pub(crate) enum OptionKind {
    Number {
        #[cfg_attr(not(feature = "tools"), allow(dead_code))]
        default: u64,
        range: RangeInclusive<u64>,
        setting: fn(u64) -> Setting,
    },
    Switch {
        #[cfg_attr(not(feature = "tools"), allow(dead_code))]
        default: bool,
        setting: fn(bool) -> Setting,
    },
    /// Empty by default.
    Path { setting: fn(Option<PathBuf>) -> Setting },
}

/// An option as a front end lists it.
#[derive(Clone, Debug)]
pub(crate) struct OptionSpec {
    pub(crate) name: &'static str,
    pub(crate) kind: OptionKind,
}

const fn number(
    name: &'static str,
    default: u64,
    range: RangeInclusive<u64>,
    setting: fn(u64) -> Setting,
) -> OptionSpec {
    OptionSpec { name, kind: OptionKind::Number { default, range, setting } }
}

pub(crate) const OPTIONS: &[OptionSpec] = &[
    number("Threads", 1, THREADS, |count| Setting::Threads(count as usize)),
    number("Hash", DEFAULT_HASH_MEGABYTES as u64, HASH_MEGABYTES, |size| {
        Setting::Hash(size as usize)
    }),
    number("Move Overhead", DEFAULT_OVERHEAD.as_millis() as u64, OVERHEAD_MILLISECONDS, |time| {
        Setting::MoveOverhead(Duration::from_millis(time))
    }),
    number("Level", *LEVELS.end(), LEVELS, |level| Setting::Level(level as u8)),
    number("Seed", 0, 0..=i32::MAX as u64, Setting::Seed),
    OptionSpec { name: "EvalFile", kind: OptionKind::Path { setting: Setting::EvalFile } },
    OptionSpec {
        name: "OwnBook",
        kind: OptionKind::Switch { default: true, setting: Setting::OwnBook },
    },
    OptionSpec { name: "BookFile", kind: OptionKind::Path { setting: Setting::BookFile } },
    number("BookVariety", 0, VARIETY_CENTIDISCS, |loss| {
        Setting::BookVariety(Score::from_centidiscs(loss as i32))
    }),
];

/// Whether two spellings name the same option: case, spaces, `-` and `_` do not count.
pub(crate) fn same_name(one: &str, other: &str) -> bool {
    let letters = |name: &str| name.replace([' ', '-', '_'], "").to_lowercase();
    letters(one) == letters(other)
}

pub(crate) fn parse_number(
    name: &str,
    value: &str,
    range: RangeInclusive<u64>,
) -> Result<u64, EngineError> {
    value.parse().ok().filter(|number| range.contains(number)).ok_or_else(|| {
        bad_value(name, value, format!("a whole number from {} to {}", range.start(), range.end()))
    })
}

pub(crate) fn parse_switch(name: &str, value: &str) -> Result<bool, EngineError> {
    match value.to_ascii_lowercase().as_str() {
        "true" | "on" | "1" => Ok(true),
        "false" | "off" | "0" => Ok(false),
        _ => Err(bad_value(name, value, "true or false".into())),
    }
}

fn bad_value(name: &str, value: &str, expected: String) -> EngineError {
    EngineError::BadValue(format!("{name} cannot be {}: expected {expected}", quoted(value)))
}

impl Setting {
    /// Reads an option by the name and value that the native protocol uses.
    pub fn parse(name: &str, value: &str) -> Result<Setting, EngineError> {
        let unknown = || EngineError::UnknownOption(name.into());
        let OptionSpec { name, kind } =
            OPTIONS.iter().find(|spec| same_name(spec.name, name)).ok_or_else(unknown)?;
        Ok(match kind {
            OptionKind::Number { range, setting, .. } => {
                setting(parse_number(name, value, range.clone())?)
            }
            OptionKind::Switch { setting, .. } => setting(parse_switch(name, value)?),
            OptionKind::Path { setting } => {
                setting((!["", "<empty>"].contains(&value)).then(|| value.into()))
            }
        })
    }
}
