//! `outflank bench`.

use std::io::{self, Write};

use crate::engine::bench::bench;
use crate::tools::jobs::{Failure, Outcome};
use crate::tools::output::counts;

/// Run a fixed search on one thread; its node count is the signature of the build
#[derive(clap::Args)]
#[group(skip)]
#[command(after_help = "Example:
  outflank bench --json")]
pub(crate) struct Args {
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

impl Args {
    pub(crate) fn run(self) -> Outcome {
        let (nodes, time) = bench().map_err(Failure::refused)?;
        Ok(writeln!(io::stdout(), "{}", counts::bench(nodes, time, self.json))?)
    }
}
