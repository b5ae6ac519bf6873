//! The games and positions that a subcommand is given: files, standard input, or the text itself.

use std::collections::BTreeSet;
use std::ffi::{OsStr, OsString};
use std::sync::Mutex;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use encoding_rs::Encoding;

use crate::game::{Color, Rules};
use crate::record::{ArgumentError, Bitboards, Numbering, ReadOptions, encoding_named};
pub(crate) use crate::record::{Input, InputError};
use crate::tools::jobs::{Failure, Outcome, progress_bar, warn};

#[derive(clap::Args)]
#[group(skip)]
pub(crate) struct InputArgs {
    /// A file or folder of games or positions in any format, - for standard input, the moves or board themselves, an opening's name, or startpos
    #[arg(value_name = "FILE", allow_hyphen_values = true)]
    first: OsString,
    /// More files
    #[arg(value_name = "MORE")]
    more: Vec<OsString>,
    #[command(flatten)]
    reading: ReadingFlags,
}

const HEADING: &str = "Reading";
const BITBOARDS: [(&str, Bitboards); 3] = [
    ("black-white", Bitboards::Of(Color::Black)),
    ("white-black", Bitboards::Of(Color::White)),
    ("mover-opponent", Bitboards::Mover),
];

fn one_of<T: Copy + Send + Sync>(
    named: &'static [(&'static str, T)],
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(named.iter().map(|(name, _)| *name)).try_map(move |given| {
        named.iter().find(|(name, _)| *name == given).map(|it| it.1).ok_or("unknown")
    })
}

/// What a text cannot say of itself.
#[derive(Clone, Copy, Default, clap::Args)]
#[group(skip)]
pub(crate) struct ReadingFlags {
    /// The encoding of text, such as shift_jis or windows-1252 [default: UTF-8, or else a guess]
    #[arg(long, help_heading = HEADING, value_name = "NAME", value_parser = encoding_named)]
    encoding: Option<&'static Encoding>,
    /// How squares are numbered in lists of numbers; 1-60 is Othello-GPT's [default: the one way that makes the moves legal]
    #[arg(long, help_heading = HEADING, value_name = "RANGE", value_parser = one_of(&Numbering::NAMED))]
    numbering: Option<Numbering>,
    /// Whose discs two bitboards are. Bit 0 is a1, or with --numbering 63-0 it is h8
    #[arg(long, help_heading = HEADING, value_name = "ORDER", value_parser = one_of(&BITBOARDS))]
    bitboards: Option<Bitboards>,
}

impl ReadingFlags {
    /// `rules` are those of `--rules`, if it was given.
    pub(crate) fn open(
        self,
        arguments: &[impl AsRef<OsStr>],
        rules: Option<Rules>,
    ) -> Outcome<Input> {
        let mut input = Input::open_all(arguments, rules)?;
        let ReadOptions { encoding, numbering, bitboards, .. } = &mut input.options;
        (*encoding, *numbering, *bitboards) = (self.encoding, self.numbering, self.bitboards);
        input.warn = Some(warn_once);
        Ok(input)
    }
}

/// A filter by name reads its input twice.
fn warn_once(warning: String) {
    static GIVEN: Mutex<BTreeSet<String>> = Mutex::new(BTreeSet::new());
    if GIVEN.lock().is_ok_and(|mut given| given.insert(warning.clone())) {
        warn(warning);
    }
}

impl InputArgs {
    /// `rules` are those of `--rules`, if it was given.
    pub(crate) fn open(&self, rules: Option<Rules>) -> Outcome<Input> {
        self.reading.open(&self.arguments().collect::<Vec<_>>(), rules)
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
