//! `outflank book check`.

use std::io::{self, Write};
use std::path::PathBuf;

use super::{BUILT_IN, load};
use crate::tools::jobs::{Failure, Outcome};
use crate::tools::output;

/// Verify a book's checksums, boards, moves and values, and say what it holds
#[derive(clap::Args)]
#[group(skip)]
#[command(after_help = "Example:\n  outflank book check my.book")]
pub(super) struct Args {
    /// The book to check
    #[arg(default_value = BUILT_IN)]
    book: PathBuf,
    /// Print the summary as an object
    #[arg(long)]
    json: bool,
}

impl Args {
    pub(super) fn run(self) -> Outcome {
        let book = load(&self.book)?;
        let mut faults = 0;
        for flaw in book.flaws() {
            Failure::in_file(&self.book, flaw).report();
            faults += 1;
        }
        write!(io::stdout(), "{}", output::book::summary(&book, faults, self.json))?;
        if faults == 0 { Ok(()) } else { Err(Failure::Reported) }
    }
}
