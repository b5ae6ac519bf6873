//! The book in the engine loop.

use crate::book::checked;
use crate::support::{Desk, assert_has};

fn desk_with_a_book() -> Desk {
    let desk = Desk::new();
    desk.run("book build my.book --depth 2 --moves 6 --positions 20").ok();
    desk
}

#[test]
fn the_book_serves_games_at_full_level_only() {
    let desk = desk_with_a_book();
    for (commands, is_from_book) in [
        ("go depth 2", true),
        ("setoption name OwnBook value false\ngo depth 2", false),
        ("setoption name Level value 19\ngo depth 2", false),
        ("go solve nodes 1000", false),
        ("position startpos moves f5 f4 g3 g4 f3 e2 h3\ngo depth 2", false),
    ] {
        let script =
            format!("setoption name BookFile value my.book\nposition startpos\n{commands}\n");
        let output = desk.pipe(&script, "").ok();
        assert!(output.contains("bestmove ") && !output.contains("error"), "{output}");
        assert_eq!(output.contains("basis book"), is_from_book, "{commands}");
    }
}

#[test]
fn the_built_in_book_is_sound_and_on_by_default() {
    let desk = Desk::new();
    let summary = checked(&desk, "built-in");
    assert!(summary["positions"].as_u64() >= Some(20_000), "{summary}");
    assert_eq!([&summary["unsettled"], &summary["unreachable"]], [0, 0]);
    let start = desk.run("book show --json").objects().remove(0);
    assert!(start["score"].as_f64().unwrap().abs() <= 1.0, "{start}");
    assert_has(&desk.pipe("position startpos moves f5 d6\ngo depth 2\n", "").ok(), "basis book");
}

#[test]
fn a_bad_book_file_is_refused_by_name() {
    let desk = Desk::with("notes.txt", "not a book");
    let output = desk.pipe("setoption name BookFile value notes.txt\n", "").ok();
    assert_has(&output, "error: BookFile notes.txt: not an Outflank book file");
}

const NBOARD_GAME: &str = "nboard 2\nset game (;GM[Othello]TY[8]B[f5]W[f4]B[g3]W[g4]B[f3];)\n";

#[test]
fn nboard_learns_a_whole_game_before_the_next_command() {
    let desk = desk_with_a_book();
    let script = format!(
        "{NBOARD_GAME}learn\nset game (;GM[Othello]TY[8];)\nset contempt -100\nping 1\ngo\n"
    );
    let output = desk.pipe(&script, "--option BookFile=my.book").ok();
    assert_has(&output, "\nlearned\npong 1\n");
    assert_has(&output, "status Book move");
    assert_eq!(desk.run("book show my.book f5f4g3g4f3 --json").objects()[0]["in_book"], true);
    assert_eq!(checked(&desk, "my.book")["unsettled"], 0);
}

#[test]
fn nboard_is_told_that_the_built_in_book_cannot_learn() {
    let output = Desk::new().pipe(&format!("{NBOARD_GAME}learn\n"), "").ok();
    assert!(output.contains("learned\nstatus Error: the built-in book cannot learn"), "{output}");
}

#[test]
fn quit_ends_learning_at_once_with_a_whole_book() {
    let desk = desk_with_a_book();
    desk.run("book grow my.book --positions 0 --depth 60 --remember").ok();
    let output =
        desk.pipe(&format!("{NBOARD_GAME}learn\nquit\n"), "--option BookFile=my.book").ok();
    assert_has(&output, "learned");
    assert_eq!(checked(&desk, "my.book")["positions"], 20);
}
