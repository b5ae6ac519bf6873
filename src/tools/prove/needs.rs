//! The leaves that would prove the expected value, and those that are needed if it is wrong.
//!
//! Trying one move after another is a serial path. So where a move is in doubt, many workers take
//! on its brothers as well, and where a bound of the value is, its opposite. Those needs are spare.

use std::collections::BTreeMap;

use super::cost::Claim;
use super::problem::Problem;
use super::standing::Standings;
use super::strategy::{Strategy, claims};
use super::tree::{Id, Tree};

/// A spare need is left out unless its chance is this much,
const LEAST_CHANCE: f64 = 0.08;
/// and this much over the number of workers.
const SPARE_WORKERS: f64 = 2.0;
/// A leaf's task takes on a second claim that has this share of the other's chance. To prove a bound
/// that is a step stronger costs about that much more.
const HEDGE: f64 = 0.2;
/// A bound of the value that fails wastes about this share of the work that is left,
const ROOT_STAKE: f64 = 0.5;
/// or of this many task sizes, since it also brings new work.
const LEAST_WORK: f64 = 32.0;
/// The chance that the chosen move fails in a position whose task has run long.
const SLOW_FAILS: f64 = 0.5;
/// What is left of a move's chance once its elder brothers have failed.
const YOUNGER_SHARE: f64 = 0.7;

/// What the strategies need of a leaf.
#[derive(Clone, Copy)]
pub(super) struct Need {
    /// The same twice if there is only one.
    pub(super) claims: [Claim; 2],
    pub(super) cost: f64,
    pub(super) margin: f64,
    /// That it will be a part of the proof.
    pub(super) chance: f64,
    /// The nodes that are expected to be wasted elsewhere for not knowing that it fails.
    pub(super) risk: f64,
    /// Whether it is the one move chosen in a position that was too hard, and so has all its work.
    pub(super) is_heir: bool,
    pub(super) is_spare: bool,
}

impl Need {
    /// `other` was found later, so it is spare if this one is.
    fn join(&mut self, other: Need) {
        if self.is_spare && self.chance < other.chance * HEDGE {
            *self = other;
        } else if !other.is_spare || other.chance >= self.chance * HEDGE {
            if self.claims[0] == self.claims[1] {
                self.claims[1] = other.claims[0];
            }
            let cost =
                if other.is_spare { self.cost.max(other.cost) } else { self.cost + other.cost };
            (self.cost, self.margin) = (cost, self.margin.min(other.margin));
            (self.chance, self.risk) = (self.chance.max(other.chance), self.risk.max(other.risk));
            self.is_heir |= other.is_heir;
        }
    }
}

/// A strategy's arrival at a node.
#[derive(Clone, Copy)]
struct Visit {
    id: Id,
    claim: Claim,
    /// That the proof will lead here.
    chance: f64,
    /// The nodes that are wasted if the claim fails.
    stake: f64,
    is_spare: bool,
}

/// Follows one strategy down to its leaves.
struct Walk<'a> {
    strategy: Strategy<'a>,
    least_chance: f64,
    /// By node: what it has yet to show, if the walk leads there.
    open: Vec<Option<Claim>>,
    /// A node is visited once, so spare visits wait until the others are done.
    later: Vec<Visit>,
}

