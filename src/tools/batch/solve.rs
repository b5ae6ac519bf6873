//! Exact values, checked against the answers in the file.

use super::choice::PositionChoice;
use super::flags::limit_options;
use super::monitor::Monitor;
use super::task::{Finding, Item, Task};
use crate::engine::{Goal, Limits, LocalEngine, Report, Request};
use crate::game::Score;
use crate::record::Answer;
use crate::tools::output::{Kind, Record};

/// From this many empty squares a solve takes long enough to be split between all the threads.
const HARD_EMPTIES: u32 = 22;
/// In a crowded batch a thread for each position wastes less, until one needs the whole table.
const CROWDED_HARD_EMPTIES: u32 = 27;

pub(crate) struct Solve {
    pub(crate) wld: bool,
    pub(crate) all_moves: bool,
    pub(crate) window: Option<(Score, Score)>,
    pub(crate) limits: Limits,
    pub(crate) position: PositionChoice,
}

impl Solve {
    /// `expected` is the best score among the answers.
    fn disagreement(&self, report: &Report, answers: &[Answer], expected: Score) -> Option<String> {
        let sign = |score: Score| score.cmp(&Score::ZERO);
        let differ = |one: Score, other: Score| match self.window {
            _ if self.wld => sign(one) != sign(other),
            Some((alpha, beta)) => one.clamp(alpha, beta) != other.clamp(alpha, beta),
            None => one != other,
        };
        let found = report.best().score;
        let of_position = differ(found, expected)
            .then(|| format!("the value is {found}, but the file says {expected}"));
        let of_move = |Answer { played, score }: &Answer| {
            let line = report.lines.iter().find(|line| line.moves.first() == Some(played))?;
            differ(line.score, *score)
                .then(|| format!("{played} scores {}, but the file says {score}", line.score))
        };
        of_position.or_else(|| answers.iter().find_map(of_move))
    }
}

impl Task for Solve {
    fn call(&self) -> String {
        let wld = if self.wld { " --wld" } else { "" };
        let all_moves = if self.all_moves { " --all-moves" } else { "" };
        let window = self.window.map(|(alpha, beta)| format!(" --window {alpha},{beta}"));
        let (window, limits) = (window.unwrap_or_default(), limit_options(Some(self.limits)));
        format!("solve{wld}{all_moves}{window}{limits}{}", self.position.option())
    }

    fn kind(&self) -> Kind {
        Kind::Solved
    }

    fn choice(&self) -> PositionChoice {
        self.position
    }

    fn is_hard(&self, item: &Item, is_crowded: bool) -> bool {
        let least = if is_crowded { CROWDED_HARD_EMPTIES } else { HARD_EMPTIES };
        item.position(self.position).is_ok_and(|it| it.empties() >= least && !it.is_over())
    }

    fn work(
        &self,
        engine: &mut LocalEngine,
        item: &Item,
        monitor: &Monitor,
    ) -> Result<Finding, String> {
        let position = item.position(self.position)?;
        let mut request = Request::new(position, if self.wld { Goal::Wld } else { Goal::Solve });
        request.window = self.window;
        request.limits =
            item.overrides(&["movetime", "confidence"])?.limits().unwrap_or(self.limits);
        request.lines = if self.all_moves { position.legal_moves().len().max(1) } else { 1 };
        let report = monitor.search(engine, item, &request);
        let searched = item.searched(&position, &report);
        // A record's answers are for its last position.
        let answers = if position == item.game.position() { &item.game.answers[..] } else { &[] };
        let is_proved = report.lines.iter().all(|line| line.basis.is_proved());
        let Some(expected) = answers.iter().map(|it| it.score).max().filter(|_| is_proved) else {
            return Ok((Record::Searched(searched), None));
        };
        let disagreement = self.disagreement(&report, answers, expected);
        Ok((Record::Searched(searched.checked(expected, disagreement.is_none())), disagreement))
    }
}
