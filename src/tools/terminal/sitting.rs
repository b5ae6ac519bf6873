//! A game in progress: who plays it, its clocks, and the moves that were taken back.

use std::time::Duration;

use clap::ValueEnum;

use crate::game::{Color, IllegalMove, Move, Position};
use crate::record::{Ending, Game, GameResult, TimeControl, Turn};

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

pub(crate) struct Sitting {
    /// Holds the clocks too: each side's time is what its moves have left of it.
    game: Game,
    /// While a person looks back, all that was played. It stays until another move is made.
    whole: Option<Game>,
    /// Whether the engine waits although it is its turn, so as not to play over the later moves.
    pub(crate) is_paused: bool,
    pub(crate) seat: Seat,
    pub(crate) level: u8,
}

impl Sitting {
    pub(crate) fn new(game: Game, seat: Seat, level: u8) -> Sitting {
        let mut sitting = Sitting { game, whole: None, is_paused: false, seat, level };
        sitting.pass_if_forced();
        sitting
    }

    pub(crate) fn game(&self) -> &Game {
        &self.game
    }

    /// The game with the moves that were taken back.
    pub(crate) fn whole(&self) -> &Game {
        self.whole.as_ref().unwrap_or(&self.game)
    }

    pub(crate) fn is_looking_back(&self) -> bool {
        self.whole.is_some()
    }

    pub(crate) fn position(&self) -> Position {
        self.game.position()
    }

    /// `None` once the game has ended.
    pub(crate) fn mover(&self) -> Option<Color> {
        self.game.result().is_none().then(|| self.position().side_to_move())
    }

    pub(crate) fn awaits_person(&self) -> bool {
        self.mover().is_some_and(|side| self.seat.includes(side))
    }

    pub(crate) fn awaits_engine(&self) -> bool {
        self.mover().is_some() && !self.awaits_person() && !self.is_paused
    }

    /// Gives both sides the whole of a clock, unless they are playing with it already.
    pub(crate) fn set_clock(&mut self, clock: TimeControl) {
        if self.game.player(Color::Black).clock != Some(clock) {
            self.game = bare(&self.game);
            self.game.players.iter_mut().for_each(|player| player.clock = Some(clock));
        }
    }

    /// What `side` had left after its last move.
    pub(crate) fn time_left(&self, side: Color) -> Option<Duration> {
        let clock = self.game.player(side).clock?;
        let lost_on_time = GameResult::won_by(side.opponent(), Ending::Timeout);
        if self.game.result().is_some_and(|it| GameResult { score: None, ..it } == lost_on_time) {
            return Some(Duration::ZERO);
        }
        let own = self.game.colored_turns().filter(|(mover, _)| *mover == side);
        let times = own.filter_map(|(_, turn)| turn.time);
        Some(times.fold(clock.main, |left, time| left.saturating_sub(time) + clock.increment))
    }

    /// Plays a move that took `time`, and the pass that it may force.
    pub(crate) fn play(&mut self, played: Move, time: Duration) -> Result<(), IllegalMove> {
        self.game.push(Turn { played, score: None, time: Some(time) })?;
        (self.whole, self.is_paused) = (None, false);
        self.pass_if_forced();
        Ok(())
    }

    fn pass_if_forced(&mut self) {
        if self.position().must_pass() {
            self.game.play(Move::Pass).ok();
        }
    }

    pub(crate) fn lose(&mut self, loser: Color, ending: Ending) {
        self.whole = None;
        self.game.recorded_result = Some(GameResult::won_by(loser.opponent(), ending));
    }

    /// Whether undo and redo stop here.
    fn is_choice(&self, position: &Position) -> bool {
        let is_watched = self.seat == Seat::None;
        !position.must_pass() && (is_watched || self.seat.includes(position.side_to_move()))
    }

    /// Goes back to a person's last choice, which may have been to resign or to let the time run
    /// out. Returns whether there was one.
    pub(crate) fn undo(&mut self) -> bool {
        let plies = self.game.turns().len();
        let was_given_up = !self.position().is_over() && self.game.recorded_result.is_some();
        let earlier = self.game.positions().take(plies).enumerate();
        let last_choice = earlier.filter(|(_, position)| self.is_choice(position)).last();
        let target = if was_given_up { Some(plies) } else { last_choice.map(|(plies, _)| plies) };
        target.inspect(|&plies| self.look_at(plies)).is_some()
    }

