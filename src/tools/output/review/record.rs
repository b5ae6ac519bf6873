//! All that is reported of a review.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::book::BookFile;
use crate::game::{Basis, Color, Move, Score};
use crate::record::Game;
use crate::study::review::{Judged, Review};
use crate::tools::output::fields::{ColorName, Discs, inert_cell, move_names, seconds};
use crate::tools::output::{Carried, result_text};

pub(in crate::tools::output) const COLUMNS: &str = "index,number,side,player,move,score,best,best_score,\
    loss,basis,alternative,alternative_score,turning_point,empties,board,rules";
pub(in crate::tools::output) const OTHER_FIELDS: &str = "width,event,date,black,white,result,passes,seconds,\
    moves,depth,exact_from,mark,alternative_pv,opening,left_book,from_ply";

#[derive(Serialize, Deserialize)]
pub(crate) struct Reviewed {
    pub(crate) index: u64,
    pub(crate) rules: String,
    width: u8,
    pub(super) event: Option<String>,
    pub(super) date: Option<String>,
    black: Player,
    white: Player,
    pub(super) result: String,
    score: Option<Discs>,
    board: String,
    passes: usize,
    pub(super) turning_point: Option<u32>,
    seconds: f64,
    /// The fewest plies that a move was searched without a proof.
    depth: Option<u32>,
    /// From this many empty squares on, every move is proved.
    exact_from: Option<u32>,
    opening: Option<String>,
    left_book: Option<BookExit>,
    /// How many plies come before the first that is judged.
    #[serde(default)]
    from_ply: usize,
    pub(super) moves: Vec<Turn>,
    #[serde(flatten)]
    pub(in crate::tools::output) carried: Carried,
    /// With the review's score on each move.
    #[serde(skip)]
    pub(super) game: Option<Box<Game>>,
}

