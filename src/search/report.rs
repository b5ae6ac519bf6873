//! What a search has found.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::game::{Basis, Move, Score};

/// A move, the play expected after it, and its score.
///
/// In JSON it has the fields `move`, `score`, `basis`, `depth` and `pv`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "LineJson", into = "LineJson")]
#[non_exhaustive]
pub struct Line {
    /// The moves, passes included; empty in a finished game. In a final report, an exact line
    /// runs to the end of the game unless the search was cut short.
    pub moves: Vec<Move>,
    /// The score for the side to move.
    pub score: Score,
    /// What the score rests on.
    pub basis: Basis,
    /// The plies searched; the number of empty squares for a search to the end.
    pub depth: u32,
}

/// The state of a search after an iteration, or at its end.
///
/// In JSON it has the fields of its best line, and `nodes`, `seconds` and `lines`.
///
/// ```
/// use outflank::{Goal, LocalEngine, Position, Request};
///
/// let request = Request::new(Position::start("4x4".parse()?), Goal::Solve);
/// let json = serde_json::to_value(LocalEngine::new().search(&request))?;
/// assert!(json["score"] == -10 && json["basis"] == "exact" && json["move"] == json["pv"][0]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "ReportJson", into = "ReportJson")]
#[non_exhaustive]
pub struct Report {
    /// The best lines, best first; never empty.
    pub lines: Vec<Line>,
    /// The nodes visited so far.
    pub nodes: u64,
    /// The time spent so far.
    pub elapsed: Duration,
}

impl Report {
    /// The best line.
    pub fn best(&self) -> &Line {
        &self.lines[0]
    }

    /// The move to play; `None` in a finished game.
    pub fn best_move(&self) -> Option<Move> {
        self.best().moves.first().copied()
    }

    /// Nodes a second.
    pub(crate) fn speed(&self) -> u64 {
        (self.nodes as f64 / self.elapsed.as_secs_f64().max(1e-6)) as u64
    }
}

/// A time as JSON has it: in seconds, to the microsecond.
pub(crate) fn seconds(time: Duration) -> f64 {
    time.as_micros() as f64 / 1e6
}

#[derive(Serialize, Deserialize)]
struct LineJson {
    #[serde(rename = "move")]
    first: Option<Move>,
    score: Score,
    basis: Basis,
    depth: u32,
    pv: Vec<Move>,
}

impl From<Line> for LineJson {
    fn from(Line { moves, score, basis, depth }: Line) -> LineJson {
        LineJson { first: moves.first().copied(), score, basis, depth, pv: moves }
    }
}

impl From<LineJson> for Line {
    fn from(LineJson { score, basis, depth, pv, .. }: LineJson) -> Line {
        Line { moves: pv, score, basis, depth }
    }
}

/// The best line is spelled out, since serde loses count of the fields that a nested `flatten` reads.
#[derive(Serialize, Deserialize)]
struct ReportJson {
    #[serde(rename = "move")]
    first: Option<Move>,
    score: Score,
    basis: Basis,
    depth: u32,
    nodes: u64,
    seconds: f64,
    pv: Vec<Move>,
    lines: Vec<Line>,
}

impl From<Report> for ReportJson {
    fn from(report: Report) -> ReportJson {
        let LineJson { first, score, basis, depth, pv } = report.best().clone().into();
        let Report { lines, nodes, elapsed } = report;
        ReportJson { first, score, basis, depth, nodes, seconds: seconds(elapsed), pv, lines }
    }
}

impl TryFrom<ReportJson> for Report {
    type Error = &'static str;

    fn try_from(
        ReportJson { lines, nodes, seconds, .. }: ReportJson,
    ) -> Result<Report, &'static str> {
        let elapsed = Duration::from_micros((seconds * 1e6).round() as u64);
        (!lines.is_empty())
            .then_some(Report { lines, nodes, elapsed })
            .ok_or("a report has no lines")
    }
}