impl Walk<'_> {
    fn gather(&mut self, visit: Visit, needs: &mut BTreeMap<Id, Need>) {
        let (Visit { id, claim, chance, stake, is_spare }, strategy) = (visit, &mut self.strategy);
        let (standing, children) = (&strategy.standings[id], &strategy.tree[id].children);
        if is_spare && chance < self.least_chance
            || standing.decides(claim).is_some()
            || self.open[id.index()].replace(claim).is_some()
        {
            return;
        }
        let next = Visit { claim: claim.for_opponent(), ..visit };
        if children.is_empty() {
            let (cost, margin) = (strategy.cost(id, claim), strategy.margin(id, claim));
            let risk = chance * stake * (1.0 - strategy.chance(id, claim));
            let need =
                Need { claims: [claim; 2], cost, margin, chance, risk, is_heir: false, is_spare };
            needs.entry(id).and_modify(|earlier| earlier.join(need)).or_insert(need);
        } else if claim.is_lower_bound {
            let chosen = strategy.choose(id, next.claim);
            let (holds, rescue) =
                (strategy.chance(chosen, next.claim), strategy.rescue(id, next.claim));
            let share = holds / strategy.chance(id, claim).max(f64::EPSILON);
            // Where a brother would do, only the work under this move is lost.
            let stake = stake * (1.0 - rescue) + rescue * strategy.cost(id, claim).min(stake);
            self.gather(Visit { id: chosen, chance: chance * share, stake, ..next }, needs);
            if let Some(need) = needs.get_mut(&chosen) {
                need.is_heir |= standing.is_hard();
            }
            let fails = (1.0 - holds).max(if standing.is_slow { SLOW_FAILS } else { 0.0 });
            self.add_brothers(chosen, Visit { chance: chance * fails, ..next });
        } else {
            children.iter().for_each(|&id| self.gather(Visit { id, ..next }, needs));
        }
    }

    /// `failure` has the parent, the claim about its children, and the chance that `chosen` fails.
    fn add_brothers(&mut self, chosen: Id, mut failure: Visit) {
        if failure.chance < self.least_chance {
            return;
        }
        let (strategy, claim) = (&self.strategy, failure.claim);
        let others = strategy.tree[failure.id].children.iter().filter(|&&id| id != chosen);
        let holds = |id: Id| strategy.standings[id].chance(claim, strategy.margin(id, claim));
        let mut brothers = Vec::from_iter(others.map(|&id| (holds(id), id)));
        brothers.sort_by(|one, other| other.0.total_cmp(&one.0));
        for (holds, id) in brothers {
            // A brother that fails too is not all wasted, since that has to be shown.
            self.later.push(Visit {
                id,
                chance: failure.chance * holds.sqrt(),
                is_spare: true,
                ..failure
            });
            failure.chance *= 1.0 - holds * YOUNGER_SHARE;
        }
    }
}

/// What the strategies ask of the tree.
pub(super) struct Needs {
    pub(super) leaves: BTreeMap<Id, Need>,
    /// For each strategy and node, what it has yet to show.
    open: Vec<Vec<Option<Claim>>>,
}

impl Needs {
    /// One worker has no spare needs.
    pub(super) fn of(
        problem: &Problem,
        tree: &Tree,
        standings: &Standings,
        workers: usize,
    ) -> Needs {
        let least_chance = LEAST_CHANCE.max(SPARE_WORKERS / workers as f64);
        let walk = || Walk {
            strategy: Strategy::new(problem, tree, standings),
            least_chance,
            open: vec![None; tree.nodes().len()],
            later: Vec::new(),
        };
        let (mut walks, mut bounds, mut work) = (Vec::new(), Vec::new(), 0.0);
        for claim in claims(problem, standings) {
            let mut walk = walk();
            work += walk.strategy.cost(Id::ROOT, claim);
            bounds.push((claim, walk.strategy.chance(Id::ROOT, claim)));
            walks.push(walk);
        }
        let stake = ROOT_STAKE * work.max(LEAST_WORK * problem.task_size as f64);
        let root = |claim, chance, is_spare| Visit { id: Id::ROOT, claim, chance, stake, is_spare };
        let mut leaves = BTreeMap::new();
        for (walk, &(claim, _)) in walks.iter_mut().zip(&bounds) {
            // If the other bound fails, this one is too weak.
            let other = bounds.iter().find(|other| other.0 != claim);
            walk.gather(root(claim, other.map_or(1.0, |other| other.1), false), &mut leaves);
        }
        for (claim, holds) in bounds.into_iter().filter(|bound| 1.0 - bound.1 >= least_chance) {
            let later = vec![root(claim.opposite(problem.step()), 1.0 - holds, true)];
            walks.push(Walk { later, ..walk() });
        }
        for walk in &mut walks {
            while let Some(visit) = walk.later.pop() {
                walk.gather(visit, &mut leaves);
            }
        }
        Needs { leaves, open: Vec::from_iter(walks.into_iter().map(|walk| walk.open)) }
    }

    /// The claims about any node, leaf or not, that are needed and not yet proved.
    pub(super) fn open_claims(&self, id: Id) -> impl Iterator<Item = Claim> {
        self.open.iter().filter_map(move |claims| claims[id.index()])
    }
}
