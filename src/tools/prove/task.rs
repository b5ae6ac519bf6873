//! One search that needs nothing but the proof's rules, and its name, which says all about it.

use super::answer::{Answer, Finding};
use super::cost::Claim;
use super::problem::{Key, Problem};
use crate::engine::{Goal, Limits, LocalEngine, Request, Stop};
use crate::game::bits::Board;
use crate::game::{Basis, Centidiscs, Color, Discs, Score};
use crate::platform::frame::{FrameError, Reader, Writer};

/// The confidence of a task that proves what it finds, in percent.
pub(super) const EXACT: u8 = 100;

/// Asks for the score if it is inside the window, and otherwise for the side on which it lies.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Task {
    pub(super) key: Key,
    pub(super) window: [Discs; 2],
    /// In percent. Below [`EXACT`] the task is a scout.
    pub(super) confidence: u8,
}

impl Task {
    /// Check digits, the board, the side to move, the window and the confidence.
    pub(super) fn name(&self, problem: &Problem) -> String {
        let Task { key: Key { board, side }, window: [Discs(alpha), Discs(beta)], confidence } =
            *self;
        let side = if side == Color::Black { 'b' } else { 'w' };
        let rest = format!("{:x}_{:x}_{side}_{alpha}_{beta}_{confidence}", board.own, board.foe);
        format!("{:08x}_{rest}", crc32fast::hash(rest.as_bytes()) ^ problem.stamp)
    }

    /// `None` unless it is the name of a task of this proof.
    pub(super) fn parse(name: &str, problem: &Problem) -> Option<Task> {
        let [_, own, foe, side, alpha, beta, confidence] = Vec::from_iter(name.split('_'))[..]
        else {
            return None;
        };
        let [own, foe] = [own, foe].map(|digits| u128::from_str_radix(digits, 16).ok());
        let side = if side == "b" { Color::Black } else { Color::White };
        let [alpha, beta] = [alpha, beta].map(|it| Some(Discs(it.parse::<i8>().ok()?.into())));
        let key = Key { board: Board { own: own?, foe: foe? }, side };
        let task = Task { key, window: [alpha?, beta?], confidence: confidence.parse().ok()? };
        (task.name(problem) == name).then_some(task)
    }

    /// Whether its result will tell if `claim` holds.
    pub(super) fn decides(&self, claim: Claim) -> bool {
        let [alpha, beta] = self.window;
        let edge = if claim.is_lower_bound { alpha } else { beta };
        (alpha..=beta).contains(&claim.score) && claim.score != edge
    }

    pub(super) fn write(&self, out: &mut Writer) {
        self.key.write(out);
        out.all(&self.window.map(|score| score.0 as i8));
        out.one(self.confidence);
    }

    pub(super) fn read(input: &mut Reader) -> Result<Task, FrameError> {
        let (key, window) = (Key::read(input)?, input.array::<i8, 2>()?);
        Ok(Task { key, window: window.map(|score| Discs(score.into())), confidence: input.one()? })
    }

    /// One that `stop` stops seems to have given up.
    pub(super) fn run(self, problem: &Problem, engine: &mut LocalEngine, stop: &Stop) -> Answer {
        let position = problem.position(self.key);
        let limits =
            Limits::default().with_nodes(problem.patience).with_confidence(self.confidence);
        let [alpha, beta] = self.window.map(|score| Score::from(score.centidiscs()));
        let request = Request::new(position, Goal::Solve).within(limits).with_window(alpha, beta);
        let report = engine.search_with(&request, stop, |_| {});
        let (line, most) = (report.best(), problem.most);
        let score = Centidiscs(line.score.centidiscs()).whole_discs();
        let lower = if line.score <= alpha { -most } else { score };
        let upper = if line.score >= beta { most } else { score };
        let finding = match line.basis {
            Basis::Exact => Finding::Proved([score, score]),
            Basis::Bound => Finding::Proved([lower, upper]),
            Basis::Selective(percent) if percent >= self.confidence => {
                let best =
                    position.legal_moves().iter().position(|it| line.moves.first() == Some(it));
                Finding::Likely { bounds: [lower, upper], best: best.unwrap_or(0) as u16 }
            }
            _ => Finding::GaveUp,
        };
        Answer { task: self, finding, nodes: report.nodes, seconds: report.elapsed.as_secs_f32() }
    }
}
