//! Threads that share a queue of jobs, and hand back the results in order.

use std::collections::VecDeque;
use std::convert::Infallible;
use std::io;
use std::thread::{Builder, Scope};
use std::time::Duration;

use crossbeam_channel::{Receiver, RecvTimeoutError, Sender, bounded, unbounded};

use crate::engine::SEARCH_STACK_BYTES;

/// Each worker is a function with a thread of its own, whose stack is deep enough for a search.
/// Once the pool is dropped, they do what is still queued and end.
pub(crate) struct Pool<Job, Done> {
    /// An entry without a job only finds out when its turn has come.
    queue: Sender<(Option<Job>, Sender<Done>)>,
    size: usize,
    /// Closes when the last worker has ended.
    at_work: Receiver<Infallible>,
}

/// The result of one job, when it comes.
pub(crate) struct Ticket<Done>(Receiver<Done>);

impl<Done> Ticket<Done> {
    pub(crate) fn wait(self) -> io::Result<Done> {
        self.0.recv().map_err(|_| io::Error::other("a worker thread failed"))
    }

    /// Calls `meanwhile` after each `interval` of waiting.
    pub(crate) fn wait_and(self, interval: Duration, meanwhile: impl Fn()) -> io::Result<Done> {
        loop {
            match self.0.recv_timeout(interval) {
                Ok(done) => return Ok(done),
                Err(RecvTimeoutError::Timeout) => meanwhile(),
                Err(RecvTimeoutError::Disconnected) => return self.wait(),
            }
        }
    }
}

impl<Job: Send + 'static, Done: Send + 'static> Pool<Job, Done> {
    /// Nothing waits for these threads, so a command can end in the middle of a long search.
    pub(crate) fn spawn(
        workers: impl IntoIterator<Item = impl FnMut(Job) -> Done + Send + 'static>,
    ) -> io::Result<Self> {
        Self::start(workers, |thread, serve| thread.spawn(serve).map(drop))
    }

    /// For workers that borrow. The scope waits for them.
    pub(crate) fn spawn_scoped<'scope>(
        scope: &'scope Scope<'scope, '_>,
        workers: impl IntoIterator<Item = impl FnMut(Job) -> Done + Send + 'scope>,
    ) -> io::Result<Self> {
        Self::start(workers, |thread, serve| thread.spawn_scoped(scope, serve).map(drop))
    }

    fn start<'a>(
        workers: impl IntoIterator<Item = impl FnMut(Job) -> Done + Send + 'a>,
        launch: impl Fn(Builder, Box<dyn FnOnce() + Send + 'a>) -> io::Result<()>,
    ) -> io::Result<Self> {
        let ((queue, jobs), (is_at_work, at_work)) = (unbounded(), bounded(0));
        let mut pool = Pool { queue, size: 0, at_work };
        for mut work in workers {
            let (jobs, is_at_work) = (jobs.clone(), is_at_work.clone());
            let serve = move || {
                for (job, reply) in jobs {
                    // Nobody waits for a result once the command has failed.
                    drop(job.map(|job| reply.send(work(job))));
                }
                drop((work, is_at_work));
            };
            launch(Builder::new().stack_size(SEARCH_STACK_BYTES), Box::new(serve))?;
            pool.size += 1;
        }
        Ok(pool)
    }

    pub(crate) fn size(&self) -> usize {
        self.size
    }

    /// Queues a job. Results that share a channel arrive there as they are finished.
    pub(crate) fn submit_to(&self, job: Job, reply: Sender<Done>) {
        drop(self.queue.send((Some(job), reply)));
    }

    pub(crate) fn submit(&self, job: Job) -> Ticket<Done> {
        let (reply, result) = bounded(1);
        self.submit_to(job, reply);
        Ticket(result)
    }

    /// The results in the order of `jobs`, with at most `lead` jobs a worker begun and not yet taken.
    pub(crate) fn in_order(
        self,
        mut jobs: impl Iterator<Item = Job>,
        lead: usize,
    ) -> impl Iterator<Item = io::Result<Done>> {
        let mut tickets = VecDeque::new();
        std::iter::from_fn(move || {
            let room = lead * self.size - tickets.len();
            tickets.extend(jobs.by_ref().take(room).map(|job| self.submit(job)));
            tickets.pop_front().map(Ticket::wait)
        })
    }

    /// Waits until a worker has nothing to do.
    pub(crate) fn wait_for_idle_worker(&self) {
        let (reply, turn) = bounded(0);
        drop(self.queue.send((None, reply)));
        turn.iter().for_each(drop);
    }

    /// Waits until the queued jobs are done and the workers' memory is free.
    pub(crate) fn finish(self) {
        drop(self.queue);
        self.at_work.iter().for_each(drop);
    }
}
