//! `outflank analyze`.

use std::path::PathBuf;

use clap::value_parser;

use super::batch::{BatchArgs, Forms, LimitFlags, PositionFlags};
use super::book::{BUILT_IN, named};
use crate::tools::batch::Analyze;
use crate::tools::jobs::Outcome;

/// Find the best moves of each position
///
/// A search ends at the first limit that it reaches, or when the result is proved. Without a limit
/// it gets one second. --depth 0 gives the bare evaluation.
#[derive(clap::Args)]
#[group(skip)]
#[command(after_help = "Examples:
  outflank analyze f5d6c3d3c4 --multipv 3
  outflank analyze positions.obf --depth 12 --csv --output table.csv")]
pub(crate) struct Args {
    #[command(flatten)]
    limits: LimitFlags,
    /// Score the N best moves
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u16).range(1..))]
    multipv: u16,
    /// Score every legal move
    #[arg(long, conflicts_with = "multipv")]
    all_moves: bool,
    /// Add the value and the bounds that the built-in book, or this one, has for each position
    #[arg(long, value_name = "FILE", num_args = 0..=1, default_missing_value = BUILT_IN)]
    book: Option<PathBuf>,
    #[command(flatten)]
    position: PositionFlags,
    #[command(flatten)]
    batch: BatchArgs,
}

impl Args {
    pub(crate) fn run(self) -> Outcome {
        let (limits, lines) = (self.limits.given(), (!self.all_moves).then_some(self.multipv));
        let book = self.book.as_deref().map(named).transpose()?;
        self.batch.run(
            Analyze { limits, lines, position: self.position.choice(), book },
            Forms { has_result: self.position.result, book: self.book, ..Forms::default() },
        )
    }
}
