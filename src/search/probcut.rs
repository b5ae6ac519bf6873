//! Multi-ProbCut in the midgame: a shallow search stands in for a deep one when it is clear enough.
//!
//! The evaluation alone cuts only near the leaves, and the shallow search grows with the deep one.
//! So a deep enough search overrules any wrong cut.

use super::control::Halt;
use super::tuning::{
    FRONTIER_MARGIN, HIGH_MARGINS, PROBCUT_DEPTH, PROBCUT_GATE, PROBCUT_GROWTH, PROBCUT_MARGIN,
    STATIC_DEPTH, STATIC_MARGIN, UNCHECKED_MARGIN,
};
use super::worker::Worker;
use crate::eval::{Judgement, Node};
use crate::game::Centidiscs;
use crate::game::variant::Variant;

/// Up to this depth the evaluation is the shallow search.
const LEAF_DEPTH: u32 = 3;

impl<V: Variant> Worker<'_, V> {
    /// A bound on the score, if it is likely enough. The last argument is the evaluation of `node`.
    #[inline(always)]
    pub(super) fn probcut(
        &mut self,
        node: &Node<V::Bits>,
        alpha: Centidiscs,
        depth: u32,
        Judgement { score: guess, risk }: Judgement,
    ) -> Result<Option<Centidiscs>, Halt> {
        let (empties, sigma) = (self.empties(*node), &self.evaluator.sigma);
        let scale = risk.of(if guess > alpha { HIGH_MARGINS.get() } else { 100 });
        let margin = |shallow, percent| {
            sigma.midgame(empties, shallow, depth).percent(percent * scale / 100)
        };
        let percent = match depth {
            1 => FRONTIER_MARGIN.get(),
            ..=LEAF_DEPTH => STATIC_MARGIN.get(),
            _ => UNCHECKED_MARGIN.get(),
        };
        let (sure, lead) = (margin(0, percent), (guess - alpha).abs());
        if alpha.abs() + sure >= self.variant.max_score().centidiscs() {
            return Ok(None);
        }
        let mut shallow = (depth * PROBCUT_DEPTH.count() + 20) / 100;
        if lead > sure {
            if depth <= STATIC_DEPTH.count() {
                return Ok(Some(if guess > alpha { guess - sure } else { guess + sure }));
            }
            // A clear case needs only a glance.
            shallow = shallow.min(depth - STATIC_DEPTH.count()).div_ceil(2);
        } else if depth <= LEAF_DEPTH {
            return Ok(None);
        }
        let margin =
            margin(shallow, PROBCUT_MARGIN.get() + PROBCUT_GROWTH.get() * depth as i32 / 10);
        Ok(if lead < margin.percent(PROBCUT_GATE.get()) {
            None
        } else if guess > alpha {
            let score = self.null_window_node(node, alpha + margin, shallow)? - margin;
            (score > alpha).then_some(score)
        } else {
            let score = self.null_window_node(node, alpha - margin, shallow)? + margin;
            (score <= alpha).then_some(score)
        })
    }
}
