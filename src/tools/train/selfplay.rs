//! Filling a data file with self-play games.

use std::collections::HashSet;
use std::path::Path;
use std::thread;

use super::data::{Batch, Recipe};
use super::playout::Games;
pub(crate) use super::playout::SelfPlay;
use crate::platform::frame::{self, FrameError, Reader};
use crate::search::Searcher;
use crate::tools::jobs::journal::{Journal, Layout};
use crate::tools::jobs::{Outcome, Pool};

/// The unit of work, of shards and of what a kill can lose.
const BATCH_GAMES: u64 = 250;
/// How many batches each thread may be ahead of the file.
const LEAD: usize = 4;
const TABLE_MEGABYTES: usize = 2;
const LAYOUT: Layout = Layout { entry: "batch", read: frame::read, is_torn: Batch::is_torn };

impl SelfPlay<'_> {
    /// Appends the games that `path` still lacks, from the batches that `wanted` picks by number.
    /// `progress` hears of the games done and the games to do in all.
    pub(crate) fn run(
        self,
        path: &Path,
        threads: usize,
        wanted: impl Fn(u64) -> bool,
        mut progress: impl FnMut(u64, u64),
    ) -> Outcome {
        let weights = self.evaluator.fingerprint();
        let recipe = Recipe { depth: self.depth, solve_from: self.solve_from, weights };
        let (mut journal, played) = self.reopen(path, recipe)?;
        let missing = |number: u64| {
            let end = self.games.min((number + 1) * BATCH_GAMES);
            (number * BATCH_GAMES..end).find(|game| !played.contains(game)).map(|first| first..end)
        };
        let numbers = (0..self.games.div_ceil(BATCH_GAMES)).filter(|&number| wanted(number));
        let jobs: Vec<_> = numbers.filter_map(missing).collect();
        let (mut done, total) = (0, jobs.iter().map(|games| games.end - games.start).sum());
        let worker = |_| {
            let mut searcher = Searcher::new(TABLE_MEGABYTES);
            move |games| {
                // So that the file is the same on any threads.
                searcher.forget();
                searcher.run(self.rules, self.evaluator, Games { plan: self, games })
            }
        };
        thread::scope(|scope| {
            let pool = Pool::spawn_scoped(scope, (0..threads).map(worker))?;
            for batch in pool.in_order(jobs.into_iter(), LEAD) {
                let batch: Batch = batch?;
                journal.append(&batch.to_bytes(recipe))?;
                done += batch.games.len() as u64;
                progress(done, total);
            }
            journal.sync()
        })
    }

    /// Opens the file to append to, and finds the games of this seed that it has.
    fn reopen(self, path: &Path, recipe: Recipe) -> Outcome<(Journal, HashSet<u64>)> {
        let mut played = HashSet::new();
        let journal = Journal::open(path, &LAYOUT, |bytes| {
            let (batch, earlier) =
                Batch::read_with_recipe(&mut Reader(bytes)).map_err(|flaw| match flaw {
                    // What a kill leaves does not come here.
                    FrameError::Truncated => FrameError::Damaged("its length is wrong").to_string(),
                    _ => flaw.to_string(),
                })?;
            if batch.rules.without_start() != self.rules.without_start() {
                return Err(format!("it is for the rules {}, not {}", batch.rules, self.rules));
            } else if (batch.seed, batch.rules) == (self.seed, self.rules) {
                earlier.map_or(Ok(()), |earlier| check_recipe(earlier, recipe))?;
                let games = 0..batch.games.len() as u64;
                played.extend(games.map(|game| batch.first_game.wrapping_add(game)));
            }
            Ok(())
        })?;
        Ok((journal, played))
    }
}

fn check_recipe(earlier: Recipe, recipe: Recipe) -> Result<(), String> {
    let Recipe { depth, solve_from, .. } = earlier;
    let difference = match earlier == (Recipe { weights: earlier.weights, ..recipe }) {
        _ if earlier == recipe => return Ok(()),
        true => "other weights".into(),
        false => format!("--depth {depth} --solve-from {solve_from}"),
    };
    Err(format!(
        "this seed's games were played with {difference}; give another --seed to add others"
    ))
}
