//! What `solve`, `analyze` and `review` share: bad input, pipes, output files and resuming.

use serde_json::json;

use crate::support::*;

#[test]
fn a_bad_game_is_named_and_the_rest_are_done() {
    let desk = Desk::with("games.txt", "f5d6\nf5d6a1\nf5f6\n");
    for command in ["analyze", "review"] {
        let run = desk.run(&format!("{command} games.txt --depth 1 --json"));
        let out = run.fails(1, "games.txt: line 2: move 3: illegal move a1");
        assert_eq!(column(&objects(&out), "index"), json!([1, 3]));
    }
}

#[test]
fn wrong_calls_end_with_status_2() {
    for (call, cause) in [
        ("solve", "FILE"),
        ("solve f5 --rules 3x3", "3x3"),
        ("solve f5 --threads 0", "--threads"),
        ("solve f5 --json --csv", "--csv"),
        ("solve f5 --shard 3/2", "K/N"),
        ("review f5 --depth 0", "--depth"),
        ("analyze --dept 3 f5", "--dept"),
        ("review f5 --html same --output same", "a file of its own"),
        ("perft 3 --rules no-pass,free-pass", "contradict"),
        ("play --level 21", "--level"),
        ("play --clock soon", "soon"),
        ("play -", "standard input"),
    ] {
        assert_eq!(Desk::new().run(call).fails(2, cause), "", "{call}");
    }
}

#[test]
fn each_answer_comes_while_the_input_is_still_open() {
    let desk = Desk::new();
    let mut live = desk.start("solve - --json --threads 2");
    for position in positions(2, 4) {
        live.send(&format!("{position};\n"));
        live.expect(&position.to_string());
    }
}

fn run_unread(desk: &Desk, call: &str) {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let mut child = desk.command(OUTFLANK, call).stdout(writer).spawn().unwrap();
    let deadline = std::time::Instant::now() + std::time::Duration::from_secs(120);
    while child.try_wait().unwrap().is_none() && std::time::Instant::now() < deadline {
        std::thread::sleep(std::time::Duration::from_millis(20));
    }
    child.kill().unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty(), "{call}: {output:?}");
}

#[test]
#[cfg(unix)]
fn a_closed_pipe_ends_even_an_endless_search_quietly() {
    for call in ["solve f5", "review f5d6 --exact 60", "perft 40 --divide"] {
        run_unread(&Desk::new(), call);
    }
}

#[test]
fn a_closed_pipe_does_not_cost_the_page() {
    let desk = Desk::with("games.txt", "f5d6\nf5f6\n");
    run_unread(&desk, "review games.txt --depth 1 --html page.html");
    assert_has(&desk.read("page.html"), "\"index\":2");
}

#[test]
fn results_with_gaps_replace_a_file_only_by_force() {
    let desk = Desk::with("games.txt", "f5d6\nf5a1\n");
    for (call, name) in [("analyze --output", "out"), ("review --no-book --html", "page.html")] {
        let call = format!("{call} {name} games.txt --depth 1");
        desk.run(&call).fails(1, "line 2");
        assert_has(&desk.read(name), "estimate");
        desk.write(name, "old");
        desk.run(&call).fails(1, "not replaced");
        assert_eq!(desk.read(name), "old");
        desk.run(&format!("{call} --force")).fails(1, "line 2");
        assert_has(&desk.read(name), "estimate");
    }
}

#[test]
fn results_never_replace_an_input_or_an_earlier_file_with_nothing() {
    let desk = Desk::with("game.txt", "f5d6\n");
    desk.write("old.txt", "old");
    desk.run("analyze game.txt --depth 1 -o ./game.txt").fails(1, "this is an input");
    desk.run("review game.txt --depth 1 --html game.txt").fails(1, "this is an input");
    desk.run("analyze f5a1 -o old.txt").fails(1, "illegal move a1");
    desk.run("analyze game.txt -o missing/out.txt").fails(1, "missing/out.txt");
    desk.pipe(&lines_of(&positions(1, 9)), "review - --csv -o old.txt").fails(1, "no moves");
    assert_eq!([desk.read("game.txt"), desk.read("old.txt")], ["f5d6\n", "old"]);
    assert_eq!(desk.path("").read_dir().unwrap().count(), 2);
}

const SOLVE_TO_FILE: &str = "solve - --json --output out.json";

