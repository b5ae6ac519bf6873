//! What to do with each leaf that is needed, and which of that is worth doing now.

use std::cmp::Reverse;

use super::cost::Claim;
use super::pass::{Pass, SCOUTING};
use super::problem::{Key, Problem};
use super::standing::{Standing, Standings};
use super::strategy::{Need, Needs};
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
#[derive(Clone, Copy)]
pub(super) struct Step {
    pub(super) id: Id,
    pub(super) task: Task,
    /// The pass that it belongs to; proofs come after the scouts'.
    pass: usize,
    need: Need,
}

impl Step {
    /// `None` if the leaf is too large for one.
    fn of(id: Id, need: Need, key: Key, standing: &Standing, problem: &Problem) -> Option<Step> {
        let (size, most) = (need.cost / problem.task_size as f64, problem.most);
        // The window opens from the claimed score toward the side on which a claim would fail.
        let step = |pass, confidence, reach: Discs| {
            let edge =
                |claim: Claim| claim.score + if claim.is_lower_bound { -reach } else { reach };
            let ([one, other], score) = (need.claims.map(edge), need.claims[0].score);
            let window =
                [score.min(one).min(other).max(-most), score.max(one).max(other).min(most)];
            Step { id, task: Task { key, window, confidence }, pass, need }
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

    /// The nodes that a proof of its claims is predicted to take.
    pub(super) fn cost(&self) -> f64 {
        self.need.cost
    }

    /// Whether this one, once started, makes `other` needless.
    pub(super) fn covers(&self, other: &Step) -> bool {
        self.id == other.id && other.need.claims.iter().all(|&claim| self.task.decides(claim))
    }
}

pub(super) struct Agenda {
    /// The leaves that are too large for a task, with their costs.
    pub(super) splits: Vec<(Id, f64)>,
    /// The tasks of the other leaves, in the order in which to start them.
    pub(super) steps: Vec<Step>,
    /// How many of them wait for no other. The rest may turn out to be wasted, the safest least.
    due: usize,
    /// About how many more tasks are needed after those.
    pub(super) later: u64,
    /// The nodes that all of it is predicted to take.
    pub(super) cost: f64,
    needs: Needs,
}

impl Agenda {
    pub(super) fn of(problem: &Problem, tree: &Tree, standings: &Standings) -> Agenda {
        let needs = Needs::of(problem, tree, standings);
        let (mut splits, mut steps, mut later, mut cost) = (Vec::new(), Vec::new(), 0u64, 0.0);
        for (&id, &need) in &needs.leaves {
            // The root is always split, since its children tell the move.
            let is_split = id == Id::ROOT || standings[id].is_too_hard || need.is_heir;
            let step =
                Step::of(id, need, tree[id].key, &standings[id], problem).filter(|_| !is_split);
            if step.as_ref().is_none_or(|step| step.task.confidence < EXACT) {
                later = later.saturating_add((need.cost / problem.task_size as f64).ceil() as u64);
            }
            cost += need.cost;
            match step {
                Some(step) => steps.push(step),
                None => splits.push((id, need.cost)),
            }
        }
        steps.sort_by_cached_key(|step| (step.pass, step.need.risk().to_bits()));
        let due = due(&steps, cost);
        longest_first(&mut steps[..due]);
        Agenda { splits, steps, due, later, cost, needs }
    }

    /// The tasks that are worth running as one round.
    pub(super) fn ready(&self) -> Vec<Task> {
        let count = self.due.max(FEWEST_READY).max(self.steps.len() / READY_RATIO);
        let mut steps = Vec::from_iter(self.steps.iter().take(count).copied());
        longest_first(&mut steps);
        steps.iter().map(|step| step.task).collect()
    }

    /// Whether a step of an earlier agenda would still tell something that is needed.
    pub(super) fn is_served_by(&self, step: &Step) -> bool {
        self.needs.open_claims(step.id).any(|claim| step.task.decides(claim))
    }
}

/// So that a pass does not end by waiting for one long task.
fn longest_first(steps: &mut [Step]) {
    steps.sort_by_cached_key(|step| Reverse((step.task.confidence, step.need.cost as u64)));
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
