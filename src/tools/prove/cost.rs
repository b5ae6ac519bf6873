//! Claims about a score, and what the solver's model of proof sizes says that they cost.

use crate::game::{Centidiscs, Discs, Position};
use crate::search::{Defence, Doublings};

/// What a search that starts with an empty table adds to a proof.
const COLD_START: Doublings = Doublings(0.5);
/// What the prover saves by being the one to move.
const FIRST_MOVE: Doublings = Doublings(-1.15);
/// Stable discs settle lopsided games early. This is the saving at 32 discs; it goes with the square.
const LOPSIDED: Doublings = Doublings(-1.45);
/// A prediction is that of a typical search. The few that run far over, and the selective passes, add as much again.
pub(super) const OVERRUN: f64 = 2.0;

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
pub(crate) struct Traits {
    pub(super) mover: Defence,
    /// As if it were to move.
    pub(super) opponent: Defence,
}

impl Traits {
    pub(crate) fn of(position: &Position) -> Traits {
        let (board, side) = (position.board::<u128>().swapped(), position.side_to_move());
        let turned = Position::from_board(position.rules(), board, side.opponent());
        Traits::with_moves(position, [position, &turned].map(|it| it.legal_squares().len() as u8))
    }

    /// Where the numbers of each side's moves are known.
    pub(super) fn with_moves(position: &Position, [moves, replies]: [u8; 2]) -> Traits {
        let board = position.board::<u128>();
        let empties = position.rules().playable() & !board.occupied();
        let mover = Defence::new(board, empties, moves.into());
        Traits { mover, opponent: Defence::new(board.swapped(), empties, replies.into()) }
    }

    /// The nodes that `claim` takes, if it holds by `margin` discs.
    pub(super) fn cost(self, claim: Claim, margin: f64) -> f64 {
        let margin = Centidiscs((margin.max(0.0) * 100.0) as i32);
        let size = match claim.is_lower_bound {
            true => self.opponent.proof_size(margin) + FIRST_MOVE,
            false => self.mover.proof_size(margin),
        };
        let lopsided = Doublings(LOPSIDED.0 * (claim.score.0 as f32 / 32.0).powi(2));
        (size + COLD_START + lopsided).number().into()
    }

    /// The nodes of a whole solve that finds `score`.
    pub(crate) fn solve_cost(self, score: Discs) -> f64 {
        let cost = |is_lower_bound| self.cost(Claim { is_lower_bound, score }, 1.0);
        (cost(true) + cost(false)) * OVERRUN
    }
}
