//! How far a search may be from the truth.
//!
//! `docs/book.md` says how the figures were measured, and the benchmark `book bounds` checks them.

use crate::eval::Evaluator;
use crate::game::{Rules, Score};
#[cfg(feature = "tools")]
use crate::search::nominal;
use crate::search::{Iteration, deepest_midgame};

/// Nine errors in ten are smaller than this many standard deviations.
pub(super) const MARGIN_IN_SIGMAS: f64 = 1.645;
/// Errors are largest with this many empty squares or fewer, where a move flips the most discs.
const SHARPEST_EMPTIES: u32 = 16;
/// They shrink up to this many. Beyond it no search is near enough to the truth to measure them by.
const CALMEST_EMPTIES: u32 = 40;
/// Each empty square between the two takes off this share of the largest.
const CALMING: f64 = 0.025;
/// The depth at which [`Noise`] is measured there.
const NOISE_DEPTH: u32 = 4;
/// The standard deviation there without any search, in units of [`Noise`].
const SIGMA_UNSEARCHED: f64 = 1.43;
/// The standard deviation follows this power of the share of the game left unseen.
const POWER: f64 = 2.0 / 3.0;
/// Beyond this depth a search is so thin that each ply shows only a part of what it would.
const FULL_PLIES: u32 = 8;
const THIN_PLY: f64 = 0.7;
/// The errors of selective solves, as shares of that of the deepest midgame search. An exact solve
/// that has proved nothing was cut short, and is as sure as the step before it.
const SELECTIVE_ERRORS: [f64; 6] = [1.0, 0.85, 0.7, 0.35, 0.2, 0.2];

/// How good weights are: the standard deviation in discs of one shallow search from the exact score.
/// Training measures it for ProbCut, so every weights file has it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Noise(f64);

impl Noise {
    pub(crate) const UNTRAINED: Noise = Noise(8.4);
    /// Edax's and Egaroucid's is not known, and is taken to be like ours.
    #[cfg(feature = "tools")]
    pub(super) const IMPORTED: Noise = Noise(4.0);

    /// Weights were measured only on their own board, without holes.
    pub(crate) fn of(evaluator: &Evaluator, rules: &Rules) -> Noise {
        if evaluator.rules.playable() != rules.playable() {
            return Noise::UNTRAINED;
        }
        let measured = Score::from(evaluator.sigma.model.at(SHARPEST_EMPTIES, NOISE_DEPTH, 0));
        Noise(measured.discs())
    }

    /// How far the bounds lie from a score that `iteration` has not proved. Never zero.
    pub(crate) fn margin(self, empties: u32, iteration: Iteration) -> Score {
        let (plies, share) = match iteration {
            Iteration::Plies(plies) => (plies, 1.0),
            Iteration::Score(sure) | Iteration::Sign(sure) => {
                (with_parity(deepest_midgame(empties), empties), sure.pick(SELECTIVE_ERRORS))
            }
        };
        let thin = f64::from(plies.saturating_sub(FULL_PLIES)) * THIN_PLY;
        Noise(self.0 * share).margin_of_sight(empties, f64::from(plies.min(FULL_PLIES)) + thin)
    }

    /// For a search that sees all that matters within `plies`.
    fn margin_of_sight(self, empties: u32, plies: f64) -> Score {
        let unseen = ((f64::from(empties) - plies).max(0.0) + 1.0) / f64::from(empties + 1);
        let calmer = empties.clamp(SHARPEST_EMPTIES, CALMEST_EMPTIES) - SHARPEST_EMPTIES;
        let phase = 1.0 - CALMING * f64::from(calmer);
        let sigma = self.0 * SIGMA_UNSEARCHED * phase * unseen.powf(POWER);
        Score::from_centidiscs((100.0 * MARGIN_IN_SIGMAS * sigma).ceil() as i32)
    }

    #[cfg(feature = "tools")]
    pub(super) fn margin_at_depth(self, empties: u32, depth: u8) -> Score {
        self.margin(empties, balanced_iteration(depth, empties))
    }
}

/// Version 1 does not name its weights, so this allows for the weakest that wrote it. Its depths are plies.
pub(super) fn of_version_1(rules: Rules, empties: u32, depth: u8) -> Score {
    let noise = if rules.without_start() == Rules::OTHELLO { Noise(5.5) } else { Noise::UNTRAINED };
    noise.margin_of_sight(empties, with_parity(depth.into(), empties).into())
}

/// A search flatters the side that moves last in it. Negamax compares searches from different
/// plies, so each goes one ply further where that leaves the last move to the same side.
fn with_parity(plies: u32, empties: u32) -> u32 {
    plies + u32::from(empties % 2 == plies % 2)
}

/// The last iteration of a book's search of this nominal depth.
#[cfg(feature = "tools")]
pub(super) fn balanced_iteration(depth: u8, empties: u32) -> Iteration {
    match nominal::last_iteration(depth, empties) {
        Iteration::Plies(plies) => Iteration::Plies(with_parity(plies, empties)),
        to_the_end => to_the_end,
    }
}

#[cfg(all(test, feature = "tools"))]
mod tests {
    use super::*;

    #[test]
    fn a_deeper_search_is_never_less_sure() {
        for empties in 1..=60 {
            let margins = (1..=60).rev().map(|depth| Noise(4.0).margin_at_depth(empties, depth));
            assert!(margins.is_sorted(), "{empties}");
        }
        let [shallow, deep, solved] =
            [10, 20, 60].map(|depth| Noise(4.0).margin_at_depth(40, depth));
        assert!(shallow > deep && deep > solved && solved > Score::ZERO);
    }
}
