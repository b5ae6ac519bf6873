//! `outflank book learn`, `recheck` and `merge`: the commands that take in given lines.

use std::ffi::OsString;
use std::path::PathBuf;

use super::target::{IfMissing, Target};
use super::{in_file, line_of, load};
use crate::book::{Learning, Merging, Recheck, Tree};
use crate::tools::cli::input::InputArgs;
use crate::tools::jobs::{Failure, Outcome};

/// Add the positions of games and of their variations to a book, which is made if it does not exist
#[derive(clap::Args)]
#[group(skip)]
#[command(after_help = "Example:\n  outflank book learn my.book WTH_2024.wtb --moves 20")]
pub(super) struct Learn {
    #[command(flatten)]
    target: Target,
    #[command(flatten)]
    input: InputArgs,
}

impl Learn {
    pub(super) fn run(self) -> Outcome {
        let mut builder = self.target.open(IfMissing::Start)?;
        let (tree, mut learning, mut outcome) = (&builder.tree, Learning::default(), Ok(()));
        for read in self.input.open(Some(tree.space.rules()))? {
            let added = read.and_then(|entry| {
                learning.add(tree, &entry.game).map_err(|error| entry.origin.error(error))
            });
            if let Err(error) = added {
                error.report();
                outcome = Err(Failure::Reported);
            }
        }
        let size = tree.len() + learning.len();
        builder.carry_out(&mut learning, Some(size))?;
        builder.finish().and(outcome)
    }
}

/// Search one line again, more deeply than before, and the book's main line after it
#[derive(clap::Args)]
#[group(skip)]
#[command(after_help = "Example:\n  outflank book recheck my.book f5d6c3d3c4f4c5")]
pub(super) struct Again {
    #[command(flatten)]
    target: Target,
    /// Moves, an opening's name, a board or a game; positions that the book lacks are added
    #[arg(allow_hyphen_values = true)]
    line: OsString,
}

impl Again {
    pub(super) fn run(self) -> Outcome {
        let mut builder = self.target.open(IfMissing::Refuse)?;
        let (line, mut learning) = (line_of(&self.line, &builder.tree)?, Learning::default());
        learning.add(&builder.tree, &line).map_err(Failure::refused)?;
        if builder.carry_out(&mut learning, None)? {
            builder.carry_out(&mut Recheck::new(&builder.tree, &line), None)?;
        }
        builder.finish()
    }
}

/// Add other books or shards to a book, which is made if it does not exist
#[derive(clap::Args)]
#[group(skip)]
#[command(after_help = "Example:\n  outflank book merge my.book built-in friend.book")]
pub(super) struct Merge {
    #[command(flatten)]
    target: Target,
    /// The books to add, which stay as they are; built-in stands for the built-in one
    #[arg(required = true, value_name = "OTHER")]
    others: Vec<PathBuf>,
}

impl Merge {
    pub(super) fn run(self) -> Outcome {
        let others = self.others.iter().map(|path| load(path)).collect::<Outcome<Vec<Tree>>>()?;
        let mut builder = self.target.open(IfMissing::Imitate(&others[0]))?;
        let mut merging = Merging::default();
        for (other, path) in others.into_iter().zip(&self.others) {
            merging.add(&mut builder.tree, &other).map_err(in_file(path))?;
        }
        builder.carry_out(&mut merging, None)?;
        builder.finish()
    }
}
