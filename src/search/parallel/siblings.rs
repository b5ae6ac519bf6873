//! Asking whether any of a node's moves beats a bound: the one step that threads can share.
//!
//! They share it by Young Brothers Wait: once the eldest move has failed, its younger brothers may
//! go to other threads, and the owner goes on with them itself. It offers them only when some thread
//! is idle, which then steals one move at a time. An owner that has to wait helps those that help it.

use std::sync::Arc;
use std::sync::atomic::Ordering;

use super::split::Split;
use crate::eval::Node;
use crate::game::variant::Variant;
use crate::game::{Centidiscs, Discs};
use crate::search::child::Child;
use crate::search::control::Halt;
use crate::search::null_window::{BestSoFar, Horizon, NullWindow, Verdict};
use crate::search::solver::proof_size::Doublings;
use crate::search::worker::Worker;

/// An idle thread looks for work this many times, then as many again after letting others have its
/// processor, and then sleeps. That is some 100 microseconds, or a few times what waking takes.
const LOOKS: u32 = 100;
/// A midgame search counts as this work, doubled for each ply.
const LEAF_WORK: Doublings = Doublings(7.0);

impl<V: Variant> Worker<'_, V> {
    /// Searches the children from `so_far.next` on, until one beats the bound.
    #[inline(always)]
    pub(in crate::search) fn search_siblings(
        &mut self,
        children: &[Child<V::Bits>],
        window: NullWindow,
        mut so_far: BestSoFar,
    ) -> Result<BestSoFar, Halt> {
        let may_split = window.is_worth_sharing(self.shared.team.size());
        while so_far.best.score <= window.alpha && so_far.next < children.len() {
            let index = so_far.next;
            if may_split && index + 1 < children.len() && (index > 0 || window.all_node) {
                return self.split(children, window, so_far);
            }
            let verdict = self.search_child(&children[index], index, window)?;
            so_far.add(index, verdict, window.alpha);
        }
        Ok(so_far)
    }

    #[inline(always)]
    fn search_child(
        &mut self,
        child: &Child<V::Bits>,
        rank: usize,
        window: NullWindow,
    ) -> Result<Verdict<Centidiscs>, Halt> {
        Ok(match window.horizon {
            Horizon::End { confidence, .. } => {
                let alpha = window.alpha.whole_discs().for_opponent();
                -self.solve(&child.node, alpha, confidence)?.map(Discs::centidiscs)
            }
            Horizon::Plies { depth, on_pv } => {
                Verdict::likely(self.search_move(&child.node, window.alpha, depth, rank, on_pv)?)
            }
        })
    }

    /// [`Worker::search_siblings`], open to other threads.
    #[inline(never)]
    fn split(
        &mut self,
        children: &[Child<V::Bits>],
        window: NullWindow,
        mut so_far: BestSoFar,
    ) -> Result<BestSoFar, Halt> {
        let (split, team) = (self.open(children, window, so_far.next), &self.shared.team);
        let outer = self.split.replace(Arc::clone(&split));
        self.unoffered.push(Arc::clone(&split));
        let (mut is_cut, mut is_halted) = (false, false);
        while !is_cut
            && !is_halted
            && let Some(index) = split.take()
        {
            match self.poll().and_then(|()| self.search_child(&children[index], index, window)) {
                Ok(verdict) => is_cut = so_far.add(index, verdict, window.alpha),
                Err(Halt) => is_halted = true,
            }
            if split.finish(index) && !is_cut && team.has_idle() {
                team.call(&split, split.left());
            }
        }
        self.split = outer;
        // Splits are offered from the top down, so if any is left, this one is.
        if self.unoffered.pop().is_none() {
            team.withdraw(self.thread);
            let started = split.next.swap(children.len(), Ordering::Relaxed);
            let is_finished = || split.finished.load(Ordering::Acquire) == started;
            if is_cut && !is_finished() {
                team.cut_off(&split);
            }
            self.help_until(Some(&split), is_finished);
            let mut answers = split.answers.lock();
            answers.sort_unstable_by_key(|(index, _)| *index);
            for &(index, answer) in answers.iter() {
                match answer {
                    Ok(verdict) => is_cut = is_cut || so_far.add(index, verdict, window.alpha),
                    Err(Halt) => is_halted = true,
                }
            }
        }
        self.close(split);
        if is_halted && !is_cut { Err(Halt) } else { Ok(so_far) }
    }

    /// A split below the present one, in the memory of an earlier one if possible.
    fn open(
        &mut self,
        children: &[Child<V::Bits>],
        window: NullWindow,
        next: usize,
    ) -> Arc<Split<V::Bits>> {
        let work = self.work_of(children[next].node, window.horizon);
        loop {
            let spare = self.spare_splits.pop();
            let mut split = spare.unwrap_or_else(|| Arc::new(Split::new(self.thread, window)));
            if let Some(unshared) = Arc::get_mut(&mut split) {
                unshared.reset(children, window, next, work);
                unshared.parent = self.split.clone();
                return split;
            }
        }
    }

    /// The nodes that it takes to refute the move to `child`, against which its maker will defend.
    fn work_of(&self, child: Node<V::Bits>, horizon: Horizon) -> Doublings {
        match horizon {
            Horizon::End { .. } => {
                let turned = Node { board: child.board.swapped(), moves: child.moves.swapped() };
                self.proof_size(&turned, Centidiscs::ZERO)
            }
            Horizon::Plies { depth, .. } => LEAF_WORK + Doublings(depth as f32),
        }
    }

    /// Keeps the memory of `split`, unless a helper is still looking at it.
    fn close(&mut self, mut split: Arc<Split<V::Bits>>) {
        if let Some(unshared) = Arc::get_mut(&mut split) {
            unshared.parent = None;
            self.spare_splits.push(split);
        }
    }

    /// Searches one child of another thread's split.
    fn help(&mut self, split: &Arc<Split<V::Bits>>, index: usize) {
        let (team, outer) = (&self.shared.team, self.split.replace(Arc::clone(split)));
        split.enlist(self.thread);
        // There may have been a cutoff before that.
        team.alert(self.thread);
        let answer = self
            .poll()
            .and_then(|()| self.search_child(&split.children[index], index, split.window));
        self.split = outer;
        split.answers.lock().push((index, answer));
        let is_cut = answer.is_ok_and(|verdict| verdict.score > split.window.alpha);
        if is_cut {
            team.cut_off(split);
        }
        if split.finish(index) && !is_cut {
            team.call(split, split.left());
        }
        team.wake(split.owner);
    }

    fn help_until(&mut self, below: Option<&Split<V::Bits>>, done: impl Fn() -> bool) {
        let (team, mut looks) = (&self.shared.team, 0);
        while !done() {
            let split = team.find_work(self.thread, below);
            if let Some((index, split)) = split.and_then(|split| Some((split.take()?, split))) {
                if std::mem::take(&mut looks) > 0 {
                    team.end_idling();
                }
                self.help(&split, index);
                continue;
            }
            if looks == 0 {
                team.begin_idling();
            }
            looks = (looks + 1).min(2 * LOOKS);
            match looks / LOOKS {
                #[cfg(feature = "lockstep")]
                0.. if team.size() > 1 => {
                    self.turn_began = self.nodes;
                    team.lockstep.end_turn(self.thread);
                }
                0 => (0..16).for_each(|_| std::hint::spin_loop()),
                1 => crate::platform::threads::yield_now(),
                _ => {
                    team.sleep(self.thread, below.is_none(), &done);
                    looks = 1;
                }
            }
        }
        if looks > 0 {
            team.end_idling();
        }
    }

    /// A helper's whole part in a search.
    pub(in crate::search) fn serve(&mut self) {
        let team = &self.shared.team;
        #[cfg(feature = "lockstep")]
        team.lockstep.await_turn(self.thread);
        self.help_until(None, || team.is_dismissed());
    }
}