/// Kills a run once it has done `input`, and returns the results that it left.
fn interrupt(desk: &Desk, input: &str) -> String {
    // With its semicolon a line is known to be whole.
    interrupt_call(desk, SOLVE_TO_FILE, &input.replace('\n', ";\n"), input.lines().count())
}

fn interrupt_call(desk: &Desk, call: &str, input: &str, results: usize) -> String {
    let mut live = desk.start(call);
    live.send(input);
    let partial = || std::fs::read_to_string(desk.path("out.json.partial")).unwrap_or_default();
    eventually(|| partial().matches('\n').count() == 1 + results);
    partial()
}

#[test]
fn a_killed_run_leaves_the_old_output_and_goes_on_where_it_stopped() {
    let (desk, positions) = (Desk::with("out.json", "old"), positions(9, 6));
    let partial = interrupt(&desk, &lines_of(&positions[..4]));
    assert_eq!(desk.read("out.json"), "old");
    // The last line is cut short as a kill may cut it.
    desk.write("out.json.partial", &(partial.clone() + "{\"seal\":\"1"));
    desk.pipe(&lines_of(&positions), SOLVE_TO_FILE).ok();
    let results = objects(&desk.read("out.json"));
    // The times show that these results were kept.
    let kept =
        objects(&partial).into_iter().skip(1).map(|it| it["text"].as_str().unwrap().to_owned());
    assert!(desk.read("out.json").starts_with(&kept.collect::<String>()));
    assert_eq!(column(&results, "score"), json!(Vec::from_iter(positions.into_iter().map(value))));
    assert!(!desk.path("out.json.partial").exists());
}

#[test]
fn a_run_is_not_resumed_on_another_input_or_with_other_options() {
    let (desk, positions) = (Desk::new(), positions(4, 6));
    let partial = interrupt(&desk, &lines_of(&positions[..2]));
    desk.pipe(&lines_of(&positions[1..]), SOLVE_TO_FILE).fails(1, "another input");
    desk.pipe(&lines_of(&positions[..1]), SOLVE_TO_FILE).fails(1, "another input");
    desk.pipe(&lines_of(&positions), &format!("{SOLVE_TO_FILE} --wld")).fails(1, "begun as");
    assert_eq!(desk.read("out.json.partial"), partial);
    assert!(!desk.path("out.json").exists());
}

#[test]
fn partial_results_of_version_1_are_taken_up() {
    let desk = Desk::with("out.csv.partial", include_str!("../fixtures/version-1.partial"));
    desk.pipe("f5d6\nf5f6\n", "analyze - --depth 1 --csv --output out.csv").ok();
    let table = desk.read("out.csv");
    assert_eq!(table.lines().count(), 3);
    assert_has(table.lines().nth(1).unwrap(), ",12345,");
}

#[test]
fn weights_for_other_rules_are_refused() {
    let desk = Desk::new();
    std::fs::write(desk.path("small"), include_bytes!("../fixtures/version-1.weights")).unwrap();
    for call in ["analyze f5", "solve f5", "review f5", "play", "book build my.book"] {
        desk.run(&format!("{call} --eval-file small")).fails(1, "it is for the rules");
    }
    assert!(!desk.path("my.book").exists());
}

#[test]
fn any_changed_byte_of_a_partial_result_is_noticed() {
    let (desk, input) = (Desk::new(), lines_of(&positions(2, 6)));
    let partial = interrupt(&desk, &input);
    for at in (partial.find('\n').unwrap()..partial.len() - 1).step_by(23) {
        let mut damaged = partial.clone().into_bytes();
        damaged[at] ^= 4;
        std::fs::write(desk.path("out.json.partial"), &damaged).unwrap();
        desk.pipe(&input, SOLVE_TO_FILE).fails(1, "cannot resume");
        assert!(std::fs::read(desk.path("out.json.partial")).unwrap() == damaged);
    }
}

#[test]
fn a_run_is_not_resumed_after_a_name_a_cell_or_the_weights_have_changed() {
    let desk = Desk::new();
    let weights = std::fs::read(concat!(env!("CARGO_MANIFEST_DIR"), "/data/6x6.weights")).unwrap();
    std::fs::write(desk.path("net"), weights).unwrap();
    let call = "review - --rules 6x6 --depth 1 --eval-file net --json -o out.json";
    let input = "id,moves\na17,c2\n(;GM[2]SZ[6]PB[Ann];B[c2])\n";
    interrupt_call(&desk, call, input, 2);
    for (old, new) in [("a17", "a18"), ("Ann", "Anne")] {
        desk.pipe(&input.replace(old, new), call).fails(1, "another input");
    }
    std::fs::write(desk.path("net"), include_bytes!("../fixtures/version-1.weights")).unwrap();
    desk.pipe(input, call).fails(1, "--eval-file has changed");
}

