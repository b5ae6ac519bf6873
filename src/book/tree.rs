//! A whole book in memory, for changing it.

use std::collections::HashMap;

use super::entry::{Entry, Leaf};
use super::space::discs;
use super::value::Value;
use super::{BookError, Key, Noise, Space};
use crate::game::{Rules, Score};

/// How a book is extended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Settings {
    /// The least nominal depth of its searches.
    pub(crate) depth: u8,
    /// Its lines end at this many empty squares.
    pub(crate) horizon: u8,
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

    pub(super) fn get(&self, key: Key) -> Option<Entry> {
        self.layers[discs(key)].get(&key).copied()
    }

    pub(super) fn contains(&self, key: Key) -> bool {
        self.layers[discs(key)].contains_key(&key)
    }

    pub(super) fn insert(&mut self, key: Key, entry: Entry) {
        self.layers[discs(key)].insert(key, entry);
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
}
