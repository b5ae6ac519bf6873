//! What to do with each leaf that is needed, and which of that is worth doing now.

use std::cmp::Reverse;

use super::cost::Claim;
use super::needs::{Need, Needs};
use super::pass::SCOUTING;
use super::problem::{Key, Problem};
use super::standing::{Standing, Standings};
use super::task::{EXACT, Task};
use super::tree::{Id, Tree};
use crate::game::Discs;

/// A scout whose claim fails finds out by how much, up to this many steps of the score.
const SCOUT_REACH: i32 = 2;
/// The share of a leaf's risk that its task spares by going first.
const SPARED_SHARE: f64 = 0.3;
/// A task of the full size is worth this much more, so that a proof ends with small ones.
const SIZE_BONUS: f64 = 0.2;
/// A worker had better be idle than do a task that is worth less.
const LEAST_WORTH: f64 = 0.5;
/// A spare leaf is split only with this chance of being needed.
const SPLIT_CHANCE: f64 = 0.25;
/// In the order of the splits, a leaf's risk counts this many times as much as its cost.
const SPLIT_RISK: f64 = 4.0;
/// A pass may change the strategies, so the next round waits until only this share of the work depends on it.
const SETTLED_SHARE: f64 = 0.005;
/// Meanwhile the best of the later tasks fill the list up to this many,
const FEWEST_READY: usize = 64;
/// or to one in this many of all.
const READY_RATIO: usize = 32;

/// The next task for a leaf.
#[derive(Clone, Copy)]
pub(super) struct Step {
    pub(super) id: Id,
    pub(super) task: Task,
    /// The nodes that it is predicted to take.
    pub(super) cost: f64,
    /// For each of those, the nodes of the proof that it does and the wasted ones that it spares.
    worth: f64,
    /// The pass that it belongs to; proofs come after the scouts'.
    pass: usize,
    need: Need,
}

impl Step {
    /// `None` if the leaf is too large for one.
    fn of(id: Id, need: Need, key: Key, standing: &Standing, problem: &Problem) -> Option<Step> {
        let (size, most) = (need.cost / problem.task_size as f64, problem.most);
        let step = |pass, confidence, reach: Discs, cost: f64| {
            // The window opens from the claimed score toward the side on which a claim would fail.
            let edges = |Claim { is_lower_bound, score }| match is_lower_bound {
                true => [score - reach, score],
                false => [score, score + reach],
            };
            let [one, other] = need.claims.map(edges);
            let window = [one[0].min(other[0]).max(-most), one[1].max(other[1]).min(most)];
            let worth = need.chance * (1.0 + SIZE_BONUS * cost / problem.task_size as f64)
                + SPARED_SHARE * need.risk / cost.max(1.0);
            Step { id, task: Task { key, window, confidence }, cost, worth, pass, need }
        };
        for (number, pass) in SCOUTING.iter().enumerate() {
            let is_scouted = need.claims.iter().all(|&claim| standing.is_scouted(claim, number));
            if pass.pays(need.risk, need.cost) && !is_scouted && pass.sizes.contains(&size) {
                let reach = problem.step() * SCOUT_REACH;
                return Some(step(number, pass.confidence, reach, need.cost * pass.cost));
            }
        }
        // A proof that is too small to be scouted takes the place of its scout.
        let [.., last] = &SCOUTING;
        let pass = SCOUTING.len()
            - usize::from(last.pays(need.risk, need.cost) && size < *last.sizes.start());
        (size <= 1.0).then(|| step(pass, EXACT, problem.step(), need.cost))
    }
}

pub(super) struct Agenda {
    /// The leaves that are too large for a task, in the order in which to split them.
    pub(super) splits: Vec<(Id, Need)>,
    /// The tasks of the other leaves, in the order in which to start them.
    pub(super) steps: Vec<Step>,
    /// About how many more tasks are needed after those.
    pub(super) later: u64,
    /// The nodes that all of it is predicted to take.
    pub(super) cost: f64,
    needs: Needs,
}

impl Agenda {
    /// For more than a few `workers`, it has spare work too.
    pub(super) fn of(
        problem: &Problem,
        tree: &Tree,
        standings: &Standings,
        workers: usize,
    ) -> Agenda {
        let needs = Needs::of(problem, tree, standings, workers);
        let (mut splits, mut steps, mut later, mut cost) = (Vec::new(), Vec::new(), 0u64, 0.0);
        for (&id, &need) in &needs.leaves {
            // The root is always split, since its children tell the move.
            let is_split = id == Id::ROOT || standings[id].is_hard() || need.is_heir;
            let step =
                Step::of(id, need, tree[id].key, &standings[id], problem).filter(|_| !is_split);
            if step.as_ref().is_none_or(|step| step.task.confidence < EXACT) {
                later = later.saturating_add((need.cost / problem.task_size as f64).ceil() as u64);
            }
            cost += need.cost;
            match step {
                Some(step) => steps.push(step),
                None if need.is_spare && need.chance < SPLIT_CHANCE => {}
                None => splits.push((id, need)),
            }
        }
        steps.sort_by_cached_key(|step| Reverse(step.worth.to_bits()));
        splits.sort_by_key(|(_, it)| Reverse((SPLIT_RISK * it.risk + it.chance * it.cost) as u64));
        Agenda { splits, steps, later, cost, needs }
    }

    /// Whether the value is proved.
    pub(super) fn is_done(&self) -> bool {
        self.needs.leaves.is_empty()
    }

    /// The steps that are worth a worker. They include one that is not spare, if there is any.
    pub(super) fn worthwhile(&self) -> &[Step] {
        let first = self.steps.iter().find(|step| !step.need.is_spare);
        let least = first.map_or(LEAST_WORTH, |step| LEAST_WORTH.min(step.worth / 2.0));
        &self.steps[..self.steps.partition_point(|step| step.worth >= least)]
    }

    /// The tasks that are worth running as one round.
    pub(super) fn ready(&self) -> Vec<Task> {
        let mut steps = self.steps.clone();
        steps.sort_by_key(|step| step.pass);
        steps.truncate(due(&steps, self.cost).max(FEWEST_READY).max(steps.len() / READY_RATIO));
        // So that the round does not end by waiting for one long task.
        steps.sort_by_key(|step| Reverse(step.cost as u64));
        steps.iter().map(|step| step.task).collect()
    }

    /// Whether a step of an earlier agenda would still tell something that is needed.
    pub(super) fn is_served_by(&self, step: &Step) -> bool {
        self.needs.open_claims(step.id).any(|claim| step.task.decides(claim))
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
