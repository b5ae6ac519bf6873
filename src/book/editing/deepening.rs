//! Searching chosen positions of a book again.

use std::collections::HashSet;

use super::plan::{DEEPENING, unless_empty};
use super::{Plan, Task};
use crate::book::{Key, Tree};
use crate::game::Position;
use crate::record::Game;

/// Searches again whatever is less sure than the run's depth and weights would make it.
pub(crate) struct Uniform(Vec<Task>);

impl Uniform {
    /// Takes the positions below `root`, or else all, whose places in the list are `own`. The
    /// earliest come first, in case the run is cut short.
    pub(crate) fn new(tree: &Tree, root: Option<Position>, own: impl Fn(u64) -> bool) -> Uniform {
        let below = root.map(|root| tree.below(&root));
        let keys =
            tree.parents_first().filter(|key| below.as_ref().is_none_or(|it| it.contains(key)));
        let tasks = keys.map(|key| tree.task(key, 0)).filter(|&task| tree.is_surer_after(task));
        Uniform(tasks.zip(0..).filter(|&(_, place)| own(place)).map(|(task, _)| task).collect())
    }
}

impl Plan for Uniform {
    fn next_round(&mut self, tree: &mut Tree) -> Option<Vec<Task>> {
        self.0.retain(|&task| tree.is_surer_after(task));
        unless_empty(std::mem::take(&mut self.0)).or_else(|| unless_empty(tree.unsettled()))
    }
}

impl Tree {
    pub(super) fn is_surer_after(&self, task: Task) -> bool {
        self.get(task.key).is_some_and(|entry| self.margin_after(task) < entry.leaf.margin())
    }
}

/// Searches each position of a line once more, and more deeply than before. It goes on along the
/// book's main line from there, as often as that changes.
pub(crate) struct Recheck {
    line: Vec<Key>,
    done: HashSet<Key>,
}

impl Recheck {
    pub(crate) fn new(tree: &Tree, line: &Game) -> Recheck {
        let line = line.positions().map(|position| tree.space.key(&position)).collect();
        Recheck { line, done: HashSet::new() }
    }
}

impl Plan for Recheck {
    fn next_round(&mut self, tree: &mut Tree) -> Option<Vec<Task>> {
        if let Some(unsettled) = unless_empty(tree.unsettled()) {
            return Some(unsettled);
        }
        tree.back_up();
        let main_line = self.line.last().into_iter().flat_map(|&last| tree.main_line(last));
        let keys = self.line.iter().copied().chain(main_line).filter(|&key| self.done.insert(key));
        let deeper =
            |key| Some(tree.task(key, tree.get(key)?.leaf.depth.saturating_add(DEEPENING)));
        unless_empty(keys.filter_map(deeper).filter(|&task| tree.is_surer_after(task)).collect())
    }
}