#[test]
fn a_partial_table_of_version_1_gets_no_new_columns_halfway() {
    let desk = Desk::with("out.csv.partial", include_str!("../fixtures/version-1.partial"));
    desk.pipe("id,moves\na,f5d6\nb,f5f6\n", "analyze - --depth 1 --csv --output out.csv");
    let widths = Vec::from_iter(desk.read("out.csv").lines().map(|row| row.split(',').count()));
    assert_eq!(widths, [14; 3]);
}

const TABLE: &str = "id,score,moves\na17,-3.5,f5d6\n=a18,1,f5a1\na19,2,f5f6\n";

#[test]
fn a_tables_own_columns_come_through_and_a_refused_row_can_keep_its_place() {
    let desk = Desk::with("in.csv", TABLE);
    for command in ["analyze", "review"] {
        let run = |flags| desk.run(&format!("{command} in.csv --depth 1 {flags}")).fails(1, "a1");
        let results = objects(&run("--json"));
        assert_eq!(column(&results, "id"), json!(["a17", "a19"]));
        assert_eq!(column(&results, "input_score"), json!(["-3.5", "2"]));
        let results = objects(&run("--json --keep-refused"));
        assert_eq!(column(&results, "id"), json!(["a17", "=a18", "a19"]));
        assert_has(results[1]["error"].as_str().unwrap(), "line 3: move 2: illegal move a1");

        let table = run("--csv --keep-refused");
        let mut table = csv::Reader::from_reader(table.as_bytes());
        let mut rows: Vec<std::collections::HashMap<String, String>> =
            table.deserialize().map(Result::unwrap).collect();
        rows.dedup_by_key(|row| row["index"].clone());
        let cells =
            rows.iter().map(|row| (&*row["id"], &*row["input_score"], row["error"].is_empty()));
        let expected = [("a17", "-3.5", true), ("'=a18", "1", false), ("a19", "2", true)];
        assert_eq!(Vec::from_iter(cells), expected);
    }
}

#[test]
fn no_column_of_the_input_hides_a_field() {
    let desk = Desk::new();
    for call in ["analyze - --every-position", "review -"] {
        let call = format!("{call} --depth 1");
        let plain = desk.pipe("f5", &format!("{call} --json")).objects().remove(0);
        let header = desk.pipe("f5", &format!("{call} --csv")).ok();
        let fields = plain.as_object().unwrap().keys().map(String::as_str);
        let of_moves = plain["moves"][0].as_object().into_iter().flat_map(|it| it.keys());
        let columns = header.lines().next().unwrap().split(',');
        for name in fields.chain(of_moves.map(String::as_str)).chain(columns) {
            let table = format!("kifu,{name}\nf5,\n");
            let result = desk.pipe(&table, &format!("{call} --json")).objects().remove(0);
            assert_eq!(result[format!("input_{name}")], "", "{name}");
        }
    }
}

#[test]
fn a_game_that_stops_short_of_the_empties_is_refused_by_name() {
    let (wipe_out, whole) = ("d3c3b3d2e1d6d7e3f4", transcript(&random_game("othello", 1, 0)));
    let desk = Desk::with("games.txt", &format!("f5d6\n{wipe_out}\n{whole}\n"));
    let run = desk.run("solve games.txt --empties 4 --json");
    assert_has(&run.err, "line 2: it is over at 51 empty squares");
    let results = objects(&run.fails(1, "line 1: it stops at 58 empty squares"));
    assert_eq!(column(&results, "empties"), json!([4]));
}

#[test]
fn easy_and_hard_solves_keep_their_order() {
    // Each has one move, which takes the last disc, however many squares are empty.
    let empties = [30, 5, 40, 6, 4, 28];
    let board = |empties| format!("{}O{} X\n", "-".repeat(empties), "X".repeat(63 - empties));
    let desk = Desk::with("mixed.obf", &empties.map(board).concat());
    let results = desk.run("solve mixed.obf --threads 2 --json").objects();
    assert_eq!(column(&results, "empties"), json!(empties));
    assert_eq!(column(&results, "score"), json!(empties.map(|_| 64)));
}
