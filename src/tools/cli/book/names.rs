//! `outflank book names`.

use std::io::{self, Write};

use crate::game::NamedOpening;
use crate::tools::jobs::Outcome;

/// Each line reads back as a game, so the list also serves as a file of openings.
pub(super) fn list() -> Outcome {
    for opening in NamedOpening::all() {
        let names = Vec::from_iter(opening.names()).join(", ");
        writeln!(io::stdout(), "{names} = {}", opening.moves)?;
    }
    Ok(())
}
