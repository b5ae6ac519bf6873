//! What can go wrong with a book.

use std::io;

use crate::game::Rules;
use crate::platform::frame::FrameError;

/// Why a book could not be read, made or written. The message does not name the file.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum BookError {
    /// The system refused.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The bytes are truncated or damaged, are no book, or are from a later release.
    #[error("{0}")]
    Unreadable(String),
    /// It is a book of the program named, which must be imported first.
    #[error("this is an {0} book; convert it with 'outflank book import'")]
    Unconverted(&'static str),
    /// Only a book of standard Othello can be exported.
    #[error("Edax's books are for standard Othello, and this one is for {0}")]
    NotForEdax(Rules),
    /// A book has one writer at a time.
    #[error("another process is writing this book")]
    Busy,
    /// There can be no book under these rules.
    #[error(
        "there are no books for {0}: the board must fit in 8x8, and the rules may not hold \
         free-start, discs, no-pass, free-pass or one-way"
    )]
    Unsupported(Rules),
    /// The book is for another game.
    #[error("the book is for {book}, not {other}")]
    OtherRules {
        /// The book's rules.
        book: Rules,
        /// Those that it was to serve.
        other: Rules,
    },
}

impl From<FrameError> for BookError {
    fn from(error: FrameError) -> BookError {
        BookError::Unreadable(error.to_string())
    }
}
