//! Opening books: positions folded by symmetry and transposition, with values backed up by negamax.
//!
//! A book stores no links. A move is in the book when the position after it is, so a transposition
//! is never missed and a move from the book is always one that the rules generated.

mod check;
pub(crate) mod edax;
mod editor;
mod entry;
mod file;
mod growth;
mod lookup;
mod plan;
mod space;
#[cfg(test)]
pub(crate) mod tests;
mod tree;

use std::io;

pub(crate) use editor::Editor;
pub(crate) use file::{BookFile, SUPPLIED, built_in_bytes};
pub(crate) use growth::{Growth, Reach};
pub(crate) use lookup::{Choice, Page};
pub(crate) use plan::{Learning, Plan};
pub(crate) use space::{Key, Space};
pub(crate) use tree::{Book, Settings};

use crate::game::Rules;
use crate::platform::frame::FrameError;

/// Why a book could not be read, made or written. The caller adds the file's name.
#[derive(Debug, thiserror::Error)]
pub(crate) enum BookError {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error(transparent)]
    Frame(#[from] FrameError),
    #[error("this is an Edax book; convert it with 'outflank book import'")]
    Unconverted,
    #[error("not a book of Edax 4")]
    NotEdax,
    #[error("Edax's books are for standard Othello, and this one is for {0}")]
    NotForEdax(Rules),
    #[error("another process is writing this book")]
    Busy,
    #[error(
        "there are no books for {0}: the board must fit in 8x8, and the rules may not hold \
         free-start, discs, no-pass, free-pass or one-way"
    )]
    Unsupported(Rules),
    #[error("the book is for {book}, not {other}")]
    OtherRules { book: Rules, other: Rules },
}
