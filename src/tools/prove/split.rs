//! Growing the tree: the children of a leaf, each with a first estimate.

use super::standing::Standing;
use super::tree::{Estimate, Node};
use crate::engine::{Core, Goal, Limits, Request};
use crate::game::{Basis, Centidiscs, Position};

/// These searches run on one machine while all the others wait, so they stay shallow.
pub(super) const MOST_DEPTH: u32 = 10;

pub(super) fn estimated(core: &mut Core, position: Position, depth: u32) -> Node {
    let limits = Limits::default().with_depth(depth);
    let report = core.search(&Request::new(position, Goal::Analyze).within(limits));
    let (score, basis) = (Centidiscs(report.best().score.centidiscs()), report.best().basis);
    Node::leaf(&position, Estimate { score, effort: report.nodes, is_easy: basis == Basis::Exact })
}

/// A leaf that is predicted to take `cost` nodes.
pub(super) struct Split {
    pub(super) position: Position,
    pub(super) standing: Standing,
    pub(super) cost: f64,
}

impl Split {
    /// The children, and the nodes searched for them.
    pub(super) fn run(self, core: &mut Core) -> (Vec<Node>, u64) {
        // A ply doubles a search, so this keeps the estimates at a few percent of the cost.
        let depth = ((self.cost.log2() - 17.0) as u32).clamp(1, MOST_DEPTH);
        let children = self.position.children().into_iter();
        let mut children = Vec::from_iter(children.map(|(_, it)| estimated(core, it, depth)));
        let effort = children.iter().map(|child| child.estimate.effort).sum();
        // A scout saw further than these searches, so they must not overrule it.
        for (child, place) in children.iter_mut().zip(0..) {
            let (found, is_best) = (-child.estimate.score, self.standing.best == Some(place));
            let likely = self.standing.likely_score(found);
            if !child.estimate.is_easy && (is_best || likely < found) {
                child.estimate.score = -likely;
            }
        }
        (children, effort)
    }
}
