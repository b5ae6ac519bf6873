//! Game review: what each move cost, and where the game turned.

mod annotated;
mod json;
mod judge;
mod sentences;
mod summary;

use std::time::Duration;

pub(crate) use json::{ReviewJson, VerdictJson};
pub use judge::Effort;
pub(crate) use sentences::unsigned;
pub use summary::Accuracy;

use crate::engine::Line;
use crate::game::{Basis, Color, Move, Position, Score};
use crate::record::Game;

/// What each move of a game cost.
///
/// ```
/// use outflank::{Color, Effort, Fault, Game, LocalEngine, Position};
///
/// let mut game = Game::new(Position::start("4x4".parse()?));
/// for played in "c4 d4 d3 b4 a1 d2 a4 c1 d1 a3 b1 a2".split(' ') {
///     game.play(played.parse()?)?;
/// }
/// let review = LocalEngine::new().review(&game, Effort::default());
///
/// let turn = review.turning_point().unwrap();
/// assert_eq!((turn.number, turn.side(), turn.fault()), (10, Color::White, Some(Fault::Blunder)));
/// assert_eq!((turn.best().0, turn.loss().rounded()), ("b1".parse()?, 12));
/// assert!(review.accuracy(Color::White).loss >= turn.loss());
/// assert!(review.annotated_game().move_scores().any(|score| score == Some(turn.score)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Review {
    game: Game,
    /// The moves before the one after which the game is never again in the book.
    book_exit: Option<usize>,
    /// How many plies come before the first that is judged.
    pub from_ply: usize,
    /// The moves of the main line from there, in order, without the forced passes.
    pub moves: Vec<Verdict>,
    /// The time that the review took.
    pub elapsed: Duration,
}

impl Review {
    /// The game as it was given.
    pub fn game(&self) -> &Game {
        &self.game
    }
}

/// A move beside the best of the others. Scores are for the side that moved.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Verdict {
    /// As players count: by the discs placed. A pass at will has the number of the move after it.
    pub number: u32,
    /// The moves before it, passes counted.
    pub ply: usize,
    /// The position before the move.
    pub position: Position,
    /// The move.
    pub played: Move,
    /// What the move is worth.
    pub score: Score,
    /// What the weaker of the two scores rests on.
    pub basis: Basis,
    /// The plies that were searched; the empty squares, for a search to the end.
    pub depth: u32,
    /// The best line that begins with another move; `None` if the move was the only one.
    pub alternative: Option<Line>,
    /// In a position of the book: the least that the move loses, by the bounds of both scores.
    pub least_loss: Option<Score>,
}

/// How bad a move was.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Fault {
    /// It loses 2 discs or more.
    Mistake,
    /// It loses 6 discs or more.
    Blunder,
}

impl Fault {
    const fn least_loss(self) -> Score {
        Score::from_discs(match self {
            Fault::Mistake => 2,
            Fault::Blunder => 6,
        })
    }

    /// `?` or `??`.
    pub const fn mark(self) -> &'static str {
        match self {
            Fault::Mistake => "?",
            Fault::Blunder => "??",
        }
    }
}

impl Verdict {
    /// The side that moved.
    pub fn side(&self) -> Color {
        self.position.side_to_move()
    }

    /// The best move and its score: the one played, unless another is strictly better.
    pub fn best(&self) -> (Move, Score) {
        let better = self.alternative.as_ref().filter(|line| line.score > self.score);
        let better = better.and_then(|line| Some((*line.moves.first()?, line.score)));
        better.unwrap_or((self.played, self.score))
    }

    /// How much less the move is worth than the best one.
    pub fn loss(&self) -> Score {
        self.best().1 - self.score
    }

    /// Whether the position is in the book, and the bounds allow that the move loses nothing.
    pub fn may_be_sound(&self) -> bool {
        self.least_loss == Some(Score::ZERO)
    }

    /// `None` for a move that loses little or nothing, or [may be sound](Verdict::may_be_sound).
    pub fn fault(&self) -> Option<Fault> {
        let mut faults = [Fault::Blunder, Fault::Mistake].into_iter();
        faults.find(|fault| self.loss() >= fault.least_loss()).filter(|_| !self.may_be_sound())
    }

    /// The value of the game after this move, from Black's side.
    pub fn score_for_black(&self) -> Score {
        if self.side() == Color::Black { self.score } else { -self.score }
    }
}
