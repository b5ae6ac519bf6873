//! Finding forced endings at the root by the wipe-out search: when to try it, and how far.

use super::child::Child;
use super::control::Halt;
use super::request::Request;
use super::wipe_out::{Claim, SHORT_SEARCH, SHORT_SEARCH_NODES};
use super::worker::Worker;
use crate::game::bits::Bits;
use crate::game::variant::Variant;
use crate::game::{Discs, Move, PackedMove, Position};

/// Longer searches get one node for this many of the main search: most positions have none.
const USUAL_RATIO: u64 = 128;
/// The same where the prey has at most [`SCARCE_DISCS`], or the main search has seen a wipe-out.
const SUSPECT_RATIO: u64 = 4;
const SCARCE_DISCS: u32 = 5;
/// One more move makes a search about this many times as large.
const GROWTH: u64 = 3;

/// A move whose result is proved, with the play that leads to it.
pub(super) struct ForcedLine {
    pub(super) moves: Vec<Move>,
    pub(super) score: Discs,
}

impl ForcedLine {
    /// Sorts the quickest win first, and among losses the longest defence.
    pub(super) fn order(&self) -> (Discs, i32) {
        let length = self.moves.iter().filter(|&&played| played != Move::Pass).count() as i32;
        (-self.score, length * self.score.0.signum())
    }
}

/// How far one question has been followed up.
#[derive(Clone, Copy, Default)]
struct Progress {
    /// No shorter line forces it.
    length: u32,
    /// The nodes that the last attempt took.
    cost: u64,
}

/// Iterative deepening of searches beside that of the main search, so the first found is the shortest.
#[derive(Default)]
pub(super) struct WipeOutSearch {
    /// The depth of the main search, which a short search does not exceed.
    pub(super) depth: u32,
    /// Whether the main search has found a wipe-out, so that only its length is in question.
    pub(super) is_certain: bool,
    wins: Progress,
    losses: Vec<(PackedMove, Progress)>,
    /// On searches that are not short.
    spent: u64,
    /// The position and the moves that were asked about, until one of them is found to be forced.
    question: Option<(Position, Vec<Move>)>,
}

impl WipeOutSearch {
    /// Goes on from the last search if that was about the same moves, as when a GUI asks for one
    /// depth after another. Beginning again would cost more than the main search, which has the table.
    pub(super) fn begin(&mut self, request: &Request) {
        let question = Some((request.position, request.moves.clone()));
        if self.question != question {
            *self = WipeOutSearch { question, ..WipeOutSearch::default() };
        }
        (self.depth, self.spent) = (0, 0);
    }

    /// The place of the move that wins every disc soonest, if one is found.
    pub(super) fn win<V: Variant>(
        &mut self,
        worker: &mut Worker<V>,
        children: &[Child<V::Bits>],
    ) -> Option<(usize, ForcedLine)> {
        let mut progress = self.wins;
        let found = self.deepen(worker, &mut progress, children, true);
        self.wins = progress;
        found
    }

    /// The longest defence after a move that loses every disc, if it is found to.
    pub(super) fn loss<V: Variant>(
        &mut self,
        worker: &mut Worker<V>,
        child: Child<V::Bits>,
    ) -> Option<ForcedLine> {
        let place = self.losses.iter().position(|&(played, _)| played == child.played);
        let mut progress = place.map(|place| self.losses.swap_remove(place).1).unwrap_or_default();
        let found = self.deepen(worker, &mut progress, &[child], false);
        self.losses.push((child.played, progress));
        found.map(|(_, forced)| forced)
    }

    /// Any other early end: that the first of `children` gets `score`, and none of them more.
    pub(super) fn ending<V: Variant>(
        &mut self,
        worker: &mut Worker<V>,
        children: &[Child<V::Bits>],
        score: Discs,
    ) -> Option<ForcedLine> {
        let (first, last_node) = (&children[0], worker.nodes * 2 + SHORT_SEARCH_NODES);
        let at_least = Claim { target: score, length: self.depth, attacker_moves: true, last_node };
        let at_most = Claim { target: -score, attacker_moves: false, ..at_least };
        // A score may be whole by chance, or come from the solver. That shows cheaply at the end of
        // the expected line, whereas the search would use up all its nodes.
        let (end, played) = worker.remembered_end(first, self.depth);
        let placed = worker.empties(first.node) - worker.empties(end);
        let (length, attacker_moves) = (self.depth.saturating_sub(placed), played % 2 == 0);
        if worker.holds(end.board, Claim { length, attacker_moves, ..at_least }) != Ok(true) {
            return None;
        }
        let mut holds = |child: &Child<V::Bits>, claim| {
            worker.holds_after(child.played, child.node.board, claim) == Ok(true)
        };
        (holds(first, at_least) && children.iter().all(|child| holds(child, at_most)))
            .then(|| ForcedLine { moves: worker.forced_line(first, score, self.depth), score })
    }

    fn deepen<V: Variant>(
        &mut self,
        worker: &mut Worker<V>,
        progress: &mut Progress,
        children: &[Child<V::Bits>],
        attacker_moves: bool,
    ) -> Option<(usize, ForcedLine)> {
        let (target, node) = (worker.variant.max_score(), children.first()?.node);
        let is_scarce = worker.prey(node.board, !attacker_moves).count() <= SCARCE_DISCS;
        while progress.length <= worker.empties(node) + 1 {
            let (length, start) = (progress.length, worker.nodes);
            let allowance = self.allowance(length, start, is_scarce);
            if allowance <= progress.cost * GROWTH {
                break;
            }
            let claim = Claim { target, length, attacker_moves, last_node: start + allowance };
            let found = first_that_holds(worker, children, claim);
            progress.cost = worker.nodes - start;
            self.spent += if length > SHORT_SEARCH { progress.cost } else { 0 };
            if let Some(place) = found.ok()? {
                self.question = None;
                let score = if attacker_moves { target } else { -target };
                let moves = worker.forced_line(&children[place], score, length);
                return Some((place, ForcedLine { moves, score }));
            }
            progress.length += 1;
        }
        None
    }

    /// The nodes that a search of `length` moves may take, after `nodes` in all.
    fn allowance(&self, length: u32, nodes: u64, is_scarce: bool) -> u64 {
        if length.min(SHORT_SEARCH) > self.depth && !self.is_certain {
            0
        } else if length <= SHORT_SEARCH {
            SHORT_SEARCH_NODES
        } else {
            let ratio = if is_scarce || self.is_certain { SUSPECT_RATIO } else { USUAL_RATIO };
            let grant = if self.is_certain { nodes.min(SHORT_SEARCH_NODES) } else { 0 };
            (nodes / ratio + grant).saturating_sub(self.spent)
        }
    }
}

fn first_that_holds<V: Variant>(
    worker: &mut Worker<V>,
    children: &[Child<V::Bits>],
    claim: Claim,
) -> Result<Option<usize>, Halt> {
    for (place, child) in children.iter().enumerate() {
        if worker.holds_after(child.played, child.node.board, claim)? {
            return Ok(Some(place));
        }
    }
    Ok(None)
}
