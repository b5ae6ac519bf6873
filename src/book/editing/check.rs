//! Finding what is wrong in a book whose file is whole.

use crate::book::Tree;
use crate::game::{PackedMove, Position};

/// A position at fault, shown with Black to move.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Flaw {
    #[error("{0}: its move out of the book is illegal")]
    IllegalLeaf(Position),
    #[error("{0}: its value or its bounds are not those of its moves")]
    WrongValue(Position),
}

impl Tree {
    pub(crate) fn flaws(&self) -> impl Iterator<Item = Flaw> {
        let keys = (0..self.layers.len()).flat_map(|discs| self.children_first(discs));
        keys.filter_map(|key| {
            let entry = self.get(key)?;
            let step = entry.leaf.step();
            if step != PackedMove::NONE && self.space.child(key, step).is_none() {
                Some(Flaw::IllegalLeaf(self.space.position(key)))
            } else {
                let is_wrong = self.backed_up(key, entry).value != entry.value;
                is_wrong.then(|| Flaw::WrongValue(self.space.position(key)))
            }
        })
    }

    /// How many positions no line of the book leads to from the start.
    pub(crate) fn unreachable(&self) -> u64 {
        self.len() - self.below(&self.start()).len() as u64
    }

    /// How many positions have a proved value.
    pub(crate) fn proved(&self) -> usize {
        self.entries().filter(|(_, entry)| entry.value.bounded().is_proved()).count()
    }
}
