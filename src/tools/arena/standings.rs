//! The results so far.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::ops::Range;
use std::time::Duration;

use super::openings::digest;
use super::statistics::fit_ratings;
use super::terms::Event;
use super::{Fixture, Limit, MatchScore, Played, Points, Rating, Sprt, SprtState};
use crate::game::{Color, Move, Rules};
use crate::record::{Ending, Game};

/// What an entrant did, apart from scoring.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Conduct {
    /// Losses on time included.
    pub(crate) forfeits: u64,
    pub(crate) time_losses: u64,
    pub(crate) thinking: Duration,
    /// The games in which it moved, and its moves in them.
    games: u64,
    moves: u64,
}

impl Conduct {
    /// The part of its time that it used, if nothing else limited it.
    pub(crate) fn time_used(&self, limit: Limit) -> Option<f64> {
        let each_game = limit.time_for(self.moves.checked_div(self.games)?)?;
        Some(self.thinking.div_duration_f64(each_game) / self.games as f64)
    }
}

#[derive(Default)]
struct Row {
    name: String,
    /// The field of engines of its last game in format 1.
    unsigned_field: Option<String>,
    conduct: Conduct,
    /// The results against each opponent that it has met.
    against: BTreeMap<usize, MatchScore>,
}

/// Every result of a run, in a few words of memory a game.
#[derive(Default)]
pub(crate) struct Standings {
    rows: Vec<Row>,
    /// The row of each name, or of each signature where engines only have their program's name.
    numbers: HashMap<String, Vec<(Option<String>, usize)>>,
    /// Names that stand in different matches whose files do not tell whether the engine is the same.
    pub(crate) doubtful: BTreeSet<String>,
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
        names.for_each(|name| _ = standings.enter(name, None));
        standings
    }

    fn enter(&mut self, name: &str, signature: Option<&str>) -> usize {
        let namesakes = self.numbers.entry(name.into()).or_default();
        if let Some(&(_, row)) = namesakes.iter().find(|it| it.0.as_deref() == signature) {
            return row;
        }
        namesakes.push((signature.map(String::from), self.rows.len()));
        self.rows.push(Row { name: name.into(), ..Row::default() });
        if namesakes.len() > 1 {
            for (&(_, row), number) in namesakes.iter().zip(1..) {
                self.rows[row].name = format!("{name} ({number})");
            }
        }
        self.rows.len() - 1
    }

    /// Counts a game from a file. Players are known by their names, and unless `by_name`, engines
    /// that were given none also by their files and settings.
    pub(crate) fn add_record(&mut self, game: Game, by_name: bool) -> Result<(), &'static str> {
        let result = game.result().ok_or("the game has no result")?;
        let names = match [Color::Black, Color::White].map(|side| game.player_name(side)) {
            [Some(black), Some(white)] if black != white => [black, white],
            [Some(_), Some(_)] => return Err("both players have the same name"),
            _ => return Err("the game does not name both players"),
        };
        let event = Event::of(&game);
        let seats = [Color::Black, Color::White].map(|side| {
            let (name, event) = (names[side.index()], event.filter(|_| !by_name));
            let row = self.enter(name, event.and_then(|event| event.signature(side)));
            if let Some(field) = event.and_then(Event::unsigned_field)
                && self.rows[row].unsigned_field.replace(field.into()).is_some_and(|it| it != field)
            {
                self.doubtful.insert(name.into());
            }
            row
        });
        let pair = event.map(|event| digest(event.pair()));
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
        if played.discs().is_some() || played.result.ending == Ending::Agreement {
            let moves: Vec<Move> = played.game.moves().collect();
            let game = digest((black.min(white), black.max(white), played.game.start(), moves));
            self.repeats += u64::from(!self.seen.insert(game));
        }
    }

    fn note_conduct(&mut self, seats: [usize; 2], played: &Played) {
        for side in [Color::Black, Color::White] {
            let conduct = &mut self.rows[seats[side.index()]].conduct;
            let moves = played.times(side).count() as u64;
            conduct.thinking += played.times(side).sum();
            conduct.moves += moves;
            conduct.games += u64::from(moves > 0);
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
