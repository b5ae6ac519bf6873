//! The leaves that would prove the expected value.
//!
//! The value is a lower bound and an upper bound. Each is proved by a strategy: one move for the
//! side that makes the claim, and every move for the other. Only the leaves of those two are needed.

use std::collections::BTreeMap;

use super::cost::Claim;
use super::problem::Problem;
use super::standing::Standings;
use super::tree::{Id, Tree};

/// A move that has been split counts at this share of its cost. A closer look often raises a cost,
/// and without this every other move would be split in turn.
const LOYALTY: f64 = 0.5;

/// What one or both strategies need of a leaf.
#[derive(Clone, Copy)]
pub(super) struct Need {
    /// That of each strategy; the same twice if only one leads here.
    pub(super) claims: [Claim; 2],
    pub(super) cost: f64,
    pub(super) margin: f64,
    /// The chance that a strategy will still lead here once the estimates are better.
    chance: f64,
    /// Whether it is the one move chosen in a position that was too hard, and so has all its work.
    pub(super) is_heir: bool,
}

impl Need {
    fn join(&mut self, other: Need) {
        self.claims[1] = other.claims[1];
        self.cost += other.cost;
        self.margin = self.margin.min(other.margin);
        self.chance = self.chance.max(other.chance);
        self.is_heir |= other.is_heir;
    }

    /// The nodes that are likely to be wasted by starting on it early.
    pub(super) fn risk(&self) -> f64 {
        self.cost * (1.0 - self.chance * chance(self.margin))
    }
}

/// The chance that a claim holds, if it is expected to by `margin` discs.
fn chance(margin: f64) -> f64 {
    1.0 / (1.0 + (-margin / 2.0).exp())
}

/// The cheapest way to prove one claim about the root.
struct Strategy<'a> {
    problem: &'a Problem,
    tree: &'a Tree,
    standings: &'a Standings,
    /// By node. The side to move decides the claim, so a node has only one.
    costs: Vec<Option<f64>>,
    /// By node: what it has yet to show, if the strategy leads there.
    open: Vec<Option<Claim>>,
}

impl Strategy<'_> {
    fn margin(&self, id: Id, claim: Claim) -> f64 {
        claim.margin(self.standings[id].estimate.score, self.problem.step())
    }

    /// The nodes that it is predicted to take from now on.
    fn cost(&mut self, id: Id, claim: Claim) -> f64 {
        if let Some(cost) = self.costs[id.index()] {
            return cost;
        }
        let (node, standing, next) = (&self.tree[id], &self.standings[id], claim.for_opponent());
        let cost = match standing.decides(claim) {
            Some(true) => 0.0,
            Some(false) => f64::INFINITY,
            None if node.children.is_empty() => {
                let predicted = node.traits.cost(claim, self.margin(id, claim));
                if standing.is_too_hard {
                    predicted.max(self.problem.patience() as f64)
                } else if standing.estimate.is_easy {
                    predicted.min(standing.estimate.effort as f64)
                } else {
                    predicted
                }
            }
            None if claim.is_lower_bound => {
                let chosen = self.choose(id, next);
                self.cost(chosen, next)
            }
            None => node.children.iter().map(|&child| self.cost(child, next)).sum(),
        };
        *self.costs[id.index()].insert(cost)
    }

    /// The child of which `claim` is cheapest to prove, allowing for the risk that it is false.
    fn choose(&mut self, id: Id, claim: Claim) -> Id {
        let children = &self.tree[id].children;
        let rated = children.iter().map(|&child| {
            let margin = self.margin(child, claim);
            if margin < 0.0 {
                return (f64::MAX, -margin, child);
            }
            let bias = if self.tree[child].children.is_empty() { 1.0 } else { LOYALTY };
            (self.cost(child, claim) * bias / chance(margin).powi(2), -margin, child)
        });
        let best = rated.min_by(|a, b| a.0.total_cmp(&b.0).then(a.1.total_cmp(&b.1)));
        best.map_or(id, |(.., child)| child)
    }

    fn gather(&mut self, id: Id, claim: Claim, reach: f64, needs: &mut BTreeMap<Id, Need>) {
        if self.standings[id].decides(claim).is_some()
            || self.open[id.index()].replace(claim).is_some()
        {
            return;
        }
        let (children, next) = (&self.tree[id].children, claim.for_opponent());
        if children.is_empty() {
            let (cost, margin) = (self.cost(id, claim), self.margin(id, claim));
            let need = Need { claims: [claim; 2], cost, margin, chance: reach, is_heir: false };
            needs.entry(id).and_modify(|other| other.join(need)).or_insert(need);
        } else if claim.is_lower_bound {
            let chosen = self.choose(id, next);
            self.gather(chosen, next, reach * chance(self.margin(chosen, next)), needs);
            if let Some(need) = needs.get_mut(&chosen) {
                need.is_heir |= self.standings[id].is_too_hard;
            }
        } else {
            children.iter().for_each(|&child| self.gather(child, next, reach, needs));
        }
    }
}

/// The claims that make up the expected value.
pub(super) fn claims(problem: &Problem, standings: &Standings) -> impl Iterator<Item = Claim> {
    let (unit, ceiling) = (problem.step().centidiscs(), problem.ceiling());
    let steps = (standings[Id::ROOT].estimate.score + unit / 2).0.div_euclid(unit.0);
    let score = (problem.step() * steps).clamp(-ceiling, ceiling);
    let sides = [(true, score > -ceiling), (false, score < ceiling)];
    sides.into_iter().filter(|side| side.1).map(move |side| Claim { is_lower_bound: side.0, score })
}

/// What the strategies ask of the tree.
pub(super) struct Needs {
    pub(super) leaves: BTreeMap<Id, Need>,
    /// For each strategy and node, what it has yet to show.
    open: Vec<Vec<Option<Claim>>>,
}

impl Needs {
    pub(super) fn of(problem: &Problem, tree: &Tree, standings: &Standings) -> Needs {
        let (mut leaves, count) = (BTreeMap::new(), tree.nodes().len());
        let open = Vec::from_iter(claims(problem, standings).map(|claim| {
            let (costs, open) = (vec![None; count], vec![None; count]);
            let mut strategy = Strategy { problem, tree, standings, costs, open };
            strategy.gather(Id::ROOT, claim, 1.0, &mut leaves);
            strategy.open
        }));
        Needs { leaves, open }
    }

    /// The claims about any node, leaf or not, that are needed and not yet proved.
    pub(super) fn open_claims(&self, id: Id) -> impl Iterator<Item = Claim> {
        self.open.iter().filter_map(move |claims| claims[id.index()])
    }
}
