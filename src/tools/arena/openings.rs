//! Where games start: from a list, or from openings drawn by seed and balanced by a search.

use std::collections::HashSet;
use std::hash::{DefaultHasher, Hash, Hasher};

use fastrand::Rng;

use super::player::needs_set_up;
use crate::engine::{EngineError, Goal, Limits, LocalEngine, Request, Setting};
use crate::game::{Move, Position, Rules, Score};
use crate::record::Game;

/// The length of a drawn opening, as in XOT; a small board starts with fewer moves.
const USUAL_PLIES: u32 = 8;
/// An opening is balanced if a search this deep scores it no higher than [`BALANCE`] for either side.
const JUDGING_DEPTH: u32 = 6;
const BALANCE: Score = Score::from_discs(2);
/// Under lopsided rules nothing is balanced, and the most even of this many is taken.
const MOST_CANDIDATES: usize = 24;
/// After this many draws that bring nothing new, the opening gets a move longer.
const DRAWS_PER_LENGTH: usize = 48;

/// The openings of a run. Each round has one, which every pairing plays with both colours.
pub(crate) enum Openings {
    /// Played in order, and again from the first if there are too few; never empty.
    Listed(Vec<Game>),
    Drawn(Box<Drawer>),
}

impl Openings {
    pub(crate) fn drawn(rules: Rules, seed: u64) -> Result<Openings, EngineError> {
        let judge = LocalEngine::with([Setting::Hash(1)])?;
        Ok(Openings::Drawn(Box::new(Drawer { rules, seed, judge, used: HashSet::new() })))
    }

    /// Tells these openings from others, in words that stay the same in later releases.
    pub(super) fn identity(&self) -> String {
        match self {
            Openings::Drawn(drawer) => format!("seed-{}", drawer.seed),
            Openings::Listed(list) => {
                let mut checksum = crc32fast::Hasher::new();
                list.iter()
                    .for_each(|opening| checksum.update(opening.position().to_string().as_bytes()));
                format!("{:08x}", checksum.finalize())
            }
        }
    }

    pub(super) fn need_set_up(&self) -> bool {
        match self {
            Openings::Listed(list) => list.iter().any(|opening| needs_set_up(&opening.start())),
            Openings::Drawn(drawer) => needs_set_up(&Position::start(drawer.rules)),
        }
    }

    pub(crate) fn of_round(&mut self, round: u64) -> Game {
        match self {
            Openings::Listed(list) => list[(round % list.len() as u64) as usize].clone(),
            Openings::Drawn(drawer) => drawer.draw(round),
        }
    }

    /// Notes an opening from before a resumption, so that it is not drawn again.
    pub(super) fn mark_used(&mut self, opening: &Game) {
        if let Openings::Drawn(drawer) = self {
            drawer.used.insert(key(opening));
        }
    }
}

/// Draws openings that differ from each other, even under symmetry, for as long as there are any.
pub(crate) struct Drawer {
    rules: Rules,
    seed: u64,
    judge: LocalEngine,
    used: HashSet<u64>,
}

impl Drawer {
    fn draw(&mut self, round: u64) -> Game {
        // A round has a generator of its own, so that a resumed run draws what a whole one would.
        let mut random =
            Rng::with_seed(Rng::with_seed(self.seed).u64(..) ^ Rng::with_seed(!round).u64(..));
        self.judge.new_game();
        let start = Position::start(self.rules);
        let shortest = USUAL_PLIES.min(start.empties() / 5);
        for plies in shortest..=start.empties() / 2 {
            if let Some(opening) = self.most_even_new_opening(plies, &mut random) {
                self.used.insert(key(&opening));
                return opening;
            }
        }
        random_opening(start, shortest, &mut random).unwrap_or_else(|| Game::new(start))
    }

    fn most_even_new_opening(&mut self, plies: u32, random: &mut Rng) -> Option<Game> {
        let mut candidates = Vec::new();
        for _ in 0..DRAWS_PER_LENGTH {
            let Some(opening) = random_opening(Position::start(self.rules), plies, random) else {
                continue;
            };
            if self.used.contains(&key(&opening)) {
                continue;
            }
            let limits = Limits { depth: Some(JUDGING_DEPTH), ..Limits::default() };
            let request = Request::new(opening.position(), Goal::Analyze).within(limits);
            let score = self.judge.search(&request).best().score;
            let lean = score.max(-score);
            candidates.push((lean, opening));
            if lean <= BALANCE || candidates.len() == MOST_CANDIDATES {
                break;
            }
        }
        candidates.into_iter().min_by_key(|(lean, _)| *lean).map(|(_, opening)| opening)
    }
}

/// The same for positions that are rotations or reflections of each other.
fn key(opening: &Game) -> u64 {
    digest(opening.position().canonical().0)
}

/// A short stand-in for a value, good within one run only.
pub(super) fn digest(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

/// Random moves that leave a game to play. A side passes only when it must.
fn random_opening(start: Position, plies: u32, random: &mut Rng) -> Option<Game> {
    let mut opening = Game::new(start);
    for _ in 0..plies {
        let mut moves = opening.position().legal_moves();
        moves.retain(|&candidate| candidate != Move::Pass);
        opening.play(random.choice(moves).unwrap_or(Move::Pass)).ok()?;
    }
    (!opening.position().is_over()).then_some(opening)
}
