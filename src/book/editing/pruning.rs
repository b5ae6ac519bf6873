//! Taking lines out of a book.

use std::collections::HashMap;

use crate::book::entry::{Entry, Leaf};
use crate::book::{Key, Tree};
use crate::game::{PackedMove, Score};

/// Which positions stay. Lines begin at the start, and at each position that no other leads to.
pub(crate) struct Pruning {
    /// The most that a line may lose, both sides' moves together.
    pub(crate) loss: Option<Score>,
    /// The longest line from the start.
    pub(crate) moves: Option<u8>,
    /// Whether lines begin only at the start.
    pub(crate) only_from_start: bool,
}

impl Tree {
    /// The values of the positions that stay do not change, since the best of the moves that are
    /// cut becomes the leaf.
    pub(crate) fn prune(&mut self, pruning: &Pruning) {
        self.back_up();
        let losses = self.least_losses(pruning.only_from_start);
        let least_empties =
            pruning.moves.map_or(0, |it| self.start().empties().saturating_sub(it.into()));
        let stays = |key: Key| {
            self.space.empties(key) >= least_empties
                && losses
                    .get(&key)
                    .is_some_and(|&loss| pruning.loss.is_none_or(|most| loss <= most))
        };
        let kept = self.entries().filter(|&(key, _)| stays(key));
        let kept =
            Vec::from_iter(kept.map(|(key, entry)| (key, self.leaf_without(key, entry, stays))));
        self.layers.iter_mut().for_each(HashMap::clear);
        kept.into_iter().for_each(|(key, leaf)| self.insert(key, Entry::new(leaf)));
        self.back_up();
    }

    fn least_losses(&self, only_from_start: bool) -> HashMap<Key, Score> {
        let mut losses = HashMap::from([(self.space.key(&self.start()), Score::ZERO)]);
        for key in self.parents_first() {
            if !only_from_start {
                losses.entry(key).or_default();
            }
            let Some((&loss, entry)) = losses.get(&key).zip(self.get(key)) else { continue };
            for (_, child, reply) in self.links(key) {
                let loss = loss + entry.value.score(Score::ZERO) + reply.value.score(Score::ZERO);
                losses.entry(child).and_modify(|least| *least = loss.min(*least)).or_insert(loss);
            }
        }
        losses
    }

    /// The leaf of a position once only some of its links are left.
    fn leaf_without(
        &self,
        key: Key,
        Entry { leaf, .. }: Entry,
        stays: impl Fn(Key) -> bool,
    ) -> Leaf {
        let cut = self.links(key).filter(|&(_, child, _)| !stays(child));
        let mut exits = Vec::from_iter(cut.map(|(step, _, it)| (step, -it.value, it.leaf.depth)));
        if exits.is_empty() {
            return leaf;
        } else if self.exits(key).next().is_some() {
            let step = self.after_leaf(key, leaf).map_or(PackedMove::NONE, |_| leaf.step());
            exits.push((step, leaf.value(), leaf.depth));
        }
        // Moves of unknown value only widen the bounds.
        exits
            .sort_by_key(|&(step, value, _)| (step == PackedMove::NONE, -value.score(Score::ZERO)));
        let (step, best, depth) = exits[0];
        let all =
            exits.iter().fold(best, |all, exit| all.beside_unknown(exit.1)).kept_apart().bounded();
        Leaf::new(step, all.score, (all.upper - all.score).max(all.score - all.lower), depth)
    }
}
