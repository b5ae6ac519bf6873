//! What the Python package needs beyond the public interface. None of this is promised to others.

mod analyst;
mod games;
mod labels;
mod leash;
mod positions;

use std::fmt::Display;
use std::io;
use std::path::PathBuf;

pub use analyst::{Analyst, search_json};
pub use games::{GameFile, Games, comment, continued, format_named, game_opening, with_details};
pub use labels::{Bitboards, Label};
pub use leash::Watch;
pub use positions::{PositionState, diagram, drawing, from_bitboards, position_opening};

pub use crate::tools::cli::run_with as run_command;

/// Why a call failed.
#[derive(Debug)]
pub enum Error {
    /// Bad input, with the cause.
    Refused(String),
    /// A file cannot be read or written.
    File(PathBuf, io::Error),
    /// The system would not start a thread.
    Thread(io::Error),
}

fn refused(cause: impl Display) -> Error {
    Error::Refused(cause.to_string())
}
