//! The searches of a review.

use std::ops::ControlFlow;

use super::{Alternative, Judged, Review};
use crate::engine::{Core, Goal, Limits, Line, Report, Request};
use crate::game::{Basis, Move, Passing, Position, Rules, Score};
use crate::record::Game;

/// How hard to look at each move; `None` for the default under the game's rules.
#[derive(Clone, Copy, Default)]
pub(crate) struct Effort {
    /// Positions with this many empty squares or fewer are solved.
    pub(crate) exact_from: Option<u32>,
    /// The limits of each search before that.
    pub(crate) limits: Option<Limits>,
    /// How many plies to leave unjudged; by default those that were drawn for the players.
    pub(crate) from_ply: Option<usize>,
}

/// What takes about two seconds for a game.
struct Defaults {
    exact_from: u32,
    depth: u32,
}

impl Defaults {
    fn under(rules: Rules) -> Defaults {
        // These two rules add moves at every ply, so the same reach would take minutes.
        if rules.one_way || rules.passing == Passing::AtWill {
            Defaults { exact_from: 12, depth: 6 }
        } else if rules.without_start() == Rules::OTHELLO {
            Defaults { exact_from: 22, depth: 18 }
        } else if rules.fits_u64() {
            Defaults { exact_from: 20, depth: 12 }
        } else {
            Defaults { exact_from: 20, depth: 10 }
        }
    }
}

impl Effort {
    pub(crate) fn request(self, position: Position) -> Request {
        let defaults = Defaults::under(position.rules());
        if position.empties() <= self.exact_from.unwrap_or(defaults.exact_from) {
            return Request::new(position, Goal::Solve);
        }
        let by_depth = Limits::default().with_depth(defaults.depth);
        Request::new(position, Goal::Analyze).within(self.limits.unwrap_or(by_depth))
    }
}

pub(crate) fn review(core: &mut Core, game: &Game, effort: Effort) -> Review {
    watch_review(&mut |request| core.search(request), game, effort, |_| ControlFlow::Continue(()))
}

/// Works from the last move back. A move is worth what the position after it turned out to be
/// worth, so whatever a later search reveals is charged to the move that allowed it.
///
/// `watch` sees each verdict as it comes, and may end the review there.
pub(crate) fn watch_review(
    search: &mut dyn FnMut(&Request) -> Report,
    game: &Game,
    effort: Effort,
    mut watch: impl FnMut(&Judged) -> ControlFlow<()>,
) -> Review {
    let from_ply = effort.from_ply.unwrap_or_else(|| game.drawn_plies());
    let turns = game.positions().zip(game.moves()).skip(from_ply);
    let turns = turns.filter(|(before, _)| !before.must_pass());
    let mut judge = Judge { search, empties_at_start: game.start().empties() };
    let mut moves: Vec<Judged> = Vec::new();
    for (before, played) in turns.collect::<Vec<_>>().into_iter().rev() {
        let judged = judge.judge(&effort.request(before), played, moves.last());
        if watch(&judged).is_break() {
            break;
        }
        moves.push(judged);
    }
    moves.reverse();
    Review { from_ply, moves }
}

struct Judge<'a> {
    search: &'a mut dyn FnMut(&Request) -> Report,
    empties_at_start: u32,
}

impl Judge<'_> {
    /// `next` is the verdict on the move after `played`.
    fn judge(&mut self, request: &Request, played: Move, next: Option<&Judged>) -> Judged {
        let position = request.position;
        let mut best_of = |moves: Vec<Move>| -> Line {
            (self.search)(&Request { moves, ..request.clone() }).best().clone()
        };
        let own = next.map_or_else(|| best_of(vec![played]), |next| carried_back(next, &position));

        // A mirror image of the move played is worth the same, and counts only for want of others.
        let image = |one| position.play(one).ok().map(|child| child.canonical().0);
        let others = position.legal_moves().into_iter().filter(|&other| other != played);
        let (twins, others): (Vec<_>, Vec<_>) =
            others.partition(|&other| image(other) == image(played));
        let line = match (others.is_empty(), twins.first()) {
            (false, _) => Some(best_of(others)),
            (true, twin) => twin.map(|&twin| Line { moves: vec![twin], ..own }),
        };
        let alternative =
            line.and_then(|line| Some(Alternative { first: *line.moves.first()?, line }));
        let other = alternative.as_ref().map_or(&own, |other| &other.line);
        Judged {
            number: self.empties_at_start - position.empties() + 1,
            position,
            played,
            score: own.score,
            basis: if own.score == most(&position) {
                own.basis
            } else {
                weaker(own.basis, other.basis)
            },
            depth: own.depth.min(other.depth),
            alternative,
        }
    }
}

/// The value of the move from `position` that led to `next`. A forced pass may lie between the
/// two, so the same side may be to move again.
fn carried_back(next: &Judged, position: &Position) -> Line {
    let (_, value) = next.best();
    Line {
        moves: Vec::new(),
        score: if next.side() == position.side_to_move() { value } else { -value },
        basis: if value == most(position) { Basis::Exact } else { next.basis },
        depth: next.depth + position.empties() - next.position.empties(),
    }
}

/// The score of a wipe-out. No estimate reaches it, and no other move can better it.
fn most(position: &Position) -> Score {
    Score::from_discs(position.rules().playable().count_ones() as i32)
}

fn weaker(one: Basis, other: Basis) -> Basis {
    std::cmp::min_by_key(one, other, |basis| match *basis {
        Basis::Exact => u16::MAX,
        Basis::Selective(percent) => 1 + u16::from(percent),
        // A proved sign says nothing of the size of a loss.
        Basis::Wld | Basis::Bound | Basis::Book => 1,
        Basis::Estimate => 0,
    })
}
