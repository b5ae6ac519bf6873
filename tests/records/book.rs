//! `outflank book`.

use std::fs;

use serde_json::Value;

use crate::support::{Desk, assert_has, column, eventually, list};

/// The summary of a book that passes its check.
pub fn checked(desk: &Desk, book: &str) -> Value {
    desk.run(&format!("book check {book} --json")).objects().remove(0)
}

pub fn bytes(desk: &Desk, name: &str) -> Vec<u8> {
    fs::read(desk.path(name)).unwrap()
}

#[test]
fn a_build_is_the_same_on_any_number_of_threads() {
    let desk = Desk::new();
    let said = desk.run("book build one.book --depth 4 --positions 200 --threads 1").ok();
    assert_eq!(said, "one.book: 200 positions, 200 of them new\n");
    desk.run("book build three.book --depth 4 --positions 200 --threads 3").ok();
    assert_eq!(bytes(&desk, "one.book"), bytes(&desk, "three.book"));
    let summary = checked(&desk, "one.book");
    assert_eq!(
        [&summary["positions"], &summary["unsettled"], &summary["unreachable"]],
        [200, 0, 0]
    );
}

#[test]
fn build_resumes_and_grow_adds_with_the_books_own_settings() {
    let desk = Desk::new();
    desk.run("book build my.book --depth 2 --moves 9 --positions 20 --rules 6x6,anti").ok();
    assert_has(&desk.run("book build my.book --positions 30").ok(), "30 positions, 10 of them new");
    assert_has(&desk.run("book grow my.book --positions 30").ok(), "60 positions, 30 of them new");
    let summary = checked(&desk, "my.book");
    assert_eq!([&summary["depth"], &summary["moves"]], [2, 9]);
    assert_eq!(summary["rules"], "6x6,anti");
    desk.run("book grow my.book --rules 6x6")
        .fails(1, "my.book: the book is for 6x6,anti, not 6x6");
}

#[test]
fn a_full_width_is_held_whatever_the_limits() {
    let desk = Desk::new();
    let said = desk.run("book build my.book --depth 1 --positions 5 --full-width 3").ok();
    assert_has(&said, &format!(": {} positions", 1 + 1 + 3 + 14));
    for flag in ["--full-width 11", "--batch 0", "--half-loss x"] {
        desk.run(&format!("book grow my.book {flag}")).fails(2, flag.split(' ').next().unwrap());
    }
}

#[test]
fn a_book_that_reaches_the_solver_has_the_games_value() {
    let desk = Desk::new();
    desk.run("book build small.book --rules 4x4 --depth 3 --max-loss 128 --positions 9999").ok();
    assert_eq!(desk.run("book show small.book --json").objects()[0]["score"], -10.0);
}

#[test]
fn learning_adds_good_games_and_reports_bad_ones() {
    let desk = Desk::with("games.txt", "f5d6c3d3c4f4\nf5a1\nf5f6e6f4\n");
    let run = desk.run("book learn my.book games.txt --depth 2 --moves 5");
    assert_has(&run.fails(1, "games.txt: line 2: move 2"), "9 positions");
    let lines = "e6f4c3c4d3\n\nf5d6c3d3c4f4\n\nf5f6e6f4\n\nf5f4\n";
    let shown = desk.pipe(lines, "book show --book my.book - --json").objects();
    assert_eq!(column(&shown, "in_book"), serde_json::json!([true, false, true, false]));
}

#[test]
fn show_lists_moves_values_and_the_main_line() {
    let desk = Desk::new();
    desk.run("book learn my.book f5d6 --depth 2").ok();
    let page = desk.run("book show my.book f5 --json").objects().remove(0);
    let moves = list(&page["moves"]);
    let linked: Vec<_> = moves.iter().filter(|choice| choice["in_book"] == true).collect();
    assert_eq!((moves.len(), linked.len(), &linked[0]["move"]), (2, 1, &"d6".into()));
    assert_eq!([&page["score"], &page["pv"][0]], [&moves[0]["score"], &moves[0]["move"]]);
    let text = desk.run("book show my.book f5").ok();
    for part in ["for White", "  d6 ", "leaves the book", "main line "] {
        assert_has(&text, part);
    }
}

#[test]
fn merged_books_hold_both_sets_of_lines() {
    let desk = Desk::new();
    desk.run("book learn a.book f5d6c3 --depth 2").ok();
    desk.run("book learn b.book f5f6e6 --depth 2").ok();
    assert_has(&desk.run("book merge both.book a.book b.book").ok(), "6 positions");
    assert_eq!(checked(&desk, "both.book")["unsettled"], 0);
}

