//! A whole book in memory, for changing it.

use std::collections::HashMap;
#[cfg(feature = "tools")]
use std::collections::HashSet;

use super::entry::{Entry, Leaf};
use super::space::discs;
use super::value::Value;
use super::{BookError, Key, Noise, Space};
#[cfg(feature = "tools")]
use crate::game::{PackedMove, Position};
use crate::game::{Rules, Score};
#[cfg(feature = "tools")]
use crate::search::nominal;

/// How a book is extended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Settings {
    /// The least nominal depth of its searches.
    pub(crate) depth: u8,
    /// Its lines end at this many empty squares.
    pub(crate) horizon: u8,
}

impl Settings {
    #[cfg(feature = "tools")]
    pub(crate) const USUAL_DEPTH: u8 = 14;

    /// Lines end where a search of this depth solves them.
    #[cfg(feature = "tools")]
    pub(crate) fn of_depth(depth: u8) -> Settings {
        Settings { depth, horizon: nominal::endgame(depth).0.min(64) }
    }
}

pub(crate) struct Tree {
    pub(crate) space: Space,
    /// What the file says, and later runs start from.
    pub(crate) remembered: Settings,
    /// What is in force for this run.
    #[cfg_attr(not(feature = "tools"), allow(dead_code))]
    pub(crate) settings: Settings,
    /// No search of this run is deeper, unless the least depth is.
    #[cfg_attr(not(feature = "tools"), allow(dead_code))]
    pub(crate) max_depth: u8,
    /// Of the weights that this run searches with.
    #[cfg_attr(not(feature = "tools"), allow(dead_code))]
    pub(crate) noise: Noise,
    /// The positions by their number of discs, so that every move but a pass leads to the next layer.
    pub(super) layers: Vec<HashMap<Key, Entry>>,
}

impl Tree {
    pub(crate) fn new(rules: Rules, settings: Settings) -> Result<Tree, BookError> {
        Ok(Tree {
            space: Space::new(rules)?,
            remembered: settings,
            settings,
            max_depth: u8::MAX,
            noise: Noise::UNTRAINED,
            layers: vec![HashMap::new(); 65],
        })
    }

    pub(crate) fn len(&self) -> u64 {
        self.layers.iter().map(|layer| layer.len() as u64).sum()
    }

    #[cfg(feature = "tools")]
    pub(crate) fn start(&self) -> Position {
        Position::start(self.space.rules())
    }

    /// The longest line from the start that `settings` allow.
    #[cfg(feature = "tools")]
    pub(crate) fn moves_under(&self, settings: Settings) -> u32 {
        self.start().empties().saturating_sub(settings.horizon.into())
    }

    #[cfg(feature = "tools")]
    pub(crate) fn has(&self, position: &Position) -> bool {
        self.contains(self.space.key(position))
    }

    pub(super) fn get(&self, key: Key) -> Option<Entry> {
        self.layers[discs(key)].get(&key).copied()
    }

    pub(super) fn contains(&self, key: Key) -> bool {
        self.layers[discs(key)].contains_key(&key)
    }

    /// Whether the position lies before the end of the book's lines.
    #[cfg(feature = "tools")]
    pub(super) fn has_room_for(&self, key: Key) -> bool {
        self.space.empties(key) >= self.settings.horizon.into()
    }

    pub(super) fn insert(&mut self, key: Key, entry: Entry) {
        self.layers[discs(key)].insert(key, entry);
    }

    /// Every position, in no particular order.
    #[cfg(feature = "tools")]
    pub(super) fn entries(&self) -> impl Iterator<Item = (Key, Entry)> {
        self.layers.iter().flatten().map(|(&key, &entry)| (key, entry))
    }

    /// The positions with this many discs, each after those that it leads to.
    pub(super) fn children_first(&self, discs: usize) -> Vec<Key> {
        let keys = self.layers[discs].keys().copied();
        let (mut passing, mut keys): (Vec<Key>, Vec<Key>) =
            keys.partition(|&key| self.space.must_pass(key));
        keys.sort_unstable();
        passing.sort_unstable();
        keys.extend(passing);
        keys
    }

    /// Every position, each before those that it leads to.
    #[cfg(feature = "tools")]
    pub(super) fn parents_first(&self) -> impl Iterator<Item = Key> {
        (0..self.layers.len()).flat_map(|discs| self.children_first(discs).into_iter().rev())
    }

    /// `root` if it is in the book, and every position that the book's lines lead to from there.
    #[cfg(feature = "tools")]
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
    #[cfg(feature = "tools")]
    pub(super) fn links(&self, key: Key) -> impl Iterator<Item = (PackedMove, Key, Entry)> {
        self.space.children(key).filter_map(|(step, child)| Some((step, child, self.get(child)?)))
    }

    /// The moves that leave it.
    #[cfg(feature = "tools")]
    pub(super) fn exits(&self, key: Key) -> impl Iterator<Item = PackedMove> {
        self.space.children(key).filter(|&(_, child)| !self.contains(child)).map(|(step, _)| step)
    }

    /// The position after the leaf's move, unless that has since joined the book.
    pub(super) fn after_leaf(&self, key: Key, leaf: Leaf) -> Option<Key> {
        self.space.child(key, leaf.step()).filter(|&child| !self.contains(child))
    }

    /// The entry with the value that its leaf and its links give it.
    pub(super) fn backed_up(&self, key: Key, Entry { leaf, .. }: Entry) -> Entry {
        let (mut links, mut has_exit) = (None::<Value>, false);
        for (_, child) in self.space.children(key) {
            match self.get(child) {
                Some(child) => links = Some(links.map_or(-child.value, |it| it.or(-child.value))),
                None => has_exit = true,
            }
        }
        let value = match (links, has_exit) {
            (None, false) => Value::new(self.space.position(key).final_score(), Score::ZERO),
            (None, true) => leaf.value(),
            (Some(links), false) => links,
            (Some(links), true) if self.after_leaf(key, leaf).is_some() => links.or(leaf.value()),
            (Some(links), true) => links.beside_unknown(leaf.value()),
        };
        let leaf = if has_exit { leaf } else { Leaf::none(leaf.depth) };
        Entry { value: value.kept_apart(), leaf }
    }

    /// Gives every position its negamax value and bounds.
    pub(crate) fn back_up(&mut self) {
        for discs in (0..self.layers.len()).rev() {
            for key in self.children_first(discs) {
                let entry = self.backed_up(key, self.layers[discs][&key]);
                self.insert(key, entry);
            }
        }
    }

    /// `first`, and the positions after its best moves for as long as those stay in the book.
    #[cfg(feature = "tools")]
    pub(super) fn main_line(&self, first: Key) -> impl Iterator<Item = Key> {
        std::iter::successors(Some(first), |&key| {
            let score = self.get(key)?.value.score(Score::ZERO);
            let is_best = |entry: Entry| -entry.value.score(Score::ZERO) == score;
            self.links(key).find(|link| is_best(link.2)).map(|(_, child, _)| child)
        })
    }
}
