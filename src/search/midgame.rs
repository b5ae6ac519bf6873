//! Principal-variation search to a fixed depth.

use super::child::{self, Child, lead_with};
use super::confidence::Confidence;
use super::control::Halt;
use super::null_window::{BestSoFar, Horizon, NullWindow};
use super::reductions::reduction;
use super::smoothing::Smoothing;
use super::table::{Bound, Draft, Entry};
use super::tuning::{FRONTIER_MOVES, ORDERING_START, PROMISING_LEAD, TABLE_DEPTH};
use super::worker::Worker;
use crate::eval::order::{Aim, BATCH, ChildBatch, FEATURES, MovePicker};
use crate::eval::{Judgement, Node};
use crate::game::bits::Bits;
use crate::game::kernel::vectorised;
use crate::game::variant::Variant;
use crate::game::{Centidiscs, PackedMove};

/// Shallower searches do not look for a wipe-out, and leave it to the deeper ones above them.
const PROOF_DEPTH: u32 = 3;

/// The depth of the searches that order the moves of a position searched to `depth`.
#[inline(always)]
fn ordering_depth(depth: u32) -> u32 {
    depth.saturating_sub(ORDERING_START.count()) / 3
}

impl<V: Variant> Worker<'_, V> {
    /// The score within `window`, or a bound on it outside.
    pub(crate) fn pvs(
        &mut self,
        node: &Node<V::Bits>,
        [alpha, beta]: [Centidiscs; 2],
        depth: u32,
    ) -> Result<Centidiscs, Halt> {
        vectorised!(self.variant.kernel(), {
            // Step 1. A leaf, a pass, which costs no ply, or a position at or near the end.
            if depth == 0 {
                return Ok(self.evaluate(*node));
            }
            if !node.moves.own.any() {
                return match node.after_forced_pass(self.variant) {
                    Some(passed) => Ok(-self.pvs(&passed, [-beta, -alpha], depth)?),
                    None => Ok(self.variant.final_score(node.board).centidiscs()),
                };
            }
            let guess = self.guess(*node).score;
            let smoothing = Smoothing::new(guess, depth, self.variant.max_score());
            let eased = smoothing.window([alpha, beta]);
            if depth == 1 {
                return Ok(smoothing.score(self.best_leaf(node, eased[1], u32::MAX)));
            }
            if self.is_cheaper_solved(node, depth) {
                return Ok(self.solved_score(node, [alpha, beta], guess));
            }

            // Step 2. Transposition table cutoff.
            self.poll()?;
            let known = self.table.probe(node.board);
            if known.draft >= Draft::plies(depth) {
                if known.lower.score >= beta || known.lower.score == known.upper.score {
                    return Ok(known.lower.score);
                } else if known.upper.score <= alpha {
                    return Ok(known.upper.score);
                }
            }

            // Step 3. Order the moves, with more care than off the principal variation.
            let mut children = self.children(node, Aim::Score);
            let led = lead_with(&mut children, known.best);
            let bound = guess.clamp(alpha, beta);
            self.sort_by_score(&mut children[led..], bound, ordering_depth(depth + 2))?;

            // Step 4. Search them, and store the result.
            let score = smoothing.score(self.pv_move_loop(&mut children, eased, depth)?);
            self.tt_store(node, depth, [alpha, beta], score, children[0].played);
            self.recycle(children);
            Ok(score)
        })
    }

    /// Searches `children` in order, and moves each new best one to the front, with its score.
    pub(super) fn pv_move_loop(
        &mut self,
        children: &mut [Child<V::Bits>],
        [mut alpha, beta]: [Centidiscs; 2],
        depth: u32,
    ) -> Result<Centidiscs, Halt> {
        let (mut best, mut candidate) = (-Centidiscs::INFINITY, 0);
        let mut next = 1;
        loop {
            let score = -self.pvs(&children[candidate].node, [-beta, -alpha], depth - 1)?;
            best = best.max(score);
            children[next - 1..=candidate].rotate_right(1);
            if score > alpha {
                (alpha, children[next - 1].score) = (score, score);
                children[..next].rotate_right(1);
            }
            if alpha >= beta {
                return Ok(best);
            }
            let horizon = Horizon::Plies { depth, on_pv: true };
            let window = NullWindow { alpha, horizon, all_node: true };
            let so_far = self.search_siblings(children, window, BestSoFar::from_child(next))?;
            if so_far.best.score <= alpha {
                return Ok(best.max(so_far.best.score));
            }
            (candidate, next) = (so_far.best_child, so_far.next + 1);
        }
    }

    /// Whether the move to `child`, from a position searched to `depth`, scores above `alpha`.
    #[inline(always)]
    pub(super) fn search_move(
        &mut self,
        child: &Node<V::Bits>,
        alpha: Centidiscs,
        depth: u32,
        rank: usize,
        on_pv: bool,
    ) -> Result<Centidiscs, Halt> {
        let reduction = reduction(depth, rank, on_pv, || alpha + self.evaluate(*child));
        if reduction > 0 {
            let score = -self.null_window(child, alpha.for_opponent(), depth - 1 - reduction)?;
            if score <= alpha {
                return Ok(score);
            }
        }
        Ok(-self.null_window(child, alpha.for_opponent(), depth - 1)?)
    }

    /// Whether the score is above `alpha`, as a bound on it.
    #[inline(always)]
    pub(crate) fn null_window(
        &mut self,
        node: &Node<V::Bits>,
        alpha: Centidiscs,
        depth: u32,
    ) -> Result<Centidiscs, Halt> {
        if depth == 0 {
            Ok(self.evaluate(*node))
        } else {
            self.null_window_node(node, alpha, depth)
        }
    }

    pub(super) fn null_window_node(
        &mut self,
        node: &Node<V::Bits>,
        alpha: Centidiscs,
        depth: u32,
    ) -> Result<Centidiscs, Halt> {
        vectorised!(self.variant.kernel(), {
            // Step 1. Without a move, pass or end the game.
            if !node.moves.own.any() {
                return match node.after_forced_pass(self.variant) {
                    Some(passed) => {
                        Ok(-self.null_window_node(&passed, alpha.for_opponent(), depth)?)
                    }
                    None => Ok(self.variant.final_score(node.board).centidiscs()),
                };
            }

            // Step 2. Transposition table cutoff.
            let in_table = depth >= TABLE_DEPTH.count();
            let mut known = Entry::NONE;
            if in_table {
                self.poll()?;
                known = self.table.probe(node.board);
                if known.draft >= Draft::plies(depth) {
                    if known.lower.score > alpha {
                        return Ok(known.lower.score);
                    } else if known.upper.score <= alpha {
                        return Ok(known.upper.score);
                    }
                }
            }

            // Step 3. Where a side is short of discs, a wipe-out may overturn the evaluation.
            let judgement @ Judgement { score: guess, .. } = self.guess(*node);
            if depth >= PROOF_DEPTH
                && let Some(score) = self.wipe_out(node.board, guess <= alpha, depth / 2 + 1)
            {
                return Ok(score);
            }

            // Step 4. ProbCut.
            if let Some(score) = self.probcut(node, alpha, depth, judgement)? {
                return Ok(score);
            }

            // Step 5. A frontier node needs no list of moves, and neither does one near the end.
            let smoothing = Smoothing::new(guess, depth, self.variant.max_score());
            let eased = smoothing.alpha(alpha);
            if depth == 1 {
                let tries = if guess > alpha { u32::MAX } else { FRONTIER_MOVES.count() };
                return Ok(smoothing.score(self.best_leaf(node, eased + Centidiscs::ONE, tries)));
            } else if self.is_cheaper_solved(node, depth) {
                return Ok(self.solved_bound(node, alpha));
            }

            // Step 6. The table's move, before any work on ordering.
            let mut children = self.children(node, Aim::Score);
            let horizon = Horizon::Plies { depth, on_pv: false };
            let window = NullWindow { alpha: eased, horizon, all_node: false };
            let led = lead_with(&mut children, known.best);
            self.prefetch_entries(&children[..led], depth);
            let mut so_far = self.search_siblings(&children[..led], window, BestSoFar::NEW)?;

            // Step 7. Each move that its evaluation puts above the bound, before the next is evaluated.
            if so_far.best.score <= eased && ordering_depth(depth) == 0 {
                child::sort(&mut children[led..]);
                for at in led..children.len() {
                    if (-self.evaluate(children[at].node) - eased).0 > PROMISING_LEAD.get() {
                        children.swap(so_far.next, at);
                        so_far = self.search_siblings(&children[..=so_far.next], window, so_far)?;
                        if so_far.best.score > eased {
                            break;
                        }
                    }
                }
            }

            // Step 8. The other moves, best first, and the late ones reduced.
            if so_far.best.score <= eased {
                self.sort_by_score(&mut children[so_far.next..], eased, ordering_depth(depth))?;
                self.prefetch_entries(&children[so_far.next..], depth);
                so_far = self.search_siblings(&children, window, so_far)?;
            }

            // Step 9. Store the bound.
            let score = smoothing.score(so_far.best.score);
            if in_table {
                let best = children[so_far.best_child].played;
                self.tt_store(node, depth, [alpha, alpha + Centidiscs::ONE], score, best);
            }
            self.recycle(children);
            Ok(score)
        })
    }

    /// Only the first few moves of a shallow search keep enough depth to look in the table.
    #[inline(always)]
    fn prefetch_entries(&self, children: &[Child<V::Bits>], depth: u32) {
        if depth > TABLE_DEPTH.count() {
            let first = children.iter().take(depth as usize - 1);
            first.for_each(|child| self.table.prefetch(child.node.board));
        }
    }

    /// A search of one ply, which ends at the first score of `enough`. Of each batch of moves it
    /// tries only the likeliest `tries`. The mover has a move.
    fn best_leaf(&mut self, node: &Node<V::Bits>, enough: Centidiscs, tries: u32) -> Centidiscs {
        vectorised!(self.variant.kernel(), {
            let mut best = -Centidiscs::INFINITY;
            if !self.variant.is_plain() {
                let children = self.children(node, Aim::Score);
                for child in &children {
                    if best < enough {
                        best = best.max(-self.evaluate(child.node));
                    }
                }
                self.recycle(children);
                return best;
            }
            let weights = self.evaluator.order.weights(Aim::Score, self.empties(*node));
            let mut moves = node.moves.own;
            while moves.any() {
                let batch = ChildBatch::new::<V, FEATURES, BATCH>(
                    self.variant,
                    &self.shape,
                    weights,
                    node.board,
                    moves,
                );
                for slot in 0..BATCH.min(moves.count() as usize) {
                    self.caches.prefetch_score(batch.node(slot).board.hash());
                }
                for (tried, slot) in (0..).zip(MovePicker::<BATCH>::new(&batch, &mut moves)) {
                    // A lost game is no bound on the moves that are left.
                    if tried >= tries && best > -self.variant.max_score().centidiscs() {
                        break;
                    }
                    self.nodes += 1;
                    best = best.max(-self.evaluate(batch.node(slot)));
                    if best >= enough {
                        return best;
                    }
                }
            }
            best
        })
    }

    #[inline(always)]
    fn tt_store(
        &self,
        node: &Node<V::Bits>,
        depth: u32,
        window: [Centidiscs; 2],
        score: Centidiscs,
        best: PackedMove,
    ) {
        let found = Bound { score, confidence: Confidence::LOWEST };
        self.table.store(node.board, Entry::new(Draft::plies(depth), window, found, best));
    }
}
