//! Where problems come from: files, fresh games, the mistakes in reviews, and openings.

use std::collections::VecDeque;

use fastrand::Rng;
use serde::{Deserialize, Serialize};

use crate::engine::{LocalEngine, Setting, Stop};
use crate::game::{Color, Move, Position, Rules, Score};
use crate::record::{Entry, Game};
use crate::study::review::Effort;

/// With more empty squares, solving every move takes too long to wait for.
pub(crate) const MOST_EMPTIES: u32 = 30;
const USUAL_EMPTIES: u32 = 10;
/// A fresh game starts with this many random moves, and then plays the best by the evaluation.
const RANDOM_PLIES: usize = 8;
/// A fresh game is preferred if neither side leads by more.
const CLOSE: Score = Score::from_discs(12);
const TRIES_FOR_A_CLOSE_GAME: usize = 30;
const MOST_SHUFFLED: usize = 5000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Kind {
    /// Played to the end against perfect defence.
    Endgame,
    /// One move, in place of this one from a game.
    Mistake { played: Move, number: u32 },
    /// Played for `side` against the book, until that ends.
    Opening { side: Color },
}

#[derive(Clone)]
pub(crate) struct Problem {
    pub(crate) kind: Kind,
    /// The moves up to the position to solve.
    pub(crate) line: Game,
    /// The game that it was taken from.
    pub(crate) source: Option<Entry>,
}

/// Tells whose moves are wanted in a game.
pub(crate) type IsOwn = Box<dyn Fn(&Game, Color) -> bool>;
pub(crate) type Games<'a> = Box<dyn Iterator<Item = Entry> + 'a>;

/// A supply of problems. Some may prove to hold no real choice.
pub(crate) enum Syllabus<'a> {
    Endgames { games: Games<'a>, empties: Option<u32> },
    FreshEndgames { player: Box<LocalEngine>, rules: Rules, empties: u32 },
    Mistakes { games: Games<'a>, is_own: IsOwn, found: VecDeque<Problem> },
    Opening { line: Box<Game>, side: Color },
}

impl<'a> Syllabus<'a> {
    pub(crate) fn fresh_endgames(rules: Rules, empties: Option<u32>) -> Syllabus<'a> {
        let usual = USUAL_EMPTIES.min(Position::start(rules).empties() / 2);
        // An engine of its own, since one with several threads would start them for each evaluation.
        let player = Box::new(LocalEngine::with([Setting::Hash(1)]).unwrap_or_default());
        Syllabus::FreshEndgames { player, rules, empties: empties.unwrap_or(usual) }
    }

    pub(crate) fn mistakes(
        games: Games<'a>,
        is_own: impl Fn(&Game, Color) -> bool + 'static,
    ) -> Syllabus<'a> {
        Syllabus::Mistakes { games, is_own: Box::new(is_own), found: VecDeque::new() }
    }

    /// Whether it never runs out.
    pub(super) fn is_endless(&self) -> bool {
        matches!(self, Syllabus::FreshEndgames { .. } | Syllabus::Opening { .. })
    }

    pub(super) fn next(
        &mut self,
        engine: &mut LocalEngine,
        stop: &Stop,
        effort: Effort,
        random: &mut Rng,
    ) -> Option<Problem> {
        match self {
            Syllabus::Endgames { games, empties } => games.find_map(|it| endgame_of(it, *empties)),
            Syllabus::FreshEndgames { player, rules, empties } => {
                let line = close_game(player, *rules, *empties, random);
                Some(Problem { kind: Kind::Endgame, line, source: None })
            }
            Syllabus::Mistakes { games, is_own, found } => {
                while found.is_empty() {
                    found.extend(mistakes_in(&games.next()?, is_own, engine, stop, effort));
                }
                found.pop_front()
            }
            Syllabus::Opening { line, side } => {
                let kind = Kind::Opening { side: *side };
                Some(Problem { kind, line: Game::clone(line), source: None })
            }
        }
    }
}

/// An even sample of `games` in random order, in memory that does not grow with them.
pub(crate) fn shuffled(games: impl Iterator<Item = Entry>, seed: u64) -> std::vec::IntoIter<Entry> {
    let mut random = Rng::with_seed(seed);
    let mut sample = random.choose_multiple(games, MOST_SHUFFLED);
    random.shuffle(&mut sample);
    sample.into_iter()
}

fn problem_at(source: &Entry, ply: usize, kind: Kind) -> Problem {
    let mut line = source.game.clone();
    line.truncate(ply);
    Problem { kind, line, source: Some(source.clone()) }
}

/// Without `empties`, a position that is given alone is set as it stands.
fn endgame_of(source: Entry, empties: Option<u32>) -> Option<Problem> {
    let is_alone = !source.game.has_moves();
    let most = empties.unwrap_or(if is_alone { MOST_EMPTIES } else { USUAL_EMPTIES });
    let is_due = |position: Position| position.empties() <= most && !position.must_pass();
    let ply = source.game.positions().position(is_due)?;
    Some(problem_at(&source, ply, Kind::Endgame))
}

fn mistakes_in(
    source: &Entry,
    is_own: &IsOwn,
    engine: &mut LocalEngine,
    stop: &Stop,
    effort: Effort,
) -> Vec<Problem> {
    // What earlier problems left in the table would change the estimates.
    engine.new_game();
    let review = engine.review_with(&source.game, effort, stop, |_| {});
    let faults = review.moves.iter().filter(|judged| judged.fault().is_some());
    let problems = faults.filter(|it| is_own(&source.game, it.side())).filter_map(|judged| {
        let ply = source.game.positions().position(|position| position == judged.position)?;
        Some(problem_at(
            source,
            ply,
            Kind::Mistake { played: judged.played, number: judged.number },
        ))
    });
    problems.collect()
}

fn close_game(player: &mut LocalEngine, rules: Rules, empties: u32, random: &mut Rng) -> Game {
    let mut game = Game::default();
    for _ in 0..TRIES_FOR_A_CLOSE_GAME {
        game = fresh_game(player, rules, empties, random);
        if (-CLOSE..=CLOSE).contains(&player.evaluate(&game.position())) {
            break;
        }
    }
    game
}

fn fresh_game(player: &mut LocalEngine, rules: Rules, empties: u32, random: &mut Rng) -> Game {
    let mut game = Game::new(Position::start(rules));
    while game.position().empties() > empties || game.position().must_pass() {
        let mut children = game.position().children();
        // Two passes at will would end the game before the endgame.
        if children.len() > 1 {
            children.retain(|&(played, _)| played != Move::Pass);
        }
        let chosen = match game.turns().len() {
            ..RANDOM_PLIES => random.choice(children),
            _ => children.into_iter().min_by_key(|(_, child)| player.evaluate(child)),
        };
        if chosen.is_none_or(|(played, _)| game.play(played).is_err()) {
            break;
        }
    }
    game
}
