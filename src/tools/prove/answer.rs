//! Running a task, what it has found, and the small file that holds it.

use super::problem::{Flaw, Problem};
use super::task::Task;
use crate::engine::{Goal, Limits, LocalEngine, Request, Stop};
use crate::game::{Basis, Centidiscs, Discs, Score};
use crate::platform::frame::{Format, FrameError, Reader, Writer};

const FORMAT: Format = Format { name: "result", signature: *b"OFLKTASK", version: 1 };

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Finding {
    /// The score is one of these two, or between them.
    Proved([Discs; 2]),
    /// What a scout believes. `best` is a place among the legal moves.
    Likely {
        bounds: [Discs; 2],
        best: u16,
    },
    GaveUp,
}

impl Finding {
    /// Whether the two cannot both be true of one position.
    pub(super) fn contradicts(self, other: Finding) -> bool {
        matches!((self, other), (Finding::Proved([lower, upper]), Finding::Proved([from, to])) if lower > to || from > upper)
    }

    pub(super) fn is_proved(self) -> bool {
        matches!(self, Finding::Proved(_))
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Answer {
    pub(super) task: Task,
    pub(crate) finding: Finding,
    pub(crate) nodes: u64,
    /// Summed over the threads.
    pub(crate) seconds: f32,
}

impl Answer {
    pub(super) fn write(&self, out: &mut Writer) {
        self.task.write(out);
        let (kind, bounds, best) = match self.finding {
            Finding::Proved(bounds) => (0u8, bounds, 0),
            Finding::Likely { bounds, best } => (1, bounds, best),
            Finding::GaveUp => (2, [Discs::ZERO; 2], 0),
        };
        out.one(kind);
        out.all(&bounds.map(|score| score.0 as i8));
        out.one(best);
        out.one(self.nodes);
        out.one(self.seconds);
    }

    pub(super) fn read(input: &mut Reader) -> Result<Answer, FrameError> {
        let task = Task::read(input)?;
        let (kind, bounds, best) = (input.one::<u8>()?, input.array::<i8, 2>()?, input.one()?);
        let bounds = bounds.map(|score| Discs(score.into()));
        let finding = match kind {
            _ if !bounds.is_sorted() => return Err(FrameError::Damaged("its bounds are crossed")),
            0 => Finding::Proved(bounds),
            1 => Finding::Likely { bounds, best },
            _ => Finding::GaveUp,
        };
        Ok(Answer { task, finding, nodes: input.one()?, seconds: input.one()? })
    }

    pub(super) fn to_bytes(self, problem: &Problem) -> Vec<u8> {
        let mut out = problem.stamped();
        self.write(&mut out);
        FORMAT.frame(out)
    }

    pub(super) fn from_bytes(bytes: &[u8], problem: &Problem) -> Result<Answer, Flaw> {
        Ok(Answer::read(&mut problem.open(&FORMAT, bytes)?)?)
    }
}

impl Task {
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
