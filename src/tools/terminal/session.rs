//! Who plays the game in the terminal, and where a person's undo and redo stop.

use std::time::Duration;

use clap::ValueEnum;

use crate::game::{Color, IllegalMove, Move, Position};
use crate::record::{Game, TimeControl};
use crate::study::GameInProgress;

/// The sides that people play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub(crate) enum Seat {
    Black,
    White,
    /// Two people play
    Both,
    /// The engine plays itself
    None,
}

impl Seat {
    pub(crate) fn of(is_human: impl Fn(Color) -> bool) -> Seat {
        match (is_human(Color::Black), is_human(Color::White)) {
            (true, true) => Seat::Both,
            (true, false) => Seat::Black,
            (false, true) => Seat::White,
            (false, false) => Seat::None,
        }
    }

    pub(crate) fn includes(self, side: Color) -> bool {
        self == Seat::Both || self == Seat::of(|each| each == side)
    }
}

pub(crate) struct Session {
    pub(crate) game: GameInProgress,
    /// Whether the engine waits although it is its turn, so as not to play over the later moves.
    pub(crate) is_paused: bool,
    pub(crate) seat: Seat,
    pub(crate) level: u8,
}

impl Session {
    pub(crate) fn new(game: Game, seat: Seat, level: u8) -> Session {
        let mut game = GameInProgress::new(game);
        game.pass_if_forced();
        Session { game, is_paused: false, seat, level }
    }

    pub(crate) fn awaits_person(&self) -> bool {
        self.game.mover().is_some_and(|side| self.seat.includes(side))
    }

    pub(crate) fn awaits_engine(&self) -> bool {
        self.game.mover().is_some() && !self.awaits_person() && !self.is_paused
    }

    /// Gives both sides the whole of a clock, unless they are playing with it already.
    pub(crate) fn set_clock(&mut self, clock: TimeControl) {
        if self.game.so_far().player(Color::Black).clock != Some(clock) {
            let mut game = without_times(self.game.so_far().clone());
            game.players.iter_mut().for_each(|player| player.clock = Some(clock));
            self.game = GameInProgress::new(game);
        }
    }

    /// Plays a move that took `time`, and the pass that it may force.
    pub(crate) fn play(&mut self, played: Move, time: Duration) -> Result<(), IllegalMove> {
        self.game.play(played, time)?;
        self.game.pass_if_forced();
        self.is_paused = false;
        Ok(())
    }

    /// The plies of the whole game at which undo and redo stop.
    fn choices(&self) -> Vec<usize> {
        let is_choice = |(_, position): &(usize, Position)| {
            let is_watched = self.seat == Seat::None;
            !position.must_pass() && (is_watched || self.seat.includes(position.side_to_move()))
        };
        let whole = self.game.whole();
        let before_moves = whole.positions().take(whole.turns().len()).enumerate();
        before_moves.filter(is_choice).map(|(ply, _)| ply).collect()
    }

    /// Goes back to a person's last choice, which may have been to resign or to let the time run
    /// out. Returns whether there was one.
    pub(crate) fn undo(&mut self) -> bool {
        let now = self.game.ply();
        let was_given_up = !self.game.position().is_over() && self.game.mover().is_none();
        let last_choice = self.choices().into_iter().rfind(|&ply| ply < now);
        let target = if was_given_up { Some(now) } else { last_choice };
        target.inspect(|&ply| self.look_at(ply)).is_some()
    }

    /// Plays again what the last undo took back. Returns whether there was any.
    pub(crate) fn redo(&mut self) -> bool {
        let was_looking_back = self.game.is_looking_back();
        match self.choices().into_iter().find(|&ply| ply > self.game.ply()) {
            Some(ply) => self.look_at(ply),
            None => self.go_to_end(),
        }
        was_looking_back
    }

    /// Goes to where the move with this number is about to be played. Returns that move.
    pub(crate) fn go_to(&mut self, number: u32) -> Option<Move> {
        let is_it = |(_, it): &(usize, (Option<u32>, Move))| it.0 == Some(number);
        let (ply, (_, played)) = numbered(self.game.whole()).enumerate().find(is_it)?;
        self.look_at(ply);
        Some(played)
    }

