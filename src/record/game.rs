//! The record of one game.

use std::sync::Arc;
use std::time::Duration;

use super::details::WthorExtras;
use super::loss::OTHER_TEXT;
use super::tree::Tree;
use super::{
    Answer, Date, Ending, GameResult, Loss, Player, RecordError, RecordErrorKind, Row, Tags,
};
use crate::game::bits::{Bits, Board};
use crate::game::kernel::{InstructionSet, Kernel, KernelTask, vectorised};
use crate::game::{
    Color, IllegalMove, Move, NamedOpening, Position, Rules, Score, Square, Symmetry,
};

/// A move of the main line, with the notes that GGF has room for.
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

/// A start position, a [tree](#the-tree) of legal moves from it, and what is known about the game.
///
/// A lone position is a game without moves.
///
/// ```
/// use outflank::{Color, Format, Game};
///
/// let mut game: Game = "1. F5 d6  2. C3".parse()?;
/// assert_eq!(game.moves().count(), 3);
/// assert_eq!(game.to_text(Format::Transcript)?, "f5d6c3");
///
/// game.player_mut(Color::Black).name = Some("Ann".into());
/// game.round = Some("3".into());
/// game.set_date("3 May 2024");
/// assert!(game.to_text(Format::Sgf)?.contains("DT[2024-05-03]RO[3]PB[Ann]"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Game {
    start: Position,
    /// Every pass is here, so the sides alternate.
    pub(super) tree: Tree,
    /// At the end of the main line.
    pub(super) position: Position,
    /// Black, then White.
    pub(crate) players: [Player; 2],
    /// The tournament or match.
    pub event: Option<String>,
    /// The place or the server.
    pub site: Option<String>,
    /// The round of the event.
    pub round: Option<String>,
    pub(crate) date: Option<Date>,
    /// A remark on the whole game, such as the reason for a forfeit. It may have several lines.
    pub comment: Option<String>,
    /// Discs that the server took from Black's result.
    pub komi: Option<f64>,
    /// How many opening moves the record says were drawn: see [`Game::drawn_plies`].
    pub(crate) drawn: u8,
    /// The record's other tags or properties, and those whose value was not understood.
    pub tags: Tags,
    /// The result as it was written down, which may be wrong: see [`Game::result`].
    pub(crate) recorded_result: Option<GameResult>,
    /// The known values of moves in the last position, as an OBF line gives them.
    pub(crate) answers: Vec<Answer>,
    pub(crate) row: Option<Arc<Row>>,
    /// What the record had that is not here.
    pub(crate) unread: Loss,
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
        let mut game = Game::default();
        let board = InstructionSet::best().dispatch(Replay { squares, tree: &mut game.tree })?;
        let side = if game.tree.plies % 2 == 0 { Color::Black } else { Color::White };
        game.position = Position::from_board(Rules::OTHELLO, board, side);
        Some(game)
    }

    /// The position before the first move.
    pub fn start(&self) -> Position {
        self.start
    }

    /// The position after the last move of the main line.
    pub fn position(&self) -> Position {
        self.position
    }

    /// The moves of the main line, with every pass, so that the sides alternate.
    pub fn moves(&self) -> impl Iterator<Item = Move> + '_ {
        self.tree.main_line().map(|(played, _)| played)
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

    /// Sets the date, from any text that a record may have for one. An empty text removes it.
    pub fn set_date(&mut self, date: &str) {
        self.date = Date::parse(date);
    }

    /// For each of [`Game::moves`], the mover's evaluation from its own side, if it was recorded.
    pub fn move_scores(&self) -> impl Iterator<Item = Option<Score>> + '_ {
        self.turns().map(|turn| turn.score)
    }

    /// Adds a move to the main line. A forced pass before it may be left out. An illegal move changes nothing.
    pub fn play(&mut self, attempt: Move) -> Result<(), IllegalMove> {
        self.push(attempt.into())
    }

    /// The rules that the game is played under.
    pub fn rules(&self) -> Rules {
        self.start.rules()
    }

    /// A lone position has none.
    pub(crate) fn has_moves(&self) -> bool {
        self.tree.plies > 0
    }

    pub(crate) fn turns(&self) -> impl ExactSizeIterator<Item = Turn> + '_ {
        self.tree.main_line().map(|(played, notes)| {
            let (score, time) = notes.map_or((None, None), |notes| (notes.score, notes.time));
            Turn { played, score, time }
        })
    }

    /// The name, rating and clock of the player of `color`.
    pub fn player(&self, color: Color) -> &Player {
        &self.players[color.index()]
    }

    /// That player, for changing.
    pub fn player_mut(&mut self, color: Color) -> &mut Player {
        &mut self.players[color.index()]
    }

    /// [`Game::play`] with a score and a time.
    pub(crate) fn push(&mut self, turn: Turn) -> Result<(), IllegalMove> {
        let (at, _) = self.append((self.end(), self.position), turn.played)?;
        if turn.score.is_some() || turn.time.is_some() {
            let notes = self.notes_mut(at);
            (notes.score, notes.time) = (turn.score, turn.time);
        }
        Ok(())
    }

    /// Adds a move as a file gives it: perhaps with its colour, and perhaps a pass after the end.
    pub(crate) fn push_recorded(
        &mut self,
        color: Option<Color>,
        turn: Turn,
    ) -> Result<(), RecordError> {
        if turn.played == Move::Pass && self.position.is_over() {
            return Ok(());
        }
        if let Some(color) = color
            && let mover = mover(&self.position, turn.played)
            && color != mover
            && !self.position.is_over()
        {
            let cause = format!("{} is given to {color}, but {mover} is to move", turn.played);
            return Err(self.at_next_move(cause));
        }
        self.push(turn).map_err(|illegal| self.at_next_move(illegal))
    }

    /// A fault in the move that would come next. Moves are numbered as players do: without passes.
    pub(super) fn at_next_move(&self, cause: impl std::fmt::Display) -> RecordError {
        let number = self.start.empties() - self.position.empties() + 1;
        let mut error = RecordErrorKind::BadMove.because(format!("move {number}: {cause}"));
        error.move_number = Some(number);
        error
    }

    /// Drops what was said about the end of a main line that has changed.
    pub(super) fn forget_result(&mut self) {
        (self.recorded_result, self.wthor) = (None, None);
        self.answers.clear();
    }

    /// The game as it looks in a mirror, or turned; itself if its board lacks that symmetry.
    pub(crate) fn mapped(mut self, symmetry: Symmetry) -> Game {
        let rules = self.rules();
        if let [Some(start), Some(position)] =
            [self.start, self.position].map(|it| symmetry.map_position(&it))
        {
            (self.start, self.position) = (start, position);
            let map = |played: &mut Move| *played = symmetry.played(&rules, *played);
            self.answers.iter_mut().for_each(|answer| map(&mut answer.played));
            // These name squares, in a way that is not understood here.
            let drop_squares = |tags: &mut Tags| {
                let names = ["KB", "KW", "TB", "TW", "DD", "VW", "csl", "cal"].into_iter();
                symmetry != Symmetry::default()
                    && names.filter(|name| tags.remove(name)).count() > 0
            };
            let mut has_dropped = drop_squares(&mut self.tags);
            let (moves, all_notes) = self.tree.all_mut();
            moves.for_each(map);
            for notes in all_notes {
                notes.map_squares(|square| symmetry.square(&rules, square));
                has_dropped |= drop_squares(&mut notes.other);
            }
            if has_dropped {
                self.unread.add(OTHER_TEXT);
            }
        }
        self
    }

    /// The start, then the position after each move or pass.
    pub fn positions(&self) -> impl Iterator<Item = Position> + '_ {
        let mut moves = self.moves();
        std::iter::successors(Some(self.start), move |position| position.play(moves.next()?).ok())
    }

    /// The last named opening that the game passes through.
    pub fn opening(&self) -> Option<&'static NamedOpening> {
        NamedOpening::along(self.positions())
    }

    /// Each turn with the side that took it.
    pub(crate) fn colored_turns(&self) -> impl Iterator<Item = (Color, Turn)> {
        let first = self.start.side_to_move();
        [first, first.opponent()].into_iter().cycle().zip(self.turns())
    }

    /// The result: counted on the board if the game was played out, otherwise as recorded.
    pub fn result(&self) -> Option<GameResult> {
        match self.recorded_result {
            Some(result) if result.ending != Ending::Normal => Some(result),
            _ if self.is_played_out() => Some(GameResult::by_score(
                self.position.final_score_for(Color::Black),
                Ending::Normal,
            )),
            recorded => recorded,
        }
    }

    /// Most games of a database fill the board, which is quicker to see than that nobody can move.
    pub(super) fn is_played_out(&self) -> bool {
        let discs = self.position.count(Color::Black) + self.position.count(Color::White);
        discs == 64 && self.rules() == Rules::OTHELLO || self.position.is_over()
    }

    /// Records the result of a game that was not played out.
    pub fn set_result(&mut self, result: Option<GameResult>) {
        self.recorded_result = result;
    }
}

