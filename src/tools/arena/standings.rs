//! The results so far.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::ops::Range;
use std::time::Duration;

use super::openings::digest;
use super::statistics::fit_ratings;
use super::{Fixture, MatchScore, Played, Points, Rating, Sprt, SprtState, saved};
use crate::game::{Color, Move, Rules};
use crate::record::{Ending, Game};

/// What an entrant did, apart from scoring.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Conduct {
    /// Losses on time included.
    pub(crate) forfeits: u64,
    pub(crate) time_losses: u64,
    pub(crate) thinking: Duration,
}

#[derive(Default)]
struct Row {
    name: String,
    conduct: Conduct,
    /// The results against each opponent that it has met.
    against: BTreeMap<usize, MatchScore>,
}

/// Every result of a run, in a few words of memory a game.
#[derive(Default)]
pub(crate) struct Standings {
    rows: Vec<Row>,
    numbers: HashMap<String, usize>,
    /// The rule sets of the games, in the order met.
    pub(crate) rules: Vec<Rules>,
    pub(crate) games: u64,
    /// The games that were, move for move, an earlier game of the same two engines.
    pub(crate) repeats: u64,
    /// The test of the first entrant against the second.
    pub(crate) sprt: Option<SprtState>,
    /// Black's points in each game whose twin has not finished, by the key of its pair and its seats.
    unpaired: HashMap<(u64, [usize; 2]), Points>,
    seen: HashSet<u64>,
}

impl Standings {
    /// The names differ.
    pub(super) fn new<'a>(names: impl Iterator<Item = &'a str>, sprt: Option<Sprt>) -> Standings {
        let mut standings = Standings { sprt: sprt.map(SprtState::new), ..Standings::default() };
        names.for_each(|name| _ = standings.enter(name));
        standings
    }

    fn enter(&mut self, name: &str) -> usize {
        *self.numbers.entry(name.into()).or_insert_with(|| {
            self.rows.push(Row { name: name.into(), ..Row::default() });
            self.rows.len() - 1
        })
    }

    /// Counts a game from a file. Its players are known by their names.
    pub(crate) fn add_record(&mut self, game: Game) -> Result<(), &'static str> {
        let result = game.result().ok_or("the game has no result")?;
        let names = match [Color::Black, Color::White].map(|side| game.player_name(side)) {
            [Some(black), Some(white)] if black != white => [black, white],
            [Some(_), Some(_)] => return Err("both players have the same name"),
            _ => return Err("the game does not name both players"),
        };
        let seats = names.map(|name| self.enter(name));
        let pair = saved::place(&game).map(|(event, index)| digest((event, index / 2)));
        self.count(seats, pair, &Played { game, result });
        Ok(())
    }

    pub(super) fn add(&mut self, fixture: &Fixture, played: &Played) {
        self.count(fixture.seats, Some(fixture.pair()), played);
    }

    fn tally(&mut self, entrant: usize, opponent: usize) -> &mut MatchScore {
        self.rows[entrant].against.entry(opponent).or_default()
    }

    /// `pair` is the same for the two games from one opening.
    fn count(&mut self, seats: [usize; 2], pair: Option<u64>, played: &Played) {
        self.games += 1;
        if !self.rules.contains(&played.game.rules()) {
            self.rules.push(played.game.rules());
        }
        let [black, white] = seats;
        let points = match played.result.winner {
            Some(Color::Black) => Points::Win,
            Some(Color::White) => Points::Loss,
            None => Points::Draw,
        };
        self.tally(black, white).add_game(points, played.discs());
        self.tally(white, black)
            .add_game(points.for_opponent(), played.discs().map(|discs| -discs));
        match pair.and_then(|pair| self.unpaired.remove(&(pair, [white, black]))) {
            None => self.unpaired.extend(pair.map(|pair| ((pair, seats), points))),
            // In the twin, this game's White had Black.
            Some(twin) => {
                self.tally(black, white).add_pair(points, twin.for_opponent());
                self.tally(white, black).add_pair(points.for_opponent(), twin);
                let pairs = self.between(0, 1).pairs;
                if let Some(sprt) = &mut self.sprt {
                    sprt.update(pairs);
                }
            }
        }
        self.note_conduct(seats, played);
        if played.discs().is_some() {
            let moves: Vec<Move> = played.game.moves().collect();
            let game = digest((black.min(white), black.max(white), played.game.start(), moves));
            self.repeats += u64::from(!self.seen.insert(game));
        }
    }

    fn note_conduct(&mut self, seats: [usize; 2], played: &Played) {
        for side in [Color::Black, Color::White] {
            self.rows[seats[side.index()]].conduct.thinking += played.thinking(side);
        }
        if let Some(side) = played.forfeiter() {
            let conduct = &mut self.rows[seats[side.index()]].conduct;
            conduct.forfeits += 1;
            conduct.time_losses += u64::from(played.result.ending == Ending::Timeout);
        }
    }

    /// Whether this game would complete a pair.
    pub(super) fn awaits(&self, fixture: &Fixture) -> bool {
        let [black, white] = fixture.seats;
        self.unpaired.contains_key(&(fixture.pair(), [white, black]))
    }

    pub(super) fn is_decided(&self) -> bool {
        self.sprt.is_some_and(|sprt| sprt.verdict().is_some())
    }

    /// The entrants' numbers.
    pub(crate) fn entrants(&self) -> Range<usize> {
        0..self.rows.len()
    }

    pub(crate) fn name(&self, entrant: usize) -> &str {
        &self.rows[entrant].name
    }

    pub(crate) fn conduct(&self, entrant: usize) -> Conduct {
        self.rows[entrant].conduct
    }

    pub(crate) fn opponents(&self, entrant: usize) -> impl Iterator<Item = (usize, &MatchScore)> {
        self.rows[entrant].against.iter().map(|(&opponent, tally)| (opponent, tally))
    }

    pub(crate) fn between(&self, entrant: usize, opponent: usize) -> MatchScore {
        self.rows[entrant].against.get(&opponent).copied().unwrap_or_default()
    }

    /// Each entrant's rating, fitted to all the games at once.
    pub(crate) fn ratings(&self) -> Vec<Rating> {
        fit_ratings(&Vec::from_iter(self.entrants().map(|it| self.opponents(it).collect())))
    }

    /// An entrant's results against all its opponents.
    pub(crate) fn total(&self, entrant: usize) -> MatchScore {
        self.rows[entrant].against.values().sum()
    }

    /// The entrants, best share of the points first.
    pub(crate) fn ranking(&self) -> Vec<usize> {
        let mut entrants: Vec<usize> = self.entrants().collect();
        let score = |&entrant: &usize| self.total(entrant).score().unwrap_or(-1.0);
        entrants.sort_by(|one, other| score(other).total_cmp(&score(one)));
        entrants
    }
}