    pub(crate) fn go_to_end(&mut self) {
        self.game.go_to_end();
        self.is_paused = false;
    }

    fn look_at(&mut self, ply: usize) {
        self.game.go_to(ply);
        self.is_paused = !self.awaits_person();
    }

    /// Takes up another game, with the same players and clocks.
    pub(crate) fn restart(&mut self, mut game: Game) {
        game.players = self.game.so_far().players.clone();
        *self = Session::new(game, self.seat, self.level);
    }
}

/// The moves with their numbers, which count the discs placed as a review does. A pass has none.
pub(crate) fn numbered(game: &Game) -> impl Iterator<Item = (Option<u32>, Move)> {
    let mut numbers = 1..;
    game.moves().map(move |played| (played.square().and_then(|_| numbers.next()), played))
}

/// The moves of `game` and the notes on them, without who played them, when and how it ended.
pub(crate) fn bare(game: &Game) -> Game {
    let mut bare = without_times(game.clone());
    (bare.players, bare.recorded_result, bare.date, bare.komi, bare.row) = Default::default();
    (bare.event, bare.site, bare.round, bare.tags) = Default::default();
    bare.drawn = game.drawn_plies() as u8;
    bare.answers.clear();
    bare
}

/// The clocks are told by the times of the moves, so they then start afresh.
fn without_times(mut game: Game) -> Game {
    for at in Vec::from_iter(game.main_line()) {
        game.notes_mut(at).time = None;
    }
    game
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::record::Ending;

    const SECOND: Duration = Duration::from_secs(1);
    /// After these, Black has to pass.
    const TO_A_PASS: &str = "d3c3b3b2f5a3a1c1";

    fn session(seat: Seat, moves: &str) -> Session {
        let mut session = Session::new(Game::default(), seat, 1);
        session.set_clock(TimeControl {
            main: 60 * SECOND,
            increment: SECOND,
            ..Default::default()
        });
        for played in Move::parse_list(moves).unwrap() {
            session.play(played, 3 * SECOND).unwrap();
        }
        session
    }

    #[test]
    fn undo_and_redo_step_between_a_persons_choices_and_restore_the_clock() {
        let mut session = session(Seat::Black, "f5d6c3d3");
        let state = |it: &Session| (it.game.ply(), it.game.clock(Color::Black).unwrap().remaining);
        assert_eq!(state(&session), (4, 56 * SECOND));
        assert!(session.undo() && session.undo() && !session.undo());
        assert_eq!(state(&session), (0, 60 * SECOND));
        assert!(session.redo());
        assert_eq!(state(&session), (2, 58 * SECOND));
        session.play("c4".parse().unwrap(), SECOND).unwrap();
        assert!(!session.redo());
    }

    #[test]
    fn the_engines_opening_move_is_not_a_persons_to_undo() {
        assert!(!session(Seat::White, "f5").undo());
    }

    #[test]
    fn a_forced_pass_is_played_and_is_no_choice() {
        let mut session = session(Seat::Both, &TO_A_PASS[..2]);
        let mut moves = Move::parse_list(TO_A_PASS).unwrap().into_iter().skip(1);
        while session.game.so_far().moves().last() != Some(Move::Pass) {
            session.play(moves.next().unwrap(), SECOND).unwrap();
        }
        let after = session.game.so_far().clone();
        assert!(session.undo());
        assert_eq!(session.game.ply(), after.turns().len() - 2);
        assert!(session.redo());
        assert_eq!(session.game.so_far(), &after);
    }

    #[test]
    fn undo_takes_back_a_loss_on_time_before_any_move() {
        let mut session = session(Seat::Black, "f5d6");
        session.game.lose(Color::Black, Ending::Timeout);
        assert_eq!(
            (session.game.mover(), session.game.clock(Color::Black).map(|it| it.remaining)),
            (None, Some(Duration::ZERO))
        );
        assert!(session.undo());
        assert_eq!((session.game.mover(), session.game.ply()), (Some(Color::Black), 2));
    }
}
