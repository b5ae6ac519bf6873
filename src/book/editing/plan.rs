//! Changing a book in rounds of searches, and the plan that adds given lines.

use std::collections::{BTreeMap, BTreeSet};

use super::LeafSearch;
use crate::book::entry::{Entry, Leaf};
use crate::book::margin::balanced_iteration;
use crate::book::space::discs;
use crate::book::{BookError, Key, Tree};
use crate::game::{Basis, PackedMove, Position, Score};
use crate::record::Game;
use crate::search::{Goal, Iteration, Limits, Request, nominal};

/// The nominal depth that a second look adds, which makes it cost several of the first.
pub(super) const DEEPENING: u8 = 4;

/// The searches of a round do not depend on each other, so their results do not depend on how they
/// are shared among threads.
pub(crate) trait Plan {
    /// `None` when the plan is complete and the book is settled.
    fn next_round(&mut self, tree: &mut Tree) -> Option<Vec<Task>>;
}

/// A search of the moves that leave the book from one position, which is added if it is new.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Task {
    pub(super) key: Key,
    pub(super) depth: u8,
    /// A deeper search has found none of these moves to be better than this.
    ceiling: Option<Score>,
}

pub(super) fn unless_empty(tasks: Vec<Task>) -> Option<Vec<Task>> {
    (!tasks.is_empty()).then_some(tasks)
}

impl Tree {
    /// A task as near to `depth` as this run allows.
    pub(super) fn task(&self, key: Key, depth: u8) -> Task {
        Task { key, depth: depth.min(self.max_depth).max(self.settings.depth), ceiling: None }
    }

    /// The depth at which the position after `leaf` is as sure as the leaf was, so that adding it
    /// loses nothing.
    pub(super) fn depth_after(leaf: Leaf) -> u8 {
        leaf.depth.saturating_sub(u8::from(!leaf.is_proved()))
    }

    /// The searches for the positions that have moves out of the book, but do not know the best of
    /// them. Those moves matter less than the one that has joined the book, so they get less depth.
    pub(crate) fn unsettled(&self) -> Vec<Task> {
        let is_unsettled = |&(key, entry): &(Key, Entry)| {
            self.after_leaf(key, entry.leaf).is_none() && self.exits(key).next().is_some()
        };
        let task = |(key, Entry { leaf, .. })| {
            let is_still_needed = leaf.is_proved() || leaf.step() == PackedMove::NONE;
            let less = if is_still_needed { 0 } else { DEEPENING };
            let task = self.task(key, leaf.depth.saturating_sub(less));
            Task { ceiling: (task.depth < leaf.depth).then(|| leaf.score()), ..task }
        };
        let mut tasks = Vec::from_iter(self.entries().filter(is_unsettled).map(task));
        tasks.sort_unstable();
        tasks
    }

    /// The margin that the task's result will have at most.
    pub(super) fn margin_after(&self, Task { key, depth, .. }: Task) -> Score {
        match self.space.empties(key) {
            empties if nominal::solves(depth, empties) => Score::ZERO,
            empties => self.noise.margin_at_depth(empties, depth),
        }
    }

    /// Whether the task searches moves again that have a value already.
    pub(crate) fn is_deepened_by(&self, task: Task) -> bool {
        self.get(task.key).is_some_and(|entry| self.after_leaf(task.key, entry.leaf).is_some())
    }

    pub(crate) fn request(&self, Task { key, depth, .. }: Task) -> Request {
        let (position, empties) = (self.space.position(key), self.space.empties(key));
        let moves = Vec::from_iter(self.exits(key).map(PackedMove::to_move::<u64>));
        // Without a move there is nothing to find, so the search is as short as one can be.
        let last =
            if moves.is_empty() { Iteration::Plies(1) } else { balanced_iteration(depth, empties) };
        let goal = if matches!(last, Iteration::Plies(_)) { Goal::Analyze } else { Goal::Solve };
        Request { moves, ..Request::new(position, goal) }.within(Limits::up_to(last, empties))
    }

