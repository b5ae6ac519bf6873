//! Choosing the positions to add: best first, or those of given games.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use super::space::discs;
use super::{Book, BookError, Key};
use crate::game::{Position, Score};
use crate::record::Game;

/// Extends a book in rounds. The searches of a round do not depend on each other, so their results
/// do not depend on how they are shared among threads.
pub(crate) trait Plan {
    /// The positions to search next; `None` when the plan is complete and the book is settled.
    fn next_round(&mut self, book: &mut Book) -> Option<Vec<Key>>;
}

fn unless_empty(keys: Vec<Key>) -> Option<Vec<Key>> {
    (!keys.is_empty()).then_some(keys)
}

/// Adds the positions of games, the latest first, so that each is searched once.
#[derive(Default)]
pub(crate) struct Lesson {
    by_discs: BTreeMap<usize, BTreeSet<Key>>,
}

impl Lesson {
    /// Takes in the game's start, and its other positions up to the book's horizon.
    pub(crate) fn add(&mut self, book: &Book, game: &Game) -> Result<(), BookError> {
        book.space.admit(game.rules())?;
        let last_empties = game.start().empties().min(book.settings.horizon.into());
        for position in game.positions().take_while(|position| position.empties() >= last_empties) {
            let key = book.space.key(&position);
            if !book.contains(key) {
                self.by_discs.entry(discs(key)).or_default().insert(key);
            }
        }
        Ok(())
    }

    /// How many positions are still to be added.
    pub(crate) fn len(&self) -> u64 {
        self.by_discs.values().map(|keys| keys.len() as u64).sum()
    }
}

impl Plan for Lesson {
    fn next_round(&mut self, book: &mut Book) -> Option<Vec<Key>> {
        match self.by_discs.pop_last() {
            Some((_, keys)) => Some(Vec::from_iter(keys)),
            None => unless_empty(book.unsettled()),
        }
    }
}

/// How far a book grows.
#[derive(Clone, Copy)]
pub(crate) struct Reach {
    /// The size to stop at.
    pub(crate) positions: u64,
    /// The most that the moves of a line may lose, both sides' together.
    pub(crate) loss: Score,
    /// What each move of a line adds to its loss when lines are ranked: more makes a wider book.
    pub(crate) move_cost: Score,
}

/// Adds the positions after the leaves that the best lines from a root end in.
pub(crate) struct Growth {
    pub(crate) root: Position,
    pub(crate) reach: Reach,
}

impl Growth {
    /// A round walks the whole book, so it adds a share of it: the walks then cost little, and the
    /// order is still close to best first.
    const SHARE_A_ROUND: u64 = 32;
    const SMALLEST_ROUND: u64 = 4;

    /// The positions just outside the book and within reach, each with the least loss that leads there.
    fn frontier(&self, book: &Book) -> HashMap<Key, Score> {
        let mut frontier = HashMap::new();
        let mut layer = HashMap::from([(book.space.key(&self.root), Score::ZERO)]);
        while !layer.is_empty() {
            let mut next = HashMap::new();
            for (key, loss) in layer {
                let Some(entry) = book.get(key) else { continue };
                let best = entry.value.score(Score::ZERO);
                let note = |losses: &mut HashMap<Key, Score>, child, score| {
                    let loss = loss + best - score;
                    if loss <= self.reach.loss {
                        let least = losses.entry(child).or_insert(loss);
                        *least = loss.min(*least);
                    }
                };
                for (_, child, entry) in book.links(key) {
                    note(&mut next, child, -entry.value.score(Score::ZERO));
                }
                if let Some((leaf, child)) = book.open_leaf(key, entry) {
                    note(&mut frontier, child, leaf.score);
                }
            }
            layer = next;
        }
        frontier.retain(|&key, _| book.space.empties(key) >= book.settings.horizon.into());
        frontier
    }
}

impl Plan for Growth {
    fn next_round(&mut self, book: &mut Book) -> Option<Vec<Key>> {
        // Values and leaves decide where to grow, so they are settled first.
        if let Some(unsettled) = unless_empty(book.unsettled()) {
            return Some(unsettled);
        }
        book.back_up();
        let rank = |(key, loss): (Key, Score)| {
            (loss.centidiscs() + discs(key) as i32 * self.reach.move_cost.centidiscs(), key)
        };
        let mut ranked: Vec<(i32, Key)> = self.frontier(book).into_iter().map(rank).collect();
        ranked.sort_unstable();
        let round = (book.len() / Self::SHARE_A_ROUND).max(Self::SMALLEST_ROUND);
        let room = self.reach.positions.saturating_sub(book.len());
        unless_empty(
            ranked.into_iter().take(round.min(room) as usize).map(|(_, key)| key).collect(),
        )
    }
}
