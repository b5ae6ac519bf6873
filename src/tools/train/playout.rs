//! Playing one scored game against itself.

use super::data::{Batch, Label, Turn};
use super::style::Style;
use super::{random_for, unhalted};
use crate::eval::{Evaluator, Node};
use crate::game::variant::Variant;
use crate::game::{Centidiscs, Position, Rules};
use crate::search::{Confidence, Iteration, Root, Worker, WorkerTask};

/// Close positions decide games. So most openings that end with a larger lead than this are drawn again.
const CLOSE: Centidiscs = Centidiscs(1000);
const LOPSIDED_CHANCE: f32 = 0.12;

#[derive(Clone, Copy)]
pub(crate) struct SelfPlay<'a> {
    pub(crate) rules: Rules,
    pub(crate) evaluator: &'a Evaluator,
    pub(crate) seed: u64,
    pub(crate) games: u64,
    pub(crate) depth: u32,
    /// Positions with this many empty squares or fewer are solved.
    pub(crate) solve_from: u32,
}

impl SelfPlay<'_> {
    /// `None` if the opening was turned down.
    fn play<V: Variant>(
        self,
        worker: &mut Worker<V>,
        random: &mut fastrand::Rng,
    ) -> Option<Vec<Turn>> {
        let start = Position::start(self.rules);
        // Mostly short, so that the games look like real ones.
        let share = random.f32();
        let opening = (start.empties() as f32 * 0.67 * share * share.sqrt()) as usize;
        let style = Style::draw(random);
        let (mut node, mut turns) = (Node::new(worker.variant, start.board()), Vec::<Turn>::new());
        loop {
            let mut root = Root::new(worker, node);
            if root.children.is_empty() {
                return Some(turns);
            }
            let (label, chosen) = if turns.len() < opening {
                (Label::None, style.opening_move(worker, &root, turns.len(), random))
            } else {
                let is_lopsided = turns.len() == opening && root.score(0).abs() > CLOSE;
                if is_lopsided && !style.is_greedy() && random.f32() >= LOPSIDED_CHANCE {
                    return None;
                }
                let label = self.score(worker, &mut root, worker.empties(node), turns.last());
                (label, style.scored_move(worker, &root, random))
            };
            let (child, score) = (root.children[chosen], root.score(0).0 as i16);
            let played = child.played.to_move::<V::Bits>();
            turns.push(Turn { played, score, label, deviates: chosen > 0 });
            node = child.node;
            worker.recycle(root.children);
        }
    }

    fn score<V: Variant>(
        self,
        worker: &mut Worker<V>,
        root: &mut Root<V::Bits>,
        empties: u32,
        before: Option<&Turn>,
    ) -> Label {
        if let Some(before) = before.filter(|turn| turn.label != Label::None && !turn.deviates) {
            root.expect(-Centidiscs(before.score.into()));
        }
        let solves = empties <= self.solve_from;
        search(worker, root, (!solves).then_some(self.depth));
        if solves { Label::Exact } else { Label::Searched }
    }
}

/// Ranks the best move first, by a search to `depth` or else to the end.
pub(super) fn search<V: Variant>(
    worker: &mut Worker<V>,
    root: &mut Root<V::Bits>,
    depth: Option<u32>,
) {
    let Some(depth) = depth else {
        return unhalted(root.rank(worker, Iteration::Score(Confidence::EXACT), 0));
    };
    for depth in (2 + depth % 2..=depth).step_by(2) {
        unhalted(root.rank(worker, Iteration::Plies(depth), 0));
    }
}

pub(super) struct Games<'a> {
    pub(super) plan: SelfPlay<'a>,
    pub(super) games: std::ops::Range<u64>,
}

impl WorkerTask for Games<'_> {
    type Output = Batch;

    fn run<V: Variant>(self, worker: &mut Worker<V>) -> Batch {
        let (plan, first_game) = (self.plan, self.games.start);
        let games = self.games.map(|game| {
            let random = &mut random_for(plan.seed, game);
            loop {
                if let Some(turns) = plan.play(worker, random) {
                    return turns;
                }
            }
        });
        Batch { rules: plan.rules, seed: plan.seed, first_game, games: games.collect() }
    }
}
