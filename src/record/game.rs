//! The record of one game.

use std::sync::Arc;
use std::time::Duration;

use super::details::WthorExtras;
use super::tree::Mark;
use super::{Answer, Date, Ending, GameResult, Player, RecordError, RecordErrorKind, Row};
use crate::game::bits::Bits;
use crate::game::kernel::{Kernel, Portable};
use crate::game::{
    Color, IllegalMove, Move, NamedOpening, Position, Rules, Score, Square, Symmetry,
};

/// A move of a game, with what was noted about it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Turn {
    pub(crate) played: Move,
    /// The mover's own evaluation, from its side.
    pub(crate) score: Option<Score>,
    /// How long the mover thought.
    pub(crate) time: Option<Duration>,
}

impl From<Move> for Turn {
    fn from(played: Move) -> Turn {
        Turn { played, score: None, time: None }
    }
}

/// A start position, legal moves from it, and what is known about the game.
///
/// A lone position is a game without moves.
///
/// ```
/// use outflank::{Format, Game};
///
/// let game: Game = "1. F5 d6  2. C3".parse()?;
/// assert_eq!(game.moves().count(), 3);
/// assert_eq!(game.to_text(Format::Transcript)?, "f5d6c3");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Game {
    start: Position,
    /// Every pass is here, so the sides alternate.
    turns: Vec<Turn>,
    position: Position,
    /// Black, then White.
    pub(crate) players: [Player; 2],
    pub(crate) event: Option<String>,
    pub(crate) site: Option<String>,
    pub(crate) round: Option<String>,
    pub(crate) date: Option<Date>,
    /// A remark on the whole game, such as the reason for a forfeit.
    pub(crate) comment: Option<String>,
    /// Discs that the server took from Black's result.
    pub(crate) komi: Option<f64>,
    /// How many opening moves the record says were drawn: see [`Game::drawn_plies`].
    pub(crate) drawn: u8,
    /// The result as it was written down, which may be wrong: see [`Game::result`].
    pub(crate) recorded_result: Option<GameResult>,
    /// The known values of moves in the last position, as an OBF line gives them.
    pub(crate) answers: Vec<Answer>,
    pub(crate) row: Option<Arc<Row>>,
    /// All the moves of a record that has variations, for a [`Tree`](super::Tree); else empty.
    pub(super) variations: Vec<Mark>,
    pub(super) wthor: Option<WthorExtras>,
}

impl Game {
    /// A game that starts at `start` and has no moves yet.
    pub fn new(start: Position) -> Game {
        Game { start, position: start, ..Game::default() }
    }

    /// A game of standard Othello, played straight on bitboards since databases have millions of
    /// moves. `None` if a move is illegal; [`Game::push_recorded`] then tells why.
    pub(super) fn of_standard_squares(
        squares: impl Iterator<Item = Option<Square>>,
    ) -> Option<Game> {
        let start = Position::default();
        let (mut board, mut turns) = (start.board::<u64>(), Vec::with_capacity(64));
        for square in squares {
            let square = square.filter(|it| it.row() < 8 && it.column() < 8)?;
            let index = square.index::<u64>();
            let mut flips = Portable.flips(board, index);
            if flips == 0 && Portable.moves(board) == 0 {
                turns.push(Turn::from(Move::Pass));
                board = board.swapped();
                flips = Portable.flips(board, index);
            }
            if flips == 0 || board.occupied().has(index) {
                return None;
            }
            turns.push(Move::Place(square).into());
            board = board.after(index, flips);
        }
        let side = if turns.len() % 2 == 0 { Color::Black } else { Color::White };
        let position = Position::from_board(Rules::OTHELLO, board, side);
        Some(Game { start, turns, position, ..Game::default() })
    }

    /// The position before the first move.
    pub fn start(&self) -> Position {
        self.start
    }

    /// The position after the last move.
    pub fn position(&self) -> Position {
        self.position
    }

