//! `--shard` and `outflank merge`.

use serde_json::json;

use crate::support::*;

fn desk_with_games() -> Desk {
    let games = (0..7).map(|seed| transcript(&random_game("othello", seed, 6)) + "\n");
    Desk::with("games.txt", &games.collect::<String>())
}

/// Runs `call` in three shards, which are then the files 1, 2 and 3.
fn shard(desk: &Desk, call: &str) {
    for number in 1..=3 {
        desk.run(&format!("{call} --shard {number}/3 --threads {number} --output {number}")).ok();
    }
}

#[test]
fn merged_shards_equal_one_run_to_the_node() {
    let desk = desk_with_games();
    for call in ["solve games.txt --json", "analyze games.txt --empties 40 --depth 4 --json"] {
        shard(&desk, call);
        let whole = desk.run(&format!("{call} --threads 1")).objects();
        assert_eq!(timeless(desk.run("merge 3 1 2").objects()), timeless(whole), "{call}");
    }
}

#[test]
fn csv_merges_through_a_pipe_with_each_items_rows_together() {
    let desk = desk_with_games();
    let call = "review games.txt --depth 1 --exact 7 --csv";
    shard(&desk, call);
    let piped = ["2", "3", "1"].map(|name| desk.read(name)).concat();
    desk.pipe(&piped, "merge - --output all").ok();
    assert_eq!(desk.read("all"), desk.run(&format!("{call} --threads 1")).ok());
}

#[test]
fn records_merge_into_any_form() {
    let desk = desk_with_games();
    let call = "review games.txt --depth 1 --exact 7";
    shard(&desk, &format!("{call} --json"));
    for (asked, direct) in [("--table", ""), ("--csv --html all.html", "--csv")] {
        let whole = desk.run(&format!("{call} {direct} --threads 1")).ok();
        assert_eq!(desk.run(&format!("merge 2 3 1 {asked}")).ok(), whole);
    }
    assert_has(&desk.read("all.html"), "\"index\":7");
    shard(&desk, "solve games.txt --json");
    assert_has(&desk.run("merge 1 2 3 --table").ok(), "total: 7 positions");
    let suite = desk.run("solve games.txt --obf --threads 1").ok();
    assert_eq!(desk.run("merge 1 2 3 --obf").ok(), suite);
    shard(&desk, "solve games.txt --csv");
    desk.run("merge 1 2 3 --table").fails(1, "only results of --json");
    shard(&desk, "solve games.txt");
    desk.run("merge 1 2 3").fails(1, "with --json or --csv");
}

#[test]
fn merge_refuses_what_is_not_one_whole_run() {
    let desk = desk_with_games();
    shard(&desk, "solve games.txt --json");
    desk.write("cut", desk.read("3").trim_end());
    desk.write("all", "old");
    desk.run("solve games.txt --csv --shard 3/3 --output csv").ok();
    for (files, cause) in [
        ("1 3", "no result for 2 of 7 items (2, 5)"),
        ("1 2 3 2", "item 2 has two results"),
        ("1 2 cut", "cut: line 2: the line is cut short"),
        ("1 2 csv", "format differs"),
        ("1 2 games.txt", "games.txt: line 1: this is not a result"),
    ] {
        desk.run(&format!("merge {files} --output all")).fails(1, cause);
    }
    assert_eq!(desk.read("all"), "old");
    desk.write("3", &format!("\u{feff}{}\n", desk.read("3")).replace('\n', "\r\n"));
    let partial = desk.run("merge 1 3 --allow-gaps").objects();
    assert_eq!(column(&partial, "index"), json!([1, 3, 4, 6, 7]));
}

#[test]
#[ignore = "needs GNU parallel"]
fn installed_gnu_parallel_runs_the_shards() {
    let desk = desk_with_games();
    let job = "solve games.txt --json --threads 1";
    let call = format!("--will-cite -q '{OUTFLANK}' {job} --shard {{}}/4 ::: 4 3 2 1");
    let mut parallel = desk.command("parallel", &call);
    let shards = finish(parallel.env("PARALLEL_HOME", desk.path("")).env("LC_ALL", "C"), "").ok();
    assert_eq!(
        timeless(desk.pipe(&shards, "merge -").objects()),
        timeless(desk.run(job).objects())
    );
}

#[test]
fn shards_under_different_rules_are_refused_in_every_form() {
    let desk = Desk::with("games.txt", "f5d6\nf5f6\n");
    for call in ["analyze --csv", "analyze --json", "review --csv"] {
        desk.run(&format!("{call} games.txt --depth 1 --shard 1/2 -o 1")).ok();
        desk.run(&format!("{call} games.txt --depth 1 --shard 2/2 -o 2 --rules anti")).ok();
        desk.run("merge 1 2").fails(1, "2: its rules are anti, not othello");
        desk.run("merge 1 2 --mixed-rules").ok();
        let piped = desk.pipe(&(desk.read("1") + &desk.read("2")), "merge -");
        piped.fails(0, "different rules");
    }
}

#[test]
fn every_position_refused_rows_and_carried_columns_survive_a_merge() {
    let desk = Desk::with("in.csv", "id,moves\na,f5a1\nb,f5d6\nc,f5\n");
    let call = "analyze in.csv --every-position --keep-refused --depth 0";
    // Without the seconds, which differ from run to run.
    let cells = |table: String| -> Vec<String> {
        let rows = table.lines().filter(|row| !row.starts_with("total:"));
        let is_lasting = |cell: &&str| !cell.starts_with("0.") && !cell.contains("e-");
        let row = |row: &str| Vec::from_iter(row.split([',', ' ']).filter(is_lasting)).join(" ");
        rows.map(row).collect()
    };
    for (sharded, asked, whole) in [("--csv", "", "--csv"), ("--json", "--csv", "--csv")] {
        for number in [1, 2] {
            desk.run(&format!("{call} {sharded} --shard {number}/2 --force -o {number}"));
        }
        let whole = desk.run(&format!("{call} {whole}")).fails(1, "a1");
        assert_eq!(cells(desk.run(&format!("merge 2 1 {asked}")).ok()), cells(whole));
    }
}
