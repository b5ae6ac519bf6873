//! A game that is being played: its clocks, and the moves that were taken back.

use std::time::Duration;

use crate::engine::Clock;
use crate::game::{Color, IllegalMove, Move, Position};
use crate::record::{Ending, Game, GameResult, Turn};

/// A game with undo, redo and clocks.
///
/// The record holds the clocks: a side's time is what its moves have left of its player's time
/// control. So taking a move back gives back its time, and a saved game goes on where it stood.
///
/// ```
/// use std::time::Duration;
/// use outflank::{Color, GameInProgress};
///
/// let mut game = GameInProgress::new("f5d6".parse()?);
/// game.play("c3".parse()?, Duration::from_secs(2))?;
/// assert!(game.undo() && game.spent(Color::Black).is_zero());
/// assert!(game.redo() && game.spent(Color::Black) == Duration::from_secs(2));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct GameInProgress {
    so_far: Game,
    /// While moves are taken back, all that was played. It stays until another move is made.
    whole: Option<Game>,
}

impl GameInProgress {
    /// Goes on from the end of `game`.
    pub fn new(game: Game) -> GameInProgress {
        GameInProgress { so_far: game, whole: None }
    }

    /// The game up to the position on the board.
    pub fn so_far(&self) -> &Game {
        &self.so_far
    }

    /// The game with the moves that were taken back.
    pub fn whole(&self) -> &Game {
        self.whole.as_ref().unwrap_or(&self.so_far)
    }

    /// The position on the board.
    pub fn position(&self) -> Position {
        self.so_far.position()
    }

    /// The moves that led to the position on the board, passes counted.
    pub fn ply(&self) -> usize {
        self.so_far.turns().len()
    }

    /// The side to move; `None` once the game has ended.
    pub fn mover(&self) -> Option<Color> {
        self.so_far.result().is_none().then(|| self.position().side_to_move())
    }

    /// Plays a move that took `time`, in place of any that were taken back. A forced pass before it
    /// may be left out. An illegal move changes nothing. If the moves that were taken back have
    /// comments, marks or variations, they stay as a variation.
    pub fn play(&mut self, played: Move, time: Duration) -> Result<(), IllegalMove> {
        self.push(Turn { time: Some(time), ..played.into() })
    }

    /// [`GameInProgress::play`] for a move with a score, or without a time.
    pub(crate) fn push(&mut self, turn: Turn) -> Result<(), IllegalMove> {
        let fork = (self.so_far.end(), self.position());
        self.so_far.push(turn)?;
        if let Some(mut whole) = self.whole.take().filter(|it| it.has_own_work_after(fork.0)) {
            let (end, _) = whole.append(fork, turn.played)?;
            *whole.notes_mut(end) = self.so_far.notes(self.so_far.end()).clone();
            whole.promote_to_main_line(end);
            self.so_far = whole;
        }
        Ok(())
    }

    /// Passes for a side that can do nothing else, and tells whether it did.
    pub fn pass_if_forced(&mut self) -> bool {
        self.position().must_pass() && self.push(Move::Pass.into()).is_ok()
    }

    /// Ends the game on the board as it stands, by a resignation for example.
    pub fn lose(&mut self, loser: Color, ending: Ending) {
        let end = self.so_far.end();
        if let Some(mut whole) = self.whole.take().filter(|it| it.has_own_work_after(end)) {
            // The last move once more, as a main line that ends there.
            if let Some((parent, played)) = whole.parent(end).zip(whole.move_at(end))
                && let Ok((last, _)) = whole.append((parent, whole.position_at(parent)), played)
            {
                *whole.notes_mut(last) = std::mem::take(whole.notes_mut(end));
                whole.promote(last);
            }
            self.so_far = whole;
        }
        self.so_far.recorded_result = Some(GameResult::won_by(loser.opponent(), ending));
    }

    /// Whether there is something to redo.
    pub fn is_looking_back(&self) -> bool {
        self.whole.is_some()
    }

    /// Takes back a move or a pass, and tells whether there was one.
    pub fn undo(&mut self) -> bool {
        self.ply().checked_sub(1).inspect(|&ply| self.go_to(ply)).is_some()
    }

    /// Plays again the next move or pass that was taken back, and tells whether there was one.
    pub fn redo(&mut self) -> bool {
        let (was_looking_back, next) = (self.is_looking_back(), self.ply() + 1);
        if next < self.whole().turns().len() {
            self.go_to(next);
        } else {
            self.go_to_end();
        }
        was_looking_back
    }

    /// Shows the game after `ply` moves and passes, before any resignation or loss on time.
    pub fn go_to(&mut self, ply: usize) {
        self.so_far = self.whole.get_or_insert_with(|| self.so_far.clone()).clone();
        self.so_far.truncate(ply);
        self.so_far.recorded_result = None;
    }

    /// Plays again all that was taken back.
    pub fn go_to_end(&mut self) {
        if let Some(whole) = self.whole.take() {
            self.so_far = whole;
        }
    }

    fn times(&self, side: Color) -> impl Iterator<Item = Duration> {
        let own = self.so_far.colored_turns().filter(move |(mover, _)| *mover == side);
        own.filter_map(|(_, turn)| turn.time)
    }

    /// The time that `side` has taken over its moves.
    pub fn spent(&self, side: Color) -> Duration {
        self.times(side).fold(Duration::ZERO, Duration::saturating_add)
    }

    /// The clock of `side` after its last move, as a search takes it; `None` without one.
    pub fn clock(&self, side: Color) -> Option<Clock> {
        self.clock_with_overdraft(side, Duration::ZERO)
    }

    /// The clock if it had begun with `overdraft` more, which is how a referee forgives lag once.
    pub(crate) fn clock_with_overdraft(&self, side: Color, overdraft: Duration) -> Option<Clock> {
        let control = self.so_far.player(side).clock?;
        let has_run_out = |result: GameResult| {
            (result.winner, result.ending) == (Some(side.opponent()), Ending::Timeout)
        };
        let charge =
            |left: Duration, time| left.saturating_sub(time).saturating_add(control.increment);
        let left = match self.so_far.result() {
            Some(result) if has_run_out(result) => Duration::ZERO,
            _ => self.times(side).fold(control.main.saturating_add(overdraft), charge),
        };
        Some(Clock::new(left, control.increment))
    }
}
