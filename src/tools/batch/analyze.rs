//! The best moves of each position, within a limit.

use std::time::{Duration, Instant};

use super::monitor::Monitor;
use super::task::{Finding, Item, PositionChoice, Task, limit_options, option};
use crate::engine::{Core, Goal, Limits, Line, Report, Request};
use crate::game::{Basis, Move, Position};
use crate::tools::output::{Kind, Record};

const DEFAULT_TIME: Duration = Duration::from_secs(1);

pub(crate) struct Analyze {
    pub(crate) limits: Option<Limits>,
    /// `None` for all.
    pub(crate) lines: Option<u16>,
    pub(crate) position: PositionChoice,
}

impl Task for Analyze {
    fn call(&self) -> String {
        let lines = self.lines.map_or(" --all-moves".into(), |_| option("multipv", self.lines));
        format!("analyze{}{lines}{}", limit_options(self.limits), self.position.option())
    }

    fn kind(&self) -> Kind {
        Kind::Analyzed
    }

    fn choice(&self) -> PositionChoice {
        self.position
    }

    fn work(&self, core: &mut Core, item: &Item, monitor: &Monitor) -> Result<Finding, String> {
        let position = self.position.of(item)?;
        let default = Limits { move_time: Some(DEFAULT_TIME), ..Limits::default() };
        let mut request =
            Request::new(position, Goal::Analyze).within(self.limits.unwrap_or(default));
        request.lines = self.lines.map_or(position.legal_moves().len().max(1), usize::from);
        let report = match request.limits.depth {
            Some(0) => {
                bare_evaluation(core, position, (self.lines != Some(1)).then_some(request.lines))
            }
            _ => monitor.search(core, item, &request),
        };
        Ok((Record::Searched(item.searched(&position, &report)), None))
    }
}

/// The bare evaluation of `position`, or of what each of its best `moves` leads to.
pub(crate) fn bare_evaluation(core: &mut Core, position: Position, moves: Option<usize>) -> Report {
    let began = Instant::now();
    let mut line = |first: Option<Move>, end: Position| {
        let score = if first.is_some() { -core.evaluate(&end) } else { core.evaluate(&end) };
        let basis = if end.is_over() { Basis::Exact } else { Basis::Estimate };
        Line { moves: Vec::from_iter(first), score, basis, depth: 0 }
    };
    let mut lines = match moves {
        Some(_) if !position.is_over() => {
            position.children().into_iter().map(|(first, end)| line(Some(first), end)).collect()
        }
        _ => vec![line(None, position)],
    };
    let nodes = lines.len() as u64;
    lines.sort_by_key(|line| std::cmp::Reverse(line.score));
    lines.truncate(moves.unwrap_or(1));
    Report { lines, nodes, elapsed: began.elapsed() }
}
