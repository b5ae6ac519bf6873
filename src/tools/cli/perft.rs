//! `outflank perft`: counts the lines of play.

use std::io;

use clap::value_parser;

use super::flags::{RulesFlag, ThreadsFlag};
use crate::game::Position;
use crate::tools::jobs::{Outcome, exit_when_output_closes};
use crate::tools::output::counts::Perft;

/// Count the lines of play at each depth, to check or time a move generator
///
/// A pass is a ply, and a finished game is one line at any depth.
#[derive(clap::Args)]
#[group(skip)]
#[command(after_help = "Examples:
  outflank perft 9
  outflank perft 6 --rules 6x6,one-way --divide")]
pub(crate) struct Args {
    /// The number of plies
    #[arg(value_parser = value_parser!(u32).range(0..=255))]
    depth: u32,
    /// Give the count under each first move, at the full depth only
    #[arg(long)]
    divide: bool,
    /// Print one JSON object a line
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    rules: RulesFlag,
    #[command(flatten)]
    threads: ThreadsFlag,
}

impl Args {
    pub(crate) fn run(self) -> Outcome {
        let position = Position::start(self.rules.rules()?);
        exit_when_output_closes(|| ())?;
        let perft =
            Perft { position, depth: self.depth, threads: self.threads.count(), json: self.json };
        let out = &mut io::stdout().lock();
        Ok(if self.divide && self.depth > 0 { perft.by_move(out) } else { perft.by_depth(out) }?)
    }
}
