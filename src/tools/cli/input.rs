//! The games and positions that a subcommand is given: files, standard input, or the text itself.

use std::ffi::{OsStr, OsString};

use crate::game::Rules;
use crate::record::ArgumentError;
pub(crate) use crate::record::{Input, InputError};
use crate::tools::jobs::{Failure, Outcome, progress_bar};

#[derive(clap::Args)]
#[group(skip)]
pub(crate) struct InputArgs {
    /// A file or folder of games or positions in any format, - for standard input, the moves or board themselves, an opening's name, or startpos
    #[arg(value_name = "FILE", allow_hyphen_values = true)]
    first: OsString,
    /// More files
    #[arg(value_name = "MORE")]
    more: Vec<OsString>,
}

impl InputArgs {
    /// `rules` are those of `--rules`, if it was given.
    pub(crate) fn open(&self, rules: Option<Rules>) -> Outcome<Input> {
        Ok(Input::open_all(&self.arguments().collect::<Vec<_>>(), rules)?)
    }

    pub(crate) fn arguments(&self) -> impl Iterator<Item = &OsStr> {
        std::iter::once(&self.first).chain(&self.more).map(OsString::as_os_str)
    }
}

impl InputError {
    /// Prints the error, for a command that goes on and ends with [`Failure::Reported`].
    pub(crate) fn report(self) {
        Failure::from(self).report();
    }
}

impl From<InputError> for Failure {
    fn from(error: InputError) -> Failure {
        Failure::refused(error)
    }
}

impl From<ArgumentError> for Failure {
    fn from(error: ArgumentError) -> Failure {
        match error {
            ArgumentError::UnknownFlag(_) => Failure::usage(error),
            _ => Failure::refused(error),
        }
    }
}

/// Shows how far a long input has been read, and reports its bad games.
pub(crate) struct Watch {
    progress: indicatif::ProgressBar,
    has_refused: bool,
}

impl Watch {
    /// Short runs show no progress, which would only get in the way of their output.
    const GAMES_A_STEP: u64 = 20_000;

    pub(crate) fn new() -> Watch {
        Watch { progress: progress_bar(None, "games"), has_refused: false }
    }

    pub(crate) fn count<I: Iterator>(&self, games: I) -> impl Iterator<Item = I::Item> + use<I> {
        let progress = self.progress.clone();
        games.zip(1..).map(move |(game, count)| {
            if count % Self::GAMES_A_STEP == 0 {
                progress.set_position(count);
            }
            game
        })
    }

    pub(crate) fn refuse(&mut self, error: InputError) {
        self.has_refused = true;
        match self.progress.position() {
            0 => error.report(),
            _ => self.progress.suspend(|| error.report()),
        }
    }

    pub(crate) fn outcome(self) -> Outcome {
        if self.has_refused { Err(Failure::Reported) } else { Ok(()) }
    }
}
