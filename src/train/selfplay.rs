//! Playing scored games against itself.

use std::collections::HashSet;
use std::fs::File;
use std::io::{Read, Write};
use std::path::Path;
use std::thread;

use super::data::{Batch, Label, Turn};
use super::{TrainError, random_for, unhalted};
use crate::binary::{FrameError, Reader};
use crate::eval::{DISC, Evaluator, Node};
use crate::game::variant::Variant;
use crate::game::{Position, Rules};
use crate::search::{Confidence, Pass, Root, SEARCH_STACK_BYTES, Searcher, Worker, WorkerTask};

/// The unit of work, of shards and of what a kill can lose.
const BATCH_GAMES: u64 = 250;
/// No batch is larger, so a longer torn end is damage and not the trace of a kill.
const MOST_BATCH_BYTES: usize = 1 << 19;
const TABLE_MEGABYTES: usize = 2;
/// A search looks mostly at positions after bad moves, so the games need some.
const DEVIATION_CHANCE: f32 = 0.08;
/// Close positions decide games. So a side that is behind deviates seldom, and most openings that
/// end with a larger lead than this are drawn again.
const CLOSE: i32 = 10 * DISC;
const DEVIATION_CHANCE_BEHIND: f32 = 0.02;
const LOPSIDED_CHANCE: f32 = 0.12;

#[derive(Clone, Copy)]
pub(crate) struct SelfPlay<'a> {
    pub(crate) rules: Rules,
    pub(crate) evaluator: &'a Evaluator,
    pub(crate) seed: u64,
    pub(crate) games: u64,
    pub(crate) depth: u32,
    /// Positions with this many empty squares or fewer are solved.
    pub(crate) solve_from: u32,
}

