//! The cheapest way to prove a claim about the root, and the chance that it works.
//!
//! The value is a lower bound and an upper bound. Each is proved by a strategy: one move for the
//! side that makes the claim, and every move for the other.

use super::cost::Claim;
use super::problem::Problem;
use super::standing::Standings;
use super::tree::{Id, Tree};

/// A move that has been split counts at this share of its cost. A closer look often raises a cost,
/// and without this every other move would be split in turn.
const LOYALTY: f64 = 0.8;
/// The errors of brothers' estimates go together, so once a move has failed, the next is expected to
/// be this many discs worse than it seems.
const DISAPPOINTMENT: f64 = 2.0;

/// How much dearer a move counts for being expected to hold by only `margin` discs.
fn caution(margin: f64) -> f64 {
    (1.0 + (-margin / 2.0).exp()).powi(2)
}

/// The claims that make up the expected value.
pub(super) fn claims(problem: &Problem, standings: &Standings) -> impl Iterator<Item = Claim> {
    let (unit, ceiling) = (problem.step().centidiscs(), problem.ceiling());
    let steps = (standings[Id::ROOT].estimate.score + unit / 2).0.div_euclid(unit.0);
    let score = (problem.step() * steps).clamp(-ceiling, ceiling);
    let sides = [(true, score > -ceiling), (false, score < ceiling)];
    sides.into_iter().filter(|side| side.1).map(move |side| Claim { is_lower_bound: side.0, score })
}

/// What has been worked out for a node. The side to move decides the claim, so it has only one.
#[derive(Clone, Copy, Default)]
struct Memo {
    cost: Option<f64>,
    chance: Option<f64>,
    chosen: Option<Id>,
}

pub(super) struct Strategy<'a> {
    problem: &'a Problem,
    pub(super) tree: &'a Tree,
    pub(super) standings: &'a Standings,
    memos: Vec<Memo>,
}

impl<'a> Strategy<'a> {
    pub(super) fn new(problem: &'a Problem, tree: &'a Tree, standings: &'a Standings) -> Self {
        Strategy { problem, tree, standings, memos: vec![Memo::default(); tree.nodes().len()] }
    }

    pub(super) fn margin(&self, id: Id, claim: Claim) -> f64 {
        claim.margin(self.standings[id].estimate.score, self.problem.step())
    }

    /// The nodes that it is predicted to take from now on.
    pub(super) fn cost(&mut self, id: Id, claim: Claim) -> f64 {
        if let Some(cost) = self.memos[id.index()].cost {
            return cost;
        }
        let (node, standing, next) = (&self.tree[id], &self.standings[id], claim.for_opponent());
        let cost = match standing.decides(claim) {
            Some(true) => 0.0,
            Some(false) => f64::INFINITY,
            None if node.children.is_empty() => {
                let predicted = node.traits.cost(claim, self.margin(id, claim));
                if standing.is_too_hard {
                    predicted.max(self.problem.patience as f64)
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
        *self.memos[id.index()].cost.insert(cost)
    }

    /// The child of which `claim` is cheapest to prove, allowing for the risk that it is false. If
    /// it seems false of all, the one of which it is likeliest.
    pub(super) fn choose(&mut self, id: Id, claim: Claim) -> Id {
        if let Some(chosen) = self.memos[id.index()].chosen {
            return chosen;
        }
        // A near miss may be only the noise of a shallow search, which must not overturn the plan.
        let (children, miss) = (&self.tree[id].children, -f64::from(self.problem.step().0) / 2.0);
        let is_hopeless = children.iter().all(|&child| self.margin(child, claim) <= miss);
        let rated = children.iter().map(|&child| {
            let margin = self.margin(child, claim);
            let rating = if self.standings[child].decides(claim) == Some(false) {
                f64::INFINITY
            } else if is_hopeless {
                -self.chance(child, claim)
            } else if margin <= miss {
                f64::MAX
            } else {
                let bias = if self.tree[child].children.is_empty() { 1.0 } else { LOYALTY };
                self.cost(child, claim) * bias * caution(margin)
            };
            (rating, child)
        });
        let best = rated.min_by(|one, other| one.0.total_cmp(&other.0));
        *self.memos[id.index()].chosen.insert(best.map_or(id, |(_, child)| child))
    }

    /// The chance that `claim` holds of the best child but the chosen one, if that has failed.
    pub(super) fn rescue(&mut self, id: Id, claim: Claim) -> f64 {
        let chosen = self.choose(id, claim);
        let others = self.tree[id].children.iter().filter(|&&child| child != chosen);
        others.min_by_key(|&&child| self.standings[child].estimate.score).map_or(0.0, |&child| {
            self.standings[child].chance(claim, self.margin(child, claim) - DISAPPOINTMENT)
        })
    }

    /// The chance that `claim` holds.
    pub(super) fn chance(&mut self, id: Id, claim: Claim) -> f64 {
        if let Some(chance) = self.memos[id.index()].chance {
            return chance;
        }
        let (children, next) = (&self.tree[id].children, claim.for_opponent());
        let chance = if children.is_empty() || self.standings[id].decides(claim).is_some() {
            self.standings[id].chance(claim, self.margin(id, claim))
        } else if claim.is_lower_bound {
            let chosen = self.choose(id, next);
            1.0 - (1.0 - self.chance(chosen, next)) * (1.0 - self.rescue(id, next))
        } else {
            children.iter().map(|&child| self.chance(child, next)).product()
        };
        *self.memos[id.index()].chance.insert(chance)
    }
}
