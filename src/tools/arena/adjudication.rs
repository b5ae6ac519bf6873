//! Ending a game once its result is clear.

use std::str::FromStr;

use super::{Fault, Stop};
use crate::engine::options::parse_number;
use crate::engine::{self, EngineError, Goal, LocalEngine, Request, Setting};
use crate::game::{Basis, Color, Move, Position, Score};
use crate::record::{Ending, Game, GameResult};

/// How the reason begins if the score is exact.
pub(super) const SOLVED: &str = "solved";
const USUAL_MOVES: usize = 3;
const SOLVER_MEGABYTES: usize = 16;

/// A number, and the moves in a row for which both engines must agree.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Consensus {
    threshold: u32,
    moves: usize,
}

/// Reads `THRESHOLD[,MOVES]`.
impl FromStr for Consensus {
    type Err = EngineError;

    fn from_str(text: &str) -> Result<Consensus, EngineError> {
        let number = |name, word: &str| parse_number(name, word.trim(), 1..=100);
        let (threshold, moves) = match text.split_once(',') {
            Some((threshold, moves)) => (threshold, number("the moves", moves)? as usize),
            None => (text, USUAL_MOVES),
        };
        Ok(Consensus { threshold: number("the first number", threshold)? as u32, moves })
    }
}

impl Consensus {
    /// Whether each side's last scores, seen from Black's side, all pass `test`.
    fn holds(self, game: &Game, test: impl Fn(Score) -> bool) -> bool {
        [Color::Black, Color::White].into_iter().all(|side| {
            let own = game.colored_turns().filter(|it| it.0 == side && it.1.played != Move::Pass);
            let scores = Vec::from_iter(own.map(|(_, turn)| turn.score));
            let passes = |score: Score| test(if side == Color::Black { score } else { -score });
            scores.iter().rev().take_while(|score| score.is_some_and(passes)).count() >= self.moves
        })
    }
}

/// By default every game is played out.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Adjudication {
    /// The referee solves a position with this many empty squares.
    pub(crate) solver: Option<u32>,
    /// Both engines see the same side ahead by this many discs.
    pub(crate) win: Option<Consensus>,
    /// Both engines see a draw, with at most this many empty squares.
    pub(crate) draw: Option<Consensus>,
}

impl Adjudication {
    /// Tells these rules from others, in words that stay the same in later releases.
    pub(super) fn identity(&self) -> Option<String> {
        let rule = |name, rule: Option<Consensus>| {
            rule.map(|Consensus { threshold, moves }| format!("{name}-{threshold}-{moves}"))
        };
        let solver = self.solver.map(|empties| format!("solver-{empties}"));
        let rules = [solver, rule("win", self.win), rule("draw", self.draw)];
        rules.into_iter().flatten().reduce(|all, one| all + "," + &one)
    }

    fn by_scores(&self, game: &Game) -> Option<(GameResult, String)> {
        let win = self.win.and_then(|rule| {
            let lead = Score::from_discs(rule.threshold as i32);
            let winner = match rule.holds(game, |score| score >= lead) {
                true => Color::Black,
                false => rule.holds(game, |score| score <= -lead).then_some(Color::White)?,
            };
            let reason = format!("both engines see a lead of {} discs or more", rule.threshold);
            Some((GameResult::won_by(winner, Ending::Agreement), reason))
        });
        win.or_else(|| {
            let rule = self.draw.filter(|rule| game.position().empties() <= rule.threshold)?;
            let draw = GameResult::by_score(Score::ZERO, Ending::Agreement);
            let is_agreed = rule.holds(game, |score| score == Score::ZERO);
            is_agreed.then(|| (draw, "both engines see a draw".into()))
        })
    }
}

/// Applies the rules to one game at a time.
pub(super) struct Adjudicator {
    rules: Adjudication,
    solver: Option<LocalEngine>,
}

impl Adjudicator {
    pub(super) fn new(rules: Adjudication) -> Result<Adjudicator, EngineError> {
        let start = |_| LocalEngine::with([Setting::Hash(SOLVER_MEGABYTES)]);
        Ok(Adjudicator { rules, solver: rules.solver.map(start).transpose()? })
    }

    /// The result of an unfinished game, with the reason, if a rule decides it.
    pub(super) fn judge(
        &mut self,
        game: &Game,
        stop: &Stop,
    ) -> Result<Option<(GameResult, String)>, Fault> {
        let position = game.position();
        let solved = self.solve(position, stop)?.map(|score| {
            let score = if position.side_to_move() == Color::Black { score } else { -score };
            let reason = format!("{SOLVED} with {} empty squares", position.empties());
            (GameResult::by_score(score, Ending::Agreement), reason)
        });
        Ok(solved.or_else(|| self.rules.by_scores(game)))
    }

    fn solve(&mut self, position: Position, stop: &Stop) -> Result<Option<Score>, Fault> {
        let is_due = self.rules.solver.is_some_and(|empties| position.empties() <= empties);
        let Some(solver) = self.solver.as_mut().filter(|_| is_due) else { return Ok(None) };
        let stop = stop.clone();
        let stop = engine::Stop::when(move || stop.is_raised());
        let report = solver.search_with(&Request::new(position, Goal::Solve), &stop, |_| {});
        let is_exact = report.best().basis == Basis::Exact;
        if stop.is_stopped() {
            Err(Fault::Stopped)
        } else {
            Ok(is_exact.then_some(report.best().score))
        }
    }
}
