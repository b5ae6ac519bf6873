//! Growing the tree: the children of a leaf, each with a first estimate.

use super::standing::Standing;
use super::tree::{Estimate, Node, Tree};
use crate::engine::{Goal, Limits, LocalEngine, Request, Setting};
use crate::game::{Basis, Centidiscs, Position};
use crate::tools::engines::Engines;
use crate::tools::jobs::{Failure, Outcome, Pool, Ticket};

/// These searches run on one machine, which all the others depend on, so they stay shallow.
const MOST_DEPTH: u32 = 10;
/// A claim that should hold by this many discs is estimated a ply less deeply.
const SAFE_MARGIN: f64 = 8.0;
/// The table of each thread that makes them.
const PLANNING_MEGABYTES: usize = 4;

fn estimated(engine: &mut LocalEngine, position: Position, depth: u32) -> Node {
    let limits = Limits::default().with_depth(depth);
    let report = engine.search(&Request::new(position, Goal::Analyze).within(limits));
    let (score, basis) = (Centidiscs(report.best().score.centidiscs()), report.best().basis);
    Node::leaf(&position, Estimate { score, effort: report.nodes, is_easy: basis == Basis::Exact })
}

/// A tree of the root alone. Its estimate is needed only until the first split.
pub(super) fn seedling(root: Position) -> Outcome<Tree> {
    let mut engine = LocalEngine::with([Setting::Hash(1)]).map_err(Failure::refused)?;
    Ok(Tree::new(estimated(&mut engine, root, 4)))
}

/// The threads that search for estimates, which start when they are first needed.
pub(super) struct Splitters {
    pub(super) threads: usize,
    pool: Option<Pool<Split, (Vec<Node>, u64)>>,
}

impl Splitters {
    pub(super) fn new(threads: usize) -> Splitters {
        Splitters { threads, pool: None }
    }

    /// The ticket is for the children, and the nodes searched for them.
    pub(super) fn submit(&mut self, split: Split) -> Outcome<Ticket<(Vec<Node>, u64)>> {
        let (threads, hash_megabytes) = (self.threads, Some(self.threads * PLANNING_MEGABYTES));
        let engines = Engines { threads, hash_megabytes, eval_file: None };
        let pool = match &mut self.pool {
            Some(pool) => pool,
            none => none.insert(engines.pool(threads, |engine, split: Split| split.run(engine))?),
        };
        Ok(pool.submit(split))
    }
}

/// A leaf whose claims are predicted to take `cost` nodes, and to hold by `margin` discs.
pub(super) struct Split {
    pub(super) position: Position,
    pub(super) standing: Standing,
    pub(super) cost: f64,
    pub(super) margin: f64,
}

impl Split {
    fn run(self, engine: &mut LocalEngine) -> (Vec<Node>, u64) {
        // All workers wait for these searches, so they get under a hundredth of the cost.
        let plies =
            0.75 * (self.cost.log2() - 18.0) - f64::from(u8::from(self.margin > SAFE_MARGIN));
        let depth = (plies as u32).clamp(1, MOST_DEPTH);
        let children = self.position.children().into_iter();
        let mut children = Vec::from_iter(children.map(|(_, it)| estimated(engine, it, depth)));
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
