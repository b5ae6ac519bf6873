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
    let flags = "--depth 2 --moves 8 --positions 200";
    let said = desk.run(&format!("book build one.book {flags} --threads 1")).ok();
    assert!(
        said.starts_with("one.book: 200 positions, 200 of them new; ") && !said.contains("; 0 ")
    );
    desk.run(&format!("book build three.book {flags} --threads 3")).ok();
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
fn a_flag_for_one_run_is_remembered_only_on_request() {
    let desk = Desk::new();
    let own = |name| ["depth", "moves"].map(|fact| checked(&desk, name)[fact].as_u64().unwrap());
    desk.run("book build my.book --depth 2 --moves 9 --positions 5").ok();
    for command in ["learn my.book f5f4e3", "grow my.book --positions 1", "deepen my.book"] {
        desk.run(&format!("book {command} --depth 3 --moves 2")).ok();
        assert_eq!(own("my.book"), [2, 9]);
    }
    let said = desk.run("book grow my.book --moves 2 --remember").ok();
    assert_has(&said, "No other line is within --moves 2 and --max-loss 12.");
    assert_eq!(own("my.book"), [2, 2]);
    desk.run("book learn new.book f5f4e3 --depth 2 --moves 2").ok();
    assert_eq!(own("new.book"), [2, 56]);
}

fn width(desk: &Desk, book: &str) -> f64 {
    let start = desk.run(&format!("book show {book} --json")).objects().remove(0);
    start["upper"].as_f64().unwrap() - start["lower"].as_f64().unwrap()
}

#[test]
fn deepening_adds_nothing_and_narrows_the_bounds_until_they_meet() {
    let desk = Desk::new();
    desk.run("book build my.book --rules 4x4 --depth 1 --max-depth 1 --positions 9").ok();
    let mut widths = vec![width(&desk, "my.book")];
    for command in ["deepen my.book --depth 2", "recheck my.book startpos", "deepen my.book"] {
        assert_has(&desk.run(&format!("book {command}")).ok(), "9 positions, 0 of them new");
        widths.push(width(&desk, "my.book"));
    }
    assert!(
        widths.is_sorted_by(|wide, narrow| wide >= narrow) && widths[1] < widths[0],
        "{widths:?}"
    );
    assert_has(&desk.run("book show my.book").ok(), "value -10.00 (proved)");
    desk.run("book deepen my.book --depth 3 --max-depth 2").fails(2, "--max-depth is less");
}

#[test]
fn a_board_that_begins_with_an_empty_square_may_follow_the_book() {
    let desk = Desk::new();
    desk.run("book build my.book --depth 2 --positions 3").ok();
    let board = outflank::Position::default().to_string().replace(' ', "");
    assert_eq!(
        desk.run(&format!("book show my.book {board} --json")).objects()[0]["in_book"],
        true
    );
}

#[test]
fn a_time_limit_ends_growth_with_a_good_book() {
    let desk = Desk::new();
    desk.run("book build my.book --depth 2 --positions 3").ok();
    desk.run("book grow my.book --time 0.3 --threads 1").ok();
    desk.run("book deepen my.book --time 100ms --threads 1").ok();
    assert_eq!(checked(&desk, "my.book")["faults"], 0);
    desk.run("book grow my.book --time -1").fails(2, "-1");
    desk.run("book grow my.book --time soon").fails(2, "90m");
}

#[test]
fn shards_leave_the_book_alone_until_they_are_merged() {
    let desk = Desk::new();
    desk.run("book build my.book --depth 2 --positions 40").ok();
    let before = bytes(&desk, "my.book");
    for (number, new) in [(1, 20), (2, 20), (2, 0)] {
        let call = format!("book grow my.book --positions 20 --shard {number}/2 -o {number}.book");
        assert_has(&desk.run(&call).ok(), &format!("60 positions, {new} of them new"));
    }
    desk.run("book grow my.book --shard 1/2").fails(2, "--output");
    assert!(desk.run("book grow my.book --shard 1/2 -o my.book").status != Some(0));
    assert_eq!(bytes(&desk, "my.book"), before);
    desk.run("book merge my.book 1.book 2.book").ok();
    assert!(checked(&desk, "my.book")["positions"].as_u64() > Some(75));
}

#[test]
fn a_list_has_what_show_says_and_pruning_keeps_it() {
    let desk = Desk::new();
    desk.run("book build my.book --depth 2 --positions 60").ok();
    let (all, table) =
        (desk.run("book list my.book --json").objects(), desk.run("book list my.book").ok());
    assert_eq!((all.len(), table.lines().count()), (60, 61));
    assert!(table.starts_with("board,line,score,lower,upper,depth,move\n"));
    let shown =
        desk.run(&format!("book show my.book {} --json", all[9]["line"])).objects().remove(0);
    for field in ["board", "score", "lower", "upper", "move", "moves"] {
        assert_eq!(all[9][field], shown[field]);
    }
    assert_has(
        &desk.run("book prune my.book --moves 1 -o small.book").ok(),
        "2 positions; 58 removed",
    );
    assert_eq!(desk.run("book list small.book --json").objects()[0]["score"], all[0]["score"]);
    desk.run("book prune my.book --moves 1 -o small.book").fails(1, "this file exists");
    desk.run("book prune my.book").fails(2, "--max-loss");
    assert_eq!(checked(&desk, "my.book")["positions"], 60);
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
fn learning_takes_in_variations() {
    let desk = Desk::with("mine.sgf", "(;GM[2]SZ[8];B[f5](;W[d6];B[c3])(;W[f6];B[e6]))");
    assert_has(&desk.run("book learn my.book mine.sgf --depth 1").ok(), ": 6 positions");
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
    let text = desk.run("book show my.book f5 --umigame").ok();
    assert_has(&text, " for Black, 1 for White");
    for part in ["for White", "  d6 ", " to ", "leaves the book", "main line "] {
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
    for command in [
        "build {}",
        "grow {}",
        "learn {} f5",
        "merge my.book {}",
        "deepen {}",
        "recheck {} f5",
        "prune {} --moves 1",
        "list {}",
        "check {}",
        "show --book {}",
    ] {
        let run = |name| desk.run(&format!("book {}", command.replace("{}", name)));
        run("cut.book").fails(1, "cut.book: the file is truncated");
        run("notes.txt").fails(1, "notes.txt: not an Outflank book file");
    }
    desk.run("book import notes.txt new.book").fails(1, "notes.txt: not a book of Edax 4");
    desk.write("cut.egbk3", "DICUORAGE\x03\x02\0\0\0short");
    desk.run("book import cut.egbk3 new.book").fails(1, "cut.egbk3: the file is truncated");
    desk.run("book check cut.egbk3").fails(1, "cut.egbk3: this is an Egaroucid book");
    assert!(!desk.path("new.book").exists());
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
    assert_eq!(fs::read_dir(desk.path("")).unwrap().count(), 1);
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
