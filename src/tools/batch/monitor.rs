//! The searches that a batch is running: how they are doing, and stopping them all.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use indicatif::{HumanCount, HumanDuration};
use parking_lot::Mutex;

use super::Item;
use crate::engine::{Control, Limits, LocalEngine, Report, Request, Stop};
use crate::game::{Basis, Discs, Position};
use crate::tools::prove::cost::Traits;

/// What a ply multiplies the time of a midgame search by.
const GROWTH: f64 = 1.7;

/// How many times longer the whole solve takes than all up to the end of a pass. So it is at
/// 24 empty squares; a position may be several times off.
fn solve_ratio(percent: u8) -> f64 {
    match percent {
        ..=73 => 80.0,
        74..=87 => 40.0,
        88..=95 => 14.0,
        96..=98 => 8.0,
        99 => 4.3,
        _ => 1.0,
    }
}

struct Running {
    control: Arc<Control>,
    limits: Limits,
    position: Position,
    /// That of the last pass that has finished.
    report: Option<Report>,
}

impl Running {
    fn time_left(&self, report: &Report, spent: Duration) -> Duration {
        let Limits { depth, confidence, nodes, move_time, .. } = self.limits;
        let deeper = |to: u32| GROWTH.powi(to.saturating_sub(report.best().depth) as i32);
        let last = solve_ratio(confidence.unwrap_or(100));
        let ratio =
            match (report.best().basis, depth.filter(|&depth| depth < self.position.empties())) {
                (Basis::Selective(percent), _) => solve_ratio(percent) / last,
                (_, Some(depth)) => deeper(depth),
                (_, None) => {
                    let score = Discs(report.best().score.rounded());
                    Traits::of(&self.position).solve_cost(score) / report.nodes.max(1) as f64 / last
                }
            };
        let spent = spent.as_secs_f64();
        // A search that is overdue has more to do, the longer it has run.
        let by_passes = (report.elapsed.as_secs_f64() * ratio).max(spent * 1.25);
        let by_nodes = nodes.map(|most| spent * most as f64 / self.control.nodes().max(1) as f64);
        let limits = [by_nodes, move_time.map(|time| time.as_secs_f64())];
        let whole = limits.into_iter().flatten().fold(by_passes, f64::min);
        Duration::try_from_secs_f64((whole - spent).max(0.0)).unwrap_or(Duration::MAX)
    }

    fn text(&self) -> Option<String> {
        let report = self.report.as_ref()?;
        let (best, played) = (report.best(), report.best_move()?);
        let reach = match best.basis {
            Basis::Estimate => format!("depth {}", best.depth),
            basis => basis.to_string(),
        };
        let left = match self.time_left(report, self.control.created().elapsed()) {
            left if left.as_secs() > 100 * 365 * 86_400 => "centuries".into(),
            left => format!("about {}", HumanDuration(left)),
        };
        let nodes = HumanCount(self.control.nodes());
        Some(format!("{reach}: {played} {}, {nodes} nodes, {left} left", best.score))
    }
}

#[derive(Default)]
pub(crate) struct Monitor {
    /// By the item's index and ply.
    running: Mutex<BTreeMap<(u64, Option<usize>), Running>>,
    stop: Stop,
}

impl Monitor {
    pub(super) fn search(
        &self,
        engine: &mut LocalEngine,
        item: &Item,
        request: &Request,
    ) -> Report {
        let (place, control) = ((item.index, item.ply), Arc::new(Control::until(&self.stop)));
        let (limits, position) = (request.limits, request.position);
        let search = Running { control: Arc::clone(&control), limits, position, report: None };
        self.running.lock().insert(place, search);
        let report = engine.search_under(request, &control, &mut |report| {
            self.running.lock().entry(place).and_modify(|it| it.report = Some(report.clone()));
        });
        self.running.lock().remove(&place);
        report
    }

    /// How the search that the output waits for is doing.
    pub(super) fn text(&self) -> Option<String> {
        self.running.lock().values().next()?.text()
    }

    pub(super) fn stop(&self) {
        self.stop.stop();
    }

    pub(super) fn is_stopped(&self) -> bool {
        self.stop.is_stopped()
    }
}
