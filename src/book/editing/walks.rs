//! The extent of a book, and the ways through it.

use std::collections::HashSet;

use crate::book::entry::Entry;
use crate::book::{Key, Settings, Tree};
use crate::game::{PackedMove, Position, Score};
use crate::search::nominal;

impl Settings {
    pub(crate) const USUAL_DEPTH: u8 = 14;

    /// Lines end where a search of this depth solves them.
    pub(crate) fn of_depth(depth: u8) -> Settings {
        Settings { depth, horizon: nominal::endgame(depth).0.min(64) }
    }
}

impl Tree {
    pub(crate) fn start(&self) -> Position {
        Position::start(self.space.rules())
    }

    /// The longest line from the start that `settings` allow.
    pub(crate) fn moves_under(&self, settings: Settings) -> u32 {
        self.start().empties().saturating_sub(settings.horizon.into())
    }

    pub(crate) fn has(&self, position: &Position) -> bool {
        self.contains(self.space.key(position))
    }

    /// Whether the position lies before the end of the book's lines.
    pub(super) fn has_room_for(&self, key: Key) -> bool {
        self.space.empties(key) >= self.settings.horizon.into()
    }

    /// Every position, in no particular order.
    pub(super) fn entries(&self) -> impl Iterator<Item = (Key, Entry)> {
        self.layers.iter().flatten().map(|(&key, &entry)| (key, entry))
    }

    /// Every position, each before those that it leads to.
    pub(super) fn parents_first(&self) -> impl Iterator<Item = Key> {
        (0..self.layers.len()).flat_map(|discs| self.children_first(discs).into_iter().rev())
    }

    /// `root` if it is in the book, and every position that the book's lines lead to from there.
    pub(super) fn below(&self, root: &Position) -> HashSet<Key> {
        let (root, mut reached) = (self.space.key(root), HashSet::new());
        let mut waiting = Vec::from_iter(self.contains(root).then_some(root));
        while let Some(key) = waiting.pop() {
            if reached.insert(key) {
                waiting.extend(self.links(key).map(|(_, child, _)| child));
            }
        }
        reached
    }

    /// The moves that stay in the book.
    pub(super) fn links(&self, key: Key) -> impl Iterator<Item = (PackedMove, Key, Entry)> {
        self.space.children(key).filter_map(|(step, child)| Some((step, child, self.get(child)?)))
    }

    /// The moves that leave it.
    pub(super) fn exits(&self, key: Key) -> impl Iterator<Item = PackedMove> {
        self.space.children(key).filter(|&(_, child)| !self.contains(child)).map(|(step, _)| step)
    }

    /// `first`, and the positions after its best moves for as long as those stay in the book.
    pub(super) fn main_line(&self, first: Key) -> impl Iterator<Item = Key> {
        std::iter::successors(Some(first), |&key| {
            let score = self.get(key)?.value.score(Score::ZERO);
            let is_best = |entry: Entry| -entry.value.score(Score::ZERO) == score;
            self.links(key).find(|link| is_best(link.2)).map(|(_, child, _)| child)
        })
    }
}
