//! Game review: what each move cost, and where the game turned.

mod judge;
mod summary;

pub(crate) use judge::{Effort, review, watch_review};

use crate::engine::Line;
use crate::game::{Basis, Color, Move, Position, Score};

/// The moves of a game in order, without its forced passes.
pub(crate) struct Review {
    /// How many plies come before the first that is judged.
    pub(crate) from_ply: usize,
    pub(crate) moves: Vec<Judged>,
}

/// A move beside the best of the others. Scores are for the side that moved.
pub(crate) struct Judged {
    /// As players count: by the discs placed. A pass at will has the number of the move after it.
    pub(crate) number: u32,
    /// The position before the move.
    pub(crate) position: Position,
    pub(crate) played: Move,
    pub(crate) score: Score,
    /// What the weaker of the two scores rests on.
    pub(crate) basis: Basis,
    /// The plies that were searched; the empty squares, for a search to the end.
    pub(crate) depth: u32,
    /// `None` if the move was the only one.
    pub(crate) alternative: Option<Alternative>,
}

pub(crate) struct Alternative {
    pub(crate) first: Move,
    pub(crate) line: Line,
}

/// How bad a move was.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fault {
    Mistake,
    Blunder,
}

impl Fault {
    const fn least_loss(self) -> Score {
        Score::from_discs(match self {
            Fault::Mistake => 2,
            Fault::Blunder => 6,
        })
    }

    pub(crate) const fn mark(self) -> &'static str {
        match self {
            Fault::Mistake => "?",
            Fault::Blunder => "??",
        }
    }
}

impl Judged {
    pub(crate) fn side(&self) -> Color {
        self.position.side_to_move()
    }

    /// The best move and its score: the one played, unless another is strictly better.
    pub(crate) fn best(&self) -> (Move, Score) {
        match &self.alternative {
            Some(other) if other.line.score > self.score => (other.first, other.line.score),
            _ => (self.played, self.score),
        }
    }

    pub(crate) fn loss(&self) -> Score {
        self.best().1 - self.score
    }

    pub(crate) fn fault(&self) -> Option<Fault> {
        [Fault::Blunder, Fault::Mistake].into_iter().find(|fault| self.loss() >= fault.least_loss())
    }

    /// The value of the game after this move, from Black's side.
    pub(crate) fn score_for_black(&self) -> Score {
        if self.side() == Color::Black { self.score } else { -self.score }
    }
}
