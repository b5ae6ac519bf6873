//! The referee's clocks.

use std::time::Duration;

use super::Limit;
use crate::engine::Clock;
use crate::game::Color;
use crate::study::GameInProgress;

/// On a clock the margin is granted once, as an overdraft: an engine that has run into it cannot
/// use it again on the next move.
pub(super) struct Clocks {
    /// Black's, then White's.
    pub(super) limits: [Limit; 2],
    pub(super) margin: Duration,
}

impl Clocks {
    /// The clocks of `side` and of its opponent, as the engines are told them.
    pub(super) fn shown(&self, game: &GameInProgress, side: Color) -> [Option<Clock>; 2] {
        [side, side.opponent()].map(|side| {
            let clock = self.with_margin(game, side)?;
            Some(Clock { remaining: clock.remaining.saturating_sub(self.margin), ..clock })
        })
    }

    /// The longest that the next move of `side` may take.
    pub(super) fn allowed(&self, game: &GameInProgress, side: Color) -> Option<Duration> {
        let for_the_move = self.limits[side.index()].move_time.map(|time| time + self.margin);
        self.with_margin(game, side).map(|it| it.remaining).into_iter().chain(for_the_move).min()
    }

    fn with_margin(&self, game: &GameInProgress, side: Color) -> Option<Clock> {
        let control = self.limits[side.index()].clock?;
        let turns = game.so_far().colored_turns();
        let moves =
            turns.filter(|(mover, turn)| *mover == side && turn.time.is_some()).count() as u32;
        // A record knows of the first period only.
        let refills = control.base * control.period.map_or(0, |period| moves / period);
        let moves_to_go = control.period.map(|period| period.get() - moves % period);
        Some(Clock { moves_to_go, ..game.clock_with_overdraft(side, self.margin + refills)? })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::record::Game;

    /// After an opening and Black's moves of these `times`, in milliseconds: what Black is allowed,
    /// what it is told that it has left, and its moves to go.
    fn after(limit: Limit, times: &[u64]) -> (u128, Option<u128>, Option<u32>) {
        let mut opening: Game = "f5d6".parse().unwrap();
        opening.player_mut(Color::Black).clock = limit.clock.map(Into::into);
        let mut game = GameInProgress::new(opening);
        for &time in times.iter().flat_map(|time| [time, &0]) {
            game.play(game.position().legal_moves()[0], Duration::from_millis(time)).unwrap();
        }
        let clocks = Clocks { limits: [limit; 2], margin: Duration::from_millis(100) };
        let [shown, _] = clocks.shown(&game, Color::Black);
        let allowed = clocks.allowed(&game, Color::Black).unwrap().as_millis();
        (allowed, shown.map(|it| it.remaining.as_millis()), shown.and_then(|it| it.moves_to_go))
    }

    #[test]
    fn the_margin_is_an_overdraft_that_is_granted_once() {
        let limit = Limit { clock: "1+0.01".parse().ok(), ..Limit::default() };
        assert_eq!(after(limit, &[]), (1100, Some(1000), None));
        assert_eq!(after(limit, &[1060]), (50, Some(0), None));
    }

    #[test]
    fn a_period_adds_its_time_to_what_is_left() {
        let limit = Limit { clock: "2/1+0.01".parse().ok(), ..Limit::default() };
        assert_eq!(after(limit, &[]), (1100, Some(1000), Some(2)));
        assert_eq!(after(limit, &[310]), (800, Some(700), Some(1)));
        assert_eq!(after(limit, &[310; 2]), (1500, Some(1400), Some(2)));
    }

    #[test]
    fn a_move_time_has_its_margin_on_every_move() {
        let limit = Limit { move_time: Some(Duration::from_millis(20)), ..Limit::default() };
        assert_eq!(after(limit, &[110]), (120, None, None));
    }
}
