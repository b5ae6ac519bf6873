//! How far a search may be from the truth, and what it costs.
//!
//! `docs/book.md` says how the figures were measured, and the benchmark `book bounds` checks them.

use crate::eval::Evaluator;
use crate::game::{Rules, Score};
#[cfg(feature = "tools")]
use crate::search::Limits;

/// Nine errors in ten are smaller than this many standard deviations.
pub(super) const MARGIN_IN_SIGMAS: f64 = 1.645;
/// Errors are largest with this many empty squares or fewer, where a move flips the most discs.
const SHARPEST_EMPTIES: u32 = 16;
/// The depth at which [`Noise`] is measured there.
const NOISE_DEPTH: u32 = 4;
/// The standard deviation there without any search, in units of [`Noise`].
const SIGMA_UNSEARCHED: f64 = 1.55;
/// The standard deviation follows this power of the phase, and of the share of the game left unseen.
const POWER: f64 = 2.0 / 3.0;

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
        Noise(Score::from(evaluator.sigma.model.at(SHARPEST_EMPTIES, NOISE_DEPTH, 0)).discs())
    }

    /// Version 1 does not name its weights, so this allows for the weakest that wrote it.
    pub(super) fn of_version_1(rules: Rules) -> Noise {
        if rules.without_start() == Rules::OTHELLO { Noise(4.4) } else { Noise::UNTRAINED }
    }

    /// How far the bounds lie from the score of a search that is not a proof. Never zero.
    pub(crate) fn margin(self, empties: u32, plies: u32) -> Score {
        let unseen = f64::from(empties.saturating_sub(plies) + 1) / f64::from(empties + 1);
        let phase = f64::from(SHARPEST_EMPTIES) / f64::from(empties.max(SHARPEST_EMPTIES));
        let sigma = self.0 * SIGMA_UNSEARCHED * (unseen * phase).powf(POWER);
        Score::from_centidiscs((100.0 * MARGIN_IN_SIGMAS * sigma).ceil() as i32)
    }

    pub(super) fn margin_at_depth(self, empties: u32, depth: u8) -> Score {
        self.margin(empties, plies(depth, empties))
    }
}

/// A search flatters the side that moves last in it. Negamax compares searches from different
/// plies, so each goes one ply further where that leaves the last move to the same side.
pub(super) fn plies(depth: u8, empties: u32) -> u32 {
    u32::from(depth) + u32::from(empties % 2 == u32::from(depth) % 2)
}

/// Whether a book's search of this depth goes to the end.
#[cfg(feature = "tools")]
pub(super) fn solves(depth: u8, empties: u32) -> bool {
    empties <= Limits::midgame_depth(depth.into()).solve_from.max(depth.into())
}

/// The usual time of a search, in midgame nodes. Only the ratios matter.
#[cfg(feature = "tools")]
pub(super) fn cost(empties: u32, depth: u8) -> f64 {
    const START: f64 = 500.0;
    if solves(depth, empties) {
        return START + 13_000.0 * 2f64.powi(empties as i32 - 16);
    }
    // From about nine plies on, pruning makes each further one cheap.
    let beyond = plies(depth, empties) as i32 - 9;
    START + 25_000.0 * if beyond < 0 { 2.2f64 } else { 1.25 }.powi(beyond)
}
