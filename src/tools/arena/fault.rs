//! What an engine can do wrong.

use std::time::Duration;

/// Why an engine did not give the answer that was due. Each message follows the engine's name.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Fault {
    #[error("could not be run: {0}")]
    Launch(String),
    #[error("exited ({0})")]
    Exited(String),
    #[error("gave no answer within {} s", .0.as_secs_f64())]
    Silent(Duration),
    #[error("ran out of time")]
    OutOfTime,
    #[error("flooded its output with {0}")]
    Flooded(&'static str),
    #[error("played {0}")]
    Illegal(String),
    /// It refused a command, or lacks something that the match needs.
    #[error("{0}")]
    Unwilling(String),
    /// Not the engine's doing: the run is ending.
    #[error("was stopped")]
    Stopped,
}
