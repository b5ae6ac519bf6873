//! Why a record was refused, and where.

use std::fmt;
use std::sync::Arc;

use super::{Game, Row};
use crate::game::{NotationError, RulesError};

/// Where a game stands in its file, counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Location {
    Line(u64),
    Record(u64),
}

/// A game and where it begins, or why it was refused.
pub(super) type Located = Result<(Game, Location), RecordError>;

impl Location {
    pub(super) fn holds(self, read: Result<Game, RecordError>) -> Located {
        read.map(|game| (game, self)).map_err(|fault| fault.at(self))
    }
}

impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Location::Line(number) => write!(f, "line {number}"),
            Location::Record(number) => write!(f, "record {number}"),
        }
    }
}

/// What kind of fault a [`RecordError`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum RecordErrorKind {
    /// The source could not be read.
    Io,
    /// The input holds no game.
    NoGame,
    /// The record breaks its format, or a limit on its size.
    Malformed,
    /// A move is illegal or unreadable.
    BadMove,
    /// The record's rules are unknown, or contradict those that were given.
    Rules,
    /// The text can be read in two ways.
    Ambiguous,
}

impl RecordErrorKind {
    pub(crate) fn because(self, cause: impl fmt::Display) -> RecordError {
        let cause = cause.to_string();
        RecordError { kind: self, location: None, move_number: None, cause, row: None }
    }
}

/// A game that could not be read: its line or record, the move if one is at fault, and the cause.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}{cause}", location.map_or(String::new(), |location| format!("{location}: ")))]
pub struct RecordError {
    kind: RecordErrorKind,
    pub(crate) location: Option<Location>,
    pub(super) move_number: Option<u32>,
    pub(crate) cause: String,
    pub(super) row: Option<Arc<Row>>,
}

impl RecordError {
    /// What kind of fault it is.
    pub fn kind(&self) -> RecordErrorKind {
        self.kind
    }

    /// The line on which the game begins, from 1; in a binary file, the number of its record.
    pub fn line(&self) -> Option<u64> {
        self.location.map(|(Location::Line(number) | Location::Record(number))| number)
    }

    /// The move at fault, from 1 and without passes.
    pub fn move_number(&self) -> Option<u32> {
        self.move_number
    }

    /// A fault that has a place keeps it.
    pub(super) fn at(self, location: Location) -> RecordError {
        RecordError { location: self.location.or(Some(location)), ..self }
    }
}

pub(super) fn malformed(cause: impl fmt::Display) -> RecordError {
    RecordErrorKind::Malformed.because(cause)
}

pub(super) fn ambiguous(cause: impl fmt::Display) -> RecordError {
    RecordErrorKind::Ambiguous.because(cause)
}

/// Returns a [`malformed`] record's error, with a formatted cause.
macro_rules! refuse {
    ($($cause:tt)*) => {
        return Err($crate::record::error::malformed(format!($($cause)*)))
    };
}
pub(super) use refuse;

impl From<NotationError> for RecordError {
    fn from(error: NotationError) -> RecordError {
        malformed(error)
    }
}

impl From<RulesError> for RecordError {
    fn from(error: RulesError) -> RecordError {
        RecordErrorKind::Rules.because(error)
    }
}
