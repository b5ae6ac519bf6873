//! Iterative deepening: the iterations of a request, and the report that each one earns.

use std::sync::atomic::Ordering;

use super::confidence::Confidence;
use super::control::Halt;
use super::forced::{ForcedLine, WipeOutSearch};
use super::plan::{self, Iteration};
use super::report::{Line, Report};
use super::request::{Goal, Request};
use super::root::Root;
use super::symmetric::SymmetricMoves;
use super::tuning::DOUBT_TIME;
use super::worker::{Worker, WorkerTask};
use crate::eval::Node;
use crate::game::variant::Variant;
use crate::game::{Basis, Discs, PackedMove, Score};

/// The share of its usual time that an only move gets: it needs just a score.
const FORCED_URGENCY: f64 = 0.06;

pub(super) struct Deepening<'a> {
    pub(super) request: &'a Request,
    pub(super) wipe_outs: &'a mut WipeOutSearch,
    pub(super) progress: &'a mut dyn FnMut(&Report),
}

impl WorkerTask for Deepening<'_> {
    type Output = Report;

    fn run<V: Variant>(self, worker: &mut Worker<V>) -> Report {
        let Deepening { request, wipe_outs, progress } = self;
        let position = request.position;
        let node = Node::new(worker.variant, position.board());
        let mut root = Root::new(worker, node);
        if let Some(window) = request.window {
            root.narrow(worker.variant, window);
        }
        let allowed = |played: PackedMove| request.moves.contains(&played.to_move::<V::Bits>());
        if root.children.iter().any(|child| allowed(child.played)) {
            root.children.retain(|child| allowed(child.played));
        }
        let symmetric =
            SymmetricMoves::take_from(&mut root.children, &position, worker.variant.squares());
        wipe_outs.begin(request);
        let (forced, lines) = Default::default();
        let mut run =
            Run { worker, root, request, symmetric, wipe_outs, forced, lines, doubt: 0.0 };
        if run.root.children.is_empty() {
            let score = position.final_score();
            run.lines.push(Line { moves: Vec::new(), score, basis: Basis::Exact, depth: 0 });
            return run.report();
        }
        for iteration in plan::iterations(request) {
            let is_bounded = request.window.is_some() && matches!(iteration, Iteration::Score(_));
            if is_bounded && run.root.prefer_cheap_moves(run.worker, &node).is_err()
                || run.search(iteration).is_err()
            {
                break;
            }
            progress(&run.report());
            if run.is_enough() {
                break;
            }
        }
        run.report()
    }
}

struct Run<'a, 'w, V: Variant> {
    worker: &'a mut Worker<'w, V>,
    /// The moves that are neither symmetric to another nor forced.
    root: Root<V::Bits>,
    request: &'a Request,
    symmetric: SymmetricMoves,
    wipe_outs: &'a mut WipeOutSearch,
    /// The moves that are proved to end the game by a wipe-out.
    forced: Vec<ForcedLine>,
    /// Those of the last iteration that was completed.
    lines: Vec<Line>,
    /// Grows when the best move changes, and fades with each iteration.
    doubt: f64,
}

impl<V: Variant> Run<'_, '_, V> {
    fn search(&mut self, iteration: Iteration) -> Result<(), Halt> {
        let wanted = self.request.lines.max(1);
        if let Iteration::Plies(depth) = iteration {
            self.wipe_outs.depth = depth;
        }
        // A proved wipe-out outranks every other move.
        while self.wins().len() < wanted
            && let Some((place, win)) = self.wipe_outs.win(self.worker, &self.root.children)
        {
            self.set_aside(place, win);
        }
        let (mut ranked, mut rank) = (Vec::new(), 0);
        while self.wins().len() + ranked.len() < wanted && rank < self.root.children.len() {
            if let Some(line) = self.rank(iteration, rank)? {
                ranked.extend(self.symmetric.of(line));
                rank += 1;
            }
        }
        // Pruning can score a later move above an earlier one.
        ranked.sort_by_key(|line| -line.score);
        self.root.children[..rank].sort_by_key(|child| -child.score);
        let mut lines = [self.wins(), ranked, self.losses()].concat();
        lines.truncate(wanted);
        let changed = self.lines.first().is_some_and(|old| old.moves[0] != lines[0].moves[0]);
        self.doubt = self.doubt / 2.0 + f64::from(u8::from(changed));
        self.lines = lines;
        Ok(())
    }

    /// The line of the best move from `rank` on; `None` if a move was found to force the end, and the place is
    /// still open.
    fn rank(&mut self, iteration: Iteration, rank: usize) -> Result<Option<Line>, Halt> {
        if let Err(halt) = self.root.rank(self.worker, iteration, rank) {
            self.keep_better_move();
            return Err(halt);
        }
        let child = self.root.children[rank];
        let most = self.worker.variant.max_score().centidiscs();
        self.wipe_outs.is_certain = child.score.abs() == most;
        let forced = if child.score == most {
            let win = self.wipe_outs.win(self.worker, &self.root.children[rank..]);
            win.map(|(place, win)| (rank + place, win))
        } else {
            self.wipe_outs.loss(self.worker, child).map(|loss| (rank, loss))
        };
        self.wipe_outs.is_certain = false;
        Ok(match forced {
            Some((place, forced)) => {
                self.set_aside(place, forced);
                None
            }
            None => Some(self.line(iteration, rank)),
        })
    }

