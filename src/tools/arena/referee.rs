//! One game: the referee knows the rules, keeps the clocks and makes forced passes.

use std::time::Duration;

use super::player::{Answer, Player, Prompt};
use super::{Entrant, Fault, Limit};
use crate::engine::Clock;
use crate::game::{Color, Move, Score};
use crate::record::{Date, Ending, Game, GameResult, Turn};

/// A game with its result. Each move after the opening has a time, and none in the opening has.
#[derive(Clone, Debug)]
pub(crate) struct Played {
    pub(crate) game: Game,
    pub(crate) result: GameResult,
}

impl Played {
    pub(crate) fn opening(&self) -> Game {
        let mut opening = Game::new(self.game.start());
        for turn in self.game.turns().take_while(|turn| turn.time.is_none()) {
            // These moves have been played from this start before.
            drop(opening.play(turn.played));
        }
        opening
    }

    /// Black's final score, if the game was played out.
    pub(crate) fn discs(&self) -> Option<i32> {
        self.result.score.filter(|_| self.result.ending == Ending::Normal).map(Score::rounded)
    }

    /// The time that `side` took for the moves it made.
    pub(crate) fn thinking(&self, side: Color) -> Duration {
        let own = self.game.colored_turns().filter(|&(mover, _)| mover == side);
        own.filter_map(|(_, turn)| turn.time).sum()
    }

    /// The side that lost by a fault, on time or otherwise.
    pub(crate) fn forfeiter(&self) -> Option<Color> {
        let by_fault = matches!(self.result.ending, Ending::Timeout | Ending::Forfeit);
        self.result.winner.filter(|_| by_fault).map(Color::opponent)
    }
}

/// One side's time. The margin is granted once, as an overdraft: an engine that has run into it
/// cannot use it again on the next move.
struct Timekeeper {
    limit: Limit,
    margin: Duration,
    left_with_margin: Option<Duration>,
}

impl Timekeeper {
    fn new(limit: Limit, margin: Duration) -> Timekeeper {
        Timekeeper { limit, margin, left_with_margin: limit.clock.map(|clock| clock.base + margin) }
    }

    /// The clock as the engines are told it.
    fn shown(&self) -> Option<Clock> {
        let remaining = self.left_with_margin?.saturating_sub(self.margin);
        Some(Clock::new(remaining, self.limit.clock?.increment))
    }

    /// The longest that the next move may take.
    fn allowed(&self) -> Option<Duration> {
        let for_the_move = self.limit.move_time.map(|time| time + self.margin);
        self.left_with_margin.into_iter().chain(for_the_move).min()
    }

    fn charge(&mut self, time: Duration) {
        if let (Some(left), Some(clock)) = (&mut self.left_with_margin, self.limit.clock) {
            *left = left.saturating_sub(time) + clock.increment;
        }
    }
}

/// Plays on from an opening; each array is Black's, then White's. `None` if the run was stopped.
pub(super) fn play(
    mut game: Game,
    entrants: [&Entrant; 2],
    players: &mut [Player; 2],
    margin: Duration,
    seeds: [u32; 2],
) -> Option<Played> {
    game.date = Some(Date::now());
    for (player, entrant) in game.players.iter_mut().zip(entrants) {
        player.name = Some(entrant.name.clone());
        player.clock = entrant.limit.clock.map(Into::into);
    }
    let times = entrants.map(|entrant| Timekeeper::new(entrant.limit, margin));
    let begun = [Color::Black, Color::White].into_iter().try_for_each(|side| {
        let seed = Some(seeds[side.index()]).filter(|_| !entrants[side.index()].has_seed());
        players[side.index()].begin(&game, seed).map_err(|fault| (side, fault))
    });
    let result = match begun.and_then(|()| play_out(&mut game, players, times)) {
        Ok(result) => result,
        Err((_, Fault::Stopped)) => return None,
        Err((loser, fault)) => {
            game.comment = Some(format!("{} {fault}", entrants[loser.index()].name));
            let ending = if fault == Fault::OutOfTime { Ending::Timeout } else { Ending::Forfeit };
            GameResult::won_by(loser.opponent(), ending)
        }
    };
    game.recorded_result = Some(result);
    Some(Played { game, result })
}

fn play_out(
    game: &mut Game,
    players: &mut [Player; 2],
    mut times: [Timekeeper; 2],
) -> Result<GameResult, (Color, Fault)> {
    while !game.position().is_over() {
        let side = game.position().side_to_move();
        let clocks = |times: &[Timekeeper; 2]| {
            [side, side.opponent()].map(|color| times[color.index()].shown())
        };
        let (answer, time) = if game.position().must_pass() {
            (Answer::Play(Move::Pass, None), Duration::ZERO)
        } else {
            let allowed = times[side.index()].allowed();
            let answer =
                players[side.index()].think(&Prompt { game, clocks: clocks(&times) }, allowed);
            answer.map_err(|fault| (side, fault))?
        };
        let Answer::Play(played, score) = answer else {
            return Ok(GameResult::won_by(side.opponent(), Ending::Resignation));
        };
        game.push(Turn { played, score, time: Some(time) })
            .map_err(|illegal| (side, Fault::Illegal(format!("an {illegal}"))))?;
        times[side.index()].charge(time);
        players[side.index()].moved(&Prompt { game, clocks: clocks(&times) });
    }
    Ok(GameResult::by_score(game.position().final_score_for(Color::Black), Ending::Normal))
}

#[cfg(test)]
mod tests {
    use super::*;

    const fn ms(count: u64) -> Duration {
        Duration::from_millis(count)
    }

    #[test]
    fn the_margin_is_an_overdraft_that_is_granted_once() {
        let limit = Limit { clock: "1+0.01".parse().ok(), ..Limit::default() };
        let mut time = Timekeeper::new(limit, ms(100));
        assert_eq!(
            (time.allowed(), time.shown()),
            (Some(ms(1100)), Some(Clock::new(ms(1000), ms(10))))
        );
        time.charge(ms(1060));
        assert_eq!((time.allowed(), time.shown()), (Some(ms(50)), Some(Clock::new(ms(0), ms(10)))));
    }

    #[test]
    fn a_move_time_has_its_margin_on_every_move() {
        let limit = Limit { move_time: Some(ms(20)), ..Limit::default() };
        let mut time = Timekeeper::new(limit, ms(100));
        time.charge(ms(110));
        assert_eq!((time.allowed(), time.shown()), (Some(ms(120)), None));
    }
}
