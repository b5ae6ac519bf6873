//! How far a proof has come.

use std::time::Duration;

use super::agenda::Agenda;
use super::cost::OVERRUN;
use super::problem::{Key, Problem};
use super::results::Results;
use super::standing::Standings;
use super::strategy::claims;
use super::tree::{Id, Tree};
use crate::game::{Basis, Move, Position, Score};

#[derive(Clone, Debug)]
pub(crate) struct Status {
    pub(crate) position: Position,
    /// `None` in a finished game.
    pub(crate) best: Option<Move>,
    pub(crate) score: Score,
    pub(crate) basis: Basis,
    /// The lowest and the highest score that are still possible.
    pub(crate) bounds: [Score; 2],
    pub(crate) task_size: u64,
    pub(crate) tasks_done: u64,
    pub(crate) tasks_ready: u64,
    /// Those that are ready, and about how many will follow.
    pub(crate) tasks_open: u64,
    /// Of the tasks and the planning.
    pub(crate) nodes: u64,
    pub(crate) planning_nodes: u64,
    /// Of the tasks, summed over their threads.
    pub(crate) time: Duration,
    pub(crate) nodes_left: u64,
    /// On one thread.
    pub(crate) time_left: Duration,
}

impl Status {
    /// Nodes a second on one thread, until the results tell.
    pub(super) const USUAL_SPEED: f64 = 20e6;

    pub(super) fn of(
        problem: &Problem,
        tree: &Tree,
        results: &Results,
        standings: &Standings,
        agenda: &Agenda,
    ) -> Status {
        let root = &standings[Id::ROOT];
        let is_proved = claims(problem, standings).all(|claim| root.decides(claim) == Some(true));
        let ceiling = problem.ceiling().centidiscs();
        let (score, basis) = match is_proved {
            true if problem.is_wld => (root.estimate.score.clamp(-ceiling, ceiling), Basis::Wld),
            true => (root.estimate.score, Basis::Exact),
            false => (root.estimate.score, Basis::Estimate),
        };
        let moves = problem.root.children().into_iter().filter_map(|(played, child)| {
            let child = &standings[tree.find(Key::of(&child))?];
            let is_shown = is_proved && -child.upper.score.centidiscs() >= score;
            Some(((!is_shown, child.estimate.score), played))
        });
        let answers = || results.answers();
        let nodes = answers().fold(0, |sum: u64, answer| sum.saturating_add(answer.nodes));
        let seconds: f64 = answers().map(|answer| f64::from(answer.seconds)).sum();
        let speed = if seconds > 1.0 { nodes as f64 / seconds } else { Status::USUAL_SPEED };
        let duration = |seconds| Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX);
        Status {
            position: problem.root,
            best: moves.min_by_key(|(rank, _)| *rank).map(|(_, played)| played),
            score: score.into(),
            basis,
            bounds: [root.lower, root.upper].map(|bound| bound.score.centidiscs().into()),
            task_size: problem.task_size,
            tasks_done: answers().count() as u64,
            tasks_ready: agenda.ready().len() as u64,
            tasks_open: agenda
                .later
                .saturating_add(agenda.steps.len() as u64)
                .max(u64::from(!is_proved)),
            nodes: nodes.saturating_add(tree.effort),
            planning_nodes: tree.effort,
            time: duration(seconds),
            nodes_left: (agenda.cost * OVERRUN) as u64,
            time_left: duration(agenda.cost * OVERRUN / speed),
        }
    }

    pub(crate) fn is_proved(&self) -> bool {
        self.basis.is_proved()
    }
}