    /// Plays again what the last undo took back. Returns whether there was any.
    pub(crate) fn redo(&mut self) -> bool {
        let Some(whole) = &self.whole else { return false };
        let later = whole.positions().enumerate().skip(self.game.turns().len() + 1);
        let mut later = later.take_while(|&(plies, _)| plies < whole.turns().len());
        let next = later.find(|(_, position)| self.is_choice(position));
        drop(later);
        match next {
            Some((plies, _)) => self.look_at(plies),
            None => self.go_to_end(),
        }
        true
    }

    /// Goes to where the move with this number is about to be played. Returns that move.
    pub(crate) fn go_to(&mut self, number: u32) -> Option<Move> {
        let is_it = |(_, it): &(usize, (Option<u32>, Move))| it.0 == Some(number);
        let (plies, (_, played)) = numbered(self.whole()).enumerate().find(is_it)?;
        self.look_at(plies);
        Some(played)
    }

    pub(crate) fn go_to_end(&mut self) {
        if let Some(whole) = self.whole.take() {
            (self.game, self.is_paused) = (whole, false);
        }
    }

    fn look_at(&mut self, plies: usize) {
        self.game = self.whole.get_or_insert_with(|| self.game.clone()).clone();
        self.game.truncate(plies);
        self.game.recorded_result = None;
        self.is_paused = !self.awaits_person();
    }

    /// Takes up another game, with the same players and clocks.
    pub(crate) fn restart(&mut self, mut game: Game) {
        game.players = self.game.players.clone();
        *self = Sitting::new(game, self.seat, self.level);
    }
}

/// The moves with their numbers, which count the discs placed as a review does. A pass has none.
pub(crate) fn numbered(game: &Game) -> impl Iterator<Item = (Option<u32>, Move)> {
    let mut numbers = 1..;
    game.moves().map(move |played| (played.square().and_then(|_| numbers.next()), played))
}

/// The start and the moves of `game`, and nothing else about it.
pub(crate) fn bare(game: &Game) -> Game {
    let mut bare = Game::new(game.start());
    game.moves().try_for_each(|played| bare.play(played)).ok();
    bare
}

#[cfg(test)]
mod tests {
    use super::*;

    const SECOND: Duration = Duration::from_secs(1);
    /// After these, Black has to pass.
    const TO_A_PASS: &str = "d3c3b3b2f5a3a1c1";

    fn sitting(seat: Seat, moves: &str) -> Sitting {
        let mut sitting = Sitting::new(Game::default(), seat, 1);
        sitting.set_clock(TimeControl {
            main: 60 * SECOND,
            increment: SECOND,
            ..Default::default()
        });
        for played in Move::parse_list(moves).unwrap() {
            sitting.play(played, 3 * SECOND).unwrap();
        }
        sitting
    }

    #[test]
    fn undo_and_redo_step_between_a_persons_choices_and_restore_the_clock() {
        let mut sitting = sitting(Seat::Black, "f5d6c3d3");
        let state = |it: &Sitting| (it.game.turns().len(), it.time_left(Color::Black).unwrap());
        assert_eq!(state(&sitting), (4, 56 * SECOND));
        assert!(sitting.undo() && sitting.undo() && !sitting.undo());
        assert_eq!(state(&sitting), (0, 60 * SECOND));
        assert!(sitting.redo());
        assert_eq!(state(&sitting), (2, 58 * SECOND));
        sitting.play("c4".parse().unwrap(), SECOND).unwrap();
        assert!(!sitting.redo());
    }

    #[test]
    fn the_engines_opening_move_is_not_a_persons_to_undo() {
        assert!(!sitting(Seat::White, "f5").undo());
    }

    #[test]
    fn a_forced_pass_is_played_and_is_no_choice() {
        let mut sitting = sitting(Seat::Both, &TO_A_PASS[..2]);
        let mut moves = Move::parse_list(TO_A_PASS).unwrap().into_iter().skip(1);
        while sitting.game.moves().last() != Some(Move::Pass) {
            sitting.play(moves.next().unwrap(), SECOND).unwrap();
        }
        let after = sitting.game.clone();
        assert!(sitting.undo());
        assert_eq!(sitting.game.turns().len(), after.turns().len() - 2);
        assert!(sitting.redo());
        assert_eq!(sitting.game, after);
    }

    #[test]
    fn undo_takes_back_a_loss_on_time_before_any_move() {
        let mut sitting = sitting(Seat::Black, "f5d6");
        sitting.lose(Color::Black, Ending::Timeout);
        assert_eq!(
            (sitting.mover(), sitting.time_left(Color::Black)),
            (None, Some(Duration::ZERO))
        );
        assert!(sitting.undo());
        assert_eq!((sitting.mover(), sitting.game.turns().len()), (Some(Color::Black), 2));
    }
}