    /// Adds or renews a position with the result of the task's [`Tree::request`].
    pub(crate) fn complete(&mut self, task: Task, found: &LeafSearch) {
        let (report, empties) = (&found.report, self.space.empties(task.key));
        let is_best = |step: &PackedMove| Some(step.to_move::<u64>()) == report.best_move();
        let step = self.space.children(task.key).map(|(step, _)| step).find(is_best);
        let (score, margin) = if report.best().basis == Basis::Exact {
            (report.best().score, Score::ZERO)
        } else {
            let margin = self.noise.margin_at_depth(empties, task.depth);
            let score = found.estimate(self.noise, empties, margin);
            (task.ceiling.map_or(score, |ceiling| score.min(ceiling)), margin)
        };
        let leaf = Leaf::new(step.unwrap_or(PackedMove::NONE), score, margin, task.depth);
        self.insert(task.key, Entry::new(leaf));
    }
}

/// Adds the positions of games, the latest first, so that each is searched once.
#[derive(Default)]
pub(crate) struct Learning {
    by_discs: BTreeMap<usize, BTreeSet<Key>>,
}

impl Learning {
    /// Takes in the game's start, and the other positions of all its lines up to the book's horizon.
    pub(crate) fn add(&mut self, tree: &Tree, game: &Game) -> Result<(), BookError> {
        tree.space.admit(game.rules())?;
        let last_empties = game.start().empties().min(tree.settings.horizon.into());
        for (_, position) in game.nodes().filter(|(_, it)| it.empties() >= last_empties) {
            self.note(tree, tree.space.key(&position));
        }
        Ok(())
    }

    /// Takes in every line of so many moves from `root`, up to the book's horizon.
    pub(crate) fn add_every_line(&mut self, tree: &Tree, root: &Position, moves: u8) {
        let mut layer = BTreeSet::from([tree.space.key(root)]);
        for _ in 0..moves {
            let children = layer.iter().flat_map(|&key| tree.space.children(key));
            layer = children.map(|(_, key)| key).filter(|&key| tree.has_room_for(key)).collect();
            layer.iter().for_each(|&key| self.note(tree, key));
        }
    }

    fn note(&mut self, tree: &Tree, key: Key) {
        if !tree.contains(key) {
            self.by_discs.entry(discs(key)).or_default().insert(key);
        }
    }

    /// How many positions are still to be added.
    pub(crate) fn len(&self) -> u64 {
        self.by_discs.values().map(|keys| keys.len() as u64).sum()
    }

    /// The depth for each new position that takes the place of a deep leaf, or follows one that does.
    fn inherited_depths(&self, tree: &Tree) -> BTreeMap<Key, u8> {
        let is_new = |key: &Key| self.by_discs.get(&discs(*key)).is_some_and(|it| it.contains(key));
        let deep = tree.entries().filter(|(_, entry)| entry.leaf.depth > tree.settings.depth);
        let heirs = deep.filter_map(|(key, Entry { leaf, .. })| {
            Some((tree.after_leaf(key, leaf)?, Tree::depth_after(leaf)))
        });
        let (mut waiting, mut depths) = (Vec::from_iter(heirs), BTreeMap::new());
        while let Some((key, depth)) = waiting.pop() {
            if is_new(&key) && depths.get(&key) < Some(&depth) {
                depths.insert(key, depth);
                let children = tree.space.children(key);
                waiting.extend(children.map(|(_, child)| (child, depth.saturating_sub(1))));
            }
        }
        depths
    }
}

impl Plan for Learning {
    fn next_round(&mut self, tree: &mut Tree) -> Option<Vec<Task>> {
        let depths = self.inherited_depths(tree);
        let task = |key| tree.task(key, depths.get(&key).copied().unwrap_or(0));
        match self.by_discs.pop_last() {
            Some((_, keys)) => Some(keys.into_iter().map(task).collect()),
            None => unless_empty(tree.unsettled()),
        }
    }
}
