//! Many workers, simulated on one processor: each task is really run as it starts, and its result is
//! held back for as long as it took. The planner runs beside them, on a processor of its own.

use std::collections::VecDeque;
use std::path::Path;
use std::time::Duration;

use super::answer::Answer;
use super::dispatch::{Dispatcher, News, Workers};
use super::folder::Folder;
use super::proof::Proof;
use super::task::Task;
use crate::engine::{LocalEngine, Setting, Stop};
use crate::tools::jobs::{Failure, Outcome};

/// What a proof would take on many workers.
#[derive(Clone, Copy, Debug, Default)]
pub struct Simulated {
    /// From the start to the proof.
    pub span: Duration,
    /// Of the tasks, stopped ones included.
    pub work: Duration,
    /// The time for which the planner was busy.
    pub planning: Duration,
    /// Of the tasks, stopped ones included, and of the planning.
    pub nodes: u64,
    /// Those that were started.
    pub tasks: u64,
}

/// A task that has been offered, and its result.
struct Offer {
    answer: Answer,
    length: Duration,
    /// When it was offered, and once a worker has it, when that began.
    since: Duration,
}

impl Offer {
    fn end(&self) -> Duration {
        self.since + self.length
    }
}

struct Simulation<C> {
    folder: Folder,
    engine: LocalEngine,
    count: usize,
    clock: C,
    /// What `clock` has counted that was not planning, and the planner's waits, which it has not.
    excluded: Duration,
    waited: Duration,
    waiting: VecDeque<Offer>,
    running: Vec<Offer>,
    done: Vec<Answer>,
    total: Simulated,
}

/// Proves what is left of the proof in `folder`. `clock` tells the processor time of this process.
pub fn simulate(
    folder: &Path,
    workers: usize,
    clock: impl Fn() -> Duration,
) -> Result<Simulated, String> {
    let run = || -> Outcome<Simulated> {
        let folder = Folder::open(folder)?;
        let mut engine = LocalEngine::with([Setting::Hash(64)]).map_err(Failure::refused)?;
        engine.warm_up(folder.problem.root.rules());
        let (excluded, (waited, waiting, running, done, total)) = (clock(), Default::default());
        let (mut proof, count) = (Proof::open(folder.clone())?, workers);
        let mut simulation = Simulation {
            folder,
            engine,
            count,
            clock,
            excluded,
            waited,
            waiting,
            running,
            done,
            total,
        };
        Dispatcher::new(&mut proof, &mut simulation, 1).run(|_| Ok(()))?;
        let (span, total) = (simulation.now(), simulation.total);
        let nodes = total.nodes + proof.tree.effort;
        Ok(Simulated { span, planning: span - simulation.waited, nodes, ..total })
    };
    run().map_err(|failure| format!("{failure:?}"))
}

impl<C: Fn() -> Duration> Simulation<C> {
    /// Does what is a worker's business, off the planner's clock, and tells how long it took.
    fn aside<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> (T, Duration) {
        let began = (self.clock)();
        let (done, length) = (work(self), (self.clock)() - began);
        self.excluded += length;
        (done, length)
    }

    /// Lets the workers catch up with the planner's time.
    fn advance(&mut self) {
        let (now, mut free_at) = (self.now(), self.now());
        loop {
            while self.running.len() < self.count
                && let Some(offer) = self.waiting.pop_front()
            {
                self.running.push(Offer { since: offer.since.max(free_at), ..offer });
                self.total.tasks += 1;
            }
            let first = (0..self.running.len()).min_by_key(|&at| self.running[at].end());
            let Some(first) = first.filter(|&at| self.running[at].end() <= now) else { return };
            let ended = self.running.swap_remove(first);
            free_at = ended.end();
            self.total.work += ended.length;
            self.total.nodes += ended.answer.nodes;
            self.done.push(ended.answer);
        }
    }
}

impl<C: Fn() -> Duration> Workers for Simulation<C> {
    fn count(&self) -> usize {
        self.count
    }

    fn now(&self) -> Duration {
        (self.clock)() + self.waited - self.excluded
    }

    fn start(&mut self, task: Task, _: Duration) -> Outcome {
        let (answer, length) = self.aside(|it| {
            it.engine.new_game();
            task.run(&it.folder.problem.dispatched(), &mut it.engine, &Stop::new())
        });
        self.waiting.push_back(Offer { answer, length, since: self.now() });
        self.advance();
        Ok(())
    }

    fn stop(&mut self, task: Task) {
        self.advance();
        let now = self.now();
        self.waiting.retain(|offer| offer.answer.task != task);
        for offer in self.running.extract_if(.., |offer| offer.answer.task == task) {
            let spent = offer.length.min(now.saturating_sub(offer.since));
            self.total.work += spent;
            self.total.nodes +=
                (offer.answer.nodes as f64 * spent.div_duration_f64(offer.length)) as u64;
        }
        self.advance();
    }

    fn wait(&mut self, until: Duration) -> Outcome<Vec<News>> {
        self.advance();
        if self.done.is_empty() {
            let next = self.running.iter().map(Offer::end).fold(until, Duration::min);
            self.waited += next.saturating_sub(self.now());
            self.advance();
        }
        let done = std::mem::take(&mut self.done);
        self.aside(|it| done.iter().try_for_each(|answer| it.folder.save_answer(answer))).0?;
        Ok(done.into_iter().map(News::Done).collect())
    }
}
