//! Why a record was refused, and where.

use std::fmt;

use crate::game::{NotationError, RulesError};

/// Where a game stands in its file, counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Location {
    Line(u64),
    Record(u64),
}

impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Location::Line(number) => write!(f, "line {number}"),
            Location::Record(number) => write!(f, "record {number}"),
        }
    }
}

/// A game that could not be read: its line or record, the move if one is at fault, and the cause.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct RecordError {
    pub(crate) location: Option<Location>,
    pub(crate) cause: String,
}

impl RecordError {
    /// A fault of the input as a whole.
    pub(super) fn general(cause: impl fmt::Display) -> RecordError {
        RecordError { location: None, cause: cause.to_string() }
    }
}

impl fmt::Display for RecordError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.location {
            Some(location) => write!(f, "{location}: {}", self.cause),
            None => f.write_str(&self.cause),
        }
    }
}

/// A cause that has yet to be given its location.
#[derive(Clone, Debug)]
pub(super) struct Fault(pub(super) String);

impl Fault {
    pub(super) fn at(self, location: Location) -> RecordError {
        RecordError { location: Some(location), cause: self.0 }
    }
}

impl From<NotationError> for Fault {
    fn from(error: NotationError) -> Fault {
        Fault(error.to_string())
    }
}

impl From<RulesError> for Fault {
    fn from(error: RulesError) -> Fault {
        Fault(error.to_string())
    }
}

/// Returns a [`Fault`] with a formatted cause.
macro_rules! refuse {
    ($($cause:tt)*) => {
        return Err($crate::record::error::Fault(format!($($cause)*)))
    };
}
pub(super) use refuse;
