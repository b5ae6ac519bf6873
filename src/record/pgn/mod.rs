//! PGN, in the flavours of the WTHOR converters, PlayOK, FlyOrDie, Edax and XBoard.

mod read;
mod syntax;
mod untagged;
mod write;

pub(super) use read::read;
pub(super) use untagged::{Untagged, read_untagged};
pub(super) use write::write;

use super::text::Escapes;

/// A tag that cannot stand under its own name stands in this one, as in `[Tag "Event:Final"]`.
const TAG: &str = "Tag";

/// PGN has no escapes in comments, and no way to put a line end in a tag.
const ESCAPES: Escapes = Escapes(&[
    ('&', "&#38;"),
    ('}', "&#125;"),
    ('[', "&#91;"),
    (']', "&#93;"),
    ('(', "&#40;"),
    ('\n', "&#10;"),
]);
