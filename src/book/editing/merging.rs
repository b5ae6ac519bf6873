//! Joining books, so that no depth is lost.

use super::plan::unless_empty;
use super::{Plan, Task};
use crate::book::entry::{Entry, Leaf};
use crate::book::space::discs;
use crate::book::{BookError, Key, Tree};

/// Searches the positions that one book has brought where the other had a leaf, until their values
/// are as sure as that leaf's was.
#[derive(Default)]
pub(crate) struct Merging {
    /// Each such position, with the leaf that it has replaced.
    heirs: Vec<(Key, Leaf)>,
}

impl Merging {
    /// Adds the positions of `other` to `tree`. Where both have one, the surer search stays.
    pub(crate) fn add(&mut self, tree: &mut Tree, other: &Tree) -> Result<(), BookError> {
        tree.space.admit(other.space.rules())?;
        for (one, rival) in [(&*tree, other), (other, &*tree)] {
            let heirs = one.entries().filter_map(|(key, Entry { leaf, .. })| {
                Some((one.after_leaf(key, leaf).filter(|&heir| rival.contains(heir))?, leaf))
            });
            self.heirs.extend(heirs);
        }
        for (key, entry) in other.entries() {
            tree.layers[discs(key)].entry(key).or_insert(entry);
        }
        for (key, theirs) in other.entries() {
            let worth = |Entry { leaf, .. }| {
                (tree.after_leaf(key, leaf).is_some(), -leaf.margin(), leaf.depth, leaf.score())
            };
            if tree.get(key).is_some_and(|ours| worth(theirs) > worth(ours)) {
                tree.insert(key, theirs);
            }
        }
        Ok(())
    }

    /// An estimate rests on the leaf at the end of its main line, and a proof on every leaf below.
    fn searches_for(tree: &Tree, heir: Key, replaced: Leaf) -> Vec<Task> {
        let depth = Tree::depth_after(replaced);
        if tree.get(heir).is_some_and(|entry| entry.value.bounded().is_proved()) {
            return Vec::new();
        } else if replaced.is_proved() {
            let below = tree.below(&tree.space.position(heir));
            return below.into_iter().map(|key| tree.task(key, depth)).collect();
        }
        let end = tree.main_line(heir).zip((0..=depth).rev().chain(std::iter::repeat(0))).last();
        let is_shallow = |&(key, depth): &_| tree.get(key).is_some_and(|it| it.leaf.depth < depth);
        Vec::from_iter(end.filter(is_shallow).map(|(key, depth)| tree.task(key, depth)))
    }
}

impl Plan for Merging {
    fn next_round(&mut self, tree: &mut Tree) -> Option<Vec<Task>> {
        // Where each book's best way out is a line of the other, a new one has to be found.
        unless_empty(tree.unsettled()).or_else(|| {
            tree.back_up();
            let tasks =
                self.heirs.iter().flat_map(|&(key, leaf)| Self::searches_for(tree, key, leaf));
            let mut tasks = Vec::from_iter(tasks.filter(|&task| tree.is_surer_after(task)));
            tasks.sort_unstable_by_key(|task| (task.key, u8::MAX - task.depth));
            tasks.dedup_by_key(|task| task.key);
            unless_empty(tasks)
        })
    }
}
