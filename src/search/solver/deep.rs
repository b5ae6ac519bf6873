//! The upper tier: the shared table, ordering by the evaluation, ProbCut, and threads.

use crate::eval::order::Aim;
use crate::eval::{Judgement, Node};
use crate::game::bits::Bits;
use crate::game::kernel::vectorised;
use crate::game::variant::Variant;
use crate::game::{Centidiscs, Discs, PackedMove};
use crate::search::child::{self, Child, lead_with};
use crate::search::confidence::Confidence;
use crate::search::control::Halt;
use crate::search::null_window::{BestSoFar, Horizon, NullWindow, Verdict};
use crate::search::table::{Bound, Draft, Entry};
use crate::search::tuning::{SOLVER_PROBCUT_GATE, SOLVER_PROBCUT_SQUARES};
use crate::search::worker::Worker;

// Moving any of these three by a square changes the time by less than 5%, and none for the better.
/// The most empty squares that the cheaper tiers take.
pub(super) const NEAR_EMPTIES: u32 = 11;
const PROBCUT_EMPTIES: u32 = 12;
/// From here on the evaluation orders the moves.
const ESTIMATE_EMPTIES: u32 = 13;
/// This far below the bound an all-node is expected. More would make no proof smaller, and would keep
/// threads waiting for the eldest move.
const ALL_NODE_MARGIN: Centidiscs = Centidiscs(500);
/// In smaller positions, looking ahead costs more than it saves.
pub(super) const LOOKAHEAD_EMPTIES: u32 = 17;

/// The depth of the searches that order the moves: a ply for each three empty squares, which keeps
/// their share of the work about level.
#[inline(always)]
pub(super) fn ordering_depth(empties: u32) -> u32 {
    (empties.saturating_sub(18) / 3).min(6)
}

/// The depth of the search that ProbCut lets stand in for a solve.
#[inline(always)]
fn probcut_depth(empties: u32) -> u32 {
    (empties / SOLVER_PROBCUT_SQUARES.count()).min(12)
}

/// The verdict that `entry` gives, if it is sure enough.
#[inline(always)]
pub(super) fn tt_cutoff(
    entry: Entry,
    alpha: Discs,
    confidence: Confidence,
) -> Option<Verdict<Discs>> {
    let bound = if !entry.draft.reaches_end() {
        return None;
    } else if entry.lower.score > alpha.centidiscs() && entry.lower.confidence >= confidence {
        entry.lower
    } else if entry.upper.score <= alpha.centidiscs() && entry.upper.confidence >= confidence {
        entry.upper
    } else {
        return None;
    };
    let proved = bound.confidence == Confidence::EXACT;
    Some(Verdict { score: bound.score.whole_discs(), proved })
}

