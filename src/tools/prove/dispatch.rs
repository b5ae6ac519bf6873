//! Keeping workers busy until the value is proved. There are no rounds: the plan is made again as
//! results come, while the other tasks go on.

use std::collections::{HashMap, HashSet, VecDeque};
use std::time::Duration;

use super::agenda::{Agenda, Step};
use super::answer::Answer;
use super::proof::Proof;
use super::split::{Split, Splitters};
use super::status::Status;
use super::task::Task;
use super::tree::Id;
use crate::tools::jobs::Outcome;

/// Planning takes at most one part in this many of the workers' time, unless they have run dry.
const PLANNING_RATIO: u32 = 50;
/// For as long as a plan took, the splits that it asks for get this many times as much.
const SPLITTING_RATIO: u32 = 4;
/// The workers are looked after once splits have taken this long.
const SPLITTING_TURN: Duration = Duration::from_millis(1);
/// The files are read, and the tree saved, after this long or [`PLANNING_RATIO`] times what that takes.
const SAVING_INTERVAL: Duration = Duration::from_secs(1);
/// A task has run long after this share of the task size: with all other workers idle, and with none.
const LONG_SHARE: [f64; 2] = [0.1, 0.9];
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

/// Sums over the finished tasks. They correct the predictions, which can be ten times off for all
/// the tasks of an unusual position.
#[derive(Default)]
struct Record {
    predicted: f64,
    nodes: f64,
    /// From the start to the news, so with the scheduler's delays.
    time: Duration,
}

impl Record {
    fn overrun(&self) -> f64 {
        if self.predicted > 0.0 { (self.nodes / self.predicted).max(1.0) } else { 1.0 }
    }

    /// How long a task takes that is predicted to take `cost` nodes.
    fn time_for(&self, cost: f64) -> Duration {
        let speed = if self.nodes > 0.0 {
            self.nodes / self.time.as_secs_f64()
        } else {
            Status::USUAL_SPEED
        };
        Duration::try_from_secs_f64(cost * self.overrun() / speed).unwrap_or(Duration::MAX)
    }
}

pub(super) struct Dispatcher<'a> {
    proof: &'a mut Proof,
    workers: &'a mut dyn Workers,
    splitters: Splitters,
    /// A node has one task at a time.
    under_way: HashMap<Id, UnderWay>,
    /// The tasks of the last plan that have not started, in their order.
    queue: VecDeque<Step>,
    /// The same for its splits.
    splits: VecDeque<(Id, Split)>,
    /// The leaves whose tasks ran long while workers were idle.
    stragglers: HashSet<Id>,
    record: Record,
    /// How many tasks may wait for a worker, since several end while one plan is made.
    ahead: usize,
    /// Whether anything has changed that the last plan did not know.
    is_stale: bool,
}

impl<'a> Dispatcher<'a> {
    /// `threads` grow the tree.
    pub(super) fn new(proof: &'a mut Proof, workers: &'a mut dyn Workers, threads: usize) -> Self {
        let (under_way, queue, splits, stragglers, record) = Default::default();
        Dispatcher {
            proof,
            workers,
            splitters: Splitters::new(threads),
            under_way,
            queue,
            splits,
            stragglers,
            record,
            ahead: 0,
            is_stale: true,
        }
    }

