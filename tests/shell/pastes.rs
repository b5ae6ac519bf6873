//! What reaches the readers from the command line: links, pipes and encodings.

use std::time::Duration;

use crate::support::*;

#[test]
fn a_link_as_the_argument_is_no_file() {
    let call = "convert 'https://example.org/board.html?kifu=f5d6&skin=a.png' --to txt";
    assert_eq!(Desk::new().run(call).ok(), "f5d6\n");
}

#[test]
fn convert_and_review_wait_for_the_whole_game() {
    let desk = Desk::new();
    let mut runs = ["convert - --to txt", "review - --depth 1 --json"].map(|call| desk.start(call));
    for line in ["f5 d6\n", "c3 d3\n"] {
        runs.iter_mut().for_each(|run| run.send(line));
        std::thread::sleep(Duration::from_millis(700));
    }
    runs.iter_mut().for_each(|run| drop(run.child.stdin.take()));
    assert_eq!(runs[0].expect("f5"), "f5d6c3d3");
    assert_has(&runs[1].expect("f5"), r#""number":4"#);
}

#[test]
fn analyze_answers_at_a_pause_and_says_when_that_was_too_early() {
    let desk = Desk::new();
    let mut run = desk.start("analyze - --depth 0 --json --keep-refused");
    let diagram = desk.run("convert f5d6c3 --to diagram").ok();
    for (request, answer) in [
        (diagram.trim_end(), r#""empties":57"#),
        ("f5 d6", r#""empties":58"#),
        ("c3 d3", "answered during a pause in the input, but the next line continues it"),
    ] {
        run.send(&format!("{request}\n"));
        assert_has(&run.expect("index"), answer);
    }
}

#[test]
fn a_guessed_encoding_gets_one_warning_that_names_the_flag() {
    let desk = Desk::new();
    std::fs::write(desk.path("a.csv"), b"black,white,moves\n\x8d\x82\x97\x9c,Bo,f5\nCy,Bo,f5\n")
        .unwrap();
    let run = desk.run("convert a.csv --player bo --csv");
    assert_eq!(run.err.matches("a.csv: assuming the encoding").count(), 1, "{run:?}");
    run.fails(0, "--encoding");
    assert_has(&desk.run("convert a.csv --encoding shift_jis --csv").ok(), "高梨,Bo");
    desk.run("convert a.csv --encoding utf-8 --csv").fails(1, "line 2: this is not UTF-8");
    desk.run("convert a.csv --encoding klingon --csv").fails(2, "such as utf-8");
}
