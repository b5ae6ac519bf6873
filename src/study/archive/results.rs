//! How a set of games ended for one side.

use crate::game::{Color, Score};
use crate::record::GameResult;

/// A game without a result counts only in `games`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Results {
    pub(crate) games: u64,
    pub(crate) wins: u64,
    pub(crate) draws: u64,
    pub(crate) losses: u64,
    /// The games whose result has a score, and the sum of those.
    scored: u64,
    centidiscs: i64,
}

impl Results {
    pub(super) fn add(&mut self, result: Option<GameResult>, side: Color) {
        self.games += 1;
        let Some(result) = result else { return };
        match result.winner {
            None => self.draws += 1,
            Some(winner) if winner == side => self.wins += 1,
            Some(_) => self.losses += 1,
        }
        if let Some(score) = result.score {
            self.scored += 1;
            self.centidiscs +=
                i64::from(if side == Color::Black { score } else { -score }.centidiscs());
        }
    }

    /// The mean final difference in discs.
    pub(crate) fn mean(&self) -> Option<Score> {
        let mean = || (self.centidiscs as f64 / self.scored as f64).round() as i32;
        (self.scored > 0).then(|| Score::from_centidiscs(mean()))
    }

    /// The share of the points, from 0 to 1, with half a point for a draw.
    #[cfg(feature = "tools")]
    pub(crate) fn points(&self) -> Option<f64> {
        let decided = self.wins + self.draws + self.losses;
        (decided > 0).then(|| (self.wins as f64 + self.draws as f64 / 2.0) / decided as f64)
    }
}
