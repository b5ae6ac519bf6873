//! Tidying a collection of games: turning them all one way, and leaving out duplicates.

use std::collections::HashSet;
use std::hash::{DefaultHasher, Hash, Hasher};

use crate::game::{Color, Move, Square, Symmetry};
use crate::record::{Date, Entry, Game, Name};

/// What two games must share to be duplicates. A mirror image has the same moves.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Sameness {
    /// The moves, the players and the year: a book draw is played by many.
    Game,
    Moves,
}

pub(crate) struct Tidying {
    sameness: Option<Sameness>,
    turns_to_f5: bool,
    /// Fingerprints of 128 bits, which do not collide in any collection that fits on a disk.
    seen: HashSet<[u64; 2]>,
    duplicates: u64,
}

impl Tidying {
    pub(crate) fn new(sameness: Option<Sameness>, turns_to_f5: bool) -> Tidying {
        Tidying { sameness, turns_to_f5, seen: HashSet::new(), duplicates: 0 }
    }

    /// `None` for a duplicate.
    pub(crate) fn take(&mut self, entry: Entry) -> Option<Entry> {
        if self.sameness.is_some_and(|by| !self.seen.insert(fingerprint(&entry.game, by))) {
            self.duplicates += 1;
            return None;
        }
        Some(if self.turns_to_f5 {
            Entry { game: turned_to_f5(entry.game), ..entry }
        } else {
            entry
        })
    }

    pub(crate) fn duplicates(&self) -> u64 {
        self.duplicates
    }
}

/// Of the images that keep the start as it is, the one whose moves lie furthest to the right.
fn turned_to_f5(game: Game) -> Game {
    let (start, rules) = (game.start(), game.rules());
    let places = |way: Symmetry| {
        let squares = game.moves().filter_map(Move::square);
        squares.map(move |square| way.square(&rules, square)).map(|at| (at.column(), at.row()))
    };
    let best = Symmetry::all()
        .filter(|way| way.map_position(&start) == Some(start))
        .reduce(|best, way| if places(way).gt(places(best)) { way } else { best });
    game.mapped(best.unwrap_or_default())
}

fn fingerprint(game: &Game, sameness: Sameness) -> [u64; 2] {
    let image = turned_to_f5(game.clone().mapped(game.start().canonical().1));
    let squares: Vec<Square> = image.moves().filter_map(Move::square).collect();
    let names = [Color::Black, Color::White]
        .map(|side| Name::new(game.player_name(side).unwrap_or("")).key());
    let played =
        (sameness == Sameness::Game).then(|| (names, game.date.as_ref().and_then(Date::year)));
    // The last board tells apart what the squares do not: passes at will, and one-way moves.
    let end = [Color::Black, Color::White].map(|side| image.position().discs(side));
    let mut hasher = DefaultHasher::new();
    (image.start(), squares, end, played).hash(&mut hasher);
    [0_u8, 1].map(|half| {
        half.hash(&mut hasher);
        hasher.finish()
    })
}
