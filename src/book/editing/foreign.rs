//! What the readers of other programs' books share.

use std::io::{self, Read};

use crate::book::BookError;
use crate::game::Score;
use crate::platform::frame::FrameError;

/// What had to be left out of a book.
#[derive(Debug, Default, PartialEq, Eq)]
pub(crate) struct Losses {
    /// Impossible boards, and positions without any value.
    pub(crate) positions: u64,
    /// Illegal moves, and moves with impossible scores.
    pub(crate) moves: u64,
}

pub(super) fn score_of(discs: i16) -> Option<Score> {
    (-64..=64).contains(&discs).then(|| Score::from_discs(discs.into()))
}

pub(super) fn fill(source: &mut impl Read, bytes: &mut [u8]) -> Result<(), BookError> {
    source.read_exact(bytes).map_err(|error| match error.kind() {
        io::ErrorKind::UnexpectedEof => FrameError::Truncated.into(),
        _ => error.into(),
    })
}
