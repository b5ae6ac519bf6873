//! Taking over the books of other programs.

use std::io::{self, Read, Seek};

use super::{edax, egaroucid};
use crate::book::file::{EDAX_SIGNATURE, EGAROUCID_SIGNATURE};
use crate::book::{BookError, Tree};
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

/// Reads a book of Edax or of Egaroucid. Values are yet to be backed up.
pub(crate) fn import(mut source: impl Read + Seek) -> Result<(Tree, Losses), BookError> {
    let mut start = Vec::new();
    source.by_ref().take(16).read_to_end(&mut start)?;
    source.rewind()?;
    if start.starts_with(EDAX_SIGNATURE) {
        edax::import(source)
    } else if start.starts_with(EGAROUCID_SIGNATURE) {
        egaroucid::import(source)
    } else {
        Err(BookError::Unreadable("not a book of Edax 4, nor an .egbk3 of Egaroucid".into()))
    }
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
