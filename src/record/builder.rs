//! Growing a game's tree from the moves, brackets and notes of SGF or PGN, in their order.

use super::error::refuse;
use super::game::mover;
use super::loss::BAD_VARIATIONS;
use super::notes::add_line;
use super::{Game, Nag, NodeId, RecordError};
use crate::game::{Color, Move, NotationError, Position, Square};

/// How deep variations may nest. No game has as many moves.
pub(super) const DEEPEST: usize = 1000;

/// Where a line stands; `None` from a bad move to the end of its variation.
type Place = Option<(NodeId, Position)>;

pub(super) struct Builder {
    game: Game,
    at: Place,
    before_last_move: Place,
    /// Those two, for each bracket that is open.
    open: Vec<[Place; 2]>,
    /// The comment so far, between a bracket and its first move.
    introduction: Option<String>,
}

impl Builder {
    /// Goes on from the end of `game`.
    pub(super) fn new(game: Game) -> Builder {
        let at = Some((game.end(), game.position()));
        let before_last_move = game.parent(game.end()).map(|at| (at, game.position_at(at)));
        Builder { game, at, before_last_move, open: Vec::new(), introduction: None }
    }

    pub(super) fn finish(self) -> Game {
        self.game
    }

    pub(super) fn is_on_main_line(&self) -> bool {
        self.at.is_some_and(|(at, _)| at == self.game.end())
    }

    /// A bad move is a fault on the main line, and elsewhere ends its variation.
    pub(super) fn play(
        &mut self,
        color: Option<Color>,
        read: Result<Move, NotationError>,
    ) -> Result<(), RecordError> {
        let after = match (self.at, read) {
            (_, read) if self.is_on_main_line() => {
                let played = read.map_err(|error| self.game.at_next_move(error))?;
                self.game.push_recorded(color, played.into())?;
                Some((self.game.end(), self.game.position()))
            }
            (Some((_, position)), Ok(Move::Pass)) if position.is_over() => self.at,
            (Some(at), Ok(played)) if color.is_none_or(|it| it == mover(&at.1, played)) => {
                self.game.append(at, played).ok()
            }
            _ => None,
        };
        self.before_last_move = std::mem::replace(&mut self.at, after);
        match (after, self.introduction.take().filter(|text| !text.is_empty())) {
            (Some((at, _)), Some(text)) => {
                add_line(&mut self.game.notes_mut(at).introduction, &text)
            }
            (Some(_), None) => {}
            (None, _) => self.cut_short(),
        }
        Ok(())
    }

    /// Gives up the rest of the variation.
    pub(super) fn cut_short(&mut self) {
        self.at = None;
        self.game.unread.add(BAD_VARIATIONS);
    }

    /// A variation begins: in PGN it `replaces` the last move, and in SGF it follows it.
    pub(super) fn open(&mut self, replaces: bool) -> Result<(), RecordError> {
        if self.open.len() == DEEPEST {
            refuse!("the variations nest deeper than the limit of {DEEPEST}");
        }
        self.end_introduction();
        self.open.push([self.at, self.before_last_move]);
        self.at = if replaces { self.before_last_move } else { self.at };
        self.introduction = Some(String::new());
        Ok(())
    }

    pub(super) fn close(&mut self) {
        self.end_introduction();
        [self.at, self.before_last_move] =
            self.open.pop().unwrap_or([self.at, self.before_last_move]);
    }

    /// A comment that introduces no move is about the position.
    fn end_introduction(&mut self) {
        self.introduction.take().into_iter().for_each(|text| self.comment(&text));
    }

    pub(super) fn comment(&mut self, text: &str) {
        match (&mut self.introduction, self.at) {
            _ if text.trim().is_empty() => {}
            (Some(introduction), _) => add_line(introduction, text),
            (None, Some((at, _))) => add_line(&mut self.game.notes_mut(at).comment, text),
            (None, None) => self.cut_short(),
        }
    }

    /// A mark such as `?!` or `$14`. One that is unknown, or that follows no move, stays as text.
    pub(super) fn mark(&mut self, written: &str) {
        match (Nag::parse(written), self.at, &self.introduction) {
            (Some(nag), Some((at, _)), None) => self.game.notes_mut(at).nags.extend([nag]),
            _ => self.comment(written),
        }
    }

    /// A property of SGF or a command of PGN.
    pub(super) fn note(&mut self, key: &str, value: &str, square: impl Fn(&str) -> Option<Square>) {
        match self.at {
            _ if key == "C" => self.comment(value),
            Some((at, position)) => {
                let (rules, mover) = (position.rules(), position.side_to_move().opponent());
                let fits = |it: &Square| it.column() < rules.width() && it.row() < rules.height();
                self.game.notes_mut(at).read((key, value), mover, |it| square(it).filter(fits));
            }
            None => self.cut_short(),
        }
    }
}
