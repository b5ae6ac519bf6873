//! Why a move or a text was refused.

use super::Move;

/// A move that the position does not allow.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("illegal move {attempt}: {reason}")]
pub struct IllegalMove {
    pub(super) attempt: Move,
    pub(super) kind: IllegalMoveKind,
    pub(super) reason: String,
}

/// Why a move is illegal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum IllegalMoveKind {
    /// The game is over.
    GameOver,
    /// The side may not pass.
    Pass,
    /// The board has no such square.
    OffBoard,
    /// The square holds a disc.
    Occupied,
    /// The move flips no disc.
    NoFlips,
    /// A rule of the variant forbids it, such as `one-way`, `discs=N` or `free-start`.
    Variant,
}

impl IllegalMove {
    /// The move that was tried.
    pub const fn attempt(&self) -> Move {
        self.attempt
    }

    /// Why it is illegal.
    pub const fn kind(&self) -> IllegalMoveKind {
        self.kind
    }
}

/// Why a square, move, move list or board was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum NotationError {
    #[error("{} is not a square: expected a column letter and a row number, such as f5", quoted(.0))]
    Square(String),
    #[error("{} is not a move: expected a square such as f5, or pass", quoted(.0))]
    Move(String),
    /// `number` counts the moves as written, from 1.
    #[error("move {number}: {cause}")]
    Illegal { number: usize, cause: IllegalMove },
    #[error("malformed board: {0}")]
    Board(String),
}

/// A user's text for an error message: in quotes, on one line, and cut short if long.
pub(crate) fn quoted(text: &str) -> String {
    const LONGEST: usize = 80;
    let mut shown = String::from("'");
    for c in text.chars().take(LONGEST) {
        if c.is_control() { shown.extend(c.escape_default()) } else { shown.push(c) }
    }
    shown + if text.chars().nth(LONGEST).is_some() { "...'" } else { "'" }
}
