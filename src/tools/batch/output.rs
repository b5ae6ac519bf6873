//! Where a batch's results go, and which files they may replace.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use crate::platform::storage::{AtomicFile, is_same_file};
use crate::record;
use crate::tools::jobs::{Failure, Outcome, is_standard_stream, spare_inputs};
use crate::tools::output::review::Glyphs;
use crate::tools::output::{ByPlayer, Format, Kind, Style};

pub(crate) struct Output {
    pub(crate) format: Format,
    /// `None` and `-` stand for standard output.
    pub(crate) path: Option<PathBuf>,
    /// The file for a web page of reviews.
    pub(crate) page: Option<PathBuf>,
    /// Whether results that lack refused items replace an existing file.
    pub(crate) force: bool,
    /// Whether a refused item gets a record.
    pub(crate) keeps_refused: bool,
    /// Whether reviews give only each player's totals.
    pub(crate) by_player: bool,
}

/// Where the results for `file` gather.
pub(super) fn partial_of(file: &Path) -> PathBuf {
    let mut path = file.as_os_str().to_owned();
    path.push(".partial");
    path.into()
}

impl Output {
    pub(crate) fn file(&self) -> Option<&Path> {
        self.path.as_deref().filter(|path| !is_standard_stream(path))
    }

    pub(super) fn files(&self) -> impl Iterator<Item = &Path> {
        self.file().into_iter().chain(self.page.as_deref())
    }

    pub(super) fn is_terminal(&self) -> bool {
        self.file().is_none() && io::stdout().is_terminal()
    }

    /// The format of games that the file's name asks for.
    pub(super) fn game_format(&self) -> Option<record::Format> {
        record::Format::of_path(self.file()?).filter(|format| format.is_full_record())
    }

    pub(super) fn style(&self, kind: Kind, has_plies: bool, has_errors: bool) -> Style {
        let glyphs = if self.is_terminal() { Glyphs::BLOCKS } else { Glyphs::ASCII };
        let columns = [
            ("depth", kind == Kind::Reviewed),
            ("ply", has_plies),
            ("played", has_plies),
            ("error", has_errors),
        ];
        let more_columns =
            columns.into_iter().filter_map(|(name, has)| has.then_some(name)).collect();
        let (format, carried) = (self.format, Default::default());
        let by_player = if self.by_player { ByPlayer::Only } else { ByPlayer::AtTheEnd };
        Style { kind, format, glyphs, has_boards: false, by_player, more_columns, carried }
    }

    /// Finds out before the work, rather than after it, that a result cannot be saved.
    pub(crate) fn check(&self, inputs: &[&Path]) -> Outcome {
        let is_taken =
            |page| is_standard_stream(page) || self.file().is_some_and(|it| is_same_file(it, page));
        if self.page.as_deref().is_some_and(is_taken) {
            return Err(Failure::usage("the page needs a file of its own, apart from the results"));
        }
        self.file().map(|file| spare_inputs(&partial_of(file), inputs)).transpose()?;
        self.files().try_for_each(|path| {
            spare_inputs(path, inputs)?;
            AtomicFile::create(path).map(drop).map_err(|cause| Failure::in_file(path, cause))
        })
    }

    /// Results with gaps may make a new file, but an earlier one may hold what they lack.
    pub(super) fn check_incomplete(&self) -> Outcome {
        let cause = "not replaced, since items were refused; --force replaces it all the same";
        match self.files().find(|path| path.exists()) {
            Some(path) if !self.force => Err(Failure::in_file(path, cause)),
            _ => Ok(()),
        }
    }
}
