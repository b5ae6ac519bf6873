//! Keeping workers busy until the value is proved. There are no rounds: the plan is made again as
//! results come, while the other tasks go on.

use std::collections::{HashSet, VecDeque};
use std::time::Duration;

use super::agenda::{Agenda, Step};
use super::answer::Answer;
use super::proof::Proof;
use super::split::Splitters;
use super::status::Status;
use super::task::Task;
use super::tree::Id;
use crate::tools::jobs::Outcome;

/// Planning takes at most one part in this many of the workers' time, unless they have run dry.
const PLANNING_RATIO: u32 = 50;
/// The files are read, and the tree saved, after this long or [`PLANNING_RATIO`] times what that takes.
const SAVING_INTERVAL: Duration = Duration::from_secs(1);
/// A task has run long after this share of the task size.
const LONG_SHARE: f64 = 0.25;
/// About how many workers the parts of a long task will occupy.
const PARTS: usize = 4;

/// What has become of a task.
#[derive(Clone, Copy)]
pub(super) enum News {
    /// Its result is in the folder.
    Done(Answer),
    Lost(Task),
}

/// Whoever runs the tasks.
pub(super) trait Workers {
    fn count(&self) -> usize;
    /// The time since they began.
    fn now(&self) -> Duration;
    /// `expected` is about how long it should take.
    fn start(&mut self, task: Task, expected: Duration) -> Outcome;
    /// Nothing more need be heard of it.
    fn stop(&mut self, task: Task);
    /// Waits for news, at most until this time.
    fn wait(&mut self, until: Duration) -> Outcome<Vec<News>>;
}

struct UnderWay {
    step: Step,
    since: Duration,
}

pub(super) struct Dispatcher<'a> {
    proof: &'a mut Proof,
    workers: &'a mut dyn Workers,
    splitters: Splitters,
    under_way: Vec<UnderWay>,
    /// The tasks of the last plan that have not started, in their order.
    queue: VecDeque<Step>,
    /// The leaves whose tasks ran long while workers were idle.
    stragglers: HashSet<Id>,
    /// The nodes of the finished tasks, and their time from the start to the news.
    finished: (u64, Duration),
    /// How many tasks may wait for a worker, since several end while one plan is made.
    ahead: usize,
    /// Whether anything has changed that the last plan did not know.
    is_stale: bool,
}

impl<'a> Dispatcher<'a> {
    /// `threads` grow the tree.
    pub(super) fn new(proof: &'a mut Proof, workers: &'a mut dyn Workers, threads: usize) -> Self {
        let (under_way, queue, stragglers, finished) = Default::default();
        let splitters = Splitters::new(threads);
        Dispatcher {
            proof,
            workers,
            splitters,
            under_way,
            queue,
            stragglers,
            finished,
            ahead: 0,
            is_stale: true,
        }
    }

    /// Goes on until the value is proved. `show` hears how the proof stands now and then.
    pub(super) fn run(mut self, mut show: impl FnMut(&Status)) -> Outcome<Status> {
        let (mut next_plan, mut next_saving) = (Duration::ZERO, Duration::ZERO);
        loop {
            let began = self.workers.now();
            if began >= next_saving {
                self.proof.synchronise()?;
                show(&self.proof.status()?);
                let now = self.workers.now();
                next_saving = now + SAVING_INTERVAL.max((now - began) * PLANNING_RATIO);
                self.is_stale = true;
                continue;
            }
            if self.is_stale && (began >= next_plan || self.queue.is_empty()) {
                if !self.plan()? {
                    self.under_way.iter().for_each(|it| self.workers.stop(it.step.task));
                    self.proof.synchronise()?;
                    let status = self.proof.status()?;
                    if status.is_proved() {
                        return Ok(status);
                    }
                    // A result has been deleted meanwhile.
                    (self.under_way, self.is_stale) = (Vec::new(), true);
                }
                let share = (self.workers.now() - began) * PLANNING_RATIO;
                next_plan = began + share / self.workers.count() as u32;
            }
            self.start_tasks()?;
            let next_straggler = self.find_stragglers();
            let until = match self.is_stale {
                true if self.queue.is_empty() => Duration::ZERO,
                true => next_plan,
                false => next_straggler,
            };
            self.hear(until.min(next_saving))?;
        }
    }

    /// Returns whether there is anything left to do.
    fn plan(&mut self) -> Outcome<bool> {
        let Proof { folder, tree, .. } = &*self.proof;
        let mut standings = self.proof.standings()?;
        self.stragglers.iter().for_each(|&id| standings[id].is_too_hard = true);
        let agenda = Agenda::of(&folder.problem, tree, &standings);
        for pointless in self.under_way.extract_if(.., |it| !agenda.is_served_by(&it.step)) {
            self.workers.stop(pointless.step.task);
        }
        let is_covered = |step: &Step| self.under_way.iter().any(|it| it.step.covers(step));
        self.queue = agenda.steps.iter().filter(|it| !is_covered(it)).copied().collect();
        self.is_stale = !agenda.splits.is_empty();
        self.start_tasks()?;
        self.proof.split(&agenda.splits, &standings, &mut self.splitters)?;
        Ok(self.is_stale || !agenda.steps.is_empty())
    }

    fn start_tasks(&mut self) -> Outcome {
        while self.under_way.len() < self.workers.count() + self.ahead
            && let Some(step) = self.queue.pop_front()
        {
            self.workers.start(step.task, self.time_for(step.cost()))?;
            self.under_way.push(UnderWay { step, since: self.workers.now() });
        }
        Ok(())
    }

    /// How long a task of so many nodes takes, by those so far. That includes the scheduler's delays.
    fn time_for(&self, nodes: f64) -> Duration {
        let (done, time) = self.finished;
        let speed = if done > 0 { done as f64 / time.as_secs_f64() } else { Status::USUAL_SPEED };
        Duration::try_from_secs_f64(nodes / speed).unwrap_or(Duration::MAX)
    }

    /// While workers are idle, marks the tasks that have run long. Their leaves will be split, and
    /// they go on beside their parts. Returns when the next one will have run long.
    fn find_stragglers(&mut self) -> Duration {
        let idle = self.workers.count().saturating_sub(self.under_way.len());
        if idle == 0 || self.is_stale || self.finished.0 == 0 {
            return Duration::MAX;
        }
        let long = self.time_for(self.proof.folder.problem.task_size as f64 * LONG_SHARE);
        let mut unmarked = Vec::from_iter(self.under_way.iter());
        unmarked.retain(|it| !self.stragglers.contains(&it.step.id));
        for UnderWay { step, since } in unmarked.into_iter().take(idle.div_ceil(PARTS)) {
            if self.workers.now() - *since < long {
                return since.saturating_add(long);
            }
            self.is_stale |= self.stragglers.insert(step.id);
        }
        Duration::MAX
    }

    fn hear(&mut self, until: Duration) -> Outcome {
        let all = self.workers.wait(until)?;
        let done = all.iter().filter(|news| matches!(news, News::Done(_))).count();
        self.ahead = done.saturating_sub(1).min(self.workers.count());
        for news in all {
            let (News::Done(Answer { task, .. }) | News::Lost(task)) = news;
            let ended = self.under_way.extract_if(.., |it| it.step.task == task).last();
            if let (News::Done(answer), Some(ended)) = (news, ended) {
                self.finished.0 = self.finished.0.saturating_add(answer.nodes);
                self.finished.1 += self.workers.now() - ended.since;
                self.proof.results.add(answer, &self.proof.folder);
            }
            self.is_stale = true;
        }
        Ok(())
    }
}
