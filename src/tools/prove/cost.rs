//! Predicting the nodes that a bound takes to prove.

use crate::game::{Centidiscs, Discs, Position};

/// That a position's score is at least, or at most, `score`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Claim {
    pub(super) is_lower_bound: bool,
    pub(super) score: Discs,
}

impl Claim {
    /// What it comes to after a move. A lower bound needs that for one move, an upper bound for all.
    pub(super) fn for_opponent(self) -> Claim {
        Claim { is_lower_bound: !self.is_lower_bound, score: -self.score }
    }

    /// What is true if it is not, where scores go in steps of `step`.
    pub(super) fn opposite(self, step: Discs) -> Claim {
        let score = if self.is_lower_bound { self.score - step } else { self.score + step };
        Claim { is_lower_bound: !self.is_lower_bound, score }
    }

    /// Whether it is true, if these bounds on the score tell.
    pub(super) fn follows_from(self, [lower, upper]: [Discs; 2]) -> Option<bool> {
        let (holds, fails) = match self.is_lower_bound {
            true => (lower >= self.score, upper < self.score),
            false => (upper <= self.score, lower > self.score),
        };
        (holds || fails).then_some(holds)
    }

    /// The discs by which `estimate` could be wrong before the claim fails.
    pub(super) fn margin(self, estimate: Centidiscs, step: Discs) -> f64 {
        let lead = f64::from((estimate - self.score.centidiscs()).0) / 100.0;
        f64::from(step.0) / 2.0 + if self.is_lower_bound { lead } else { -lead }
    }
}

/// What a prediction needs to know of a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Traits {
    pub(super) empties: u8,
    pub(super) moves: u8,
    /// The moves that the opponent would have.
    pub(super) replies: u8,
}

impl Traits {
    pub(super) fn of(position: &Position) -> Traits {
        let (board, side) = (position.board::<u128>().swapped(), position.side_to_move());
        let turned = Position::from_board(position.rules(), board, side.opponent());
        let [moves, replies] = [position, &turned].map(|it| it.legal_squares().len() as u8);
        Traits { empties: position.empties() as u8, moves, replies }
    }

    /// The nodes that `claim` takes, if it holds by `margin` discs.
    ///
    /// The terms follow a regression of the logarithm on 5,000 tasks from Othello positions of 24
    /// and 27 empty squares. Two tasks in three came within a factor of 2.3 of that.
    pub(super) fn cost(self, claim: Claim, margin: f64) -> f64 {
        let [moves, replies] =
            [self.moves, self.replies].map(|it| ((f64::from(it) + 1.0) / 9.0).ln());
        let (prover, defender, all_moves) =
            if claim.is_lower_bound { (moves, replies, 0.0) } else { (replies, moves, 0.8) };
        let size = 12.9 + 0.65 * (f64::from(self.empties) - 20.0) + 2.6 * defender - 0.25 * prover;
        // Stable discs settle lopsided games early.
        let lopsidedness = (f64::from(claim.score.0) / 32.0).powi(2);
        (size + all_moves - 0.08 * margin.clamp(0.0, 40.0) - lopsidedness).exp()
    }
}