#[test]
fn export_and_import_replace_no_file_unasked() {
    let desk = Desk::new();
    desk.run("book build my.book --depth 2 --positions 50").ok();
    desk.run("book export my.book book.dat").ok();
    let before = bytes(&desk, "my.book");
    desk.run("book import book.dat my.book").fails(1, "my.book: this file exists");
    desk.run("book export built-in book.dat").fails(1, "book.dat: this file exists");
    desk.run("book export built-in my.book --force").fails(1, "export never replaces");
    assert_eq!(bytes(&desk, "my.book"), before);
    assert_eq!(desk.run("book import book.dat my.book --force").ok(), "my.book: 50 positions\n");
}

#[test]
fn a_truncated_or_foreign_file_is_refused_by_name_and_left_alone() {
    let desk = Desk::with("notes.txt", "my notes on the Tiger");
    desk.run("book build my.book --depth 1 --positions 9").ok();
    fs::write(desk.path("cut.book"), &bytes(&desk, "my.book")[..100]).unwrap();
    for command in
        ["build {}", "grow {}", "learn {} f5", "merge my.book {}", "check {}", "show --book {}"]
    {
        let run = |name| desk.run(&format!("book {}", command.replace("{}", name)));
        run("cut.book").fails(1, "cut.book: the file is truncated");
        run("notes.txt").fails(1, "notes.txt: not an Outflank book file");
    }
    desk.run("book import notes.txt new.book").fails(1, "notes.txt: not a book of Edax 4");
    desk.run("book grow missing.book").fails(1, "missing.book: ");
    desk.run("book build wide.book --rules 10x10").fails(2, "there are no books for 10x10");
    desk.run("book learn built-in f5").fails(2, "the built-in book cannot change");
    assert_eq!(desk.read("notes.txt"), "my notes on the Tiger");
}

#[test]
fn a_second_writer_is_refused_and_a_kill_leaves_a_whole_book() {
    let desk = Desk::new();
    desk.run("book build my.book --depth 2 --positions 5").ok();
    let first = desk.start("book grow my.book --save-every 0 --threads 1");
    eventually(|| checked(&desk, "my.book")["positions"].as_u64() > Some(20));
    desk.run("book learn my.book f5f4").fails(1, "my.book: another process is writing this book");
    drop(first);
    desk.run("book grow my.book --positions 5").ok();
    assert_eq!(checked(&desk, "my.book")["unsettled"], 0);
}

#[cfg(unix)]
#[test]
fn an_interrupted_book_is_saved() {
    let desk = Desk::new();
    let mut run =
        desk.start("book build my.book --depth 2 --positions 9999999 --save-every 1 --threads 1");
    eventually(|| desk.path("my.book").exists());
    let process = rustix::process::Pid::from_child(&run.child);
    rustix::process::kill_process(process, rustix::process::Signal::TERM).unwrap();
    let said = run.expect("my.book: ");
    assert_eq!(run.child.wait().unwrap().code(), Some(130));
    assert_has(&said, &format!(": {} positions", checked(&desk, "my.book")["positions"]));
}

#[cfg(unix)]
#[test]
fn a_save_that_runs_out_of_room_leaves_the_last_book() {
    use crate::support::{OUTFLANK, finish};

    let desk = Desk::new();
    desk.run("book build my.book --depth 1 --positions 9").ok();
    let before = bytes(&desk, "my.book");
    // A limit on the size of files fails a write just as a full disk does.
    let mut shell = desk.command(
        "sh",
        "-c 'trap \"\" XFSZ; ulimit -f 2; exec \"$0\" book grow my.book --positions 200'",
    );
    finish(shell.arg(OUTFLANK), "").fails(1, "my.book: ");
    assert_eq!(bytes(&desk, "my.book"), before);
    assert_eq!(fs::read_dir(desk.path("")).unwrap().count(), 2);
}

#[cfg(target_os = "linux")]
#[test]
fn growth_under_nohup_still_ignores_a_closed_terminal() {
    let desk = Desk::new();
    desk.run("book build my.book --depth 1 --positions 9").ok();
    let mut nohup = desk.command("nohup", "");
    nohup.args([crate::support::OUTFLANK, "book", "grow", "my.book", "--threads", "1"]);
    let mut run = crate::support::Live::start(&mut nohup);
    let status = format!("/proc/{}/status", run.child.id());
    let has = |set: &str, signal: rustix::process::Signal| {
        let status = fs::read_to_string(&status).unwrap();
        let mask = status.lines().find_map(|line| line.strip_prefix(set)).unwrap();
        u64::from_str_radix(mask.trim(), 16).unwrap() >> (signal.as_raw() - 1) & 1 == 1
    };
    crate::support::eventually(|| {
        has("SigCgt:", rustix::process::Signal::TERM)
            && has("SigIgn:", rustix::process::Signal::HUP)
    });
    assert!(run.child.try_wait().unwrap().is_none());
}
