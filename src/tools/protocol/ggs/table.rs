//! One game on the server, as far as we have been told of it.

use std::time::{Duration, Instant};

use super::message::{Diagram, End, Snapshot};
use super::terms::{GameType, Login};
use crate::engine::Clock;
use crate::game::{Color, Position, Score};
use crate::record::{Date, Ending, Game, GameResult, Turn};

/// What each saved game has for its place.
pub(super) const SITE: &str = "GGS/os";

/// The time that a move was charged is shown in hundredths of a second.
const ROUNDING: Duration = Duration::from_millis(5);

pub(super) struct Table {
    pub(super) game_type: GameType,
    pub(super) game: Game,
    /// Ours; `None` while both players bid for the komi.
    color: Option<Color>,
    /// Our clock, when the server last showed it, and the time of that.
    clock: (Clock, Instant),
    /// The number of plies at which our last move was sent.
    pub(super) answered: Option<usize>,
    /// Whether we wait for the server to show the game again.
    pub(super) is_stale: bool,
    /// Where the engine expects the opponent's move to lead.
    pub(super) expected: Option<Position>,
    pub(super) has_timeout: bool,
    /// The last position, once the game has been saved.
    pub(super) saved: Option<Position>,
}

fn own_seat(diagram: &Diagram, login: &Login) -> Option<(Option<Color>, Clock)> {
    let seat = diagram.seats.iter().find(|seat| login.is(&seat.name))?;
    Some((seat.color, Clock::new(seat.clock.time.main, seat.clock.time.increment)))
}

impl Table {
    /// `None` for a game of other players, and an error if the moves do not lead to the board.
    pub(super) fn join(shown: &Snapshot, login: &Login, at: Instant) -> Option<Result<Table, ()>> {
        let (color, clock) = own_seat(&shown.now, login)?;
        let start = shown.start.as_ref().unwrap_or(&shown.now);
        let mut game = Game::new(start.position);
        (game.site, game.date, game.komi) = (Some(SITE.into()), Some(Date::now()), shown.komi);
        game.event = Some(shown.game_type.to_string());
        for (player, seat) in game.players.iter_mut().zip(&start.seats) {
            let mut time = seat.clock.time;
            // The mover's clock has just started, and is shown cut down to whole seconds.
            if shown.start.is_none() && seat.color == Some(start.position.side_to_move()) {
                time.main += Duration::from_secs(1);
            }
            (player.name, player.rating, player.clock) =
                (Some(seat.name.clone()), seat.rating, Some(time));
        }
        let mut table = Table {
            game_type: shown.game_type,
            game,
            color,
            clock: (clock, at),
            answered: None,
            is_stale: false,
            expected: None,
            has_timeout: false,
            saved: None,
        };
        Some(table.update(shown, login, at).map(|()| table))
    }

    /// On an error the moves do not lead to the board, and nothing has changed.
    pub(super) fn update(
        &mut self,
        shown: &Snapshot,
        login: &Login,
        at: Instant,
    ) -> Result<(), ()> {
        let (_, mut clock) = own_seat(&shown.now, login).ok_or(())?;
        let mut game = self.game.clone();
        shown.turns.iter().try_for_each(|turn| game.push(*turn)).map_err(drop)?;
        if game.position() != shown.now.position || game.moves().count() != shown.plies {
            return Err(());
        }
        // The server cuts a clock down to whole seconds, and an ending can be solved in the last one.
        let whole_second = clock.remaining..clock.remaining + Duration::from_secs(1);
        if let Some(counted) = self.counted(&shown.turns).filter(|it| whole_second.contains(it)) {
            clock.remaining = counted;
        }
        (self.game, self.clock) = (game, (clock, at));
        Ok(())
    }

    /// The least that our clock can have left after one more move.
    fn counted(&self, turns: &[Turn]) -> Option<Duration> {
        let ([turn], Clock { remaining, increment, .. }) = (turns, self.clock.0) else {
            return None;
        };
        if self.color? != self.game.position().side_to_move() {
            return Some(remaining);
        }
        Some(remaining.checked_sub(turn.time.unwrap_or_default() + ROUNDING)? + increment)
    }

