//! `outflank merge`.

use std::path::PathBuf;

use super::batch::is_named_obf;
use crate::tools::batch::{Merge, Output};
use crate::tools::jobs::Outcome;
use crate::tools::output::Format;

/// Join the results of `solve`, `analyze` or `review` run with --shard and --json or --csv, in input order
#[derive(clap::Args)]
#[group(skip)]
#[command(after_help = "Examples:
  outflank merge part-*.json --csv --output all.csv
  parallel outflank solve big.obf --json --threads 1 --shard {}/4 ::: 1 2 3 4 | outflank merge -")]
pub(crate) struct Args {
    /// The shards' results in any order, or - for standard input
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// Print the shards' JSON records as CSV
    #[arg(long)]
    csv: bool,
    /// Print the shards' JSON records as a table
    #[arg(long, conflicts_with = "csv")]
    table: bool,
    /// Print the shards' JSON records as OBF with the answers [default for an --output named *.obf]
    #[arg(long, conflicts_with_all = ["csv", "table"])]
    obf: bool,
    /// Also write the JSON records of reviews as a web page
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Print only each player's totals, from the JSON records of reviews
    #[arg(long)]
    by_player: bool,
    /// Write to FILE, which is replaced only by a complete result
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Accept items without a result, such as games that were refused
    #[arg(long)]
    allow_gaps: bool,
    /// Accept files that have no rule set in common
    #[arg(long)]
    mixed_rules: bool,
}

impl Args {
    pub(crate) fn run(self) -> Outcome {
        let Args { html: page, output: path, by_player, allow_gaps, mixed_rules, .. } = self;
        let format = match (self.csv, self.table) {
            (true, _) => Format::Csv,
            (_, true) => Format::Table,
            _ if self.obf || is_named_obf(path.as_deref()) => Format::Obf,
            _ => Format::Json,
        };
        let output = Output { format, path, page, force: true, keeps_refused: false, by_player };
        Merge { output, allow_gaps, mixed_rules }.run(&self.files)
    }
}
