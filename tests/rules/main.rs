//! The rules, against independent counts.

use outflank::Position;

#[test]
#[ignore = "needs ../shared"]
fn perft_matches_the_independent_referee() {
    let table = std::fs::read_to_string("../shared/expected/rules.tsv").unwrap();
    for line in table.lines().filter(|line| !line.starts_with('#')) {
        let [rules, moves, question, answer] = line.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{line}")
        };
        let position = Position::start(rules.parse().unwrap())
            .play_line(moves.trim_start_matches('-'))
            .unwrap();
        if let Some(depth) = question.strip_prefix("perft ") {
            assert_eq!(position.perft(depth.parse().unwrap()).to_string(), answer, "{line}");
        }
    }
}