    fn set_aside(&mut self, place: usize, forced: ForcedLine) {
        self.root.children.remove(place);
        self.forced.push(forced);
        self.forced.sort_by_key(ForcedLine::order);
    }

    fn wins(&self) -> Vec<Line> {
        self.forced_lines(|score| score > Discs::ZERO)
    }

    fn losses(&self) -> Vec<Line> {
        self.forced_lines(|score| score < Discs::ZERO)
    }

    fn forced_lines(&self, wanted: impl Fn(Discs) -> bool) -> Vec<Line> {
        let forced = self.forced.iter().filter(|forced| wanted(forced.score));
        forced.flat_map(|forced| self.symmetric.of(self.proved(forced))).collect()
    }

    fn proved(&self, ForcedLine { moves, score }: &ForcedLine) -> Line {
        let (score, basis) = match self.request.goal {
            Goal::Wld => (self.worker.variant.score_step() * score.0.signum(), Basis::Wld),
            _ => (*score, Basis::Exact),
        };
        let depth = self.request.position.empties();
        Line { moves: moves.clone(), score: score.centidiscs().into(), basis, depth }
    }

    fn line(&mut self, iteration: Iteration, rank: usize) -> Line {
        let (child, empties) = (self.root.children[rank], self.request.position.empties());
        let ending = if self.root.proved { None } else { self.early_ending(iteration, rank) };
        if let Some(ending) = ending {
            return self.proved(&ending);
        }
        let (depth, basis) = match iteration {
            Iteration::Sign(_) if self.root.proved => (empties, Basis::Wld),
            Iteration::Score(_)
                if self.root.proved && self.root.is_bound(self.worker.variant, rank) =>
            {
                (empties, Basis::Bound)
            }
            Iteration::Score(_) if self.root.proved => (empties, Basis::Exact),
            Iteration::Plies(depth) => (depth, Basis::Estimate),
            Iteration::Sign(confidence) | Iteration::Score(confidence) => {
                debug_assert!(confidence < Confidence::EXACT);
                (empties, confidence.basis())
            }
        };
        let moves = match basis {
            Basis::Exact => self.worker.proved_line(&child),
            _ => self.worker.remembered_line(&child, depth),
        };
        Line { moves, score: Score::from(child.score), basis, depth }
    }

    /// The proved result of the move at `rank`, if a search that did not prove it has seen the end.
    fn early_ending(&mut self, iteration: Iteration, rank: usize) -> Option<ForcedLine> {
        let child = self.root.children[rank];
        let score = child.score.whole_discs();
        if score.centidiscs().abs() == self.worker.variant.max_score().centidiscs() {
            // Neither the evaluation nor any cut gives this score, so it is a proof in itself.
            Some(ForcedLine { moves: self.worker.wipe_out_line(&child), score })
        } else if score.centidiscs() == child.score && matches!(iteration, Iteration::Plies(_)) {
            self.wipe_outs.ending(self.worker, &self.root.children[rank..], score)
        } else {
            None
        }
    }

    /// An iteration that was cut short may have found a better move, but has proved no score for it.
    fn keep_better_move(&mut self) {
        let (count, depth) = (self.lines.len(), self.lines[0].depth);
        let most = self.worker.variant.max_score().centidiscs();
        while let Some(&child) = self.root.children.first()
            && let Some(loss) = self.wipe_outs.loss(self.worker, child)
        {
            self.set_aside(0, loss);
        }
        let Some(&child) = self.root.children.first().filter(|_| self.wins().is_empty()) else {
            let mut lines = [self.wins(), self.losses()].concat();
            let is_new = |old: &Line| lines.iter().all(|line| line.moves[0] != old.moves[0]);
            let others: Vec<_> = self.lines.drain(..).filter(is_new).collect();
            lines.extend(others);
            lines.sort_by_key(|line| -line.score);
            lines.truncate(count);
            self.lines = lines;
            return;
        };
        let played = child.played.to_move::<V::Bits>();
        if played == self.lines[0].moves[0] || self.lines[0].score == most.into() {
            return;
        }
        let moves = self.worker.remembered_line(&child, depth);
        self.lines.retain(|line| line.moves[0] != played);
        let score = Score::from(child.score);
        let score = if count > 1 { score.max(self.lines[0].score) } else { score };
        self.lines.insert(0, Line { moves, score, basis: Basis::Estimate, depth });
        self.lines.truncate(count);
    }

    fn is_enough(&self) -> bool {
        let shared = self.worker.shared;
        let forced = self.request.goal == Goal::Play && self.root.children.len() == 1;
        let urgency = if forced && self.request.limits.clock.is_some() {
            FORCED_URGENCY
        } else {
            1.0 + self.doubt * DOUBT_TIME.share()
        };
        self.lines.iter().all(|line| line.basis.is_proved())
            || shared.out_of_budget.load(Ordering::Relaxed)
            || !shared.timer.allows_iteration(urgency)
    }

    fn report(&mut self) -> Report {
        self.worker.check_budget();
        let control = self.worker.shared.control;
        Report {
            lines: self.lines.clone(),
            nodes: control.nodes(),
            elapsed: control.created().elapsed(),
        }
    }
}
