//! The file that the games are added to, one on each line.

use std::path::Path;

use super::table::SITE;
use crate::record::{Format, Game};
use crate::tools::jobs::journal::{Journal, Layout};
use crate::tools::jobs::{Failure, Outcome};

pub(crate) struct SavedGames(Journal);

/// Whether a kill has cut off one of our games.
fn is_torn(line: &[u8]) -> bool {
    let start = format!("(;GM[Othello]PC[{SITE}]");
    line.starts_with(start.as_bytes()) && !line.ends_with(b"\n") && !line.ends_with(b";)")
}

impl SavedGames {
    pub(crate) fn open(path: &Path) -> Outcome<SavedGames> {
        if !path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("ggf")) {
            let cause = "the games are saved as GGF, so the name must end in .ggf";
            return Err(Failure::usage(format!("{}: {cause}", path.display())));
        }
        let mut lacks_line_end = false;
        let mut journal = Journal::open(path, &Layout::lines(is_torn), |line| {
            lacks_line_end = !line.ends_with(b"\n");
            if line.contains(&0) { Err("this is not text in UTF-8".into()) } else { Ok(()) }
        })?;
        journal.append(if lacks_line_end { b"\n" } else { b"" })?;
        Ok(SavedGames(journal))
    }

    /// If the file will not take the game, the error holds it.
    pub(super) fn append(&mut self, game: &Game) -> Outcome {
        let text = game.to_text(Format::Ggf).map_err(Failure::refused)?;
        let saved = self.0.append(format!("{text}\n").as_bytes()).and_then(|()| self.0.sync());
        saved.map_err(|failure| match failure {
            Failure::Refused(cause) => Failure::Refused(format!("{cause}; the game is {text}")),
            other => other,
        })
    }
}
