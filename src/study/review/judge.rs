//! The searches of a review.

use super::{Review, Verdict};
use crate::engine::{Engine, Goal, Limits, Line, LocalEngine, Request, Stop};
use crate::game::{Basis, Move, Passing, Position, Rules, Score};
use crate::platform::clock::Instant;
use crate::record::Game;
use crate::study::appraisal::least_loss;

/// How hard a review looks at each move. What is `None` takes the default for the game's rules,
/// which in Othello is to solve from 22 empty squares and to search 18 plies before that.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Effort {
    /// Positions with this many empty squares or fewer are solved.
    pub exact_from: Option<u32>,
    /// The limits of each search before that.
    pub limits: Option<Limits>,
    /// How many plies to leave unjudged; by default those that were drawn for the players.
    pub from_ply: Option<usize>,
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
    /// This effort, with [`exact_from`](Effort::exact_from) set.
    pub const fn with_exact_from(self, empties: u32) -> Effort {
        Effort { exact_from: Some(empties), ..self }
    }

    /// This effort, with [`limits`](Effort::limits) set.
    pub const fn with_limits(self, limits: Limits) -> Effort {
        Effort { limits: Some(limits), ..self }
    }

    /// This effort, with [`from_ply`](Effort::from_ply) set.
    pub const fn with_from_ply(self, plies: usize) -> Effort {
        Effort { from_ply: Some(plies), ..self }
    }

    pub(crate) fn request(self, position: Position) -> Request {
        let defaults = Defaults::under(position.rules());
        if position.empties() <= self.exact_from.unwrap_or(defaults.exact_from) {
            return Request::new(position, Goal::Solve);
        }
        let by_depth = Limits::default().with_depth(defaults.depth);
        Request::new(position, Goal::Analyze).within(self.limits.unwrap_or(by_depth))
    }
}

impl Engine {
    /// Finds what each move of a game cost.
    pub fn review(&mut self, game: &Game, effort: Effort) -> Review {
        let game = game.clone();
        self.ask(move |engine| engine.review(&game, effort))
    }
}

impl LocalEngine {
    /// Finds what each move of a game cost.
    pub fn review(&mut self, game: &Game, effort: Effort) -> Review {
        self.review_with(game, effort, &Stop::new(), |_| {})
    }

    /// A review that `progress` hears of move by move, and that `stop` can end early with the moves
    /// that are done.
    ///
    /// It works from the last move back. A move is worth what the position after it turned out to
    /// be worth, so whatever a later search reveals is charged to the move that allowed it. Where the
    /// engine's book is surer than the search, its value is taken, unless `OwnBook` is off.
    pub fn review_with(
        &mut self,
        game: &Game,
        effort: Effort,
        stop: &Stop,
        mut progress: impl FnMut(&Verdict),
    ) -> Review {
        let began = Instant::now();
        let mut from_ply = effort.from_ply.unwrap_or_else(|| game.drawn_plies());
        let turns = game.positions().zip(game.moves()).enumerate().skip(from_ply);
        let turns = Vec::from_iter(turns.filter(|(_, (before, _))| !before.must_pass()));
        let mut judge = Judge { engine: self, stop, empties_at_start: game.start().empties() };
        let mut moves: Vec<Verdict> = Vec::new();
        for (ply, (before, played)) in turns.into_iter().rev() {
            let verdict = judge.judge(&effort.request(before), ply, played, moves.last());
            if stop.is_stopped() {
                from_ply = ply + 1;
                break;
            }
            progress(&verdict);
            moves.push(verdict);
        }
        moves.reverse();
        let book_exit = self.book().and_then(|book| book.exit_of(game).ok()?);
        Review { game: game.clone(), book_exit, from_ply, moves, elapsed: began.elapsed() }
    }
}

struct Judge<'a> {
    engine: &'a mut LocalEngine,
    stop: &'a Stop,
    empties_at_start: u32,
}

impl Judge<'_> {
    /// `next` is the verdict on the move after `played`.
    fn judge(
        &mut self,
        request: &Request,
        ply: usize,
        played: Move,
        next: Option<&Verdict>,
    ) -> Verdict {
        let position = request.position;
        let appraisal = self.engine.appraisal(&position);
        let mut best_of = |moves: Vec<Move>| -> Line {
            let request = Request { moves, ..request.clone() };
            self.engine.search_with(&request, self.stop, |_| {}).best().clone()
        };
        let own = next.map_or_else(|| best_of(vec![played]), |next| carried_back(next, &position));
        let refined = appraisal.as_ref().map(|it| it.refine(played, own.clone()));
        let (own, own_bounds) = refined.map_or((own, None), |(line, bounds)| (line, Some(bounds)));

        // A mirror image of the move played is worth the same, and counts only for want of others.
        let image = |one| position.play(one).ok().map(|child| child.canonical().0);
        let others = position.legal_moves().into_iter().filter(|&other| other != played);
        let (mirrored, others): (Vec<_>, Vec<_>) =
            others.partition(|&other| image(other) == image(played));
        let mut least = own_bounds.map(|_| Score::ZERO);
        let alternative = match (others.is_empty(), appraisal.zip(own_bounds)) {
            (true, _) => mirrored.first().map(|&first| Line { moves: vec![first], ..own }),
            (false, None) => Some(best_of(others)),
            (false, Some((appraisal, own_bounds))) => {
                let (line, bounds) = appraisal.best_of(&others, best_of(others.clone()));
                least = Some(least_loss(own_bounds, bounds));
                Some(line)
            }
        };
        let other = alternative.as_ref().unwrap_or(&own);
        Verdict {
            number: self.empties_at_start - position.empties() + 1,
            ply,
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
            least_loss: least,
        }
    }
}

/// The value of the move from `position` that led to `next`. A forced pass may lie between the
/// two, so the same side may be to move again.
fn carried_back(next: &Verdict, position: &Position) -> Line {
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
