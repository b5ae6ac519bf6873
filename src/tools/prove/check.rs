//! Verifying a finished proof, with no trust in the index or in the moves that the tree records.

use std::collections::HashSet;

use super::folder::Folder;
use super::problem::{Key, Problem};
use super::proof::Proof;
use super::results::{Results, Stored};
use super::status::Status;
use super::task::Task;
use super::tree::{Id, Node, Tree};
use super::work::pool;
use crate::engine::Stop;
use crate::tools::engines::Engines;
use crate::tools::jobs::{Failure, Outcome, progress_bar};

/// Whether `node` has just the moves, or the result, that the rules give.
fn follows_the_rules(problem: &Problem, tree: &Tree, node: &Node) -> bool {
    let position = problem.position(node.key);
    let legal = || position.children().into_iter().map(|(_, child)| Key::of(&child));
    let recorded = node.children.iter().map(|&child| tree[child].key);
    node.is_over == position.is_over()
        && (!node.is_over || position.final_score() == node.estimate.score.into())
        && (node.children.is_empty() || HashSet::<Key>::from_iter(legal()) == recorded.collect())
}

/// Returns the status, and how many results were solved again: up to `sample`, chosen by `seed`.
pub(crate) fn check(
    folder: Folder,
    engines: &Engines,
    sample: usize,
    seed: u64,
) -> Outcome<(Status, usize)> {
    let proof = Proof::with(Results::default(), folder)?;
    let Proof { folder: Folder { path, problem }, tree, results, .. } = &proof;
    let is_sound = tree[Id::ROOT].key == Key::of(&problem.root)
        && tree.nodes().iter().all(|node| follows_the_rules(problem, tree, node));
    if !is_sound {
        return Err(Failure::in_file(path, "its tree breaks the rules; delete the file `tree`"));
    }
    let status = proof.status()?;
    if !status.is_proved() {
        let [lower, upper] = status.bounds;
        let cause = format!("the results show only that the value is from {lower} to {upper}");
        return Err(Failure::in_file(path, cause));
    }
    let proved = results.stored.iter().filter(|stored| stored.answer.finding.is_proved());
    let sample = sample.min(results.stored.len());
    let chosen: Vec<&Stored> = fastrand::Rng::with_seed(seed).choose_multiple(proved, sample);
    // With another table or more threads, a task may need more nodes than it did.
    let patient = Problem { patience: u64::MAX, ..*problem };
    let pool = pool(patient, engines, engines.threads, move |engine, task: Task| {
        task.run(&patient, engine, &Stop::new()).finding
    })?;
    let findings = pool.in_order(chosen.iter().map(|stored| stored.answer.task), sample.max(1));
    let bar = progress_bar(Some(chosen.len() as u64), "tasks");
    for (stored, finding) in chosen.iter().zip(bar.wrap_iter(findings)) {
        if finding?.contradicts(stored.answer.finding) {
            let cause = "solved again, its task has another result";
            return Err(Failure::in_file(&proof.folder.results().join(&stored.name), cause));
        }
    }
    Ok((status, chosen.len()))
}
