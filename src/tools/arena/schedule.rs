//! Who plays whom, and in what order.

/// One game of a run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Fixture {
    /// The game's place in the run, from 0.
    pub(crate) index: u64,
    /// Counted from 0; all games of a round have one opening.
    pub(crate) round: u64,
    /// The entrants with Black and with White.
    pub(crate) seats: [usize; 2],
}

impl Fixture {
    /// The game between the same engines from the same opening, with colours swapped.
    pub(super) const fn twin(&self) -> u64 {
        self.index ^ 1
    }

    /// The same for a game and its twin.
    pub(super) const fn pair(&self) -> u64 {
        self.index / 2
    }
}

/// The order of games: in each round, every pairing plays twice.
///
/// A game's index does not depend on the length of the run, so a finished run can be extended.
#[derive(Clone, Debug)]
pub(crate) struct Schedule {
    pairings: Vec<[usize; 2]>,
    games_per_pairing: u64,
}

impl Schedule {
    /// All play all; in a gauntlet, only the first entrant plays the others.
    pub(crate) fn new(entrants: usize, gauntlet: bool, games_per_pairing: u64) -> Schedule {
        let hosts = if gauntlet { 1 } else { entrants };
        let pairings =
            (0..hosts).flat_map(|host| (host + 1..entrants).map(move |guest| [host, guest]));
        Schedule { pairings: pairings.collect(), games_per_pairing }
    }

    pub(crate) fn games(&self) -> u64 {
        self.pairings.len() as u64 * self.games_per_pairing
    }

    pub(crate) fn rounds(&self) -> u64 {
        self.games_per_pairing.div_ceil(2)
    }

    pub(super) fn pairings(&self) -> &[[usize; 2]] {
        &self.pairings
    }

    /// The game at `index`, unless the run ends before it.
    pub(super) fn fixture(&self, index: u64) -> Option<Fixture> {
        let (pair, leg, pairings) = (index / 2, index % 2, self.pairings.len() as u64);
        let (round, [host, guest]) = (pair / pairings, self.pairings[(pair % pairings) as usize]);
        let seats = if leg == 0 { [host, guest] } else { [guest, host] };
        (2 * round + leg < self.games_per_pairing).then_some(Fixture { index, round, seats })
    }

    pub(super) fn fixtures(&self) -> impl Iterator<Item = Fixture> {
        (0..2 * self.rounds() * self.pairings.len() as u64).filter_map(|index| self.fixture(index))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn seats(schedule: &Schedule) -> Vec<[usize; 2]> {
        assert_eq!(schedule.fixtures().count() as u64, schedule.games());
        schedule.fixtures().map(|fixture| fixture.seats).collect()
    }

    #[test]
    fn every_pairing_plays_both_colours() {
        let round_robin = [[0, 1], [1, 0], [0, 2], [2, 0], [1, 2], [2, 1]];
        assert_eq!(seats(&Schedule::new(3, false, 2)), round_robin);
        assert_eq!(seats(&Schedule::new(3, true, 2)), round_robin[..4]);
    }

    #[test]
    fn an_odd_number_of_games_leaves_the_last_round_half_played() {
        let games = [[0, 1], [1, 0], [0, 2], [2, 0], [0, 1], [0, 2]];
        assert_eq!(seats(&Schedule::new(3, true, 3)), games);
    }
}
