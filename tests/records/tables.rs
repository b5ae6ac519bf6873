//! `outflank convert` on collections: tables of games, duplicates, and turning to f5.

use serde_json::{Value, json};

use crate::support::{Desk, assert_has};

const HEADER: &str = "black,white,event,round,site,date,winner,black_discs,white_discs,black_lead,\
                      ending,black_rating,white_rating,comment,rules,board,moves";

#[test]
fn a_table_has_a_row_for_each_game_and_keeps_names_as_text() {
    let pgn = "[Black \"=SUM(A1)\"]\n[White \"Lee, \\\"Ann\\\"\"]\n[Event \"+81\"]\n\
               [Date \"2024.05.03\"]\n1. f5 d6 20-44\n";
    let desk = Desk::with("game.pgn", pgn);
    let row = "'=SUM(A1),\"Lee, \"\"Ann\"\"\",'+81,,,2024-05-03,white,20,44,-24,,,,,othello,,f5d6";
    assert_eq!(desk.run("convert game.pgn --csv").ok(), format!("{HEADER}\n{row}\n"));

    desk.run("convert game.pgn game.pgn -o games.json").ok();
    let games: Value = serde_json::from_str(&desk.read("games.json")).unwrap();
    let shown = ["black", "event", "black_lead", "site", "moves"].map(|key| games[1][key].clone());
    assert_eq!(json!(shown), json!(["=SUM(A1)", "+81", -24, null, "f5d6"]));
    assert_eq!(desk.run("convert games.json --json").ok(), format!("{0}\n{0}\n", games[0]));
}

#[test]
fn a_table_keeps_its_own_columns() {
    let desk = Desk::with("a.csv", "id,moves,eval,tag\na17,f5d6,-2.5,@home\n");
    desk.write("b.csv", "key,moves\n9,f5f6\n");
    let run = desk.run("convert a.csv b.csv --to csv");
    assert_has(&run.err, "leaves out columns that the first row lacks");
    let table = run.out;
    assert!(table.starts_with(&format!("{HEADER},id,eval,tag\n")), "{table}");
    assert_has(&table, ",f5d6,a17,-2.5,'@home\n");
    assert_has(&desk.run("convert a.csv b.csv --json").ok(), r#""moves":"f5f6","key":"9"}"#);
    desk.run("convert a.csv -o a.csv").ok();
    desk.run("convert a.csv -o a.csv").ok();
    assert_has(&desk.read("a.csv"), ",f5d6,a17,-2.5,'@home\n");
}

#[test]
fn games_turn_to_f5() {
    let desk = Desk::with("games.txt", "d3c5f6\n\nc4e3f6\n\ne6f4c3\n\nf5d6c3\n");
    assert_eq!(desk.run("convert games.txt --f5 --to txt").ok(), "f5d6c3\n".repeat(4));
    assert_has(&desk.run("convert c2 --rules 6x6 --f5 --csv").ok(), "6x6,,e4\n");
    let set_up = desk.run("convert d3c5 --to obf").ok().replace('\n', "f6\n");
    assert_eq!(desk.pipe(&set_up, "convert - --f5 --to txt").ok(), set_up);
}

#[test]
fn duplicates_are_left_out_in_any_mirror_image() {
    let rows = "black,white,year,moves\nAnn Lee,Bo,2020,d3c5f6\nLEE Ann,Bo,2020,f5d6c3\n\
                Ann Lee,Bo,2021,f5d6c3\nCy,Bo,2020,e6f4c3\nAnn Lee,Bo,2020,f5d6\n";
    let desk = Desk::with("games.csv", rows);
    let run = desk.run("convert games.csv --unique --to txt");
    assert_has(&run.err, "duplicates left out: 1");
    assert_eq!(run.out, "d3c5f6\nf5d6c3\ne6f4c3\nf5d6\n");
    assert_eq!(desk.run("convert games.csv --unique=moves --to txt").out, "d3c5f6\nf5d6\n");

    let boards = desk.run("convert games.csv --to obf").ok();
    assert_eq!(desk.pipe(&boards, "convert - --unique --to obf").out.lines().count(), 2);
    desk.run("convert games.csv --unique -o games.csv").fails(1, "would lose games");
    assert_eq!(desk.read("games.csv"), rows);
}
