//! Reads the input ahead, and deals it out to the searching threads.

use std::sync::Arc;
use std::thread;
use std::time::{Duration, Instant};

use crossbeam_channel::{Receiver, RecvTimeoutError, Sender, bounded};

use super::pool::{Pool, QUEUED_ITEMS};
use super::{Item, Piece, Task};
use crate::cli::failure::Outcome;
use crate::cli::input::{Input, InputError};
use crate::cli::shared::{EngineFlags, Shard};

/// How many items may finish behind one that is still being searched.
const WINDOW: usize = 4096;
/// How long to wait to learn whether the input is short; a pipe may not say until it is answered.
const LOOK_AHEAD: Duration = Duration::from_millis(200);

pub(super) struct Plan {
    pub(super) shard: Shard,
    /// How many items run at once; `None` to choose by the items.
    pub(super) jobs: Option<usize>,
    /// How many items an earlier run has finished.
    pub(super) done: usize,
    pub(super) engine: EngineFlags,
}

/// An item's place in the output.
pub(super) enum Slot {
    Refused(InputError),
    Done { checksum: u32 },
    Running { checksum: u32, result: Receiver<Piece> },
}

type Read = Result<Item, InputError>;

/// A slot for each item of the shard, in input order.
pub(super) fn start(
    input: Input,
    task: Arc<dyn Task>,
    plan: Plan,
) -> Outcome<Receiver<Outcome<Slot>>> {
    let (read, items) = bounded(QUEUED_ITEMS);
    let (dealt, slots) = bounded(WINDOW);
    let shard = plan.shard;
    thread::Builder::new()
        .spawn(move || share(input, shard).try_for_each(|item| read.send(item).ok()))?;
    thread::Builder::new().spawn(move || deal(items, task, plan, dealt))?;
    Ok(slots)
}

fn share(input: Input, shard: Shard) -> impl Iterator<Item = Read> {
    input.zip(0..).filter_map(move |(read, place)| match read {
        // A file that cannot be read at all is every shard's concern.
        Err(error) if error.origin.location.is_none() => Some(Err(error)),
        _ if !shard.contains(place) => None,
        _ => Some(read.map(|entry| Item {
            index: place + 1,
            game: entry.game,
            origin: entry.origin,
        })),
    })
}

fn deal(
    items: Receiver<Read>,
    task: Arc<dyn Task>,
    plan: Plan,
    slots: Sender<Outcome<Slot>>,
) -> Option<()> {
    let threads = plan.engine.threads();
    let (first, is_all) = look_ahead(&items, if plan.jobs.is_some() { 0 } else { threads });
    let spread = if is_all { first.len().max(1) } else { threads };
    let (mut pool, mut done) = (Pool::new(Arc::clone(&task), plan.engine), plan.done);
    first.into_iter().chain(items).try_for_each(|read| {
        let slot = match read {
            Err(error) => Ok(Slot::Refused(error)),
            Ok(item) if done > 0 => {
                done -= 1;
                Ok(Slot::Done { checksum: checksum(&item) })
            }
            Ok(item) => {
                let jobs = plan.jobs.unwrap_or(if task.is_hard(&item.game) { 1 } else { spread });
                let checksum = checksum(&item);
                pool.submit(item, jobs).map(|result| Slot::Running { checksum, result })
            }
        };
        slots.send(slot).ok()
    })
}

/// Up to `count` items, and whether they are known to be all.
fn look_ahead(items: &Receiver<Read>, count: usize) -> (Vec<Read>, bool) {
    let (deadline, mut first) = (Instant::now() + LOOK_AHEAD, Vec::new());
    while first.len() < count {
        match items.recv_deadline(deadline) {
            Ok(item) => first.push(item),
            Err(cause) => return (first, cause == RecvTimeoutError::Disconnected),
        }
    }
    (first, false)
}

/// Journals store this, so what goes into it is part of their format.
fn checksum(Item { index, game, .. }: &Item) -> u32 {
    let moves = game.moves().map(|played| played.to_string());
    let answers = game.answers.iter().map(|answer| format!("{}:{}", answer.played, answer.score));
    let words: Vec<String> = moves.chain(answers).collect();
    crc32fast::hash(
        format!("{index} {} {} {}", game.rules(), game.start(), words.join(" ")).as_bytes(),
    )
}
