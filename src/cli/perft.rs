//! `outflank perft`: counts the lines of play.

use std::io::{self, Write};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;
use std::time::Instant;

use clap::value_parser;
use serde_json::json;

use super::failure::Outcome;
use super::shared::{RulesFlag, ThreadsFlag, exit_when_output_closes};
use crate::game::Position;

/// Subtrees this shallow take well under a millisecond, and are not split between threads.
const SMALLEST_SPLIT_DEPTH: u32 = 6;
/// Enough subtrees that no thread is left alone with a long one at the end.
const SUBTREES_PER_THREAD: usize = 64;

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
        let mut out = io::stdout().lock();
        if self.divide && self.depth > 0 {
            return self.print_each_move(&position, &mut out);
        }
        if !self.json {
            writeln!(out, "depth {:>9} {:>20}", "seconds", "nodes")?;
        }
        for depth in self.depth.min(1)..=self.depth {
            let start = Instant::now();
            let nodes = count(&position, depth, self.threads.count())?;
            let seconds = start.elapsed().as_secs_f64();
            if self.json {
                writeln!(out, "{}", json!({ "depth": depth, "nodes": nodes, "seconds": seconds }))?;
            } else {
                writeln!(out, "{depth:>5} {seconds:>9.3} {nodes:>20}")?;
            }
        }
        Ok(())
    }

    fn print_each_move(&self, position: &Position, out: &mut impl Write) -> Outcome {
        let (depth, mut total) = (self.depth, 0);
        for (first, child) in position.children() {
            let nodes = count(&child, depth - 1, self.threads.count())?;
            total += nodes;
            if self.json {
                let first = first.to_string();
                writeln!(out, "{}", json!({ "depth": depth, "move": first, "nodes": nodes }))?;
            } else {
                writeln!(out, "{first}: {nodes}")?;
            }
        }
        let total = total.max(1);
        if self.json {
            writeln!(out, "{}", json!({ "depth": depth, "nodes": total }))?;
        } else {
            writeln!(out, "Nodes searched: {total}")?;
        }
        Ok(())
    }
}

fn count(position: &Position, mut depth: u32, threads: usize) -> io::Result<u64> {
    let mut subtrees = vec![*position];
    while depth > SMALLEST_SPLIT_DEPTH && subtrees.len() < threads * SUBTREES_PER_THREAD {
        let (finished, open): (Vec<_>, Vec<_>) = subtrees.into_iter().partition(Position::is_over);
        let children = open.iter().flat_map(Position::children).map(|(_, child)| child);
        subtrees = children.chain(finished).collect();
        depth -= 1;
    }
    let next = AtomicUsize::new(0);
    let work = || -> u64 {
        std::iter::from_fn(|| subtrees.get(next.fetch_add(1, Ordering::Relaxed)))
            .map(|subtree| subtree.perft(depth))
            .sum()
    };
    thread::scope(|scope| {
        let helpers = (1..threads.min(subtrees.len()))
            .map(|_| thread::Builder::new().spawn_scoped(scope, work))
            .collect::<io::Result<Vec<_>>>()?;
        helpers.into_iter().try_fold(work(), |total, helper| {
            Ok(total + helper.join().map_err(|_| io::Error::other("a counting thread failed"))?)
        })
    })
}
