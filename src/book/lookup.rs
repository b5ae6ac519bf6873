//! What a book says about a position as it stands on the board.

use serde::Serialize;

use super::entry::Entry;
use super::value::Value;
use super::{Book, BookError, BookValue, Key, Space};
use crate::game::{Move, Position, Score};
use crate::record::Game;

/// A move that a book has a value for. It serialises as `move`, `score`, `lower`, `upper` and `in_book`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct BookMove {
    /// The move.
    #[serde(rename = "move")]
    pub played: Move,
    /// Its value for the side that makes it.
    #[serde(flatten)]
    pub value: BookValue,
    /// Whether the position after it is in the book. If not, it is the best of the moves that leave
    /// the book, and the others are no better.
    pub in_book: bool,
}

/// What a book knows about a position. It serialises as `score`, `lower`, `upper`, `depth` and `moves`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct BookEntry {
    /// The position's value for the side to move.
    #[serde(flatten)]
    pub value: BookValue,
    /// The depth of the position's own search, which is of the moves that leave the book.
    pub depth: u32,
    /// Best first; of equal moves, those that stay in the book come first.
    pub moves: Vec<BookMove>,
    /// No move that leaves the book was found to be better than this.
    #[serde(skip)]
    pub(crate) best_exit: Option<BookValue>,
}

impl BookEntry {
    /// `None` for a move that the book has no value for.
    pub fn value_of(&self, played: Move) -> Option<BookValue> {
        self.moves.iter().find(|choice| choice.played == played).map(|choice| choice.value)
    }
}

pub(super) fn entry_at<E>(
    space: &Space,
    position: &Position,
    draw: Score,
    get: impl Fn(Key) -> Result<Option<Entry>, E>,
) -> Result<Option<BookEntry>, E> {
    if space.admit(position.rules()).is_err() {
        return Ok(None);
    }
    let key = space.key(position);
    let Some(entry) = get(key)? else { return Ok(None) };
    let swayed = |value: Value| BookValue { score: value.score(draw), ..value.bounded() };
    let after_leaf = space.child(key, entry.leaf.step());
    let best_exit = after_leaf.map(|_| swayed(entry.leaf.value()));
    let mut moves = Vec::new();
    for (played, child) in position.children() {
        let child = space.key(&child);
        let linked = get(child)?.map(|entry| swayed(-entry.value));
        let value = linked.or(best_exit.filter(|_| after_leaf == Some(child)));
        moves.extend(value.map(|value| BookMove { played, value, in_book: linked.is_some() }));
    }
    moves.sort_by_key(|choice| (-choice.value.score, !choice.in_book));
    let (value, depth) = (swayed(entry.value), entry.leaf.depth.into());
    Ok(Some(BookEntry { value, depth, moves, best_exit }))
}

impl Book {
    /// The position's value and moves, however it is turned or mirrored. `None` if it is not in the
    /// book, or is under other rules.
    pub fn look_up(&self, position: &Position) -> Result<Option<BookEntry>, BookError> {
        self.look_up_with_contempt(position, Score::ZERO)
    }

    /// The best moves from `position` on, the last of which may leave the book.
    pub fn main_line(&self, position: &Position) -> Result<Vec<Move>, BookError> {
        self.main_line_with_contempt(*position, Score::ZERO, usize::MAX)
    }

    /// `draw` is what a proved draw is worth to the side to move. It changes scores, and no bounds.
    pub(crate) fn look_up_with_contempt(
        &self,
        position: &Position,
        draw: Score,
    ) -> Result<Option<BookEntry>, BookError> {
        entry_at(&self.space, position, draw, |key| self.get(key))
    }

    pub(crate) fn main_line_with_contempt(
        &self,
        mut position: Position,
        mut draw: Score,
        most: usize,
    ) -> Result<Vec<Move>, BookError> {
        let mut line = Vec::new();
        while line.len() < most
            && let Some(entry) = self.look_up_with_contempt(&position, draw)?
            && let Some(best) = entry.moves.first()
            && let Ok(next) = position.play(best.played)
        {
            line.push(best.played);
            (position, draw) = (next, -draw);
        }
        Ok(line)
    }

    /// The move after the last of a game's positions that is in the book, as a count of the moves
    /// before it. `None` if the game ends in the book, or is never in it.
    pub(crate) fn exit_of(&self, game: &Game) -> Result<Option<usize>, BookError> {
        let mut last = None;
        if self.space.admit(game.rules()).is_ok() {
            for (ply, position) in game.positions().enumerate() {
                last = self.get(self.space.key(&position))?.map(|_| ply).or(last);
            }
        }
        Ok(last.filter(|&ply| ply < game.moves().count()))
    }
}
