//! `--openings`.

use std::ffi::OsString;
use std::path::Path;

use crate::game::{Position, Rules};
use crate::tools::arena::{Entrant, Openings, check_protocols, read_openings};
use crate::tools::cli::flags::RulesFlag;
use crate::tools::cli::input::ReadingFlags;
use crate::tools::jobs::{Failure, Outcome, warn};

#[derive(clap::Args)]
#[group(skip)]
pub(super) struct OpeningArgs {
    /// Start from the move lists, games or boards in this file, in order; - is standard input
    /// [default: balanced openings drawn by --seed]
    #[arg(long, value_name = "FILE")]
    openings: Option<OsString>,
    /// Use only this many moves of each opening in the file, passes counted
    #[arg(long, value_name = "N", requires = "openings")]
    opening_plies: Option<usize>,
    /// Take the file's openings in an order drawn by --seed
    #[arg(long, requires = "openings", num_args = 0..=1, require_equals = true, value_name = "BOOL")]
    shuffle: bool,
    #[command(flatten)]
    reading: ReadingFlags,
}

impl OpeningArgs {
    pub(super) fn file(&self) -> Option<&Path> {
        self.openings.as_deref().map(Path::new)
    }

    /// The rules of the run, which a file of openings may state, and the openings for `rounds`.
    pub(super) fn load(
        &self,
        flags: &RulesFlag,
        entrants: &[Entrant],
        rounds: u64,
    ) -> Outcome<(Rules, Openings)> {
        let rules = flags.rules()?;
        check_protocols(entrants, &Position::start(rules)).map_err(Failure::usage)?;
        let Some(file) = &self.openings else {
            return Ok((rules, Openings::drawn(rules, flags.seed).map_err(Failure::refused)?));
        };
        let given = flags.given()?;
        let mut list =
            read_openings(self.reading.open(&[file], given)?, given, self.opening_plies, entrants)?;
        let none = || Failure::in_file(file.as_ref(), "there is no opening");
        let rules = list.first().ok_or_else(none)?.rules();
        if self.shuffle {
            fastrand::Rng::with_seed(flags.seed).shuffle(&mut list);
        }
        if (list.len() as u64) < rounds {
            warn(format!("openings will repeat: the run needs {rounds} and has {}", list.len()));
        }
        Ok((rules, Openings::Listed(list)))
    }
}
