//! Reads the input ahead, and deals it out to the searching threads.

use std::collections::HashSet;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::thread;
use std::time::{Duration, Instant};

use crossbeam_channel::{Receiver, RecvTimeoutError, Sender, bounded};

use super::monitor::Monitor;
use super::partial::Checksums;
use super::pools::Pools;
use super::{Item, Piece, Task};
use crate::engine::LocalEngine;
use crate::game::Position;
use crate::record::{Entry, Game, Input, InputError, Origin, Row};
use crate::tools::engines::Engines;
use crate::tools::jobs::{Outcome, Pool, Shard, Ticket, warn};
use crate::tools::output::searched::game_result;
use crate::tools::output::{Carried, Format, Record, Refused, Style};

/// With fewer, quick items on a busy machine spend their time waiting for the scheduler.
const READ_AHEAD: usize = 512;
/// How many items may finish behind one that is still being searched.
const WINDOW: usize = 4096;
/// With this many items for each thread, few threads are left idle at the end.
const CROWD: usize = 16;
/// How long to wait to learn whether the input is short; a pipe may not say until it is answered.
const LOOK_AHEAD: Duration = Duration::from_millis(200);

#[derive(Clone)]
pub(super) struct Plan {
    pub(super) task: Arc<dyn Task>,
    pub(super) style: Arc<Style>,
    pub(super) has_page: bool,
    pub(super) keeps_refused: bool,
    pub(super) has_result: bool,
    /// How many positions have been left out because they came before.
    pub(super) duplicates: Arc<AtomicU64>,
    pub(super) shard: Shard,
    pub(super) jobs: Option<usize>,
    /// How many items an earlier run has finished.
    pub(super) done: usize,
    pub(super) engines: Engines,
    pub(super) monitor: Arc<Monitor>,
}

/// An item's place in the output.
pub(super) enum Slot {
    /// An item that could not be read, and gets no record.
    Unread(String),
    Done(Checksums),
    Running(Checksums, Ticket<Piece>),
}

/// An item with the place that it comes from, or the index of one that could not be read.
type Job = Result<(Item, Origin), (u64, InputError)>;

/// A slot for each item of the shard, in input order.
pub(super) fn start(input: Input, plan: Plan) -> Outcome<Receiver<Outcome<Slot>>> {
    let (read, items) = bounded(READ_AHEAD);
    let (dealt, slots) = bounded(WINDOW);
    let (reader, mut has_warned) = (plan.clone(), false);
    let (mut seen, mut index) = (HashSet::new(), 0);
    let mut share = input.flat_map(move |read| {
        let fits = reader.settle_columns(&read);
        let mut jobs = reader.jobs_of(read, index + 1, &mut seen);
        // A game with nothing new takes no index, so that the shards' results have no gaps.
        index += u64::from(!jobs.is_empty());
        if !fits && !std::mem::replace(&mut has_warned, true) {
            warn(format!("item {index} has columns that the first lacks; only --json keeps them"));
        }
        // A file that cannot be read at all is every shard's concern.
        let is_whole_file = |job: &Job| matches!(job, Err((_, it)) if it.origin.location.is_none());
        jobs.retain(|job| reader.shard.contains(index - 1) || is_whole_file(job));
        jobs
    });
    thread::Builder::new().spawn(move || share.try_for_each(|item| read.send(item).ok()))?;
    thread::Builder::new().spawn(move || plan.deal(items, dealt))?;
    Ok(slots)
}

impl Plan {
    /// `searched` is a position with the game that it is from.
    fn carried(&self, row: &Option<Arc<Row>>, searched: Option<(Position, &Game)>) -> Carried {
        let mut result = if self.has_result { game_result(searched) } else { Carried::new() };
        let position = searched.map(|(position, _)| position);
        result.extend(self.task.shown_book().into_iter().flat_map(|book| book.fields(position)));
        self.task.kind().carry(result, row.as_deref())
    }

    /// The first item of the whole input decides the columns, so that all shards have the same.
    /// Returns whether this one's fit.
    fn settle_columns(&self, read: &Result<Entry, InputError>) -> bool {
        let carried = match read {
            _ if self.style.format != Format::Csv => return true,
            Ok(entry) => self.carried(&entry.game.row, None),
            Err(error) if self.keeps_refused => self.carried(&error.row, None),
            Err(_) => return true,
        };
        self.style.carried.get_or_init(|| carried.keys().cloned().collect());
        self.style.holds(&carried)
    }

