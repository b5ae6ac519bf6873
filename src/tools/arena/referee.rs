//! One game: the referee knows the rules, keeps the clocks and makes forced passes.

use std::time::Duration;

use super::adjudication::{Adjudicator, SOLVED};
use super::clocks::Clocks;
use super::player::{Answer, Player, Prompt, Thought};
use super::{Entrant, Fault, Stop, Tournament};
use crate::game::{Color, Move, Score};
use crate::record::{Date, Ending, Game, GameResult, NodeId, Turn};
use crate::study::GameInProgress;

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

    /// Black's final score, if the game was played out or solved.
    pub(crate) fn discs(&self) -> Option<i32> {
        let is_solved = self.game.comment.as_ref().is_some_and(|why| why.starts_with(SOLVED));
        let ending = self.result.ending;
        let is_exact = ending == Ending::Normal || ending == Ending::Agreement && is_solved;
        self.result.score.filter(|_| is_exact).map(Score::rounded)
    }

    /// The time that `side` took for each move that it made.
    pub(crate) fn times(&self, side: Color) -> impl Iterator<Item = Duration> {
        let own = self.game.colored_turns().filter(move |&(mover, _)| mover == side);
        own.filter_map(|(_, turn)| turn.time)
    }

    /// The side that lost by a fault, on time or otherwise.
    pub(crate) fn forfeiter(&self) -> Option<Color> {
        let by_fault = matches!(self.result.ending, Ending::Timeout | Ending::Forfeit);
        self.result.winner.filter(|_| by_fault).map(Color::opponent)
    }
}

/// Plays on from an opening; each array is Black's, then White's. `None` if the run was stopped.
pub(super) fn play(
    mut game: Game,
    entrants: [&Entrant; 2],
    players: &mut [Player; 2],
    seeds: [u32; 2],
    adjudicator: &mut Adjudicator,
    tournament: &Tournament,
) -> Option<Played> {
    game.date = Some(Date::now());
    let opening_plies = game.turns().len();
    game.drawn = opening_plies.try_into().unwrap_or(u8::MAX);
    for (player, entrant) in game.players.iter_mut().zip(entrants) {
        player.name = Some(entrant.name.clone());
        player.clock = entrant.limit.clock.map(Into::into);
    }
    let begun = [Color::Black, Color::White].into_iter().try_for_each(|side| {
        let seed = Some(seeds[side.index()]).filter(|_| !entrants[side.index()].has_seed());
        players[side.index()].begin(&game, seed).map_err(|fault| (side, fault))
    });
    let clocks =
        Clocks { limits: entrants.map(|entrant| entrant.limit), margin: tournament.margin };
    let mut referee = Referee { game: GameInProgress::new(game), clocks, thoughts: Vec::new() };
    let (result, reason) = match begun
        .and_then(|()| referee.play_out(players, adjudicator, &tournament.stop))
    {
        Ok(ending) => ending,
        Err((_, Fault::Stopped)) => return None,
        Err((loser, fault)) => {
            let ending = if fault == Fault::OutOfTime { Ending::Timeout } else { Ending::Forfeit };
            let reason = format!("{} {fault}", entrants[loser.index()].name);
            (GameResult::won_by(loser.opponent(), ending), Some(reason))
        }
    };
    let mut game = referee.game.so_far().clone();
    for (node, Thought { depth, nodes, .. }) in referee.thoughts {
        let notes = game.notes_mut(node);
        (notes.depth, notes.nodes) = (depth, nodes);
    }
    (game.recorded_result, game.comment) = (Some(result), reason);
    Some(Played { game, result })
}

struct Referee {
    game: GameInProgress,
    clocks: Clocks,
    thoughts: Vec<(NodeId, Thought)>,
}

impl Referee {
    /// The result with the reason for an adjudication, or else the side that is at fault.
    fn play_out(
        &mut self,
        players: &mut [Player; 2],
        adjudicator: &mut Adjudicator,
        stop: &Stop,
    ) -> Result<(GameResult, Option<String>), (Color, Fault)> {
        while let Some(side) = self.game.mover() {
            let blame = |fault| (side, fault);
            if let Some((result, reason)) =
                adjudicator.judge(self.game.so_far(), stop).map_err(blame)?
            {
                return Ok((result, Some(reason)));
            }
            let player = &mut players[side.index()];
            let (answer, time) = if self.game.position().must_pass() {
                (Answer::Play(Move::Pass, Thought::default()), Duration::ZERO)
            } else {
                let allowed = self.clocks.allowed(&self.game, side);
                player.think(&self.prompt(side), allowed).map_err(blame)?
            };
            let Answer::Play(played, thought) = answer else {
                return Ok((GameResult::won_by(side.opponent(), Ending::Resignation), None));
            };
            let turn = Turn { played, score: thought.score, time: Some(time) };
            self.game
                .push(turn)
                .map_err(|illegal| blame(Fault::Illegal(format!("an {illegal}"))))?;
            self.thoughts.push((self.game.so_far().end(), thought));
            player.moved(&self.prompt(side));
        }
        let score = self.game.position().final_score_for(Color::Black);
        Ok((GameResult::by_score(score, Ending::Normal), None))
    }

    fn prompt(&self, side: Color) -> Prompt<'_> {
        Prompt { game: self.game.so_far(), clocks: self.clocks.shown(&self.game, side) }
    }
}
