//! What a search has found.

use std::time::Duration;

use crate::game::{Basis, Move, Score};

/// A move, the play expected after it, and its score.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Line {
    /// The moves, passes included; empty in a finished game. In a final report, an exact line
    /// runs to the end of the game unless the search was cut short.
    pub moves: Vec<Move>,
    /// The score for the side to move.
    pub score: Score,
    /// What the score rests on.
    pub basis: Basis,
    /// The plies searched; the number of empty squares for a search to the end.
    pub depth: u32,
}

/// The state of a search after an iteration, or at its end.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Report {
    /// The best lines, best first; never empty.
    pub lines: Vec<Line>,
    /// The nodes visited so far.
    pub nodes: u64,
    /// The time spent so far.
    pub elapsed: Duration,
}

impl Report {
    /// The best line.
    pub fn best(&self) -> &Line {
        &self.lines[0]
    }

    /// The move to play; `None` in a finished game.
    pub fn best_move(&self) -> Option<Move> {
        self.best().moves.first().copied()
    }

    /// Nodes a second.
    pub(crate) fn speed(&self) -> u64 {
        (self.nodes as f64 / self.elapsed.as_secs_f64().max(1e-6)) as u64
    }
}