/// The side that would make `next`, after a forced pass if one is due.
pub(super) fn mover(position: &Position, next: Move) -> Color {
    let side = position.side_to_move();
    if next != Move::Pass && position.must_pass() { side.opponent() } else { side }
}

/// Plays squares from the usual start, and adds them to a tree with the passes between them.
struct Replay<'a, I> {
    squares: I,
    tree: &'a mut Tree,
}

impl<I: Iterator<Item = Option<Square>>> KernelTask for Replay<'_, I> {
    /// The last board.
    type Output = Option<Board<u64>>;

    fn run<K: Kernel>(self, kernel: K) -> Self::Output {
        self.tree.nodes.reserve(72);
        vectorised!(kernel, {
            let mut board = Position::default().board::<u64>();
            for square in self.squares {
                let square = square.filter(|it| it.row() < 8 && it.column() < 8)?;
                let index = square.index::<u64>();
                let mut flips = kernel.flips(board, index);
                if flips == 0 && kernel.moves(board) == 0 {
                    self.tree.link(self.tree.end, Move::Pass);
                    board = board.swapped();
                    flips = kernel.flips(board, index);
                }
                if flips == 0 || board.occupied().has(index) {
                    return None;
                }
                self.tree.link(self.tree.end, Move::Place(square));
                board = board.after(index, flips);
            }
            Some(board)
        })
    }
}
