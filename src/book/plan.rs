//! Adding positions to a book in rounds, and the plan that adds given lines.

use std::collections::{BTreeMap, BTreeSet};

use super::space::discs;
use super::{Book, BookError, Key};
use crate::game::Position;
use crate::record::Game;

/// Extends a book in rounds. The searches of a round do not depend on each other, so their results
/// do not depend on how they are shared among threads.
pub(crate) trait Plan {
    /// The positions to search next; `None` when the plan is complete and the book is settled.
    fn next_round(&mut self, book: &mut Book) -> Option<Vec<Key>>;
}

pub(super) fn unless_empty(keys: Vec<Key>) -> Option<Vec<Key>> {
    (!keys.is_empty()).then_some(keys)
}

/// Adds the positions of games, the latest first, so that each is searched once.
#[derive(Default)]
pub(crate) struct Learning {
    by_discs: BTreeMap<usize, BTreeSet<Key>>,
}

impl Learning {
    /// Takes in the game's start, and its other positions up to the book's horizon.
    pub(crate) fn add(&mut self, book: &Book, game: &Game) -> Result<(), BookError> {
        book.space.admit(game.rules())?;
        let last_empties = game.start().empties().min(book.settings.horizon.into());
        for position in game.positions().take_while(|position| position.empties() >= last_empties) {
            self.note(book, book.space.key(&position));
        }
        Ok(())
    }

    /// Takes in every line of so many moves from `root`, up to the book's horizon.
    pub(crate) fn add_every_line(&mut self, book: &Book, root: &Position, moves: u8) {
        let mut layer = BTreeSet::from([book.space.key(root)]);
        for _ in 0..moves {
            let children = layer.iter().flat_map(|&key| book.space.children(key));
            layer = children.map(|(_, key)| key).filter(|&key| book.has_room_for(key)).collect();
            layer.iter().for_each(|&key| self.note(book, key));
        }
    }

    fn note(&mut self, book: &Book, key: Key) {
        if !book.contains(key) {
            self.by_discs.entry(discs(key)).or_default().insert(key);
        }
    }

    /// How many positions are still to be added.
    pub(crate) fn len(&self) -> u64 {
        self.by_discs.values().map(|keys| keys.len() as u64).sum()
    }
}

impl Plan for Learning {
    fn next_round(&mut self, book: &mut Book) -> Option<Vec<Key>> {
        match self.by_discs.pop_last() {
            Some((_, keys)) => Some(Vec::from_iter(keys)),
            None => unless_empty(book.unsettled()),
        }
    }
}
