//! The searches of a review.

use super::{Alternative, Judged, Review};
use crate::engine::{Core, Goal, Limits, Line, Request};
use crate::game::{Basis, Move, Passing, Position, Rules, Score};
use crate::record::Game;

/// How hard to look at each move; `None` for the default under the game's rules.
#[derive(Clone, Copy)]
pub(crate) struct Effort {
    /// Positions with this many empty squares or fewer are solved.
    pub(crate) exact_from: Option<u32>,
    /// The limits of each search before that.
    pub(crate) limits: Option<Limits>,
}

struct Defaults {
    exact_from: u32,
    depth: u32,
}

impl Defaults {
    fn under(rules: Rules) -> Defaults {
        // These two rules add moves at every ply, so the same reach would take minutes.
        if rules.one_way || rules.passing == Passing::AtWill {
            Defaults { exact_from: 12, depth: 6 }
        } else if rules.fits_u64() {
            Defaults { exact_from: 20, depth: 12 }
        } else {
            Defaults { exact_from: 20, depth: 8 }
        }
    }
}

impl Effort {
    fn request(self, position: Position) -> Request {
        let defaults = Defaults::under(position.rules());
        if position.empties() <= self.exact_from.unwrap_or(defaults.exact_from) {
            return Request::new(position, Goal::Solve);
        }
        let by_depth = Limits { depth: Some(defaults.depth), ..Limits::default() };
        Request::new(position, Goal::Analyze).within(self.limits.unwrap_or(by_depth))
    }
}

/// Works from the last move back, so that each search finds what followed in the table.
pub(crate) fn review(core: &mut Core, game: &Game, effort: Effort) -> Review {
    let turns: Vec<(Position, Move)> = game.positions().zip(game.moves()).collect();
    let mut moves: Vec<Judged> = Vec::new();
    for (position, played) in turns.into_iter().rev().filter(|(before, _)| !before.must_pass()) {
        let request = effort.request(position);
        let mut best_of = |moves: Vec<Move>| -> Line {
            core.answer(&Request { moves, ..request.clone() }).best().clone()
        };
        // Estimates are compared at one depth, so only a solve borrows from the next move.
        let proved = moves.last().filter(|_| request.goal == Goal::Solve);
        let (score, basis) = match proved {
            Some(next) => (value_for_mover_of(&position, next), Basis::Exact),
            None => {
                let line = best_of(vec![played]);
                (line.score, line.basis)
            }
        };
        let others: Vec<Move> =
            position.legal_moves().into_iter().filter(|&other| other != played).collect();
        let line = (!others.is_empty()).then(|| best_of(others));
        moves.push(Judged {
            number: game.start().empties() - position.empties() + 1,
            position,
            played,
            score,
            basis: line.as_ref().map_or(basis, |line| weaker(basis, line.basis)),
            alternative: line
                .and_then(|line| Some(Alternative { first: *line.moves.first()?, line })),
        });
    }
    moves.reverse();
    Review { moves }
}

/// A forced pass may lie between the two, so the same side may be to move again.
fn value_for_mover_of(position: &Position, next: &Judged) -> Score {
    let (_, value) = next.best();
    if next.side() == position.side_to_move() { value } else { -value }
}

fn weaker(one: Basis, other: Basis) -> Basis {
    std::cmp::min_by_key(one, other, |basis| match *basis {
        Basis::Exact => u16::MAX,
        Basis::Selective(percent) => 1 + u16::from(percent),
        // A proved sign says nothing of the size of a loss.
        Basis::Wld | Basis::Book => 1,
        Basis::Estimate => 0,
    })
}