/// The move after which a game is never again in the built-in book.
#[derive(Serialize, Deserialize)]
struct BookExit {
    number: u32,
    #[serde(with = "ColorName")]
    side: Color,
    #[serde(rename = "move")]
    played: String,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Player {
    pub(super) name: Option<String>,
    discs: u32,
    pub(super) moves: u32,
    pub(super) best_moves: u32,
    pub(super) mistakes: u32,
    pub(super) blunders: u32,
    pub(super) loss: Discs,
    pub(super) exact_loss: Discs,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Turn {
    pub(super) number: u32,
    #[serde(with = "ColorName")]
    pub(super) side: Color,
    #[serde(rename = "move")]
    pub(super) played: String,
    pub(super) score: Discs,
    pub(super) best: String,
    pub(super) best_score: Discs,
    pub(super) loss: Discs,
    pub(super) basis: String,
    /// Release 0.1 did not write it.
    depth: Option<u32>,
    pub(super) mark: Option<String>,
    pub(super) alternative: Option<String>,
    pub(super) alternative_score: Option<Discs>,
    alternative_pv: Option<Vec<String>>,
    pub(super) turning_point: bool,
    empties: u32,
    board: String,
}

impl Reviewed {
    pub(crate) fn new(index: u64, game: &Game, review: &Review, elapsed: Duration) -> Reviewed {
        let turning_point = review.turning_point();
        let turn = |(place, judged)| Turn::new(judged, turning_point == Some(place));
        let is_proved = |judged: &&Judged| judged.basis == Basis::Exact;
        let proved = review.moves.iter().rev().take_while(is_proved);
        Reviewed {
            index,
            rules: game.rules().to_string(),
            width: game.rules().width(),
            event: game.event.clone(),
            date: game.date.as_ref().map(|date| date.calendar('-')),
            black: Player::new(game, review, Color::Black),
            white: Player::new(game, review, Color::White),
            result: result_text(game),
            score: game.result().and_then(|result| result.score).map(Discs),
            board: game.position().to_string(),
            passes: game.moves().filter(|&played| played == Move::Pass).count(),
            turning_point: turning_point.map(|place| review.moves[place].number),
            seconds: seconds(elapsed),
            moves: review.moves.iter().enumerate().map(turn).collect(),
            depth: review.moves.iter().filter(|it| !is_proved(it)).map(|it| it.depth).min(),
            exact_from: proved.last().map(|judged| judged.position.empties()),
            opening: game.opening().map(|opening| opening.name().into()),
            left_book: BookExit::of(game, review.from_ply),
            from_ply: review.from_ply,
            carried: Carried::new(),
            game: Some(Box::new(scored(game, review))),
        }
    }

    /// Leaves out the other side's moves.
    pub(crate) fn keep_only(&mut self, side: Color) {
        self.moves.retain(|turn| turn.side == side);
    }

    /// `None` for a game that has no named opening, and leaves no book.
    pub(super) fn opening_sentence(&self) -> Option<String> {
        let name = self.opening.iter().map(|name| format!("Opening: {name}."));
        let exit = self.left_book.iter().map(|BookExit { number, side, played }| {
            format!("{side} left the book at move {number}, with {played}.")
        });
        name.chain(exit).reduce(|name, exit| format!("{name} {exit}"))
    }

    /// How far the verdicts can be trusted.
    pub(super) fn depth_sentence(&self) -> String {
        let searched = self.depth.map(|depth| format!("searched to depth {depth} or more"));
        let solved = self.exact_from.map(|empties| format!("solved from {empties} empty squares"));
        let parts = Vec::from_iter(searched.into_iter().chain(solved));
        match self.from_ply {
            _ if parts.is_empty() => String::new(),
            0 => format!("Moves were {}.", parts.join(", and ")),
            ply => {
                format!("Only moves after the first {ply} were judged: {}.", parts.join(", and "))
            }
        }
    }

    pub(super) fn player(&self, side: Color) -> &Player {
        if side == Color::Black { &self.black } else { &self.white }
    }

    /// What differs between the rows of CSV.
    pub(in crate::tools::output) fn rows(&self) -> Vec<Value> {
        let row = |turn: &Turn| {
            let mut row = json!(turn);
            row["player"] = self.player(turn.side).name.as_deref().map(inert_cell).into();
            row
        };
        self.moves.iter().map(row).collect()
    }
}

/// One move as a review's JSON has it, before it is known where the game turned.
pub(crate) fn verdict(judged: &Judged) -> Value {
    json!(Turn::new(judged, false))
}

/// `game` with the review's score on each move that it has judged.
fn scored(game: &Game, review: &Review) -> Game {
    let mut judged = review.moves.iter().peekable();
    let scores = game.positions().map(|before| judged.next_if(|it| it.position == before));
    game.clone().with_scores(scores.map(|judged| judged.map(|it| it.score)))
}

impl BookExit {
    /// Nobody left the book if that happened before `from_ply`.
    fn of(game: &Game, from_ply: usize) -> Option<BookExit> {
        let ply = BookFile::built_in().and_then(|mut book| book.exit_of(game)).ok()??;
        let (before, played) =
            game.positions().zip(game.moves()).nth(ply).filter(|_| ply >= from_ply)?;
        let number = game.start().empties() - before.empties() + 1;
        Some(BookExit { number, side: before.side_to_move(), played: played.to_string() })
    }
}

impl Player {
    fn new(game: &Game, review: &Review, side: Color) -> Player {
        let tally = review.tally(side);
        Player {
            name: game.player_name(side).map(String::from),
            discs: game.position().count(side),
            moves: tally.moves,
            best_moves: tally.best,
            mistakes: tally.mistakes,
            blunders: tally.blunders,
            loss: Discs(tally.loss),
            exact_loss: Discs(tally.exact_loss),
        }
    }
}

impl Turn {
    fn new(judged: &Judged, turning_point: bool) -> Turn {
        let ((best, best_score), other) = (judged.best(), judged.alternative.as_ref());
        Turn {
            number: judged.number,
            side: judged.side(),
            played: judged.played.to_string(),
            score: Discs(judged.score),
            best: best.to_string(),
            best_score: Discs(best_score),
            loss: Discs(judged.loss()),
            basis: judged.basis.to_string(),
            depth: Some(judged.depth),
            mark: judged.fault().map(|fault| fault.mark().into()),
            alternative: other.map(|other| other.first.to_string()),
            alternative_score: other.map(|other| Discs(other.line.score)),
            alternative_pv: other.map(|other| move_names(&other.line.moves)),
            turning_point,
            empties: judged.position.empties(),
            board: judged.position.to_string(),
        }
    }

    pub(super) fn score_for_black(&self) -> Score {
        if self.side == Color::Black { self.score.0 } else { -self.score.0 }
    }
}
