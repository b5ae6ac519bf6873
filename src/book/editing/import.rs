//! Taking over the books of other programs.

use std::io::{Read, Seek};

use super::foreign::Losses;
use super::{edax, egaroucid};
use crate::book::file::{EDAX_SIGNATURE, EGAROUCID_SIGNATURE};
use crate::book::{BookError, Tree};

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
