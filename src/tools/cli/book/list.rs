//! `outflank book list`.

use std::ffi::OsString;
use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use super::{BUILT_IN, line_of, load};
use crate::game::Move;
use crate::tools::jobs::{Failure, Outcome};
use crate::tools::output::book::{LIST_HEADING, list_object, list_row};

/// List every position of a book, with its line, value, bounds and best move
#[derive(clap::Args)]
#[group(skip)]
#[command(after_help = "Examples:
  outflank book list my.book > my.csv
  outflank book list --from tiger --json")]
pub(super) struct Args {
    /// The book to list
    #[arg(default_value = BUILT_IN)]
    book: PathBuf,
    /// List only from the end of this line, board or game
    #[arg(long, value_name = "POSITION", allow_hyphen_values = true)]
    from: Option<OsString>,
    /// Print a row for each position, which is the default
    #[arg(long, conflicts_with = "json")]
    csv: bool,
    /// Print an object for each position, with all its moves
    #[arg(long)]
    json: bool,
}

impl Args {
    pub(super) fn run(self) -> Outcome {
        let tree = load(&self.book)?;
        let stem = self.from.map(|from| line_of(&from, &tree)).transpose()?;
        let root = stem.as_ref().map(|stem| stem.position());
        if root.is_some_and(|root| !tree.has(&root)) {
            return Err(Failure::in_file(&self.book, "the position of --from is not in the book"));
        }
        let first = Vec::from_iter(stem.iter().flat_map(|stem| stem.moves()));
        let mut out = BufWriter::new(io::stdout().lock());
        if !self.json {
            writeln!(out, "{LIST_HEADING}")?;
        }
        tree.list(root, &mut |position, line, entry| {
            let line =
                line.map(|line| String::from_iter(first.iter().chain(line).map(Move::to_string)));
            let write = if self.json { list_object } else { list_row };
            writeln!(out, "{}", write(position, line.as_deref(), entry))
        })?;
        Ok(out.flush()?)
    }
}
