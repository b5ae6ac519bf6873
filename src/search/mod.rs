//! Searching a position.

mod control;
mod report;
mod request;

pub(crate) use control::Control;
pub use report::{Line, Report};
pub use request::{Clock, Goal, Limits, Request};

use crate::game::{Basis, Move, Position, Score};

/// Plain alpha-beta on the disc count.
pub(crate) fn search(
    request: &Request,
    control: &Control,
    progress: &mut dyn FnMut(&Report),
) -> Report {
    fn best(
        p: &Position,
        depth: u32,
        mut alpha: Score,
        beta: Score,
        halt: &dyn Fn() -> bool,
    ) -> (Score, Vec<Move>) {
        let mut found = (p.final_score(), Vec::new());
        if depth == 0 || halt() {
            return found;
        }
        for (i, m) in p.legal_moves().into_iter().enumerate() {
            let Ok(child) = p.play(m) else { continue };
            let (score, line) =
                best(&child, depth - u32::from(m != Move::Pass), -beta, -alpha, halt);
            if i == 0 || -score > found.0 {
                found = (-score, [vec![m], line].concat());
                alpha = alpha.max(-score);
            }
            if alpha >= beta {
                break;
            }
        }
        found
    }
    let (p, limits) = (request.position, request.limits);
    let time = limits.move_time.or(limits.clock.map(|clock| clock.remaining / 40));
    let halt = || {
        let start = if request.ponder { control.ponder_hit_at() } else { Some(control.created()) };
        control.is_stopped()
            || control.add_nodes(1) > limits.nodes.unwrap_or(u64::MAX)
            || time.zip(start).is_some_and(|(time, start)| start.elapsed() > time)
    };
    let mut moves = p.legal_moves();
    if moves.iter().any(|m| request.moves.contains(m)) {
        moves.retain(|m| request.moves.contains(m));
    }
    let over = Line { moves: Vec::new(), score: p.final_score(), basis: Basis::Exact, depth: 0 };
    let mut report = Report { lines: vec![over], nodes: 0, elapsed: control.created().elapsed() };
    let empties = p.empties();
    let deepest = limits
        .depth
        .filter(|_| empties > limits.solve_from)
        .unwrap_or(empties)
        .clamp(1, empties.max(1));
    for depth in (1..=deepest).filter(|_| !moves.is_empty()) {
        let wide = Score::from_discs(200);
        let basis = if depth == empties { Basis::Exact } else { Basis::Estimate };
        let line = |&m: &Move| {
            let (score, line) =
                best(&p.play(m).ok()?, depth - u32::from(m != Move::Pass), -wide, wide, &halt);
            Some(Line { moves: [vec![m], line].concat(), score: -score, basis, depth })
        };
        let mut lines: Vec<Line> = moves.iter().filter_map(line).collect();
        if depth > 1 && halt() {
            break;
        }
        lines.sort_by_key(|line| -line.score);
        lines.truncate(request.lines.max(1));
        report = Report { lines, nodes: control.nodes(), elapsed: control.created().elapsed() };
        progress(&report);
    }
    report
}
