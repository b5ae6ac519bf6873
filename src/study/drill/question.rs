//! A position with the value of its moves, and what an answer is worth beside them.

use crate::book::{BookEntry, BookValue};
use crate::engine::{Line, Report};
use crate::game::{Basis, Move, Position, Score};
use crate::study::appraisal::{Appraisal, least_loss};

/// Values that are not proved, and are closer than this, count as equal.
const TOLERANCE: Score = Score::from_discs(1);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Valued {
    pub(super) played: Move,
    pub(super) score: Score,
    pub(super) basis: Basis,
    /// Only in a position of the book.
    pub(super) bounds: Option<BookValue>,
}

impl Valued {
    /// From a search of the move, or from the book where that is surer.
    pub(super) fn searched(played: Move, line: &Line, appraisal: Option<&Appraisal>) -> Valued {
        let refined = appraisal.map(|it| it.refine(played, line.clone()));
        let Line { score, basis, .. } = *refined.as_ref().map_or(line, |(line, _)| line);
        Valued { played, score, basis, bounds: refined.map(|(_, bounds)| bounds) }
    }
}

pub(super) struct Question {
    pub(super) position: Position,
    /// Best first, and never empty. From a book, only the moves that it has a value for.
    pub(super) moves: Vec<Valued>,
}

/// Scores are for the side that moved.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Verdict {
    pub(crate) played: Move,
    pub(crate) score: Score,
    pub(crate) basis: Basis,
    /// Every move that has the best score.
    pub(crate) best: Vec<Move>,
    pub(crate) best_score: Score,
    /// Whether the position is in the book, and the bounds allow that the move loses nothing.
    may_be_sound: bool,
}

impl Verdict {
    pub(crate) fn loss(&self) -> Score {
        self.best_score - self.score
    }

    /// Proved scores are whole discs, so for them this means no loss at all.
    pub(crate) fn is_close(&self) -> bool {
        self.loss() < TOLERANCE
    }

    pub(crate) fn is_right(&self) -> bool {
        self.is_close() || self.may_be_sound
    }
}

impl Question {
    /// From a search with a line for every move; `None` in a finished game.
    pub(super) fn searched(
        position: Position,
        report: &Report,
        appraisal: Option<&Appraisal>,
    ) -> Option<Question> {
        let valued = |line: &Line| Some(Valued::searched(*line.moves.first()?, line, appraisal));
        let moves = report.lines.iter().filter_map(valued);
        Question::new(position, moves.collect())
    }

    pub(super) fn from_book(position: Position, page: &BookEntry) -> Option<Question> {
        let moves = page.moves.iter().map(|choice| Valued {
            played: choice.played,
            score: choice.value.score,
            basis: Basis::Book,
            bounds: Some(choice.value),
        });
        Question::new(position, moves.collect())
    }

    /// Equal moves go in board order, so that the order does not depend on the search's threads.
    fn new(position: Position, mut moves: Vec<Valued>) -> Option<Question> {
        moves.sort_by_key(|it| (-it.score, it.played));
        (!moves.is_empty()).then_some(Question { position, moves })
    }

    pub(super) fn best(&self) -> Valued {
        self.moves[0]
    }

    pub(super) fn value_of(&self, played: Move) -> Option<Valued> {
        self.moves.iter().copied().find(|it| it.played == played)
    }

    /// Whether there is a move that can be wrong.
    pub(super) fn is_real_choice(&self) -> bool {
        let is_right = |played| self.value_of(played).is_some_and(|it| self.judge(it).is_right());
        !self.position.legal_moves().into_iter().all(is_right)
    }

    pub(super) fn judge(&self, Valued { played, score, basis, bounds }: Valued) -> Verdict {
        let best_score = self.best().score;
        let best = self.moves.iter().filter(|it| it.score == best_score).map(|it| it.played);
        // A loss is proved only if both of its scores are.
        let basis = if basis == Basis::Exact { self.best().basis } else { basis };
        let least = bounds.zip(self.best().bounds).map(|(own, best)| least_loss(own, best));
        Verdict {
            played,
            score,
            basis,
            best: best.collect(),
            best_score,
            may_be_sound: least == Some(Score::ZERO),
        }
    }
}