    pub(super) fn plies(&self) -> usize {
        self.game.moves().count()
    }

    pub(super) fn is_running(&self) -> bool {
        self.saved.is_none_or(|saved| saved != self.game.position())
            && !self.game.position().is_over()
    }

    /// Whether the server waits for our move, or for our bid.
    pub(super) fn is_due(&self) -> bool {
        let mover = self.game.position().side_to_move();
        self.is_running()
            && !self.is_stale
            && self.color.is_none_or(|color| color == mover)
            && self.answered != Some(self.plies())
    }

    /// How long the server has waited for our move.
    pub(super) fn thinking_time(&self) -> Duration {
        self.clock.1.elapsed()
    }

    /// Our clock as it stands. The extension is not counted, since to need it loses the game.
    pub(super) fn clock(&self) -> Clock {
        let spent = if self.is_due() { self.thinking_time() } else { Duration::ZERO };
        Clock { remaining: self.clock.0.remaining.saturating_sub(spent), ..self.clock.0 }
    }

    /// Whether this is `earlier` taken up again. The server may have taken its last move back.
    pub(super) fn resumes(&self, earlier: &Table) -> bool {
        let names = |game: &Game| game.players.clone().map(|player| player.name);
        let kept = earlier.plies().saturating_sub(1);
        self.game.start() == earlier.game.start()
            && names(&self.game) == names(&earlier.game)
            && self.game.moves().take(kept).eq(earlier.game.moves().take(kept))
    }

    /// Notes the server's result.
    pub(super) fn finish(&mut self, end: &End) {
        let Some(lead) = end.lead else { return };
        let is_blacks = self.game.player_name(Color::Black) == Some(&end.players[0]);
        let discs = if is_blacks { lead } else { -lead } + self.game.komi.unwrap_or(0.0);
        let (whole, position) = (Score::from_discs(discs.round() as i32), self.game.position());
        let (score, ending) = match whole {
            _ if self.has_timeout => (whole, Ending::Timeout),
            _ if position.is_over() => (position.final_score_for(Color::Black), Ending::Normal),
            _ if whole.rounded().unsigned_abs() == position.rules().playable().count_ones() => {
                (whole, Ending::Resignation)
            }
            _ => (Score::from_centidiscs((discs * 100.0).round() as i32), Ending::Agreement),
        };
        self.game.recorded_result = Some(GameResult::by_score(score, ending));
    }

    /// The game, unless it has been saved as it stands.
    pub(super) fn take_unsaved(&mut self) -> Option<Game> {
        let position = self.game.position();
        (self.saved.replace(position) != Some(position)).then(|| self.game.clone())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tools::protocol::ggs::message::{Message, read_messages};

    #[test]
    fn the_clock_is_counted_more_finely_than_it_is_shown() {
        let (login, mut boards) = ("ann".parse::<Login>().unwrap(), Vec::new());
        drop(read_messages(
            &mut &include_bytes!("../../../../tests/fixtures/ggs/matches.txt")[..],
            |text| {
                if let Ok(Message::Join(shown) | Message::Update(shown)) = Message::parse(&text) {
                    boards.push(shown);
                }
                Ok(())
            },
        ));
        let game = boards.iter().find(|it| login.is(&it.now.seats[0].name)).unwrap().id;
        boards.retain(|shown| shown.id == game);
        let mut table = Table::join(&boards[0], &login, Instant::now()).unwrap().unwrap();
        // Black's charge, the seconds that its clock then shows, and the count.
        let steps = [
            (295, 58, 58_700),
            (0, 58, 58_700),
            (95, 58, 58_600),
            (0, 58, 58_600),
            (95, 50, 50_000),
        ];
        for (shown, (charged, seconds, counted)) in boards[1..].iter_mut().zip(steps) {
            shown.turns[0].time = Some(Duration::from_millis(charged));
            shown.now.seats[0].clock.time.main = Duration::from_secs(seconds);
            table.update(shown, &login, Instant::now()).unwrap();
            assert_eq!(table.clock.0.remaining.as_millis(), counted);
        }
        assert_eq!(table.plies(), steps.len());
    }
}
