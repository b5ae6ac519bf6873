//! A review as JSON. It holds all that any report shows, so a table can be made from a saved one.

use serde::{Deserialize, Serialize, Serializer};

use super::{Accuracy, Review, Verdict};
use crate::game::{Basis, Color, Move, Rules, Score};
use crate::search::seconds;
use crate::study::result_text;

#[derive(Serialize, Deserialize)]
pub(crate) struct ReviewJson {
    pub(crate) rules: Rules,
    width: u8,
    pub(crate) event: Option<String>,
    pub(crate) date: Option<String>,
    black: PlayerJson,
    white: PlayerJson,
    pub(crate) result: String,
    score: Option<Score>,
    board: String,
    passes: usize,
    pub(super) turning_point: Option<u32>,
    seconds: f64,
    /// The fewest plies that a move was searched without a proof.
    pub(super) depth: Option<u32>,
    /// From this many empty squares on, every move is proved.
    pub(super) exact_from: Option<u32>,
    pub(super) opening: Option<String>,
    pub(super) left_book: Option<BookExit>,
    #[serde(default)]
    pub(super) from_ply: usize,
    pub(crate) moves: Vec<VerdictJson>,
}

/// The move after which a game is never again in the book.
#[derive(Serialize, Deserialize)]
pub(super) struct BookExit {
    pub(super) number: u32,
    pub(super) side: Color,
    #[serde(rename = "move")]
    pub(super) played: Move,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct PlayerJson {
    pub(crate) name: Option<String>,
    discs: u32,
    #[serde(flatten)]
    pub(crate) accuracy: Accuracy,
}

/// Saved results may lack `ply`, `depth`, `least_loss` and `alternative_pv`.
#[derive(Serialize, Deserialize)]
pub(crate) struct VerdictJson {
    pub(crate) number: u32,
    ply: Option<usize>,
    pub(crate) side: Color,
    #[serde(rename = "move")]
    pub(crate) played: Move,
    pub(crate) score: Score,
    pub(crate) best: Move,
    pub(crate) best_score: Score,
    pub(crate) loss: Score,
    pub(crate) least_loss: Option<Score>,
    pub(crate) basis: Basis,
    depth: Option<u32>,
    pub(crate) mark: Option<String>,
    pub(crate) alternative: Option<Move>,
    pub(crate) alternative_score: Option<Score>,
    alternative_pv: Option<Vec<Move>>,
    pub(crate) turning_point: bool,
    empties: u32,
    board: String,
}

/// As a record of `outflank review --json`.
impl Serialize for Review {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        ReviewJson::new(self, None).serialize(serializer)
    }
}

/// As one of a review's `moves`. Only the review knows its turning point, so here that is false.
impl Serialize for Verdict {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        VerdictJson::new(self, false).serialize(serializer)
    }
}

impl ReviewJson {
    /// With `only`, the other side's moves are left out.
    pub(crate) fn new(review: &Review, only: Option<Color>) -> ReviewJson {
        let (game, turning_point) = (review.game(), review.turning_point());
        let listed = review.moves.iter().filter(|it| only.is_none_or(|side| side == it.side()));
        let is_proved = |verdict: &&Verdict| verdict.basis == Basis::Exact;
        let proved = review.moves.iter().rev().take_while(is_proved);
        ReviewJson {
            rules: game.rules(),
            width: game.rules().width(),
            event: game.event.clone(),
            date: game.date(),
            black: PlayerJson::new(review, Color::Black),
            white: PlayerJson::new(review, Color::White),
            result: result_text(game),
            score: game.result().and_then(|result| result.score),
            board: game.position().to_string(),
            passes: game.moves().filter(|&played| played == Move::Pass).count(),
            turning_point: turning_point.map(|verdict| verdict.number),
            seconds: seconds(review.elapsed),
            depth: review.moves.iter().filter(|it| !is_proved(it)).map(|it| it.depth).min(),
            exact_from: proved.last().map(|verdict| verdict.position.empties()),
            opening: game.opening().map(|opening| opening.name().into()),
            left_book: BookExit::of(review),
            from_ply: review.from_ply,
            moves: listed.map(|it| VerdictJson::new(it, turning_point == Some(it))).collect(),
        }
    }

    #[cfg(feature = "tools")]
    pub(crate) fn player(&self, side: Color) -> &PlayerJson {
        if side == Color::Black { &self.black } else { &self.white }
    }
}

impl BookExit {
    /// Nobody left the book if that happened before `from_ply`.
    fn of(review: &Review) -> Option<BookExit> {
        let (game, ply) = (review.game(), review.book_exit.filter(|&ply| ply >= review.from_ply)?);
        let (before, played) = game.positions().zip(game.moves()).nth(ply)?;
        let number = game.start().empties() - before.empties() + 1;
        Some(BookExit { number, side: before.side_to_move(), played })
    }
}

impl PlayerJson {
    fn new(review: &Review, side: Color) -> PlayerJson {
        PlayerJson {
            name: review.game().player_name(side).map(String::from),
            discs: review.game().position().count(side),
            accuracy: review.accuracy(side),
        }
    }
}

impl VerdictJson {
    fn new(verdict: &Verdict, turning_point: bool) -> VerdictJson {
        let ((best, best_score), other) = (verdict.best(), verdict.alternative.as_ref());
        VerdictJson {
            number: verdict.number,
            ply: Some(verdict.ply),
            side: verdict.side(),
            played: verdict.played,
            score: verdict.score,
            best,
            best_score,
            loss: verdict.loss(),
            least_loss: verdict.least_loss,
            basis: verdict.basis,
            depth: Some(verdict.depth),
            mark: verdict.fault().map(|fault| fault.mark().into()),
            alternative: other.and_then(|line| line.moves.first().copied()),
            alternative_score: other.map(|line| line.score),
            alternative_pv: other.map(|line| line.moves.clone()),
            turning_point,
            empties: verdict.position.empties(),
            board: verdict.position.to_string(),
        }
    }

    #[cfg(feature = "tools")]
    pub(crate) fn score_for_black(&self) -> Score {
        if self.side == Color::Black { self.score } else { -self.score }
    }
}
