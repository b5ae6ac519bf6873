//! Running tasks on this machine: those that are named, or all until the value is proved.

use std::time::{Duration, Instant};

use crossbeam_channel::unbounded;

use super::answer::Answer;
use super::folder::Folder;
use super::proof::Proof;
use super::status::Status;
use super::task::Task;
use crate::tools::engines::Engines;
use crate::tools::jobs::{Failure, Outcome, Pool};

/// A run plans again after this long, or after [`PLANNING_SHARE`] times what the last plan took.
const PLANNING_INTERVAL: Duration = Duration::from_secs(1);
const PLANNING_SHARE: u32 = 50;

/// Engines that save each result before they hand it back.
fn workers(
    folder: &Folder,
    engines: &Engines,
    count: usize,
) -> Outcome<Pool<Task, Outcome<Answer>>> {
    engines.check_weights(&folder.problem.root.rules())?;
    let (folder, threads) = (folder.clone(), (engines.threads / count).max(1));
    engines.pool(count, move |core, task: Task| {
        let mut answer = task.run(&folder.problem, core);
        answer.seconds *= threads as f32;
        folder.save_answer(&answer).map(|()| answer)
    })
}

/// Does the tasks with these names. It reads neither the tree nor other tasks' results.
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
    let pool = workers(folder, engines, engines.threads.min(tasks.len()))?;
    for (name, answer) in names.iter().zip(pool.in_order(tasks.into_iter(), names.len())) {
        show(name.trim(), &answer??)?;
    }
    Ok(())
}

/// Goes on until the value is proved. `show` hears how the proof stands after each plan.
pub(crate) fn run_to_the_end(
    folder: Folder,
    engines: &Engines,
    mut show: impl FnMut(&Status),
) -> Outcome<Status> {
    let (_lock, pool) = (folder.lock()?, workers(&folder, engines, engines.threads)?);
    let (mut proof, mut running) = (Proof::open(folder)?, Vec::new());
    let (reply, answers) = unbounded();
    show(&proof.status()?);
    loop {
        let began = Instant::now();
        proof.results.refresh(&proof.folder)?;
        proof.results.keep_index(&proof.folder);
        let (mut ready, status) = proof.plan(engines.threads)?;
        if ready.is_empty() {
            return Ok(status);
        }
        show(&status);
        let next_plan = Instant::now() + PLANNING_INTERVAL.max(began.elapsed() * PLANNING_SHARE);
        ready.retain(|task| !running.contains(task));
        let mut ready = ready.into_iter();
        loop {
            for task in ready.by_ref().take(pool.size() - running.len()) {
                running.push(task);
                pool.submit_to(task, reply.clone());
            }
            let done = answers.recv().map_err(Failure::refused)??.task;
            running.retain(|task| *task != done);
            if ready.len() == 0 || Instant::now() >= next_plan {
                break;
            }
        }
    }
}
