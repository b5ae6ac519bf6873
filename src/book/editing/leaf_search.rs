//! The score that a book takes from a search.

use crate::book::Noise;
use crate::game::{Basis, Score};
use crate::search::{Iteration, Line, Report};

/// A search that leaves fewer empty squares begins to find final scores, of ever fewer lines. An
/// odd number leaves the last move to the same side as in every other search of a book.
const CALM_EMPTIES: u32 = 15;
/// Two iterations err partly alike, so the surer counts for more than its variance alone would say.
const TRUST_POWER: i32 = 4;

/// The result of a search, and of each of its iterations.
pub(crate) struct LeafSearch {
    pub(super) report: Report,
    iterations: Vec<Line>,
}

impl LeafSearch {
    /// `search` tells its argument of each iteration.
    pub(crate) fn of(search: impl FnOnce(&mut dyn FnMut(&Report)) -> Report) -> LeafSearch {
        let mut iterations = Vec::new();
        let report = search(&mut |report| iterations.push(report.best().clone()));
        LeafSearch { report, iterations }
    }

    /// The score of a search that proved nothing, and has this `margin`.
    ///
    /// A bold search to the end is often out by two discs, and negamax picks out just those errors.
    /// So its score is mixed with that of the last calm iteration, the less the surer it is.
    pub(super) fn estimate(&self, noise: Noise, empties: u32, margin: Score) -> Score {
        let score = self.report.best().score;
        let is_calm =
            |it: &&Line| it.basis == Basis::Estimate && it.depth + CALM_EMPTIES == empties;
        let Some(calm) = self.iterations.iter().rfind(is_calm) else { return score };
        let ratio = noise.margin(empties, Iteration::Plies(calm.depth)).discs() / margin.discs();
        let shift = f64::from((calm.score - score).centidiscs()) / (1.0 + ratio.powi(TRUST_POWER));
        score + Score::from_centidiscs(shift.round() as i32)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn report(discs: i32, basis: Basis, depth: u32) -> Report {
        let line = Line { moves: Vec::new(), score: Score::from_discs(discs), basis, depth };
        Report { lines: vec![line], nodes: 0, elapsed: Default::default() }
    }

    #[test]
    fn a_solve_is_drawn_toward_the_last_calm_iteration_unless_it_is_far_surer() {
        let found = LeafSearch::of(|progress| {
            for (discs, depth) in [(9, 24), (0, 25), (9, 26)] {
                progress(&report(discs, Basis::Estimate, depth));
            }
            report(2, Basis::Selective(87), 40)
        });
        let calm = Noise::UNTRAINED.margin(40, Iteration::Plies(25)).centidiscs();
        let estimate = |empties, surer: i32| {
            let margin = Score::from_centidiscs(calm / surer);
            found.estimate(Noise::UNTRAINED, empties, margin).centidiscs()
        };
        assert_eq!([1, 2, 5].map(|surer| estimate(40, surer)), [100, 188, 200]);
        assert_eq!(estimate(50, 1), 200);
    }
}
