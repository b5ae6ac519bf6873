//! Making test suites and labelled positions.

use outflank::{Color, Game};
use serde_json::json;

use crate::support::*;

fn games(count: u64) -> Vec<Game> {
    (0..count).map(|seed| random_game("othello", seed, 0)).collect()
}

fn desk_with(games: &[Game]) -> Desk {
    Desk::with("games.txt", &String::from_iter(games.iter().map(|game| transcript(game) + "\n")))
}

#[test]
fn a_suite_holds_the_value_of_every_move_and_solve_checks_it() {
    let games = games(12);
    let desk = desk_with(&games);
    desk.run("solve games.txt --empties 4 --every-position --all-moves -o suite.obf").ok();
    let suite = desk.read("suite.obf");
    for line in suite.lines() {
        let position = line.parse::<Game>().unwrap().position();
        let values = move_values(position);
        assert_eq!(line.matches(':').count(), values.len(), "{line}");
        for (played, value) in values {
            assert_has(line, &format!(" {}:{value:+};", played.to_string()[..2].to_uppercase()));
        }
    }
    assert_has(&suite, " PA:");
    let open = suite.lines().filter(|line| line.contains(':')).count();
    assert_has(
        &desk.run("solve suite.obf --all-moves").ok(),
        &format!("{open} of {open} answers agree"),
    );
}

#[test]
fn a_suite_never_holds_a_score_that_is_not_exact() {
    let desk = Desk::new();
    desk.run("solve f5 --wld -o suite.obf").fails(2, "only exact scores");
    desk.run("solve f5 --movetime 1 -o suite.obf").fails(1, "only exact scores");
    assert!(!desk.path("suite.obf").exists());
}

#[test]
fn unique_leaves_out_mirror_images_and_transpositions_in_any_number_of_shards() {
    let desk = Desk::with("games.txt", "f5d6c3d3c4\n\ne6f4c3c4d3\n\nf5d6c4d3c3\n\nf5f6\n");
    let call = "analyze games.txt --depth 0 --unique --json";
    let results = objects(&desk.run(call).fails(0, "duplicates left out: 2"));
    assert_eq!(column(&results, "empties"), json!([55, 58]));
    for number in 1..=2 {
        desk.run(&format!("{call} --every-position --shard {number}/2 -o {number}"))
            .fails(0, "left out");
    }
    let merged = desk.run("merge 1 2").objects();
    assert_eq!(column(&merged, "ply"), json!([0, 1, 2, 3, 4, 5, 3, 4, 2]));
    assert_eq!(column(&merged, "index"), json!([1, 1, 1, 1, 1, 1, 2, 2, 3]));
}

#[test]
fn a_position_carries_its_games_result_for_the_side_to_move() {
    let game = &games(1)[0];
    let lead = game.result().unwrap().score.unwrap().rounded();
    let desk =
        Desk::with("in.csv", &format!("game_score,moves\nmine,{}\n,f5d6\n", transcript(game)));
    let call = "analyze in.csv --depth 0 --every-position --result";
    let results = desk.run(&format!("{call} --json")).objects();
    assert_ne!(lead, 0);
    for (position, result) in game.positions().zip(&results) {
        let sign = if position.side_to_move() == Color::Black { 1 } else { -1 };
        assert_eq!(result["game_score"], sign * lead);
        assert_eq!(result["game_winner"], if lead > 0 { "black" } else { "white" });
        assert_eq!(result["input_game_score"], "mine");
    }
    assert_eq!(results.last().unwrap().get("game_score"), Some(&json!(null)));
    assert_has(
        &desk.run(&format!("{call} --csv")).ok(),
        ",game_score,game_winner,input_game_score,",
    );
    desk.run(call).fails(2, "--json or --csv");
}

#[test]
fn a_json_request_may_have_its_own_limits() {
    let requests = r#"{"id": "a", "moves": "f5", "limits": {"depth": 4, "multipv": 2}}
{"id": "b", "moves": "f5", "depth": 9}
{"id": "c", "moves": "f5", "limits": {"dept": 4}}
{"id": "d", "moves": "f5", "limits": {"nodes": 0}}
"#;
    let run = Desk::new().pipe(requests, "analyze - --depth 2 --json --keep-refused");
    let results =
        objects(&run.fails(1, "line 3: its limits may be depth, movetime, nodes, multipv"));
    assert_eq!(column(&results, "id"), json!(["a", "b", "c", "d"]));
    assert_eq!(column(&results, "depth"), json!([4, 2, null, null]));
    assert_eq!([0, 1].map(|it| list(&results[it]["lines"]).len()), [2, 1]);
}