    /// The moves, with every pass, so that the sides alternate.
    pub fn moves(&self) -> impl Iterator<Item = Move> + '_ {
        self.turns.iter().map(|turn| turn.played)
    }

    /// The name of the player of `color`, if the record has it.
    pub fn player_name(&self, color: Color) -> Option<&str> {
        self.player(color).name.as_deref()
    }

    /// The tournament or match, if the record names it.
    pub fn event(&self) -> Option<&str> {
        self.event.as_deref()
    }

    /// The date as `2024-05-03`, `2024-05` or `2024`; one that is open to two readings, as written.
    pub fn date(&self) -> Option<String> {
        self.date.as_ref().map(|date| date.calendar('-'))
    }

    /// For each of [`Game::moves`], the mover's evaluation from its own side, if it was recorded.
    pub fn move_scores(&self) -> impl Iterator<Item = Option<Score>> + '_ {
        self.turns.iter().map(|turn| turn.score)
    }

    /// Adds a move. A forced pass before it may be left out. An illegal move changes nothing.
    pub fn play(&mut self, attempt: Move) -> Result<(), IllegalMove> {
        self.push(attempt.into())
    }

    /// The rules that the game is played under.
    pub fn rules(&self) -> Rules {
        self.start.rules()
    }

    pub(crate) fn turns(&self) -> &[Turn] {
        &self.turns
    }

    pub(crate) fn player(&self, color: Color) -> &Player {
        &self.players[color.index()]
    }

    pub(crate) fn player_mut(&mut self, color: Color) -> &mut Player {
        &mut self.players[color.index()]
    }

    /// Replaces the score of each turn.
    pub(crate) fn with_scores(mut self, scores: impl Iterator<Item = Option<Score>>) -> Game {
        self.turns.iter_mut().zip(scores).for_each(|(turn, score)| turn.score = score);
        self
    }

    /// [`Game::play`] with a score and a time.
    pub(crate) fn push(&mut self, turn: Turn) -> Result<(), IllegalMove> {
        self.position = match self.position.play(turn.played) {
            Ok(next) => next,
            Err(_) if self.position.must_pass() => {
                let next = self.position.play(Move::Pass)?.play(turn.played)?;
                self.turns.push(Move::Pass.into());
                next
            }
            Err(illegal) => return Err(illegal),
        };
        self.turns.push(turn);
        Ok(())
    }

    /// Adds a move as a file gives it: perhaps with its colour, and perhaps a pass after the end.
    pub(super) fn push_recorded(
        &mut self,
        color: Option<Color>,
        turn: Turn,
    ) -> Result<(), RecordError> {
        if turn.played == Move::Pass && self.position.is_over() {
            return Ok(());
        }
        if let Some(color) = color
            && let mover = self.mover_of(turn.played)
            && color != mover
            && !self.position.is_over()
        {
            let cause = format!("{} is given to {color}, but {mover} is to move", turn.played);
            return Err(self.at_next_move(cause));
        }
        self.push(turn).map_err(|illegal| self.at_next_move(illegal))
    }

    /// The side that would make `next`, after a forced pass if one is due.
    pub(super) fn mover_of(&self, next: Move) -> Color {
        let side = self.position.side_to_move();
        if next != Move::Pass && self.position.must_pass() { side.opponent() } else { side }
    }

    /// A fault in the move that would come next. Moves are numbered as players do: without passes.
    pub(super) fn at_next_move(&self, cause: impl std::fmt::Display) -> RecordError {
        let number = self.start.empties() - self.position.empties() + 1;
        let mut error = RecordErrorKind::BadMove.because(format!("move {number}: {cause}"));
        error.move_number = Some(number);
        error
    }

    /// Keeps the first `plies` turns, passes counted. A shortened game has no result or answers.
    pub(crate) fn truncate(&mut self, plies: usize) {
        if plies < self.turns.len() {
            self.turns.truncate(plies);
            self.position = self.positions().last().unwrap_or(self.start);
            self.recorded_result = None;
            self.answers.clear();
            self.variations.clear();
            self.wthor = None;
        }
    }

    /// The game as it looks in a mirror, or turned; itself if its board lacks that symmetry.
    pub(crate) fn mapped(mut self, symmetry: Symmetry) -> Game {
        let rules = self.rules();
        if let [Some(start), Some(position)] =
            [self.start, self.position].map(|it| symmetry.map_position(&it))
        {
            (self.start, self.position) = (start, position);
            let answers = self.answers.iter_mut().map(|answer| &mut answer.played);
            for played in self.turns.iter_mut().map(|turn| &mut turn.played).chain(answers) {
                *played = symmetry.played(&rules, *played);
            }
            self.variations.clear();
        }
        self
    }

    /// The start, then the position after each move or pass.
    pub fn positions(&self) -> impl Iterator<Item = Position> + '_ {
        let mut moves = self.moves();
        std::iter::successors(Some(self.start), move |position| position.play(moves.next()?).ok())
    }

    /// The last named opening that the game passes through.
    pub(crate) fn opening(&self) -> Option<&'static NamedOpening> {
        NamedOpening::along(self.positions())
    }

    /// Each turn with the side that took it.
    pub(crate) fn colored_turns(&self) -> impl Iterator<Item = (Color, &Turn)> {
        let first = self.start.side_to_move();
        [first, first.opponent()].into_iter().cycle().zip(&self.turns)
    }

    /// The result: counted on the board if the game was played out, otherwise as recorded.
    pub fn result(&self) -> Option<GameResult> {
        match self.recorded_result {
            Some(result) if result.ending != Ending::Normal => Some(result),
            _ if self.position.is_over() => Some(GameResult::by_score(
                self.position.final_score_for(Color::Black),
                Ending::Normal,
            )),
            recorded => recorded,
        }
    }
}
