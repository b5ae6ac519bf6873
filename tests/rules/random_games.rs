//! Random games under random combinations of rules, side by side with the naive referee.

use fastrand::Rng;
use outflank::{Basis, Engine, Goal, Move, Position, Request, Rules, Score, Setting, Square};

use crate::referee::Referee;

/// Every position of one random game, as the referee and the engine hold it.
fn random_game(seed: u64) -> Vec<(Referee, Position)> {
    let mut rng = Rng::with_seed(seed);
    let (referee, words) = Referee::random(&mut rng);
    let rules: Rules = words.parse().unwrap_or_else(|error| panic!("{words}: {error}"));
    assert_eq!(rules.to_string().parse(), Ok(rules), "{words}");
    let next = |(referee, position): &(Referee, Position)| {
        let (written, after) = rng.choice(referee.moves())?;
        let played = position.play(written.parse().unwrap());
        Some((after, played.unwrap_or_else(|error| panic!("seed {seed}, {position:?}: {error}"))))
    };
    std::iter::successors(Some((referee, Position::start(rules))), next).collect()
}

#[test]
fn boards_moves_and_results_agree() {
    for seed in 0..600 {
        for (referee, position) in random_game(seed) {
            let context = format!("seed {seed}, {position:?}");
            let mut expected: Vec<String> = referee.moves().into_iter().map(|(m, _)| m).collect();
            let mut moves: Vec<String> =
                position.legal_moves().iter().map(Move::to_string).collect();
            expected.sort();
            moves.sort();
            assert_eq!(position.to_string(), referee.board(), "{context}");
            assert_eq!(moves, expected, "{context}");
            assert_eq!(position.is_over(), expected.is_empty(), "{context}");
            assert_eq!(position.must_pass(), expected == ["pass"], "{context}");
            assert_eq!(position.final_score(), Score::from_discs(referee.result()), "{context}");
        }
    }
}

#[test]
fn only_legal_moves_can_be_played() {
    let squares = (0..100).filter_map(|index| Square::new(index % 10, index / 10));
    let attempts: Vec<Move> = squares.map(Move::Place).chain([Move::Pass]).collect();
    for seed in 1000..1100 {
        for (_, position) in random_game(seed).into_iter().step_by(5) {
            let legal = position.legal_moves();
            for &attempt in &attempts {
                let accepted = position.play(attempt).is_ok();
                assert_eq!(accepted, legal.contains(&attempt), "{attempt} in {position:?}");
            }
        }
    }
}

/// Perft runs on the search's own move generators, which differ from `Position::legal_moves`.
#[test]
fn perft_agrees() {
    for seed in 2000..2200 {
        for (referee, position) in random_game(seed).into_iter().step_by(9) {
            assert_eq!(position.perft(3), referee.perft(3), "seed {seed}, {position:?}");
        }
    }
}

/// The last positions of a game, back to where more than `lines` lines of play are left. The empty
/// squares alone do not tell: some rules multiply the moves, and others end a game early.
fn endgame(seed: u64, lines: u64) -> Vec<(Referee, Position)> {
    let is_small = |position: &Position| {
        [2, 4, 6, 8, 10, 12, 16, 30].into_iter().all(|depth| position.perft(depth) <= lines)
    };
    let last = random_game(seed).into_iter().rev().step_by(2);
    last.take_while(|(_, position)| is_small(position)).collect()
}

/// One engine serves every game, so what it keeps from one rule set must not mislead it in the next.
fn engine(threads: usize) -> Engine {
    let mut engine = Engine::new().unwrap();
    engine.configure(Setting::Hash(1)).unwrap();
    engine.configure(Setting::Threads(threads)).unwrap();
    engine
}

fn assert_solves(engine: &mut Engine, position: Position, value: i32) {
    let sign = engine.search(&Request::new(position, Goal::Wld)).best().score.centidiscs();
    assert_eq!(sign.signum(), value.signum(), "{position:?}");

    let report = engine.search(&Request::new(position, Goal::Solve));
    let best = report.best();
    assert_eq!((best.score, best.basis), (Score::from_discs(value), Basis::Exact), "{position:?}");
    let end = best.moves.iter().try_fold(position, |at, &next| at.play(next)).unwrap();
    assert!(end.is_over(), "{position:?}");
    assert_eq!(end.final_score_for(position.side_to_move()), best.score, "{position:?}");
}

#[test]
fn solved_values_agree() {
    let mut engine = engine(1);
    for (referee, position) in (3000..3400).flat_map(|seed| endgame(seed, 3000)) {
        assert_solves(&mut engine, position, referee.value());
    }
}

/// The referee is too slow for the sizes at which the solver uses its table and its cuts.
fn alpha_beta(position: Position, mut lowest: i32, highest: i32) -> i32 {
    if position.is_over() {
        return position.final_score().rounded().clamp(lowest, highest);
    }
    for next in position.legal_moves() {
        if lowest < highest {
            lowest = lowest.max(-alpha_beta(position.play(next).unwrap(), -highest, -lowest));
        }
    }
    lowest
}

#[test]
fn deeper_solves_agree_with_plain_alpha_beta() {
    let mut engines = [engine(1), engine(3)];
    for seed in 4000..4060 {
        let (_, position) = *endgame(seed, 100_000).last().unwrap();
        let value = alpha_beta(position, -100, 100);
        engines.iter_mut().for_each(|engine| assert_solves(engine, position, value));
    }
}