impl<V: Variant> Worker<'_, V> {
    /// Whether the final score is above `alpha`, as a bound on it.
    #[inline(always)]
    pub(crate) fn solve(
        &mut self,
        node: &Node<V::Bits>,
        alpha: Discs,
        confidence: Confidence,
    ) -> Result<Verdict<Discs>, Halt> {
        let empties = self.empties(*node);
        if empties <= NEAR_EMPTIES && self.variant.is_plain() {
            Ok(Verdict::proved(self.solve_near(node.board, node.moves.own, alpha, empties)))
        } else {
            self.solve_deep(node, alpha, confidence)
        }
    }

    fn solve_deep(
        &mut self,
        node: &Node<V::Bits>,
        alpha: Discs,
        confidence: Confidence,
    ) -> Result<Verdict<Discs>, Halt> {
        vectorised!(self.variant.kernel(), {
            self.poll()?;

            // Step 1. Without a move, pass or end the game.
            if !node.moves.own.any() {
                return match node.after_forced_pass(self.variant) {
                    Some(passed) => {
                        Ok(-self.solve_deep(&passed, alpha.for_opponent(), confidence)?)
                    }
                    None => Ok(Verdict::proved(self.variant.final_score(node.board))),
                };
            }

            // Step 2. Stability cutoff.
            let empties = self.empties(*node);
            if let Some(limit) = self.stability_cut(node.board, alpha, empties) {
                return Ok(Verdict::proved(limit));
            }

            // Step 3. Transposition table cutoff.
            let known = self.table.probe(node.board);
            if let Some(verdict) = tt_cutoff(known, alpha, confidence) {
                return Ok(verdict);
            }

            // Step 4. ProbCut, in a selective iteration.
            if confidence < Confidence::EXACT
                && empties >= PROBCUT_EMPTIES
                && let Some(score) = self.endgame_probcut(node, alpha, confidence)?
            {
                return Ok(Verdict::likely(score));
            }

            // Steps 5 to 8. The moves.
            let (verdict, best) = self.solve_moves(node, alpha, confidence, known)?;

            // Step 9. Store the bound, as exact if nothing below it was pruned.
            let confidence = if verdict.proved { Confidence::EXACT } else { confidence };
            let found = Bound { score: verdict.score.centidiscs(), confidence };
            let window = [alpha, alpha + Discs::ONE].map(Discs::centidiscs);
            self.table.store(node.board, Entry::new(Draft::to_end(empties), window, found, best));
            Ok(verdict)
        })
    }

    #[inline(always)]
    fn solve_moves(
        &mut self,
        node: &Node<V::Bits>,
        alpha: Discs,
        confidence: Confidence,
        known: Entry,
    ) -> Result<(Verdict<Discs>, PackedMove), Halt> {
        // Step 5. Generate the moves. An all-node searches every one, so a cheap order will do.
        let (empties, bound) = (self.empties(*node), self.threshold(alpha));
        let estimated = empties >= ESTIMATE_EMPTIES;
        let all_node = estimated
            && (known.draft.reaches_end() && known.upper.score < bound
                || known.lower.score < bound && self.guess(*node).score + ALL_NODE_MARGIN < bound);
        let aim = if estimated && !all_node { Aim::Proof } else { Aim::QuickProof };
        let mut children = self.children(node, aim);
        if empties > NEAR_EMPTIES + 1 {
            children.iter().for_each(|child| self.table.prefetch(child.node.board));
        }

        // Step 6. Enhanced transposition cutoff, where the children are in the table.
        if empties > NEAR_EMPTIES + 1
            && let Some(cutoff) = self.known_cutoff(&children, alpha, confidence)
        {
            self.recycle(children);
            return Ok(cutoff);
        }

        // Step 7. The table's move, before any work on ordering. That of a midgame search is left
        // out: the best move is often not the cheapest refutation.
        let horizon = Horizon::End { empties, confidence };
        let mut window = NullWindow { alpha: alpha.centidiscs(), horizon, all_node };
        let led = if known.draft.reaches_end() { lead_with(&mut children, known.best) } else { 0 };
        let mut so_far = BestSoFar::NEW;
        if !all_node {
            so_far = self.search_siblings(&children[..led], window, so_far)?;
        }

        // Step 8. The other moves, the cheapest likely refutation first.
        if so_far.best.score <= window.alpha {
            let others = &mut children[led..];
            if aim == Aim::Proof {
                self.sort_refutations(others, alpha, empties)?;
                window.all_node = others.first().is_some_and(|first| first.score < bound);
            } else {
                child::sort(others);
            }
            so_far = self.search_siblings(&children, window, so_far)?;
        }
        let best = children[so_far.best_child].played;
        self.recycle(children);
        Ok((so_far.best.map(Centidiscs::whole_discs), best))
    }

    /// The moves of `node`, with the one that is likely to beat `alpha` at the least cost first.
    pub(crate) fn cheapest_refutations(
        &mut self,
        node: &Node<V::Bits>,
        alpha: Discs,
    ) -> Result<Vec<Child<V::Bits>>, Halt> {
        let mut children = self.children(node, Aim::Proof);
        self.sort_refutations(&mut children, alpha, self.empties(*node))?;
        Ok(children)
    }

    #[inline(always)]
    fn sort_refutations(
        &mut self,
        children: &mut [Child<V::Bits>],
        alpha: Discs,
        empties: u32,
    ) -> Result<(), Halt> {
        if empties >= LOOKAHEAD_EMPTIES {
            return self.sort_by_proof_size(children, alpha, empties);
        }
        let weights = self.evaluator.order.weights(Aim::Proof, empties);
        self.sort_by_estimate(children, self.threshold(alpha), 0, |margin| {
            weights.margin_cost(margin)
        })
    }

    /// A move that stable discs, or the table, already show to beat `alpha`.
    #[inline(always)]
    pub(super) fn known_cutoff(
        &self,
        children: &[Child<V::Bits>],
        alpha: Discs,
        confidence: Confidence,
    ) -> Option<(Verdict<Discs>, PackedMove)> {
        for child in children {
            let (board, empties) = (child.node.board, self.empties(child.node));
            if let Some(limit) = self.stability_cut(board, alpha.for_opponent(), empties) {
                return Some((Verdict::proved(-limit), child.played));
            }
            let entry = self.table.probe(child.node.board);
            if let Some(verdict) = tt_cutoff(entry, alpha.for_opponent(), confidence)
                && -verdict.score > alpha
            {
                return Some((-verdict, child.played));
            }
        }
        None
    }

    /// Midway between the best final score that fails `alpha` and the least that beats it.
    #[inline(always)]
    pub(crate) fn threshold(&self, alpha: Discs) -> Centidiscs {
        match self.variant.score_step() {
            Discs::ONE => alpha.centidiscs() + Centidiscs::DISC / 2,
            _ => Discs(alpha.0 | 1).centidiscs(),
        }
    }

    /// A bound, if the evaluation or a shallow search makes it likely enough.
    #[inline(always)]
    fn endgame_probcut(
        &mut self,
        node: &Node<V::Bits>,
        alpha: Discs,
        confidence: Confidence,
    ) -> Result<Option<Discs>, Halt> {
        let (empties, bound) = (self.empties(*node), self.threshold(alpha));
        let depth = probcut_depth(empties);
        let Judgement { score: guess, risk } = self.guess(*node);
        let margin =
            confidence.margin(self.evaluator.sigma.endgame(empties, depth)).percent(risk.of(100));
        let lead = guess - bound;
        let sign = if lead > Centidiscs::ZERO { 1 } else { -1 };
        let target = bound + margin * sign;
        if lead.abs() * 100 < margin * SOLVER_PROBCUT_GATE.get()
            || target.abs() >= self.variant.max_score().centidiscs()
        {
            return Ok(None);
        }
        let score = self.null_window(node, target, depth)?;
        let confirmed = (score > target) == (sign > 0);
        let nearest = bound + self.variant.score_step().centidiscs() / 2 * sign;
        Ok(confirmed.then_some(nearest.whole_discs()))
    }
}
