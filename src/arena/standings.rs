//! The results so far.

use std::collections::{HashMap, HashSet};
use std::time::Duration;

use super::openings::digest;
use super::{Fixture, Played, Points, Sprt, SprtState, Tally};
use crate::game::{Color, Move};
use crate::record::Ending;

/// What an entrant did, apart from scoring.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Conduct {
    /// Losses on time included.
    pub(crate) forfeits: u64,
    pub(crate) time_losses: u64,
    pub(crate) thinking: Duration,
}

/// Every result of a run, in a few words of memory a game.
pub(crate) struct Standings {
    /// Each entrant's results against each other.
    tallies: Vec<Vec<Tally>>,
    pub(crate) conduct: Vec<Conduct>,
    pub(crate) games: u64,
    /// The games that were, move for move, an earlier game of the same two engines.
    pub(crate) repeats: u64,
    /// The test of the first entrant against the second.
    pub(crate) sprt: Option<SprtState>,
    /// Black's points in each game whose twin has not finished.
    unpaired: HashMap<u64, Points>,
    seen: HashSet<u64>,
}

impl Standings {
    pub(crate) fn new(entrants: usize, sprt: Option<Sprt>) -> Standings {
        Standings {
            tallies: vec![vec![Tally::default(); entrants]; entrants],
            conduct: vec![Conduct::default(); entrants],
            games: 0,
            repeats: 0,
            sprt: sprt.map(SprtState::new),
            unpaired: HashMap::new(),
            seen: HashSet::new(),
        }
    }

    pub(super) fn add(&mut self, fixture: &Fixture, played: &Played) {
        self.games += 1;
        let [black, white] = fixture.seats;
        let points = match played.result.winner {
            Some(Color::Black) => Points::Win,
            Some(Color::White) => Points::Loss,
            None => Points::Draw,
        };
        self.tallies[black][white].add_game(points, played.discs());
        self.tallies[white][black]
            .add_game(points.for_opponent(), played.discs().map(|discs| -discs));
        match self.unpaired.remove(&fixture.twin()) {
            None => drop(self.unpaired.insert(fixture.index, points)),
            // In the twin, this game's White had Black.
            Some(twin) => {
                self.tallies[black][white].add_pair(points, twin.for_opponent());
                self.tallies[white][black].add_pair(points.for_opponent(), twin);
                if let Some(sprt) = &mut self.sprt {
                    sprt.update(self.tallies[0][1].pairs);
                }
            }
        }
        self.note_conduct(fixture, played);
        if played.discs().is_some() {
            let moves: Vec<Move> = played.game.moves().collect();
            let game = digest((black.min(white), black.max(white), played.game.start(), moves));
            self.repeats += u64::from(!self.seen.insert(game));
        }
    }

    fn note_conduct(&mut self, fixture: &Fixture, played: &Played) {
        for side in [Color::Black, Color::White] {
            self.conduct[fixture.seats[side.index()]].thinking += played.thinking(side);
        }
        if let Some(side) = played.forfeiter() {
            let conduct = &mut self.conduct[fixture.seats[side.index()]];
            conduct.forfeits += 1;
            conduct.time_losses += u64::from(played.result.ending == Ending::Timeout);
        }
    }

    /// Whether this game would complete a pair.
    pub(super) fn awaits(&self, fixture: &Fixture) -> bool {
        self.unpaired.contains_key(&fixture.twin())
    }

    pub(super) fn is_decided(&self) -> bool {
        self.sprt.is_some_and(|sprt| sprt.verdict().is_some())
    }

    pub(crate) fn between(&self, entrant: usize, opponent: usize) -> &Tally {
        &self.tallies[entrant][opponent]
    }

    /// An entrant's results against all its opponents.
    pub(crate) fn total(&self, entrant: usize) -> Tally {
        self.tallies[entrant].iter().sum()
    }

    /// The entrants, best share of the points first.
    pub(crate) fn ranking(&self) -> Vec<usize> {
        let mut entrants: Vec<usize> = (0..self.tallies.len()).collect();
        let score = |&entrant: &usize| self.total(entrant).score().unwrap_or(-1.0);
        entrants.sort_by(|one, other| score(other).total_cmp(&score(one)));
        entrants
    }
}
