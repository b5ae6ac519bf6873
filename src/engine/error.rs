//! What can go wrong in setting up an engine.

use crate::game::quoted;

/// Why the engine refused a setting, or could not start. The earlier value stays in force.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum EngineError {
    /// No option has this name.
    #[error("unknown option {}", quoted(.0))]
    UnknownOption(String),
    /// A value is malformed or out of range, or asks for more memory than there is.
    #[error("{0}")]
    BadValue(String),
    /// Weights or a book are missing, damaged or of another kind.
    #[error("{0}")]
    BadFile(String),
    /// The system would not start a thread.
    #[error("cannot start the search thread: {0}")]
    Thread(#[source] std::io::Error),
}

/// What kind of fault an [`EngineError`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum EngineErrorKind {
    /// No option has this name.
    UnknownOption,
    /// A value is malformed or out of range, or asks for more memory than there is.
    BadValue,
    /// Weights or a book are missing, damaged or of another kind.
    BadFile,
    /// The system would not start a thread.
    Thread,
}

impl EngineError {
    /// What kind of fault it is.
    pub fn kind(&self) -> EngineErrorKind {
        match self {
            EngineError::UnknownOption(_) => EngineErrorKind::UnknownOption,
            EngineError::BadValue(_) => EngineErrorKind::BadValue,
            EngineError::BadFile(_) => EngineErrorKind::BadFile,
            EngineError::Thread(_) => EngineErrorKind::Thread,
        }
    }
}