    /// Goes on until the value is proved. `show` sees the proof now and then.
    pub(super) fn run(mut self, mut show: impl FnMut(&Proof) -> Outcome) -> Outcome<Status> {
        let (mut next_plan, mut next_saving) = (Duration::ZERO, Duration::ZERO);
        loop {
            let began = self.workers.now();
            if began >= next_saving {
                self.proof.synchronise()?;
                show(self.proof)?;
                let now = self.workers.now();
                next_saving = now + SAVING_INTERVAL.max((now - began) * PLANNING_RATIO);
                self.is_stale = true;
                continue;
            }
            if self.is_stale && (began >= next_plan || self.has_run_dry()) {
                if !self.plan()? {
                    self.proof.synchronise()?;
                    let status = self.proof.status()?;
                    if status.is_proved() {
                        return Ok(status);
                    }
                    // A result has been deleted meanwhile.
                    self.is_stale = true;
                }
                let (now, count) = (self.workers.now(), self.workers.count() as u32);
                let taken = now - began;
                next_plan = now + (taken * SPLITTING_RATIO).max(taken * PLANNING_RATIO / count);
            }
            self.start_tasks()?;
            self.split()?;
            let next_straggler = self.find_stragglers();
            let until = match self.is_stale {
                true if self.queue.is_empty() || !self.splits.is_empty() => Duration::ZERO,
                true => next_plan,
                false => next_straggler,
            };
            self.hear(until.min(next_saving))?;
        }
    }

    fn has_run_dry(&self) -> bool {
        self.queue.is_empty() && self.splits.is_empty()
    }

    /// Stops the tasks that have become pointless. Returns whether there is anything left to do.
    fn plan(&mut self) -> Outcome<bool> {
        let Proof { folder, tree, .. } = &*self.proof;
        let mut standings = self.proof.standings()?;
        self.stragglers.iter().for_each(|&id| standings[id].is_slow = true);
        let agenda = Agenda::of(&folder.problem, tree, &standings, self.workers.count());
        for (_, pointless) in self.under_way.extract_if(|_, it| !agenda.is_served_by(&it.step)) {
            self.workers.stop(pointless.step.task);
        }
        let steps = agenda.worthwhile().iter().copied();
        self.queue = steps.filter(|step| !self.under_way.contains_key(&step.id)).collect();
        self.splits = self.proof.splits(&agenda, &standings, self.record.overrun()).into();
        self.is_stale = false;
        Ok(!agenda.is_done())
    }

    fn start_tasks(&mut self) -> Outcome {
        while self.under_way.len() < self.workers.count() + self.ahead
            && let Some(step) = self.queue.pop_front()
        {
            self.workers.start(step.task, self.record.time_for(step.cost))?;
            self.under_way.insert(step.id, UnderWay { step, since: self.workers.now() });
        }
        Ok(())
    }

    /// Does the first splits, for one turn.
    fn split(&mut self) -> Outcome {
        let end = self.workers.now() + SPLITTING_TURN;
        while !self.splits.is_empty() && self.workers.now() < end {
            let count = self.splitters.threads.min(self.splits.len());
            self.proof.split(self.splits.drain(..count), &mut self.splitters)?;
            self.is_stale = true;
        }
        Ok(())
    }

    /// While workers are idle, marks the tasks that have run long. Their leaves will be split, and
    /// they go on beside their parts. Returns when the next one will have run long.
    fn find_stragglers(&mut self) -> Duration {
        let count = self.workers.count();
        let idle = count.saturating_sub(self.under_way.len());
        if idle == 0 || !self.has_run_dry() || self.record.nodes == 0.0 {
            return Duration::MAX;
        }
        let mut unmarked = Vec::from_iter(self.under_way.values());
        unmarked.retain(|it| !self.stragglers.contains(&it.step.id));
        unmarked.sort_by_key(|it| it.since);
        for (idle, UnderWay { step, since }) in (1..=idle).rev().step_by(PARTS).zip(unmarked) {
            let [least, most] = LONG_SHARE;
            let share = most - (most - least) * idle as f64 / count as f64;
            let long = self.record.time_for(self.proof.folder.problem.task_size as f64 * share);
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
            let id = self.proof.tree.find(task.key);
            let id = id.filter(|id| self.under_way.get(id).is_some_and(|it| it.step.task == task));
            let ended = id.and_then(|id| self.under_way.remove(&id));
            if let (News::Done(answer), Some(ended)) = (news, ended) {
                self.record.predicted += ended.step.cost;
                self.record.nodes += answer.nodes as f64;
                self.record.time += self.workers.now() - ended.since;
                self.proof.results.add(answer, &self.proof.folder);
            }
            self.is_stale = true;
        }
        Ok(())
    }
}
