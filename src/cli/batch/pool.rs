//! Threads that work through a stream of items, and hand back the results in input order.

use std::sync::Arc;
use std::thread::{self, JoinHandle};

use crossbeam_channel::{Receiver, Sender, bounded};

use super::{Item, Piece, Task};
use crate::cli::failure::{Failure, Outcome};
use crate::cli::shared::EngineFlags;
use crate::engine::SEARCH_STACK_BYTES;

/// With shorter queues, quick items on a busy machine spend their time waiting for the scheduler.
pub(super) const QUEUED_ITEMS: usize = 512;

type Job = (Item, Sender<Piece>);

/// Engines that share the threads and the memory, each working on an item of its own.
struct Crew {
    jobs: Sender<Job>,
    workers: Vec<JoinHandle<()>>,
}

impl Crew {
    fn hire(size: usize, task: &Arc<dyn Task>, flags: &EngineFlags) -> Outcome<Crew> {
        let (jobs, queue) = bounded::<Job>(size + QUEUED_ITEMS);
        let start_worker = |_| {
            let (mut core, task, queue) = (flags.job_core(size)?, Arc::clone(task), queue.clone());
            let work = move || {
                for (item, result) in queue {
                    // A result must not depend on which items this engine met before.
                    core.new_game();
                    // Nobody waits for it once the output has failed.
                    drop(result.send(task.work(&mut core, &item)));
                }
            };
            Ok(thread::Builder::new().stack_size(SEARCH_STACK_BYTES).spawn(work)?)
        };
        Ok(Crew { jobs, workers: (0..size).map(start_worker).collect::<Outcome<_>>()? })
    }

    /// Waits until the work in hand is done and the tables are freed.
    fn dismiss(self) {
        drop(self.jobs);
        self.workers.into_iter().for_each(|worker| drop(worker.join()));
    }
}

/// Its threads are never waited for, so that a failed output ends the process at once.
pub(super) struct Pool {
    task: Arc<dyn Task>,
    flags: EngineFlags,
    crew: Option<Crew>,
}

impl Pool {
    pub(super) fn new(task: Arc<dyn Task>, flags: EngineFlags) -> Pool {
        Pool { task, flags, crew: None }
    }

    /// Queues `item` to run as one of `jobs` at a time; its result arrives on the channel.
    pub(super) fn submit(&mut self, item: Item, jobs: usize) -> Outcome<Receiver<Piece>> {
        if let Some(crew) = self.crew.take_if(|crew| crew.workers.len() != jobs) {
            crew.dismiss();
        }
        let crew = match &self.crew {
            Some(crew) => crew,
            None => self.crew.insert(Crew::hire(jobs, &self.task, &self.flags)?),
        };
        let (sender, result) = bounded(1);
        crew.jobs.send((item, sender)).map_err(|_| worker_failed())?;
        Ok(result)
    }
}

pub(super) fn worker_failed() -> Failure {
    Failure::refused("a search thread failed")
}
