//! The wipe-out search: can a side force an early end to the game, such as a wipe-out?
//!
//! The main search trusts the evaluation, which knows little of a side that is about to lose its
//! last disc. This one is plain alpha-beta on the rules alone, and prunes nothing. Its length
//! counts the discs placed, so a pass costs nothing.

use super::child;
use super::control::Halt;
use super::worker::Worker;
use crate::eval::Node;
use crate::eval::order::Aim;
use crate::game::bits::{Bits, Board};
use crate::game::kernel::{rays, vectorised};
use crate::game::variant::Variant;
use crate::game::{Centidiscs, Discs, PackedMove};

/// Searches up to this length take microseconds, and are finished even when the time is up.
pub(super) const SHORT_SEARCH: u32 = 8;
/// Bounds such a search under rules with many moves, to a few milliseconds.
pub(super) const SHORT_SEARCH_NODES: u64 = 200_000;
/// Shorter searches cost less than ordering their moves would.
const ORDERED_LENGTH: u32 = 4;
/// A side with at most this many discs, against over twice as many, is in danger.
const FEW_DISCS: u32 = 4;

/// That the attacker can end the game within `length` moves, with a score of at least `target`.
#[derive(Clone, Copy)]
pub(super) struct Claim {
    pub(super) target: Discs,
    pub(super) length: u32,
    pub(super) attacker_moves: bool,
    /// The search gives up when the thread's node count reaches this.
    pub(super) last_node: u64,
}

impl Claim {
    /// What remains to be shown after `played`; `None` if that move is one too many.
    #[inline(always)]
    pub(super) fn after(self, played: PackedMove) -> Option<Claim> {
        let length = self.length.checked_sub(u32::from(played != PackedMove::PASS))?;
        Some(Claim { length, attacker_moves: !self.attacker_moves, ..self })
    }
}

impl<V: Variant> Worker<'_, V> {
    /// The discs that must all go if the attacker is to get the highest score.
    #[inline(always)]
    pub(super) fn prey(&self, board: Board<V::Bits>, attacker_moves: bool) -> V::Bits {
        let discs = if attacker_moves == self.variant.is_anti() { board.own } else { board.foe };
        discs & self.variant.squares()
    }

    /// Whether `claim`, made before the move `played`, holds on the board after it.
    #[inline(always)]
    pub(super) fn holds_after(
        &mut self,
        played: PackedMove,
        board: Board<V::Bits>,
        claim: Claim,
    ) -> Result<bool, Halt> {
        claim.after(played).map_or(Ok(false), |claim| self.holds(board, claim))
    }

    /// [`Halt`] means that the answer is unknown.
    #[inline(always)]
    pub(super) fn holds(&mut self, board: Board<V::Bits>, claim: Claim) -> Result<bool, Halt> {
        let prey = self.prey(board, claim.attacker_moves);
        if claim.target == self.variant.max_score() && self.escapes(board, prey, claim.length) {
            return Ok(false);
        }
        self.wipe_out_node(board, claim)
    }

    /// Whether some of `prey` is sure to be left after `length` moves.
    #[inline(always)]
    fn escapes(&self, board: Board<V::Bits>, prey: V::Bits, length: u32) -> bool {
        match length {
            0 => prey.any(),
            // One move flips only along the lines through its square.
            1 => {
                let mut squares = self.variant.empties(board);
                for index in prey.indices().take(5) {
                    squares &= rays::star(index);
                }
                prey.any() && !squares.any()
            }
            _ => (prey & self.shape.corners).any(),
        }
    }

    fn wipe_out_node(&mut self, board: Board<V::Bits>, claim: Claim) -> Result<bool, Halt> {
        vectorised!(self.variant.kernel(), {
            if self.nodes >= claim.last_node {
                return Err(Halt);
            } else if claim.length > SHORT_SEARCH {
                self.poll()?;
            }
            let moves = self.variant.moves(board);
            if !moves.any() {
                if let Some(passed) = self.variant.after_forced_pass(board) {
                    return self.holds_after(PackedMove::PASS, passed, claim);
                }
                let score = self.variant.final_score(board);
                return Ok(claim.target <= if claim.attacker_moves { score } else { -score });
            }
            if claim.length >= ORDERED_LENGTH {
                let node = Node { board, moves: Board { own: moves, foe: V::Bits::NONE } };
                return Ok(self.deciding_move(&node, claim)?.is_some() == claim.attacker_moves);
            }
            // One move settles it: for the attacker one that holds, for the defender one that fails.
            let mut outcome = Ok(!claim.attacker_moves);
            for index in moves.indices() {
                self.variant.for_each_child(
                    board,
                    V::Bits::bit(index),
                    #[inline(always)]
                    |played, child| {
                        if outcome == Ok(!claim.attacker_moves) {
                            self.nodes += 1;
                            outcome = self.holds_after(played, child, claim);
                        }
                    },
                );
                if outcome != Ok(!claim.attacker_moves) {
                    break;
                }
            }
            outcome
        })
    }

    /// A move with which the attacker proves `claim`, or the defender refutes it.
    #[inline(always)]
    pub(super) fn deciding_move(
        &mut self,
        node: &Node<V::Bits>,
        claim: Claim,
    ) -> Result<Option<child::Child<V::Bits>>, Halt> {
        // Each side tries first what leaves the other few moves, and the prey few discs or many.
        let mut children = self.children(node, Aim::Score);
        let sign = if claim.attacker_moves { 1 } else { -1 };
        for child in &mut children {
            let prey = self.prey(child.node.board, !claim.attacker_moves).count() as i32;
            child.cost = child.node.moves.own.count() as i32 + sign * prey;
        }
        child::sort(&mut children);
        let mut found = None;
        for child in &children {
            if self.holds_after(child.played, child.node.board, claim)? == claim.attacker_moves {
                found = Some(*child);
                break;
            }
        }
        self.recycle(children);
        Ok(found)
    }

    /// The score of a wipe-out within `length` moves, if the attacker's prey is few and it has one.
    #[inline(always)]
    pub(super) fn wipe_out(
        &mut self,
        board: Board<V::Bits>,
        attacker_moves: bool,
        length: u32,
    ) -> Option<Centidiscs> {
        let [few, many] =
            [attacker_moves, !attacker_moves].map(|moves| self.prey(board, moves).count());
        if few > FEW_DISCS || many <= 2 * few + FEW_DISCS {
            return None;
        }
        let target = self.variant.max_score();
        let last_node = self.nodes + SHORT_SEARCH_NODES;
        let claim = Claim { target, length: length.min(SHORT_SEARCH), attacker_moves, last_node };
        let score = if attacker_moves { target } else { -target };
        (self.holds(board, claim) == Ok(true)).then_some(score.centidiscs())
    }
}
