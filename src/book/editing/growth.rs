//! Growing a book best first, after Russell and Wefald's MGSS*.
//!
//! Each leaf offers two kinds of search: to add the position after it, or to look at it more deeply.
//! A search gains the discs by which it narrows the leaf's bounds, times the leaf's influence, and
//! a new position also gains for each game that reaches it. The most gain for the cost goes first.

use std::collections::HashSet;
use std::num::NonZeroU64;

use super::cost::cost;
use super::plan::{DEEPENING, unless_empty};
use super::traffic::{Audience, Traffic};
use super::{Plan, Task};
use crate::book::{Key, Tree};
use crate::game::Score;
use crate::search::nominal;

/// A round walks the whole book, so by default it adds a share of it: the walks then cost little,
/// and the order is still close to best first.
const SHARE_A_ROUND: u64 = 32;
const SMALLEST_ROUND: u64 = 4;
/// A round leaves for later what is worth less than this share of its best search.
const LEAST_WORTH: f64 = 1.0 / 32.0;
/// What a game gains from finding a position in the book, as a share of its margin, or of a disc.
const COVERAGE: f64 = 0.25;
/// Growth to a size must end even where the last positions are worth next to nothing. So it spends
/// on deeper searches at most this many times what its positions cost at the least depth.
const MOST_DEEPENING: f64 = 3.0;

/// How far a book grows.
#[derive(Clone, Copy)]
pub(crate) struct Reach {
    /// The size to stop at.
    pub(crate) positions: u64,
    /// The most that the moves of a line may lose, both sides' together.
    pub(crate) loss: Score,
    /// The positions that a round adds. A line gains at most one move in a round.
    pub(crate) batch: Option<NonZeroU64>,
    /// Whether to go on with deeper searches once no position can be added, until all is proved.
    pub(crate) is_endless: bool,
}

pub(crate) struct Growth {
    audience: Audience,
    reach: Reach,
    /// The positions whose leaves are left to other shards.
    foreign: HashSet<Key>,
    /// What deeper searches may still cost.
    credit: f64,
}

struct Candidate {
    /// The position whose leaf it works on.
    origin: Key,
    task: Task,
    cost: f64,
    /// The gain for each unit of cost.
    worth: f64,
}

impl Growth {
    pub(crate) fn new(audience: Audience, reach: Reach) -> Growth {
        Growth { audience, reach, foreign: HashSet::new(), credit: 0.0 }
    }

    /// Deals out the leaves of `tree` in the order of their worth, and keeps to those whose places
    /// are `own`, and to all that grows from them.
    pub(crate) fn keep_to_share(&mut self, tree: &Tree, own: impl Fn(u64) -> bool) {
        let mut leaves = Vec::from_iter(self.audience.leaves(tree));
        let weight = |(_, traffic): &(Key, Traffic)| traffic.games() + traffic.influence();
        leaves.sort_by(|one, other| weight(other).total_cmp(&weight(one)));
        let others = leaves.into_iter().zip(0..).filter(|&(_, place)| !own(place));
        self.foreign = others.map(|((key, _), _)| key).collect();
    }

    fn offers(&self, tree: &Tree, origin: Key, traffic: Traffic) -> Option<Vec<Candidate>> {
        let leaf = tree.get(origin)?.leaf;
        let cost_of = |task: Task| cost(tree.space.empties(task.key), task.depth);
        let narrowing = |task| (leaf.margin() - tree.margin_after(task)).discs();
        let offer = |task, gain: f64, cost| Candidate { origin, task, cost, worth: gain / cost };

        // Better weights gain even at the same depth.
        let solves = |&depth: &u8| nominal::solves(depth, tree.space.empties(origin));
        let deepest = (leaf.depth..tree.max_depth).find(solves).unwrap_or(tree.max_depth);
        let depths = (leaf.depth..deepest).step_by(DEEPENING.into()).chain([deepest]);
        // Of those that come to the same search, the least is found last and so is taken.
        let deeper = depths.rev().map(|depth| tree.task(origin, depth));
        let deeper = deeper.map(|task| (task, narrowing(task))).filter(|&(_, discs)| discs > 0.0);
        let deeper =
            deeper.map(|(task, discs)| offer(task, traffic.influence() * discs, cost_of(task)));
        let mut offers =
            Vec::from_iter(deeper.max_by(|one, other| one.worth.total_cmp(&other.worth)));

        let child = tree.after_leaf(origin, leaf)?;
        if traffic.loss <= self.reach.loss && tree.has_room_for(child) {
            let task = tree.task(child, Tree::depth_after(leaf));
            let usual = tree.margin_after(tree.task(child, 0)).discs().max(1.0);
            let gain =
                traffic.games() * COVERAGE * usual + traffic.influence() * narrowing(task).max(0.0);
            // The other moves out of the book must then be searched too.
            offers.push(offer(task, gain, 2.0 * cost_of(task)));
        }
        Some(offers)
    }

    fn choose(&mut self, tree: &Tree) -> Vec<Task> {
        let leaves = self.audience.leaves(tree).into_iter();
        let own = leaves.filter(|(key, _)| !self.foreign.contains(key));
        let offers = own.filter_map(|(key, traffic)| self.offers(tree, key, traffic)).flatten();
        let room = self.reach.positions.saturating_sub(tree.len());
        let mut ranked = Vec::from_iter(offers.filter(|it| room > 0 || it.task.key == it.origin));
        ranked.sort_by(|one, other| other.worth.total_cmp(&one.worth));
        let is_endless = self.reach.is_endless;
        if !is_endless && ranked.iter().all(|it| it.task.key == it.origin) {
            return Vec::new();
        }

        let usual = (tree.len() / SHARE_A_ROUND).max(SMALLEST_ROUND);
        let batch = self.reach.batch.map_or(usual, NonZeroU64::get);
        let least = ranked.first().map_or(0.0, |best| best.worth * LEAST_WORTH);
        let (mut round, mut busy, mut added, mut deepened) = (Vec::new(), HashSet::new(), 0, 0);
        for Candidate { origin, task, cost: price, worth } in ranked {
            if room > 0 && added == batch.min(room)
                || is_endless && (worth < least || deepened == batch)
            {
                break;
            } else if busy.contains(&origin) || busy.contains(&task.key) {
                continue;
            } else if task.key != origin {
                let usual = cost(tree.space.empties(origin), tree.settings.depth);
                (added, self.credit) = (added + 1, self.credit + MOST_DEEPENING * 2.0 * usual);
            } else if is_endless || deepened < batch && price <= self.credit {
                (deepened, self.credit) = (deepened + 1, self.credit - price);
            } else {
                continue;
            }
            busy.extend([origin, task.key]);
            round.push(task);
        }
        round
    }
}

impl Plan for Growth {
    fn next_round(&mut self, tree: &mut Tree) -> Option<Vec<Task>> {
        // Values and leaves decide where to grow, so they are settled first.
        unless_empty(tree.unsettled()).or_else(|| {
            tree.back_up();
            unless_empty(self.choose(tree))
        })
    }
}