impl SelfPlay<'_> {
    /// Appends the games that `path` still lacks, from the batches that `wanted` picks by number.
    /// `progress` hears of the games done and the games to do in all.
    pub(crate) fn run(
        self,
        path: &Path,
        threads: usize,
        wanted: impl Fn(u64) -> bool,
        mut progress: impl FnMut(u64, u64),
    ) -> Result<(), TrainError> {
        let (mut file, played) = self.reopen(path)?;
        let missing = |number: u64| {
            let end = self.games.min((number + 1) * BATCH_GAMES);
            (number * BATCH_GAMES..end).find(|game| !played.contains(game)).map(|first| first..end)
        };
        let numbers = (0..self.games.div_ceil(BATCH_GAMES)).filter(|&number| wanted(number));
        let jobs: Vec<_> = numbers.filter_map(missing).collect();
        let (mut done, total) = (0, jobs.iter().map(|games| games.end - games.start).sum());
        thread::scope(|scope| {
            // Batches are dealt out and collected in turn, so the file is the same on any threads.
            let mut outputs = Vec::new();
            for thread in 0..threads {
                let (sender, output) = crossbeam_channel::bounded(4);
                let share = jobs.iter().skip(thread).step_by(threads);
                let work = move || {
                    let mut searcher = Searcher::new(TABLE_MEGABYTES);
                    share.cloned().try_for_each(|games| {
                        searcher.forget();
                        sender.send(searcher.run(
                            self.rules,
                            self.evaluator,
                            Games { plan: self, games },
                        ))
                    })
                };
                thread::Builder::new().stack_size(SEARCH_STACK_BYTES).spawn_scoped(scope, work)?;
                outputs.push(output);
            }
            for batch in outputs.iter().cycle().map_while(|output| output.recv().ok()) {
                file.write_all(&batch.to_bytes()).map_err(TrainError::io(path))?;
                done += batch.games.len() as u64;
                progress(done, total);
            }
            file.sync_all().map_err(TrainError::io(path))
        })
    }

    /// Opens the file to append to, and finds the games of this seed that it has.
    fn reopen(self, path: &Path) -> Result<(File, HashSet<u64>), TrainError> {
        let mut bytes = Vec::new();
        let opened = File::options().read(true).append(true).create(true).open(path);
        let mut file = opened.map_err(TrainError::io(path))?;
        file.try_lock().map_err(|error| TrainError::io(path)(error.into()))?;
        file.read_to_end(&mut bytes).map_err(TrainError::io(path))?;
        let (mut rest, mut played) = (Reader(&bytes), HashSet::new());
        while !rest.0.is_empty() {
            let left = rest.0.len();
            match Batch::read(&mut rest) {
                Ok(batch) => {
                    batch.check_rules(path, self.rules)?;
                    if (batch.seed, batch.rules) == (self.seed, self.rules) {
                        played.extend(
                            (0..batch.games.len() as u64)
                                .map(|game| batch.first_game.wrapping_add(game)),
                        );
                    }
                }
                Err(FrameError::Truncated) if left < MOST_BATCH_BYTES => {
                    file.set_len((bytes.len() - left) as u64).map_err(TrainError::io(path))?;
                    break;
                }
                Err(error) => return Err(TrainError::frame(path)(error)),
            }
        }
        Ok((file, played))
    }

    /// `None` if the opening was turned down.
    fn play<V: Variant>(
        self,
        worker: &mut Worker<V>,
        random: &mut fastrand::Rng,
    ) -> Option<Vec<Turn>> {
        let start = Position::start(self.rules);
        // Mostly short, so that the games look like real ones, but never so short that they repeat.
        let opening = (start.empties() as f32 * (0.07 + 0.6 * random.f32().powi(2))) as usize;
        let (mut node, mut turns) = (Node::new(worker.variant, start.board()), Vec::<Turn>::new());
        loop {
            let mut root = Root::new(worker, node);
            let Some(any) = random.choice(0..root.children.len()) else { return Some(turns) };
            let (label, chosen) = if turns.len() < opening {
                (Label::None, any)
            } else {
                let is_lopsided = turns.len() == opening && root.score(0).abs() > CLOSE;
                if is_lopsided && random.f32() >= LOPSIDED_CHANCE {
                    return None;
                }
                let label = self.score(worker, &mut root, worker.empties(node), turns.last());
                let chance =
                    if root.score(0) < 0 { DEVIATION_CHANCE_BEHIND } else { DEVIATION_CHANCE };
                (label, if random.f32() < chance { any } else { 0 })
            };
            let (child, score) = (root.children[chosen], root.score(0) as i16);
            let played = child.step.to_move::<V::Bits>();
            turns.push(Turn { played, score, label, deviates: chosen > 0 });
            node = child.node;
            worker.recycle(root.children);
        }
    }

    fn score<V: Variant>(
        self,
        worker: &mut Worker<V>,
        root: &mut Root<V::Bits>,
        empties: u32,
        before: Option<&Turn>,
    ) -> Label {
        if let Some(before) = before.filter(|turn| turn.label != Label::None && !turn.deviates) {
            root.expect(-i32::from(before.score));
        }
        if empties <= self.solve_from {
            unhalted(root.rank(worker, Pass::Score(Confidence::EXACT), 0));
            return Label::Exact;
        }
        for depth in (2 + self.depth % 2..=self.depth).step_by(2) {
            unhalted(root.rank(worker, Pass::Plies(depth), 0));
        }
        Label::Searched
    }
}

struct Games<'a> {
    plan: SelfPlay<'a>,
    games: std::ops::Range<u64>,
}

impl WorkerTask for Games<'_> {
    type Output = Batch;

    fn run<V: Variant>(self, worker: &mut Worker<V>) -> Batch {
        let (plan, first_game) = (self.plan, self.games.start);
        let games = self.games.map(|game| {
            let random = &mut random_for(plan.seed, game);
            loop {
                if let Some(turns) = plan.play(worker, random) {
                    return turns;
                }
            }
        });
        Batch { rules: plan.rules, seed: plan.seed, first_game, games: games.collect() }
    }
}
