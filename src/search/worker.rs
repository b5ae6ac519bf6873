//! One thread's state in a search, and what makes it stop.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use super::cache::Caches;
use super::child::Child;
use super::control::{Control, Halt};
use super::parallel::split::Split;
use super::parallel::team::Team;
use super::table::Table;
use super::time::Timer;
use crate::eval::tempo::Tempo;
use crate::eval::{Evaluator, Judgement, Node};
use crate::game::bits::Bits;
use crate::game::kernel::vectorised;
use crate::game::variant::Variant;
use crate::game::{Centidiscs, Shape};

/// The nodes between looks at the clock: a fraction of a millisecond.
const POLL_NODES: u64 = 1024;

/// Work for the first thread of a search.
pub(crate) trait WorkerTask {
    type Output;
    fn run<V: Variant>(self, worker: &mut Worker<V>) -> Self::Output;
}

/// What the threads of one search share.
pub(super) struct Shared<'a, B> {
    pub(super) control: &'a Control,
    pub(super) timer: Timer<'a>,
    pub(super) most_nodes: Option<u64>,
    pub(super) out_of_budget: AtomicBool,
    pub(super) team: Team<B>,
}

/// Aligned so that two threads never write to one cache line.
#[repr(align(128))]
pub(crate) struct Worker<'a, V: Variant> {
    pub(crate) variant: V,
    pub(crate) shape: Shape<V::Bits>,
    pub(crate) evaluator: &'a Evaluator,
    /// All that this thread has visited.
    pub(crate) nodes: u64,
    pub(super) table: &'a Table,
    pub(super) caches: Caches<'a, V::Bits>,
    pub(super) shared: &'a Shared<'a, V::Bits>,
    pub(super) thread: usize,
    /// The innermost split that this thread is working for.
    pub(super) split: Option<Arc<Split<V::Bits>>>,
    /// Its innermost splits, as far as they have not been offered.
    pub(super) unoffered: Vec<Arc<Split<V::Bits>>>,
    pub(super) spare_splits: Vec<Arc<Split<V::Bits>>>,
    pub(super) spare_lists: Vec<Vec<Child<V::Bits>>>,
    pub(super) nodes_reported: u64,
    /// Until this count of nodes, it goes on even though a limit has been reached.
    pub(super) grace_until: u64,
    /// The count of nodes at which its turn began.
    #[cfg(feature = "lockstep")]
    pub(super) turn_began: u64,
}

impl<V: Variant> Worker<'_, V> {
    /// Ends work that no longer matters, and offers some if a thread is idle.
    #[inline(always)]
    pub(super) fn poll(&mut self) -> Result<(), Halt> {
        if self.nodes - self.nodes_reported >= POLL_NODES {
            self.check_budget();
        }
        let team = &self.shared.team;
        #[cfg(feature = "lockstep")]
        while self.nodes - self.turn_began >= super::parallel::lockstep::TURN_NODES {
            self.turn_began += super::parallel::lockstep::TURN_NODES;
            team.lockstep.end_turn(self.thread);
        }
        if let Some(split) = &self.split {
            if team.is_cut_off(self.thread, split) {
                return Err(Halt);
            }
            if !self.unoffered.is_empty() && team.has_idle() {
                team.offer(&mut self.unoffered);
            }
        }
        let is_over = self.shared.out_of_budget.load(Ordering::Relaxed);
        if is_over && self.nodes >= self.grace_until { Err(Halt) } else { Ok(()) }
    }

    /// Hands in this thread's nodes, and halts all threads if a limit has been reached.
    #[cold]
    pub(super) fn check_budget(&mut self) {
        let Shared { control, timer, most_nodes, out_of_budget, .. } = self.shared;
        control.add_nodes(self.thread, self.nodes - self.nodes_reported);
        self.nodes_reported = self.nodes;
        if control.is_stopped()
            || most_nodes.is_some_and(|most| control.nodes() >= most)
            || timer.is_up()
        {
            out_of_budget.store(true, Ordering::Relaxed);
        }
    }

    /// The score of a leaf: the evaluation, with the tempo bonus.
    #[inline(always)]
    pub(crate) fn evaluate(&mut self, node: Node<V::Bits>) -> Centidiscs {
        self.judge(node).score
    }

    /// The evaluation alone, for a node with a move that no search has picked out among others.
    #[inline(always)]
    pub(crate) fn guess(&mut self, node: Node<V::Bits>) -> Judgement {
        let bonus = -self.evaluator.tempo.for_pick(self.empties(node));
        self.judge(node).with_bonus(bonus, self.variant.max_score())
    }

    #[inline(always)]
    fn judge(&mut self, node: Node<V::Bits>) -> Judgement {
        let hash = node.board.hash();
        if let Some(judgement) = self.caches.judgement(hash) {
            return judgement;
        }
        let judgement = self.judge_afresh(&node, &self.evaluator.tempo);
        self.caches.keep(hash, judgement);
        judgement
    }

    pub(crate) fn judge_afresh(&self, node: &Node<V::Bits>, tempo: &Tempo) -> Judgement {
        vectorised!(self.variant.kernel(), {
            let (mut node, mut sign) = (*node, 1);
            if !node.moves.own.any() {
                match node.after_forced_pass(self.variant) {
                    Some(passed) => (node, sign) = (passed, -1),
                    None => return self.variant.final_score(node.board).centidiscs().into(),
                }
            }
            let bonus = tempo.at(self.empties(node));
            let Judgement { score, risk } =
                self.evaluator.judge(self.variant, &self.shape, node, bonus);
            Judgement { score: score * sign, risk }
        })
    }

    #[inline(always)]
    pub(crate) fn empties(&self, node: Node<V::Bits>) -> u32 {
        self.variant.empties(node.board).count()
    }
}
