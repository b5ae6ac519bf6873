//! A score and a move for each of many positions, on all threads.

use outflank::{
    Basis, Color, Goal, Limits, LocalEngine, Move, NotationError, Position, Request, Rules, Score,
};
use parking_lot::Mutex;
use pyo3::prelude::*;
use pyo3::types::PyByteArray;

use crate::errors::bad_value;
use crate::workers::{self, Worker};

/// The numbers of `outflank.PASS` and `outflank.NO_MOVE`, which are Edax's too.
const PASS: u8 = 64;
const NO_MOVE: u8 = 65;
/// A thread takes about this many shares of a batch: few enough to keep quick positions from
/// contending for the queue, and enough for all threads to finish together.
const SHARES: usize = 1024;

/// Positions as the discs of the side to move and those of its opponent.
pub(crate) struct Batch {
    rules: Rules,
    pub(crate) boards: Vec<[u64; 2]>,
}

#[derive(Clone, Copy, Default)]
struct Label {
    score: Score,
    /// `None` in a finished game, and without a search.
    best: Option<Move>,
    is_exact: bool,
}

impl Label {
    fn of(worker: &mut Worker, position: Position, goal: Goal, limits: Limits) -> Label {
        if limits.depth == Some(0) {
            let score = worker.engine.evaluate(&position);
            return Label { score, best: None, is_exact: position.is_over() };
        }
        // A result must not depend on which positions this engine met before.
        worker.engine.new_game();
        let request = Request::new(position, goal).within(limits);
        let report = worker.engine.search_with(&request, worker.stop, |_| {});
        let line = report.best();
        Label { score: line.score, best: report.best_move(), is_exact: line.basis == Basis::Exact }
    }

    fn move_number(&self) -> u8 {
        self.best
            .map_or(NO_MOVE, |best| best.square().map_or(PASS, |at| at.row() * 8 + at.column()))
    }
}

fn column<'py, const SIZE: usize>(
    py: Python<'py>,
    labels: &[Label],
    field: impl Fn(&Label) -> [u8; SIZE],
) -> PyResult<Bound<'py, PyByteArray>> {
    PyByteArray::new_with(py, labels.len() * SIZE, |bytes| {
        bytes.as_chunks_mut().0.iter_mut().zip(labels).for_each(|(to, from)| *to = field(from));
        Ok(())
    })
}

impl Batch {
    /// Takes the bytes of two `uint64` arrays. It refuses the whole batch for its first bad position,
    /// before any time is spent on the rest.
    pub(crate) fn new(rules: Rules, own: &[u8], opponent: &[u8]) -> PyResult<Batch> {
        if rules.is_one_way() || Position::start(rules).supply(Color::Black).is_some() {
            return Err(bad_value(format!("bitboards cannot tell a game under the rules {rules}")));
        }
        let pairs = own.as_chunks().0.iter().zip(opponent.as_chunks().0);
        let boards = Vec::from_iter(pairs.map(|(own, foe)| [*own, *foe].map(u64::from_ne_bytes)));
        for (index, &board) in boards.iter().enumerate() {
            Position::from_bitboards(rules, board, Color::Black).map_err(|error| match error {
                NotationError::Board(cause) => bad_value(format!("position {index}: {cause}")),
                other => bad_value(other),
            })?;
        }
        Ok(Batch { rules, boards })
    }

    /// Searches each position on one engine. Gives the bytes of a `float64` array of scores, a
    /// `uint8` array of moves, and a `bool` array that tells which scores are exact.
    pub(crate) fn label<'py>(
        &self,
        py: Python<'py>,
        engines: &mut [LocalEngine],
        goal: Goal,
        limits: Limits,
    ) -> PyResult<[Bound<'py, PyByteArray>; 3]> {
        let mut labels = vec![Label::default(); self.boards.len()];
        let share = labels.len().div_ceil(engines.len() * SHARES).max(1);
        let queue = Mutex::new(self.boards.chunks(share).zip(labels.chunks_mut(share)));
        workers::run(py, engines, None, |mut worker| {
            let shares = std::iter::from_fn(|| queue.lock().next());
            for (&board, label) in shares.flat_map(|(from, to)| from.iter().zip(to)) {
                match Position::from_bitboards(self.rules, board, Color::Black) {
                    Ok(position) if !worker.stop.is_stopped() => {
                        *label = Label::of(&mut worker, position, goal, limits);
                    }
                    _ => break,
                }
            }
        })?;
        Ok([
            column(py, &labels, |label| label.score.discs().to_ne_bytes())?,
            column(py, &labels, |label| [label.move_number()])?,
            column(py, &labels, |label| [label.is_exact.into()])?,
        ])
    }
}
