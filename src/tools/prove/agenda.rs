//! What to do with each leaf that is needed, and which of that is worth doing now.

use super::cost::Claim;
use super::pass::{Pass, SCOUTING};
use super::problem::{Key, Problem};
use super::standing::{Standing, Standings};
use super::strategy::{Need, needs};
use super::task::{EXACT, Task};
use super::tree::{Id, Tree};
use crate::game::Discs;

/// A scout whose claim fails finds out by how much, up to this many steps of the score.
const SCOUT_REACH: i32 = 6;
/// A pass may change the strategies, so the next waits until only this share of the work depends on it.
const SETTLED_SHARE: f64 = 0.005;
/// Meanwhile the safest of the later tasks fill the list up to this many,
const FEWEST_READY: usize = 64;
/// or to one in this many of all.
const READY_RATIO: usize = 32;

/// The next task for a leaf.
struct Step {
    task: Task,
    /// The pass that it belongs to; proofs come after the scouts'.
    pass: usize,
    need: Need,
}

impl Step {
    /// `None` if the leaf is too large for one.
    fn of(need: Need, key: Key, standing: &Standing, problem: &Problem) -> Option<Step> {
        let (size, most) = (need.cost / problem.task_size as f64, problem.most);
        // The window opens from the claimed score toward the side on which a claim would fail.
        let step = |pass, confidence, reach: Discs| {
            let edge =
                |claim: Claim| claim.score + if claim.is_lower_bound { -reach } else { reach };
            let ([one, other], score) = (need.claims.map(edge), need.claims[0].score);
            let window =
                [score.min(one).min(other).max(-most), score.max(one).max(other).min(most)];
            Step { task: Task { key, window, confidence }, pass, need }
        };
        let is_doubtful = |pass: &Pass| need.margin < pass.doubt && !standing.estimate.is_easy;
        for (number, pass) in SCOUTING.iter().enumerate() {
            let is_scouted = need.claims.iter().all(|&claim| standing.is_scouted(claim, number));
            if is_doubtful(pass) && !is_scouted && pass.sizes.contains(&size) {
                return Some(step(number, pass.confidence, problem.step() * SCOUT_REACH));
            }
        }
        // A proof that is too small to be scouted takes the place of its scout.
        let [.., last] = &SCOUTING;
        let is_early = is_doubtful(last) && size < *last.sizes.start();
        (size <= 1.0).then(|| step(SCOUTING.len() - usize::from(is_early), EXACT, problem.step()))
    }
}

#[derive(Default)]
pub(super) struct Agenda {
    /// The leaves that are too large for a task, with their costs.
    pub(super) splits: Vec<(Id, f64)>,
    /// The tasks worth running now, in the order in which to start them.
    pub(super) ready: Vec<Task>,
    /// About how many more are needed after those.
    pub(super) later: u64,
    /// The nodes that all of it is predicted to take.
    pub(super) cost: f64,
}

impl Agenda {
    pub(super) fn of(problem: &Problem, tree: &Tree, standings: &Standings) -> Agenda {
        let (mut agenda, mut steps) = (Agenda::default(), Vec::new());
        for (id, need) in needs(problem, tree, standings) {
            // The root is always split, since its children tell the move.
            let step = Step::of(need, tree[id].key, &standings[id], problem);
            let step = step.filter(|_| id != Id::ROOT && !standings[id].is_too_hard);
            if step.as_ref().is_none_or(|step| step.task.confidence < EXACT) {
                let proofs = (need.cost / problem.task_size as f64).ceil() as u64;
                agenda.later = agenda.later.saturating_add(proofs);
            }
            agenda.cost += need.cost;
            match step {
                Some(step) => steps.push(step),
                None => agenda.splits.push((id, need.cost)),
            }
        }
        steps.sort_by_cached_key(|step| (step.pass, step.need.risk().to_bits()));
        let count = due(&steps, agenda.cost).max(FEWEST_READY).max(steps.len() / READY_RATIO);
        agenda.later = agenda.later.saturating_add(steps.len().saturating_sub(count) as u64);
        steps.truncate(count);
        // The longest start first, so that a round does not end by waiting for one.
        steps.sort_by_cached_key(|step| (step.task.confidence, step.need.cost as u64));
        agenda.ready = steps.iter().rev().map(|step| step.task).collect();
        agenda
    }
}

/// How many of `steps`, which are in the order of their passes, wait for no other.
fn due(steps: &[Step], whole_cost: f64) -> usize {
    let mut unsettled = 0.0;
    let current = steps.iter().find(|step| {
        unsettled += step.need.cost;
        unsettled > whole_cost * SETTLED_SHARE
    });
    steps.partition_point(|step| current.is_none_or(|current| step.pass <= current.pass))
}
