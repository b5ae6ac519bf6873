//! The moves of the position that was asked about, and one iteration over them.

use super::child::{self, Child};
use super::confidence::Confidence;
use super::control::Halt;
use super::null_window::{BestSoFar, Horizon, NullWindow};
use super::plan::Iteration;
use super::tuning::ASPIRATION_WIDTH;
use super::worker::Worker;
use crate::eval::Node;
use crate::eval::order::Aim;
use crate::game::bits::Bits;
use crate::game::variant::Variant;
use crate::game::{Centidiscs, Discs, PackedMove, Score};

const INFINITY: Centidiscs = Centidiscs::INFINITY;
/// Shallower searches swing too much for an aspiration window.
const ASPIRATION_DEPTH: u32 = 4;
/// A guess that keeps failing the same way was far off, so MTD(f) lengthens its stride.
const TESTS_PER_STRIDE: i32 = 3;

pub(crate) struct Root<B> {
    empties: u32,
    must_pass: bool,
    /// The best first. Those that an iteration has ranked hold their scores.
    pub(crate) children: Vec<Child<B>>,
    /// Whether every bound of the last ranking was proved.
    pub(super) proved: bool,
    /// The lowest and the highest score that a search to the end tells apart.
    range: [Discs; 2],
}

impl<B: Bits> Root<B> {
    /// A forced pass is a move like any other; a finished game has none.
    pub(crate) fn new<V: Variant<Bits = B>>(worker: &mut Worker<V>, node: Node<B>) -> Self {
        let mut children = worker.children(&node, Aim::Score);
        if children.is_empty() {
            let passed = node.after_forced_pass(worker.variant);
            children.extend(passed.map(|passed| Child::new(passed, PackedMove::PASS, 0)));
        }
        for child in &mut children {
            child.score = -worker.evaluate(child.node);
            child.cost = -child.score.0;
        }
        child::sort(&mut children);
        Root {
            empties: worker.empties(node),
            must_pass: !node.moves.own.any(),
            children,
            proved: false,
            range: [-worker.variant.max_score(), worker.variant.max_score()],
        }
    }

    /// Keeps searches to the end within a window, widened to scores that a game can have.
    pub(super) fn narrow<V: Variant<Bits = B>>(
        &mut self,
        variant: V,
        (alpha, beta): (Score, Score),
    ) {
        let (step, most) = (variant.score_step(), variant.max_score());
        let finite = |score: Score| score.centidiscs().clamp(-INFINITY.0, INFINITY.0);
        let round_down = |score: i32| step * score.div_euclid(step.centidiscs().0);
        let floor = round_down(finite(alpha)).clamp(-most, most - step);
        self.range = [floor, (-round_down(-finite(beta))).clamp(floor + step, most)];
    }

    /// If the score is expected above the range, any move that gets there will do, so the cheapest
    /// goes first rather than the best.
    pub(super) fn prefer_cheap_moves<V: Variant<Bits = B>>(
        &mut self,
        worker: &mut Worker<V>,
        node: &Node<B>,
    ) -> Result<(), Halt> {
        let ceiling = self.range[1];
        if let Some(&Child { score, .. }) = self.children.first()
            && score > ceiling.centidiscs()
        {
            let order = worker.cheapest_refutations(node, ceiling - Discs::ONE)?;
            self.children
                .sort_by_key(|child| order.iter().position(|it| it.played == child.played));
            self.expect(score);
        }
        Ok(())
    }

    /// Whether the move at `rank` may score beyond the end of the range at which it was put.
    pub(super) fn is_bound<V: Variant<Bits = B>>(&self, variant: V, rank: usize) -> bool {
        let score = self.score(rank).whole_discs();
        self.range.contains(&score) && score.max(-score) < variant.max_score()
    }

    pub(crate) fn score(&self, rank: usize) -> Centidiscs {
        self.children[rank].score
    }

    /// Tells the next iteration where to look for the best score.
    pub(crate) fn expect(&mut self, score: Centidiscs) {
        self.children[0].score = score;
    }

    /// Brings the best of the moves from `rank` on to that place. After a halt, the move there is
    /// the best that was found so far.
    pub(crate) fn rank<V: Variant<Bits = B>>(
        &mut self,
        worker: &mut Worker<V>,
        iteration: Iteration,
        rank: usize,
    ) -> Result<(), Halt> {
        self.proved = false;
        let step = worker.variant.score_step();
        match iteration {
            Iteration::Plies(depth) => self.aspiration(worker, depth, rank),
            Iteration::Score(confidence) => self.mtdf(worker, confidence, rank, self.range),
            Iteration::Sign(confidence) => self.mtdf(worker, confidence, rank, [-step, step]),
        }
    }

    /// Aspiration search: a narrow window, widened on the side on which it fails.
    fn aspiration<V: Variant<Bits = B>>(
        &mut self,
        worker: &mut Worker<V>,
        depth: u32,
        rank: usize,
    ) -> Result<(), Halt> {
        let children = &mut self.children[rank..];
        // A forced pass costs no ply.
        let depth = depth + u32::from(self.must_pass);
        let mut width = if depth < ASPIRATION_DEPTH {
            INFINITY * 2
        } else {
            Centidiscs(ASPIRATION_WIDTH.get())
        };
        let (mut alpha, mut beta) = (children[0].score - width, children[0].score + width);
        loop {
            let window = [alpha.max(-INFINITY), beta.min(INFINITY)];
            let score = worker.pv_move_loop(children, window, depth)?;
            width = width * 2;
            if score <= alpha {
                alpha = score - width;
            } else if score >= beta {
                beta = score + width;
            } else {
                return Ok(());
            }
        }
    }

    /// MTD(f): closes in on the score with null-window searches, starting from the last
    /// iteration's. Scores beyond `floor` or `ceiling` count as those.
    fn mtdf<V: Variant<Bits = B>>(
        &mut self,
        worker: &mut Worker<V>,
        confidence: Confidence,
        rank: usize,
        [floor, ceiling]: [Discs; 2],
    ) -> Result<(), Halt> {
        let (children, step) = (&mut self.children[rank..], worker.variant.score_step());
        let (mut lower, mut upper) = (floor, ceiling);
        let unit = step.centidiscs();
        let mut target = step * (children[0].score + unit / 2).0.div_euclid(unit.0);
        let (mut proved, mut tests) = (true, 0);
        while lower < upper {
            target = target.clamp(lower + step, upper);
            let window = NullWindow {
                alpha: (target - Discs::ONE).centidiscs(),
                horizon: Horizon::End { empties: self.empties, confidence },
                all_node: lower > floor && target == lower + step,
            };
            let BestSoFar { best, best_child, .. } =
                worker.search_siblings(children, window, BestSoFar::NEW)?;
            proved &= best.proved;
            tests += 1;
            let (score, stride) = (best.score.whole_discs(), step * (tests / TESTS_PER_STRIDE));
            if score >= target {
                lower = score.min(upper);
                if best_child > 0 {
                    children[..=best_child].rotate_right(1);
                    children[0].score = lower.centidiscs();
                }
                target = lower + step + if upper == ceiling { stride } else { Discs::ZERO };
            } else {
                upper = score.max(lower);
                target = upper - if lower == floor { stride } else { Discs::ZERO };
            }
        }
        (children[0].score, self.proved) = (lower.centidiscs(), proved);
        Ok(())
    }
}
