//! The formats that games are written in, and why one may refuse a game.

use std::path::Path;
use std::str::FromStr;
use std::{fmt, io};

use crate::game::quoted;

/// A format that games can be written in.
///
/// ```
/// use outflank::Format;
///
/// assert_eq!("wthor".parse::<Format>()?.extension(), "wtb");
/// assert_eq!(Format::of_path("games.SGF"), Some(Format::Sgf));
/// # Ok::<(), outflank::WriteError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// A line for each game: its moves in lower case, without passes.
    Transcript,
    /// The Generic Game Server's format, a line for each game. It holds every rule set.
    Ggf,
    /// Smart Game Format. It holds every rule set.
    Sgf,
    /// Tags and numbered moves, as game sites write them. It holds every rule set.
    Pgn,
    /// The binary format of the French federation's database, for standard games only.
    Wthor,
    /// A line for each game: its last position, and the known values of the moves there.
    Obf,
    /// A picture in text of each game's last position.
    Diagram,
    /// The grid of a score sheet: each move's number on its square, then the players and the result.
    Grid,
    /// A drawing of one game's last position, which carries the whole game as GGF.
    Svg,
    /// A table with a header, and a row for each game.
    Csv,
    /// An array with an object for each game, whose keys are the columns of [`Format::Csv`].
    Json,
    /// The same objects, one on each line.
    JsonLines,
}

/// Each format in the order of the enum, with its title, its extension and its names.
const TABLE: [(Format, &str, &str, &[&str]); 12] = [
    (Format::Transcript, "transcript", "txt", &["transcript", "txt"]),
    (Format::Ggf, "GGF", "ggf", &["ggf"]),
    (Format::Sgf, "SGF", "sgf", &["sgf"]),
    (Format::Pgn, "PGN", "pgn", &["pgn"]),
    (Format::Wthor, "WTHOR", "wtb", &["wtb", "wthor"]),
    (Format::Obf, "OBF", "obf", &["obf"]),
    (Format::Diagram, "diagram", "txt", &["diagram"]),
    (Format::Grid, "grid", "txt", &["grid", "sheet"]),
    (Format::Svg, "SVG", "svg", &["svg"]),
    (Format::Csv, "CSV", "csv", &["csv"]),
    (Format::Json, "JSON", "json", &["json"]),
    (Format::JsonLines, "JSON", "jsonl", &["jsonl", "ndjson"]),
];

impl Format {
    /// Every format.
    pub fn all() -> impl Iterator<Item = Format> {
        TABLE.iter().map(|row| row.0)
    }

    /// Its name in `outflank convert --to`, which `parse` reads in either case.
    pub fn name(self) -> &'static str {
        self.names()[0]
    }

    pub(crate) fn names(self) -> &'static [&'static str] {
        TABLE[self as usize].3
    }

    /// The usual extension of its files, without the dot.
    pub fn extension(self) -> &'static str {
        TABLE[self as usize].2
    }

    /// The format that a file's extension names.
    pub fn of_path(path: impl AsRef<Path>) -> Option<Format> {
        path.as_ref().extension()?.to_str()?.parse().ok()
    }

    /// Whether it holds any game with its details, scores and times: GGF, SGF and PGN do.
    pub(crate) fn is_full_record(self) -> bool {
        matches!(self, Format::Ggf | Format::Sgf | Format::Pgn)
    }
}

impl FromStr for Format {
    type Err = WriteError;

    fn from_str(name: &str) -> Result<Format, WriteError> {
        let is_named = |it: &Format| it.names().iter().any(|it| it.eq_ignore_ascii_case(name));
        Format::all().find(is_named).ok_or_else(|| {
            let (name, known) =
                (quoted(name), Vec::from_iter(Format::all().map(Format::name)).join(", "));
            WriteError::Inexpressible(format!("unknown format {name}; the formats are {known}"))
        })
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(TABLE[*self as usize].1)
    }
}

/// Why a game was not written.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum WriteError {
    /// The format cannot express this game. Nothing of it was written, and others may follow.
    #[error("{0}")]
    Inexpressible(String),
    /// The output failed.
    #[error(transparent)]
    Io(#[from] io::Error),
}

impl WriteError {
    pub(super) fn cannot_hold(format: Format, what: impl fmt::Display) -> WriteError {
        WriteError::Inexpressible(format!("the {format} format cannot hold {what}"))
    }
}
