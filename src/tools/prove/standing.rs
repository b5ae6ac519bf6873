//! What the results so far prove of each node, and what they lead one to expect.

use super::answer::{Answer, Finding};
use super::cost::Claim;
use super::pass::SCOUTING;
use super::problem::Problem;
use super::tree::{Estimate, Id, Tree};
use crate::game::{Centidiscs, Discs};

#[derive(Clone, Copy, Debug)]
pub(super) struct Bound {
    pub(super) score: Discs,
    /// The place of a result that it rests on; `None` where the rules alone give it.
    source: Option<u32>,
}

impl Bound {
    fn for_opponent(self) -> Bound {
        Bound { score: -self.score, ..self }
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Standing {
    pub(super) lower: Bound,
    pub(super) upper: Bound,
    /// Within the bounds. Above the leaves, its score is the minimax of theirs.
    pub(super) estimate: Estimate,
    /// The bounds that the scouts of each pass believe in.
    likely: [[Discs; 2]; SCOUTING.len()],
    /// The place among the legal moves of the one that a scout found best.
    pub(super) best: Option<u16>,
    /// Whether a task gave up on it.
    pub(super) is_too_hard: bool,
    /// Whether its task has run long while workers were idle.
    pub(super) is_slow: bool,
}

impl Standing {
    /// Whether `claim` is true, if that is proved.
    pub(super) fn decides(&self, claim: Claim) -> Option<bool> {
        claim.follows_from([self.lower.score, self.upper.score])
    }

    /// Whether a scout of this pass or a later one has an opinion on `claim`.
    pub(super) fn is_scouted(&self, claim: Claim, pass: usize) -> bool {
        self.likely[pass..].iter().any(|&bounds| claim.follows_from(bounds).is_some())
    }

    /// Whether it must be split, whatever it is predicted to cost.
    pub(super) fn is_hard(&self) -> bool {
        self.is_too_hard || self.is_slow
    }

    /// The chance that `claim` is true, if the estimate says so by `margin` discs.
    ///
    /// The curve follows 15,000 tasks from Othello positions of 25 empty squares. Its tail is long:
    /// one claim in ten failed at a margin of 3 discs, and still one in 170 at 12.
    pub(super) fn chance(&self, claim: Claim, margin: f64) -> f64 {
        if let Some(holds) = self.decides(claim) {
            return f64::from(u8::from(holds));
        }
        let scouted = (0..SCOUTING.len()).rfind(|&pass| self.is_scouted(claim, pass));
        let misses =
            if self.estimate.is_easy { 0.0 } else { scouted.map_or(1.0, |it| SCOUTING[it].misses) };
        let wrong = misses * (-(margin.abs() / 1.6).powf(0.75)).exp() / 2.0;
        if margin > 0.0 { 1.0 - wrong } else { wrong }
    }

    fn narrow(&mut self, lower: Bound, upper: Bound) -> Result<(), Contradiction> {
        if lower.score > self.lower.score {
            self.lower = lower;
        }
        if upper.score < self.upper.score {
            self.upper = upper;
        }
        if self.lower.score > self.upper.score {
            return Err(Contradiction([self.lower.source, self.upper.source]));
        }
        Ok(())
    }

    fn learn(&mut self, place: u32, answer: &Answer) -> Result<(), Contradiction> {
        let bound = |score| Bound { score, source: Some(place) };
        match answer.finding {
            Finding::Proved([lower, upper]) => self.narrow(bound(lower), bound(upper))?,
            Finding::GaveUp => self.is_too_hard = true,
            Finding::Likely { bounds: [lower, upper], best } => {
                let pass = SCOUTING.iter().rposition(|it| it.confidence <= answer.task.confidence);
                let [known_lower, known_upper] = &mut self.likely[pass.unwrap_or(0)];
                if lower > *known_lower {
                    (*known_lower, self.best) = (lower, Some(best));
                }
                *known_upper = upper.min(*known_upper);
            }
        }
        Ok(())
    }

    /// `score`, brought within the likely bounds. The surer pass has the last word.
    pub(super) fn likely_score(&self, score: Centidiscs) -> Centidiscs {
        let within = |score: Centidiscs, [lower, upper]: &[Discs; 2]| {
            score.max(lower.centidiscs()).min(upper.centidiscs())
        };
        self.likely.iter().fold(score, within)
    }
}

/// The places of two results that cannot both be true.
pub(super) struct Contradiction(pub(super) [Option<u32>; 2]);

/// A standing for each node of a tree.
pub(super) struct Standings(Vec<Standing>);

impl std::ops::Index<Id> for Standings {
    type Output = Standing;

    fn index(&self, id: Id) -> &Standing {
        &self.0[id.index()]
    }
}

impl std::ops::IndexMut<Id> for Standings {
    fn index_mut(&mut self, id: Id) -> &mut Standing {
        &mut self.0[id.index()]
    }
}

impl Standings {
    pub(super) fn of<'a>(
        problem: &Problem,
        tree: &Tree,
        answers: impl Iterator<Item = &'a Answer>,
    ) -> Result<Standings, Contradiction> {
        let standings = tree.nodes().iter().map(|node| {
            let (estimate, result) = (node.estimate, node.estimate.score.whole_discs());
            let range = if node.is_over { [result; 2] } else { [-problem.most, problem.most] };
            let [lower, upper] = range.map(|score| Bound { score, source: None });
            Standing {
                lower,
                upper,
                estimate,
                likely: [range; SCOUTING.len()],
                best: None,
                is_too_hard: false,
                is_slow: false,
            }
        });
        let mut standings = Standings(standings.collect());
        for (answer, place) in answers.zip(0..) {
            if let Some(id) = tree.find(answer.task.key) {
                standings[id].learn(place, answer)?;
            }
        }
        standings.back_up(tree, Id::ROOT, &mut vec![false; tree.nodes().len()])?;
        Ok(standings)
    }

    fn back_up(&mut self, tree: &Tree, id: Id, is_done: &mut [bool]) -> Result<(), Contradiction> {
        if std::mem::replace(&mut is_done[id.index()], true) {
            return Ok(());
        }
        let children = &tree[id].children;
        children.iter().try_for_each(|&child| self.back_up(tree, child, is_done))?;
        let (mut standing, children) = (self[id], children.iter().map(|&child| &self[child]));
        let best = |bound: fn(&Standing) -> Bound| {
            children.clone().map(|child| bound(child).for_opponent()).max_by_key(|it| it.score)
        };
        if let (Some(lower), Some(upper)) = (best(|it| it.upper), best(|it| it.lower)) {
            standing.narrow(lower, upper)?;
        }
        let score: Option<Centidiscs> = children.map(|child| -child.estimate.score).max();
        let [lower, upper] = [standing.lower, standing.upper].map(|it| it.score.centidiscs());
        standing.estimate.score = score
            .unwrap_or_else(|| standing.likely_score(standing.estimate.score))
            .clamp(lower, upper);
        self[id] = standing;
        Ok(())
    }
}
