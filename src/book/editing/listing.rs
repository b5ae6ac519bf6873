//! Going through every position of a book.

use std::collections::HashSet;
use std::convert::Infallible;

use crate::book::lookup::entry_at;
use crate::book::{BookEntry, Key, Tree};
use crate::game::{Move, Position, Score};

/// Hears of a position, and of the moves that lead to it from the root if any do.
type Visit<'a, E> = &'a mut dyn FnMut(&Position, Option<&[Move]>, &BookEntry) -> Result<(), E>;

struct Listing<'a, E> {
    tree: &'a Tree,
    seen: HashSet<Key>,
    line: Vec<Move>,
    visit: Visit<'a, E>,
}

impl<E> Listing<'_, E> {
    fn list(&mut self, position: &Position, is_from_root: bool) -> Result<(), E> {
        let tree = self.tree;
        if !self.seen.insert(tree.space.key(position)) {
            return Ok(());
        }
        let get = |key| Ok::<_, Infallible>(tree.get(key));
        let Ok(Some(entry)) = entry_at(&tree.space, position, Score::ZERO, get) else {
            return Ok(());
        };
        (self.visit)(position, is_from_root.then_some(&self.line), &entry)?;
        for choice in entry.moves.iter().filter(|choice| choice.in_book) {
            self.line.push(choice.played);
            position.play(choice.played).map_or(Ok(()), |child| self.list(&child, is_from_root))?;
            self.line.pop();
        }
        Ok(())
    }
}

impl Tree {
    /// Visits each position below `root` once, depth first and best move first. Without a root it
    /// begins at the start, and ends with the positions that no line from there reaches.
    pub(crate) fn list<'a, E>(
        &'a self,
        root: Option<Position>,
        visit: Visit<'a, E>,
    ) -> Result<(), E> {
        let mut listing = Listing { tree: self, seen: HashSet::new(), line: Vec::new(), visit };
        listing.list(&root.unwrap_or(self.start()), true)?;
        if root.is_none() {
            self.parents_first()
                .try_for_each(|key| listing.list(&self.space.position(key), false))?;
        }
        Ok(())
    }
}
