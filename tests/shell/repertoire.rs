//! `outflank repertoire`, `drill --repertoire`, and the book's part in reviews and analysis.

use std::fs;

use serde_json::json;

use crate::support::*;

const MINE: &str = "(;GM[2]SZ[8];B[f5](;W[d6];B[c3]C[The Tiger])(;W[f6];B[e6];W[f4];B[g7]))";

#[test]
fn an_audit_shows_losses_and_the_played_replies_without_an_answer() {
    let desk = Desk::with("mine.sgf", MINE);
    desk.write("games.txt", "f5f4e3\ne6d6c5\nf5d6c3d3\n");
    let call = "repertoire mine.sgf --in games.txt --depth 2 --hash 1";
    let audit = desk.run(&format!("{call} --json")).objects().remove(0);
    assert_eq!([&audit["side"], &audit["lines"]], [&json!("black"), &json!(2)]);
    assert_eq!([&audit["losses"][0]["line"], &audit["losses"][0]["move"]], ["f5f6e6f4", "g7"]);
    let gap = &audit["uncovered"][0];
    assert_eq!(
        json!([gap["line"], gap["move"], gap["games"], gap["games_here"]]),
        json!(["f5", "f4", 2, 3])
    );
    let text = desk.run(call).ok();
    for part in ["Black's repertoire has 2 lines.", "g7", "      2    67%  f4", "past the end"] {
        assert_has(&text, part);
    }
    desk.run("repertoire f5d6c3").fails(2, "--side");
    desk.run("repertoire f5 --side white").fails(1, "no choice for White");
}

#[test]
fn a_drill_asks_only_the_players_lines_and_the_next_run_begins_with_a_missed_one() {
    let desk = Desk::with("mine.sgf", MINE);
    let run = |typed: &str, seed: u32| {
        desk.pipe(typed, &format!("drill mine.sgf --repertoire --count 1 --seed {seed}")).ok()
    };
    let seed = (0..).find(|&seed| run("quit\n", seed).contains("White plays d6.")).unwrap();
    let output = run("a1\nc5\n", seed);
    for part in [
        "error: illegal",
        "c5 is not in your repertoire, which plays c3.",
        "| The Tiger",
        "To repeat: 1 of 2 lines.",
    ] {
        assert_has(&output, part);
    }
    (0..4).for_each(|seed| assert_has(&run("quit\n", seed), "White plays d6."));
    assert_has(
        &run("c3\n", 0),
        "Solved 1 of 1 problem. Right moves: 1 of 1. To repeat: 0 of 2 lines.",
    );
    assert_eq!(desk.read("mine.sgf"), MINE);
}

#[test]
fn progress_of_version_1_opens_and_a_foreign_file_is_left_alone() {
    let desk = Desk::with("mine.sgf", MINE);
    fs::copy("tests/fixtures/version-1.progress", desk.path("old")).unwrap();
    let run = |file| desk.pipe("quit\n", &format!("drill mine.sgf --repertoire --progress {file}"));
    assert_has(&run("old").ok(), "To repeat: 1 of 2 lines.");
    run("mine.sgf").fails(1, "mine.sgf: not a file of a drill's progress");
    desk.write("later", r#"{"outflank_progress": 2}"#);
    run("later").fails(1, "later: format version 2");
}

#[test]
fn a_review_takes_the_surer_value_and_blames_no_move_that_the_bounds_allow() {
    let desk = Desk::new();
    let moves = |line: &str, flags: &str| {
        let review = desk
            .run(&format!("review {line} --depth 2 --hash 1 --json {flags}"))
            .objects()
            .remove(0);
        list(&review["moves"]).to_vec()
    };
    for line in ["f5f4e3", "f5f6e6f4g5e7", "f5d6c5f4e3c6d3f6e6d7"] {
        for (ply, verdict) in moves(line, "").iter().enumerate().skip(1) {
            let entry =
                desk.run(&format!("book show {} --json", &line[..2 * ply])).objects().remove(0);
            let of =
                |name| list(&entry["moves"]).iter().find(|it| it["move"] == verdict[name]).unwrap();
            let (own, best) = (of("move"), of("best"));
            assert_eq!(
                [&verdict["score"], &verdict["best_score"]],
                [&own["score"], &best["score"]]
            );
            let is_sure = own["upper"].as_f64() < best["lower"].as_f64();
            assert_eq!(
                verdict["mark"].is_string(),
                is_sure && verdict["loss"].as_f64() >= Some(2.0)
            );
        }
    }
    assert_eq!(moves("f5f4", "")[1]["basis"], "book");
    assert_eq!(moves("f5f4", "--no-book")[1]["basis"], "estimate");
    desk.run("book learn weak.book f5f4e3 --depth 1 --eval-file general").ok();
    assert_eq!(moves("f5f4", "--book weak.book")[1]["basis"], "estimate");
    desk.run("review f5 --book weak.book -o weak.book").fails(1, "weak.book: this is an input");
}

#[test]
fn analysis_shows_the_book_only_on_request_and_beside_its_own_search() {
    let desk = Desk::new();
    let run = |flags| desk.run(&format!("analyze f5d6 --depth 2 --hash 1 {flags}"));
    let [plain, shown] = ["--json", "--json --book"].map(|flags| run(flags).objects().remove(0));
    let entry = desk.run("book show f5d6 --json").objects().remove(0);
    assert!(plain.get("book_score").is_none() && plain["score"] == shown["score"]);
    for field in ["move", "score", "lower", "upper"] {
        assert_eq!(shown[format!("book_{field}")], entry[field]);
    }
    assert_has(&run("--csv --book").ok(), ",book_move,book_score,book_lower,book_upper\n");
    assert_has(&run("--book").ok(), "  book  ");
}
