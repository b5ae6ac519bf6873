//! What a set of games says about two engines.
//!
//! The two games from one opening are not independent, so the unit of every error estimate is the
//! pair, which scores 0, ½, 1, 1½ or 2 points: the pentanomial model.

mod ratings;
mod score;
mod sprt;

pub(crate) use ratings::{Rating, fit_ratings};
pub(crate) use score::{MatchScore, Points};
pub(crate) use sprt::{Sprt, SprtState, Verdict};

/// The share of the points that each kind of pair is worth.
const PAIR_SCORES: [f64; 5] = [0.0, 0.25, 0.5, 0.75, 1.0];
/// The half-width, in standard deviations, of a 95% interval.
const Z_95: f64 = 1.959_963_985;

fn elo_of(score: f64) -> f64 {
    400.0 * (score / (1.0 - score)).log10()
}

fn score_of(elo: f64) -> f64 {
    1.0 / (1.0 + 10f64.powf(-elo / 400.0))
}
