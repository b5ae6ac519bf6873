//! A score and a move for each of many positions, on all threads.

use std::sync::{Mutex, PoisonError};

use super::leash::{Leashed, Watch, supervise};
use super::{Analyst, Error, from_bitboards, refused};
use crate::engine::{Goal, Limits, Request};
use crate::game::{Basis, Color, Move, Position, Rules, Score};

/// A thread takes about this many shares of a batch: few enough to keep quick positions from
/// contending for the queue, and enough for all threads to finish together.
const SHARES: usize = 1024;

/// Positions as the discs of the side to move and those of its opponent.
pub struct Bitboards {
    rules: Rules,
    boards: Vec<[u64; 2]>,
}

impl Bitboards {
    /// Refuses the whole batch for its first bad position, before any time is spent on the rest.
    pub fn new(rules: Rules, boards: Vec<[u64; 2]>) -> Result<Bitboards, Error> {
        if rules.one_way || rules.discs.is_some() {
            return Err(refused(format!("bitboards cannot tell a game under the rules {rules}")));
        }
        for (index, &board) in boards.iter().enumerate() {
            from_bitboards(rules, board, Color::Black)
                .map_err(|cause| refused(format!("position {index}: {cause}")))?;
        }
        Ok(Bitboards { rules, boards })
    }
}

/// What was found for one position.
#[derive(Clone, Copy, Default)]
pub struct Label {
    /// For the side to move.
    pub score: Score,
    /// `None` in a finished game, and without a search.
    pub best: Option<Move>,
    /// Whether the score is proved.
    pub is_exact: bool,
}

impl Label {
    fn of(engine: &mut Leashed, position: Position, goal: Goal, limits: Limits) -> Label {
        if limits.depth == Some(0) {
            let score = engine.core.evaluate(&position);
            return Label { score, best: None, is_exact: position.is_over() };
        }
        // A result must not depend on which positions this engine met before.
        engine.core.new_game();
        let report = engine.answer(&Request::new(position, goal).within(limits));
        let line = report.best();
        Label { score: line.score, best: report.best_move(), is_exact: line.basis == Basis::Exact }
    }
}

impl Analyst {
    /// Searches each position on one thread. A depth of zero gives the bare evaluation.
    pub fn label(
        &mut self,
        Bitboards { rules, boards }: &Bitboards,
        goal: Goal,
        limits: Limits,
        watch: Watch,
    ) -> Result<Vec<Label>, Error> {
        self.check_weights(*rules)?;
        let crew = self.crew(boards.len())?;
        let mut labels = vec![Label::default(); boards.len()];
        let share = boards.len().div_ceil(crew.len() * SHARES).max(1);
        let queue = Mutex::new(boards.chunks(share).zip(labels.chunks_mut(share)));
        let next_share = || queue.lock().unwrap_or_else(PoisonError::into_inner).next();
        supervise(crew, watch, |engine| {
            let work = std::iter::from_fn(next_share).flat_map(|(from, to)| from.iter().zip(to));
            for (&board, label) in work {
                match from_bitboards(*rules, board, Color::Black) {
                    Ok(position) if !engine.is_stopped() => {
                        *label = Label::of(engine, position, goal, limits);
                    }
                    _ => break,
                }
            }
        })?;
        Ok(labels)
    }
}
