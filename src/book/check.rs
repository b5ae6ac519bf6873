//! Finding what is wrong in a book whose file is whole.

use std::collections::HashSet;

use super::{Book, Key};
use crate::game::Position;

/// A position at fault, shown with Black to move.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Flaw {
    #[error("{0}: its move out of the book is illegal")]
    IllegalLeaf(Position),
    #[error("{0}: its value is not that of its best move")]
    WrongValue(Position),
}

impl Book {
    pub(crate) fn flaws(&self) -> impl Iterator<Item = Flaw> {
        let keys = (0..self.layers.len()).flat_map(|discs| self.children_first(discs));
        keys.filter_map(|key| {
            let entry = self.get(key)?;
            if entry.leaf().is_some_and(|leaf| self.space.child(key, leaf.step).is_none()) {
                Some(Flaw::IllegalLeaf(self.space.position(key)))
            } else {
                let is_wrong = self.backed_up(key, entry).value != entry.value;
                is_wrong.then(|| Flaw::WrongValue(self.space.position(key)))
            }
        })
    }

    /// How many positions no line of the book leads to from the start.
    pub(crate) fn unreachable(&self) -> u64 {
        let start = self.space.key(&self.start());
        let mut reached: HashSet<Key> = HashSet::new();
        let mut waiting = Vec::from_iter(self.contains(start).then_some(start));
        while let Some(key) = waiting.pop() {
            if reached.insert(key) {
                waiting.extend(self.links(key).map(|(_, child, _)| child));
            }
        }
        self.len() - reached.len() as u64
    }
}
