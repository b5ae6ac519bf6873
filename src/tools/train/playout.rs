//! Playing one scored game against itself.

use super::data::{Batch, Label, Turn};
use super::{random_for, unhalted};
use crate::eval::{Evaluator, Node};
use crate::game::bits::Bits;
use crate::game::variant::Variant;
use crate::game::{Centidiscs, Position, Rules};
use crate::search::{Confidence, Iteration, Root, Worker, WorkerTask};

/// A search looks mostly at positions after bad moves, so the games need some.
const DEVIATION_CHANCE: f32 = 0.08;
/// Close positions decide games. So a side that is behind deviates seldom, and most openings that
/// end with a larger lead than this are drawn again.
const CLOSE: Centidiscs = Centidiscs(1000);
const DEVIATION_CHANCE_BEHIND: f32 = 0.02;
const LOPSIDED_CHANCE: f32 = 0.12;
/// In this share of the openings one side grabs discs, which random moves almost never do.
const GREEDY_CHANCE: f32 = 0.02;
/// In this first share of a game, any move that looks nearly as good as the best may be played.
/// Short openings would else lead to the same few games, which the network learns by heart.
const EARLY: f32 = 0.22;
const NEARLY: Centidiscs = Centidiscs(400);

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
        let greedy_side = (random.f32() < GREEDY_CHANCE).then(|| random.usize(..2));
        let (mut node, mut turns) = (Node::new(worker.variant, start.board()), Vec::<Turn>::new());
        loop {
            let mut root = Root::new(worker, node);
            let Some(any) = random.choice(0..root.children.len()) else { return Some(turns) };
            let (label, chosen) = if turns.len() < opening {
                let is_greedy = greedy_side.map(|side| side == turns.len() % 2);
                (Label::None, is_greedy.map_or(any, |is_greedy| by_discs(&root, is_greedy, random)))
            } else {
                let is_lopsided = turns.len() == opening && root.score(0).abs() > CLOSE;
                if is_lopsided && greedy_side.is_none() && random.f32() >= LOPSIDED_CHANCE {
                    return None;
                }
                let label = self.score(worker, &mut root, worker.empties(node), turns.last());
                let is_early = (turns.len() as f32) < start.empties() as f32 * EARLY;
                let chance = if root.score(0) < Centidiscs::ZERO {
                    DEVIATION_CHANCE_BEHIND
                } else {
                    DEVIATION_CHANCE
                };
                let chosen = match random.f32() < chance {
                    true => any,
                    false if is_early => any_good(worker, &root, random),
                    false => 0,
                };
                (label, chosen)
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

/// Any move whose evaluation is near that of the best, or above it.
pub(super) fn any_good<V: Variant>(
    worker: &mut Worker<V>,
    root: &Root<V::Bits>,
    random: &mut fastrand::Rng,
) -> usize {
    let scores = Vec::from_iter(root.children.iter().map(|child| -worker.evaluate(child.node)));
    let good = (0..scores.len()).filter(|&at| scores[at] + NEARLY >= scores[0]);
    random.choice(Vec::from_iter(good)).unwrap_or_default()
}

/// The move that leaves the mover about the most discs, or else about the fewest.
fn by_discs<B: Bits>(root: &Root<B>, most: bool, random: &mut fastrand::Rng) -> usize {
    let mut lost = |at: usize| {
        let board = root.children[at].node.board;
        (if most { board.own } else { board.foe }).count() + random.u32(..3)
    };
    (0..root.children.len()).min_by_key(|&at| lost(at)).unwrap_or_default()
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
