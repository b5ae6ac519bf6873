//! Counts and values that others computed.

use outflank::{Basis, Engine, Goal, Position, Request, Score};

const PERFT: [u64; 13] =
    [1, 4, 12, 56, 244, 1396, 8200, 55092, 390216, 3005288, 24571284, 212258800, 1939886636];

fn start(rules: &str) -> Position {
    Position::start(rules.parse().unwrap())
}

fn assert_value(engine: &mut Engine, position: Position, discs: i32) {
    let report = engine.search(&Request::new(position, Goal::Solve));
    let found = (report.best().score, report.best().basis);
    assert_eq!(found, (Score::from_discs(discs), Basis::Exact), "{position:?}");
}

#[test]
fn perft_to_depth_12() {
    for depth in 0..=11 {
        assert_eq!(Position::default().perft(depth), PERFT[depth as usize], "depth {depth}");
    }
    // The four first moves are mirror images.
    assert_eq!(4 * Position::default().play_line("f5").unwrap().perft(11), PERFT[12]);
}

#[test]
fn small_boards_have_their_known_values() {
    let mut engine = Engine::new().unwrap();
    for (rules, value) in [
        ("4x4", -10),
        ("4x4,anti", 4),
        ("4x4,parallel", -4),
        ("5x4", 16),
        ("6x4", 16),
        ("6x4,anti", 0),
        ("5x5", 13),
    ] {
        assert_value(&mut engine, start(rules), value);
    }
}

#[test]
#[ignore = "needs ../shared"]
fn samples_every_count_and_value_of_the_reference_table() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../shared/expected/rules.tsv");
    let table = std::fs::read_to_string(path).unwrap();
    let lines: Vec<&str> = table.lines().filter(|line| !line.starts_with('#')).collect();
    assert_eq!(lines.len(), 120);
    let mut engine = Engine::new().unwrap();
    for line in lines {
        let [rules, moves, question, answer] = line.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{line}")
        };
        let position = start(rules).play_line(moves.trim_start_matches('-')).unwrap();
        match question.split_once(' ') {
            Some(("perft", depth)) => {
                assert_eq!(position.perft(depth.parse().unwrap()).to_string(), answer, "{line}");
            }
            None if question == "value" => {
                assert_value(&mut engine, position, answer.parse().unwrap());
            }
            _ => panic!("{line}"),
        }
    }
}
