//! Running tasks on this machine: those that are named, or all until the value is proved.

use std::time::{Duration, Instant};

use crossbeam_channel::{Receiver, Sender, unbounded};

use super::answer::{Answer, Finding};
use super::dispatch::{Dispatcher, News, Workers};
use super::folder::Folder;
use super::problem::Problem;
use super::proof::Proof;
use super::running::Heartbeat;
use super::status::Status;
use super::task::Task;
use crate::engine::{LocalEngine, Stop};
use crate::tools::engines::Engines;
use crate::tools::jobs::{Failure, Outcome, Pool};

/// `None` for a task that was stopped.
type Saved = Outcome<Option<Answer>>;

/// `count` engines for the tasks of `problem`.
pub(super) fn pool<Job: Send + 'static, Done: Send + 'static>(
    problem: Problem,
    engines: &Engines,
    count: usize,
    work: impl Fn(&mut LocalEngine, Job) -> Done + Clone + Send + 'static,
) -> Outcome<Pool<Job, Done>> {
    engines.check_weights(&problem.root.rules())?;
    engines.pool(count, work)
}

/// `stop` is that of the task's dispatcher, if it has one.
fn run_and_save(
    folder: &Folder,
    threads: usize,
    engine: &mut LocalEngine,
    task: Task,
    stop: Option<Stop>,
) -> Saved {
    let problem = if stop.is_some() { folder.problem.dispatched() } else { folder.problem };
    let stop = stop.unwrap_or_default();
    let mut answer = task.run(&problem, engine, &stop);
    if answer.finding == Finding::GaveUp && stop.is_stopped() {
        return Ok(None);
    }
    answer.seconds *= threads as f32;
    folder.save_answer(&answer).map(|()| Some(answer))
}

/// Does the tasks with these names. It reads neither the tree nor other tasks' results, and shows
/// nothing of a task that a follower stops.
pub(crate) fn run_tasks(
    folder: &Folder,
    names: &[String],
    engines: &Engines,
    mut show: impl FnMut(&str, &Answer) -> Outcome,
) -> Outcome {
    let parse = |name: &String| {
        let unknown = || Failure::in_file(&folder.path, format!("this proof has no task {name:?}"));
        Task::parse(name.trim(), &folder.problem).ok_or_else(unknown)
    };
    let tasks = names.iter().map(parse).collect::<Outcome<Vec<_>>>()?;
    let (count, folder) = (engines.threads.min(tasks.len()), folder.clone());
    let threads = engines.threads / count;
    let pool = pool(folder.problem, engines, count, move |engine, task| {
        let stop = Heartbeat::start(&folder, task).map(|it| Stop::when(move || !it.is_wanted()));
        run_and_save(&folder, threads, engine, task, stop)
    })?;
    for (name, answer) in names.iter().zip(pool.in_order(tasks.into_iter(), names.len())) {
        answer??.map_or(Ok(()), |answer| show(name.trim(), &answer))?;
    }
    Ok(())
}

/// A task on each thread of this process.
struct Threads {
    pool: Pool<(Task, Stop), Saved>,
    channel: (Sender<Saved>, Receiver<Saved>),
    running: Vec<(Task, Stop)>,
    began: Instant,
}

impl Workers for Threads {
    fn count(&self) -> usize {
        self.pool.size()
    }

    fn now(&self) -> Duration {
        self.began.elapsed()
    }

    fn start(&mut self, task: Task, _: Duration) -> Outcome {
        let job = (task, Stop::new());
        self.running.push(job.clone());
        self.pool.submit_to(job, self.channel.0.clone());
        Ok(())
    }

    fn stop(&mut self, task: Task) {
        self.running.extract_if(.., |job| job.0 == task).for_each(|(_, stop)| stop.stop());
    }

    fn wait(&mut self, until: Duration) -> Outcome<Vec<News>> {
        let results = &self.channel.1;
        let first = results.recv_timeout(until.saturating_sub(self.now())).ok();
        let saved = first.into_iter().chain(results.try_iter()).filter_map(Result::transpose);
        let answers = saved.collect::<Outcome<Vec<Answer>>>()?;
        answers.iter().for_each(|answer| self.stop(answer.task));
        Ok(answers.into_iter().map(News::Done).collect())
    }
}

/// Goes on until the value is proved. `show` hears how the proof stands now and then.
pub(crate) fn run_to_the_end(
    folder: Folder,
    engines: &Engines,
    mut show: impl FnMut(&Status),
) -> Outcome<Status> {
    let (_lock, mut proof) = (folder.lock()?, Proof::open(folder.clone())?);
    let pool = pool(
        folder.problem,
        engines,
        engines.threads,
        move |engine, (task, stop): (Task, Stop)| {
            run_and_save(&folder, 1, engine, task, Some(stop))
        },
    )?;
    let mut threads =
        Threads { pool, channel: unbounded(), running: Vec::new(), began: Instant::now() };
    let show = |proof: &Proof| proof.status().map(|status| show(&status));
    let status = Dispatcher::new(&mut proof, &mut threads, engines.threads).run(show)?;
    // A task that ends at the last moment must not leave half a file.
    threads.pool.finish();
    Ok(status)
}
