//! `outflank book prune`.

use std::io::{self, Write};
use std::path::PathBuf;

use clap::value_parser;

use super::{discs, in_file, load, lock};
use crate::book::Pruning;
use crate::game::Score;
use crate::tools::jobs::{Failure, Outcome, spare_inputs};

/// Take lines out of a book; the positions that stay keep their values
#[derive(clap::Args)]
#[group(skip)]
#[command(
    after_help = "Example:\n  outflank book prune my.book --max-loss 6 --moves 24 -o small.book"
)]
pub(super) struct Args {
    /// The book to prune
    book: PathBuf,
    #[command(flatten)]
    limits: Limits,
    /// Write the result to this new file, and leave the book as it is
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

#[derive(clap::Args)]
#[group(id = "pruning", required = true, multiple = true)]
struct Limits {
    /// Cut each line where it has lost more than this, both sides' moves together
    #[arg(long, value_name = "DISCS", value_parser = discs)]
    max_loss: Option<Score>,
    /// Cut each line after this many moves from the start
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(0..=64))]
    moves: Option<u8>,
    /// Drop the positions that no line from the start reaches
    #[arg(long)]
    unreachable: bool,
}

impl Args {
    pub(super) fn run(self) -> Outcome {
        let path = self.output.as_ref().unwrap_or(&self.book);
        let editor = lock(path)?;
        if let Some(output) = self.output.as_ref().filter(|output| output.exists()) {
            spare_inputs(output, [&self.book])?;
            return Err(Failure::in_file(output, "this file exists"));
        }
        let mut tree = load(&self.book)?;
        let (before, Limits { max_loss, moves, unreachable }) = (tree.len(), self.limits);
        tree.prune(&Pruning { loss: max_loss, moves, only_from_start: unreachable });
        if tree.len() == 0 {
            return Err(Failure::in_file(&self.book, "no position would be left"));
        }
        editor.save(&mut tree).map_err(in_file(path))?;
        let (path, size) = (path.display(), tree.len());
        Ok(writeln!(io::stdout(), "{path}: {size} positions; {} removed", before - size)?)
    }
}
