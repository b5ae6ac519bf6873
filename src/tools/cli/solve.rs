//! `outflank solve`.

use std::time::Duration;

use clap::value_parser;

use super::batch::{BatchArgs, Forms, PositionFlags};
use crate::engine::Limits;
use crate::game::Score;
use crate::tools::batch::Solve;
use crate::tools::jobs::{Failure, Outcome};
use crate::tools::protocol::wire::parse_window;

/// Prove the exact value of each position, and check it against the answers in the file
#[derive(clap::Args)]
#[group(skip)]
#[command(after_help = "Examples:
  outflank solve problems.obf
  outflank solve games.ggf --empties 16 --all-moves --csv
  outflank solve games.ggf --empties 16 --all-moves --unique --output suite.obf
  outflank solve game.ggf --empties 32 --confidence 95
  outflank solve startpos --rules 4x4")]
pub(crate) struct Args {
    /// Prove only win, draw or loss
    #[arg(long)]
    wld: bool,
    /// Prove the value of every legal move
    #[arg(long)]
    all_moves: bool,
    /// Prove only a bound on a value that is not between these, in discs
    #[arg(long, value_name = "A,B", allow_hyphen_values = true, conflicts_with = "wld")]
    #[arg(value_parser = |text: &str| parse_window(text).map_err(|cause| cause.0))]
    window: Option<(Score, Score)>,
    /// Stop each solve after this many milliseconds, with the best so far
    #[arg(long, value_name = "MS", value_parser = value_parser!(u32).range(1..))]
    movetime: Option<u32>,
    /// Stop after a search to the end with at least this confidence: 73, 87, 95, 98, 99 or 100
    #[arg(long, value_name = "PERCENT", value_parser = value_parser!(u8).range(1..=100))]
    confidence: Option<u8>,
    /// Print a test suite: OBF with the answers [default for an --output named *.obf]
    #[arg(long, conflicts_with_all = ["json", "csv"])]
    obf: bool,
    #[command(flatten)]
    position: PositionFlags,
    #[command(flatten)]
    batch: BatchArgs,
}

impl Args {
    pub(crate) fn run(self) -> Outcome {
        let Args { wld, all_moves, window, movetime, confidence, obf, position, batch } = self;
        let is_obf = obf || batch.names_obf();
        if is_obf && (wld || window.is_some() || confidence.is_some_and(|percent| percent < 100)) {
            return Err(Failure::usage(
                "OBF holds only exact scores, which --wld, --window and --confidence do not give",
            ));
        }
        let move_time = movetime.map(|time| Duration::from_millis(time.into()));
        let limits = Limits { move_time, confidence, ..Limits::default() };
        batch.run(
            Solve { wld, all_moves, window, limits, position: position.choice() },
            Forms { has_result: position.result, is_obf, ..Forms::default() },
        )
    }
}