    /// None if all the game's positions are among those `seen`, and only new ones are wanted.
    fn jobs_of(
        &self,
        read: Result<Entry, InputError>,
        index: u64,
        seen: &mut HashSet<Position>,
    ) -> Vec<Job> {
        let (game, origin) = match read {
            Ok(Entry { game, origin }) => (Arc::new(game), origin),
            Err(error) => return vec![Err((index, error))],
        };
        let choice = self.task.choice();
        let is_wanted = |item: &Item| {
            let is_duplicate = choice.unique
                && item.position(choice).is_ok_and(|it| !seen.insert(it.canonical().0));
            self.duplicates.fetch_add(is_duplicate.into(), Ordering::Relaxed);
            !is_duplicate
        };
        let item = |ply| Item { index, game: Arc::clone(&game), ply };
        let items = choice.plies(&game).into_iter().map(item).filter(is_wanted);
        items.map(|item| Ok((item, origin.clone()))).collect()
    }

    /// Easy items run side by side, and hard ones in turn on all threads.
    fn deal(mut self, items: Receiver<Job>, slots: Sender<Outcome<Slot>>) -> Option<()> {
        let threads = self.engines.threads;
        let crowd = CROWD * threads;
        let (first, is_all) = look_ahead(&items, if self.jobs.is_some() { 0 } else { crowd });
        let spread = if is_all { first.len().clamp(1, threads) } else { threads };
        let (spread, is_crowded) = (self.jobs.unwrap_or(spread), first.len() == crowd);
        let mut pools = Pools::new(self.engines.clone());
        for job in first.into_iter().chain(items) {
            let size = if self.is_hard(&job, is_crowded) { 1 } else { spread };
            let slot = match self.checksums(&job) {
                Err(slot) => Ok(slot),
                Ok(checksums) => pools
                    .of_size(size, |engines| self.pool(engines, size))
                    .map(|pool| Slot::Running(checksums, pool.submit(job))),
            };
            slots.send(slot).ok()?;
        }
        Some(())
    }

    fn is_hard(&self, job: &Job, is_crowded: bool) -> bool {
        self.jobs.is_none() && job.as_ref().is_ok_and(|it| self.task.is_hard(&it.0, is_crowded))
    }

    /// Those of a job that is still to be done, or else its slot.
    fn checksums(&mut self, job: &Job) -> Result<Checksums, Slot> {
        let checksums = match job {
            Ok((item, _)) => Checksums::of(item),
            Err((index, error)) if self.keeps_refused && self.shard.contains(index - 1) => {
                Checksums::of_refusal(*index, error)
            }
            Err((_, error)) => return Err(Slot::Unread(error.to_string())),
        };
        if self.done > 0 {
            self.done -= 1;
            return Err(Slot::Done(checksums));
        }
        Ok(checksums)
    }

    fn pool(&self, engines: &Engines, size: usize) -> Outcome<Pool<Job, Piece>> {
        let plan = self.clone();
        engines.pool(size, move |engine, job| plan.piece(engine, job))
    }

    fn piece(&self, engine: &mut LocalEngine, job: Job) -> Piece {
        if self.monitor.is_stopped() {
            return Piece::default().cut_short();
        }
        let piece = match job {
            Err((index, error)) => self.refusal(index, error.to_string(), &error.row),
            Ok((item, origin)) => self.work(engine, &item, &origin).unwrap_or_else(|cause| {
                self.refusal(item.index, origin.error(cause).to_string(), &item.game.row)
            }),
        };
        if self.monitor.is_stopped() { piece.cut_short() } else { piece }
    }

    fn work(
        &self,
        engine: &mut LocalEngine,
        item: &Item,
        origin: &Origin,
    ) -> Result<Piece, String> {
        engine.weights().check(item.game.rules()).map_err(|error| error.to_string())?;
        let (mut record, disagreement) = self.task.work(engine, item, &self.monitor)?;
        let position = (self.has_result || self.task.shown_book().is_some())
            .then(|| item.position(self.task.choice()))
            .transpose()?;
        *record.carried() = self.carried(&item.game.row, position.zip(Some(&*item.game)));
        let piece = Piece::of(&record, &self.style, self.has_page)?;
        Ok(piece.with_complaint(disagreement.map(|cause| origin.error(cause).to_string())))
    }

    fn refusal(&self, index: u64, error: String, row: &Option<Arc<Row>>) -> Piece {
        if !self.keeps_refused {
            return Piece::refusal(error);
        }
        let record = Record::Refused(Refused { index, error, carried: self.carried(row, None) });
        Piece::of(&record, &self.style, false).unwrap_or_else(Piece::refusal)
    }
}

/// Up to `count` items, and whether they are known to be all.
fn look_ahead(items: &Receiver<Job>, count: usize) -> (Vec<Job>, bool) {
    let (deadline, mut first) = (Instant::now() + LOOK_AHEAD, Vec::new());
    while first.len() < count {
        match items.recv_deadline(deadline) {
            Ok(item) => first.push(item),
            Err(cause) => return (first, cause == RecvTimeoutError::Disconnected),
        }
    }
    (first, false)
}
