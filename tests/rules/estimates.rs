//! What a search that prunes must still get right.

use outflank::{Basis, Engine, Goal, Limits, Line, Position, Request, Score};

use crate::lopsided::cases;

fn analyze(engine: &mut Engine, position: Position, depth: u32, lines: usize) -> Vec<Line> {
    let limits = Limits::default().with_depth(depth);
    let mut request = Request::new(position, Goal::Analyze).within(limits);
    request.lines = lines;
    engine.new_game();
    engine.search(&request).lines
}

fn after(moves: &str) -> Position {
    moves.parse::<outflank::Game>().unwrap().position()
}

#[test]
fn every_wipe_out_that_a_full_width_search_sees_is_won_soonest_or_avoided() {
    let engine = &mut Engine::new().unwrap();
    for rules in ["othello", "anti", "6x6", "10x10", "holes=c3+f7", "8x6", "no-pass"] {
        for case in cases(rules.parse().unwrap(), 5, 1).take(12) {
            let line = &analyze(engine, case.position, 6, 1)[0];
            assert!(case.is_solved_by(line), "{rules} {}: {line:?}", case.position);
        }
    }
}

#[test]
fn a_position_in_which_every_move_loses_every_disc_is_exact() {
    let position = after("f5f4e3f6d3c3c4c5d6f3e6c6");
    let lines = analyze(&mut Engine::new().unwrap(), position, 12, 99);
    assert_eq!(lines.len(), 14);
    for line in lines {
        let end = line.moves.iter().fold(position, |at, &played| at.play(played).unwrap());
        assert_eq!((line.score, line.basis), (Score::from_discs(-64), Basis::Exact));
        assert_eq!(end.final_score_for(position.side_to_move()), line.score);
    }
}

#[test]
fn the_line_of_a_wipe_out_goes_on_where_the_table_has_no_moves() {
    let board = "OOOOOOOOXXXOOXX-XXOOX-X-XOOXXXOOXXXXX-X-XX-XXXX-X--------------- O";
    let position = Position::parse(board, Default::default()).unwrap();
    let request =
        Request::new(position, Goal::Analyze).within(Limits::default().with_nodes(100_000));
    let line = Engine::new().unwrap().search(&request).best().clone();
    let end = line.moves.iter().fold(position, |at, &played| at.play(played).unwrap());
    assert_eq!((line.score, line.basis), (Score::from_discs(64), Basis::Exact));
    assert!(end.is_over() && end.final_score_for(position.side_to_move()) == line.score);
}

#[test]
fn the_bare_evaluation_leans_to_neither_side() {
    const GAMES: u64 = 400;
    let mut engine = outflank::LocalEngine::with([outflank::Setting::Hash(1)]).unwrap();
    assert!(engine.evaluate(&Position::default()).discs().abs() < 0.5);
    let mut errors = [0.0; 2];
    for seed in 0..GAMES {
        let (mut position, mut random) = (Position::default(), fastrand::Rng::with_seed(seed));
        while position.empties() > 10 && !position.is_over() {
            let request = Request::new(position, Goal::Analyze);
            let played = match position.empties() {
                53.. => random.choice(position.legal_moves()),
                _ => engine.search(&request.within(Limits::default().with_depth(2))).best_move(),
            };
            position = position.play(played.unwrap()).unwrap();
            if let empties @ 11..=12 = position.empties() {
                let solved = engine.search(&Request::new(position, Goal::Solve)).best().score;
                errors[empties as usize - 11] += (engine.evaluate(&position) - solved).discs();
            }
        }
    }
    // Without the bonus, that at 12 is over two discs. So few games leave a quarter of a disc to chance.
    assert!(errors.iter().all(|sum| sum.abs() / (GAMES as f64) < 1.0), "{errors:?}");
}

#[test]
fn moves_that_are_mirror_images_get_one_score_and_legal_lines() {
    let engine = &mut Engine::new().unwrap();
    for (rules, depth) in [("othello", 9), ("othello", 10), ("6x6", 7), ("10x10", 5)] {
        let start = Position::start(rules.parse().unwrap());
        let lines = analyze(engine, start, depth, 4);
        assert_eq!(lines.len(), 4);
        for line in &lines {
            assert_eq!(line.score, lines[0].score);
            assert!(line.moves.iter().try_fold(start, |at, &played| at.play(played)).is_ok());
        }
    }
}
