//! `outflank explore`, the filters that it shares, and the names of openings.

use serde_json::{Value, json};

use crate::support::*;

/// Black, White, event, date, result and moves. The first three reach the Tiger in three ways.
const GAMES: [[&str; 6]; 5] = [
    ["Zoë Müller", "Ann Lee", "Paris Open", "2019.05.01", "40-24", "f5 d6 c3 d3 c4 f4"],
    ["Ann Lee", "MULLER, Zoe", "Paris Open", "2021.05.01", "30-34", "c4 e3 f6 e6 f5 c5"],
    ["Bo Lee", "Ann Lee", "Rome Open", "2020.01.01", "32-32", "f5 d6 c4 d3 c3 b3"],
    ["Ann Lee", "Bo Lee", "Rome Open", "2022.01.01", "50-14", "f5 f6 e6"],
    ["=cmd|\u{1b}[2J<b>", "Ann Lee", "Rome Open", "????.??.??", "33-31", "d3 e3"],
];

fn archive() -> String {
    let game = |[black, white, event, date, result, moves]: [&str; 6]| {
        format!(
            "[Event \"{event}\"]\n[Date \"{date}\"]\n[Black \"{black}\"]\n[White \"{white}\"]\n\
             [Result \"{result}\"]\n\n1. {moves} {result}\n\n"
        )
    };
    GAMES.map(game).concat()
}

fn club() -> Desk {
    Desk::with("club.pgn", &archive())
}

fn explore(desk: &Desk, arguments: &str) -> Value {
    desk.run(&format!("explore {arguments} --in club.pgn --json")).objects().remove(0)
}

fn pick(object: &Value, fields: &[&str]) -> Value {
    fields.iter().map(|&field| object[field].clone()).collect()
}

#[test]
fn a_position_is_found_by_any_way_there_and_answered_as_it_was_asked() {
    let desk = club();
    for (asked, moves) in [
        ("f5d6c3d3c4", ["f4", "b3"]),
        ("the tiger", ["f4", "b3"]),
        ("c4 e3 f5 e6 f6", ["c5", "g6"]),
    ] {
        let found = explore(&desk, asked);
        assert_eq!(pick(&found, &["opening", "games", "searched"]), json!(["Tiger", 3, 5]));
        let rows = list(&found["moves"]);
        let fields = ["move", "games", "wins", "draws", "losses", "mean", "opening"];
        assert_eq!(pick(&rows[0], &fields), json!([moves[0], 2, 1, 0, 1, -6, null]));
        assert_eq!(pick(&rows[1], &fields), json!([moves[1], 1, 0, 1, 0, 0, "Aubrey"]));
        let page = desk.run(&format!("book show {asked} --json")).objects().remove(0);
        assert_eq!(
            (found["book"].as_f64(), &page["opening"]),
            (page["score"].as_f64(), &json!("Tiger"))
        );
        let choice = list(&page["moves"]).iter().find(|it| it["move"] == moves[0]).unwrap();
        assert_eq!(rows[0]["book"].as_f64(), choice["score"].as_f64());
    }
    let table = desk.run("explore tiger --in club.pgn").ok();
    assert_has(&table, "Tiger: reached in 3 of 5 games. Results are for White.");
    assert_has(&table, "f4        2      1      0      1     50%    -6.0");
    assert_eq!(pick(&explore(&desk, "rose"), &["games", "moves"]), json!([0, []]));
}

#[test]
fn games_are_listed_latest_first_and_names_stay_text() {
    let desk = club();
    let found = explore(&desk, "tiger --games --limit 2");
    assert_eq!(column(list(&found["list"]), "date"), json!(["2021-05-01", "2020-01-01"]));
    assert_eq!(pick(&found["list"][0], &["result", "next"]), json!(["30-34", ["f4"]]));
    for arguments in ["f5 --games", "--player cmd", "f5 --player cmd"] {
        let table = desk.run(&format!("explore {arguments} --in club.pgn")).ok();
        assert!(table.contains("=cmd| [2J<b>") && !table.contains('\u{1b}'), "{table}");
    }
}

#[test]
fn each_command_chooses_the_same_games() {
    let desk = club();
    for (filter, count) in [
        ("--player 'zoe muller'", 2),
        ("--player MÜLLER", 2),
        ("--player ann --player bo", 2),
        ("--black 'lee ann'", 2),
        ("--white ann --year ..2019", 1),
        ("--year 2020..2021", 2),
        ("--event rome", 3),
        ("--position tiger --event paris", 2),
        ("--position e6f6", 1),
    ] {
        assert_eq!(explore(&desk, &format!("startpos {filter}"))["games"], count, "{filter}");
        let piped = desk.pipe(&archive(), &format!("convert - --to transcript {filter}"));
        assert_eq!(piped.ok().lines().count(), count, "{filter}");
        let reviews = desk.run(&format!("review club.pgn --depth 1 --json {filter}"));
        assert_eq!(reviews.objects().len(), count, "{filter}");
    }
}

#[test]
fn wthor_gives_the_same_answers_as_text() {
    let desk = club();
    assert_eq!(desk.run("convert club.pgn --year 2020 -o club.wtb").status, Some(0));
    let ask = |file| desk.run(&format!("explore tiger --player bo --in {file} --json")).objects();
    desk.run("convert club.pgn --year 2020 -o one.pgn").ok();
    assert_eq!(ask("club.wtb"), ask("one.pgn"));
    assert_eq!(ask("club.wtb")[0]["moves"][0]["move"], "b3");
}

#[test]
fn a_filter_that_is_ambiguous_or_matches_nothing_says_so() {
    let desk = club();
    for command in ["explore f5 --in club.pgn", "convert club.pgn -o out.ggf", "review club.pgn"] {
        let run = |filter: &str| desk.run(&format!("{command} {filter}"));
        run("--player lee").fails(1, "these players:\n  Ann Lee (5 games)\n  Bo Lee (2 games)");
        run("--event open").fails(1, "these events:\n  Rome Open (3 games)");
        run("--white nobody").fails(1, "no player is called 'nobody'");
        run("--player bo --event paris").fails(1, "none of the 5 games passes");
        run("--year 2022..2020").fails(2, "the first year is after the last");
    }
    assert!(!desk.path("out.ggf").exists());
    desk.run("convert club.pgn -o club.pgn --year 2020").fails(1, "would lose games");
    let missing = std::fs::metadata(desk.path("f5d6")).unwrap_err();
    desk.run("explore --in club.pgn f5d6").fails(1, &format!("f5d6: {missing}"));
}

#[test]
fn damage_is_named_and_the_rest_is_counted() {
    let desk = club();
    desk.write("more.txt", "f5d6c3\nf5a1\nf5d6c5\n");
    desk.write("noise.wtb", "\0\0\0\0 not a database");
    let run = desk.run("explore f5d6 --in . --json");
    assert_has(&run.err, "more.txt: line 2: move 2: illegal move a1");
    assert_eq!(objects(&run.fails(1, "noise.wtb"))[0]["games"], 5);
}

#[test]
fn a_player_alone_gives_a_repertoire_by_colour() {
    let desk = club();
    let found = explore(&desk, "--player 'lee ann'");
    assert_eq!(pick(&found, &["player", "games"]), json!(["Ann Lee", 5]));
    assert_eq!(pick(&found["black"], &["games", "wins", "mean"]), json!([2, 1, 16]));
    assert_eq!(pick(&found["white"], &["games", "draws", "losses"]), json!([3, 1, 2]));
    let lines = column(list(&found["black"]["lines"]), "line");
    assert_eq!(lines, json!(["f5", "f5d6c3d3c4f4", "f5f6e6"]));
    let departures = list(&found["white"]["departures"]);
    let parallel = departures.iter().find(|it| it["line"] == "f5").unwrap();
    assert_eq!(pick(parallel, &["move", "games"]), json!(["f4", 1]));
    let table = desk.run("explore --player ann --in club.pgn").ok();
    assert_has(&table, "Ann Lee as White: 3 games");
    assert_has(&table, "2. d6 c3 d3 c4 f4  (Tiger)");
    assert_has(&table, "f5 2. f4 loses ");
}

#[test]
fn an_openings_name_goes_wherever_a_position_does_and_is_shown() {
    let desk = Desk::new();
    assert_eq!(desk.run("convert raccoon dog --to transcript").ok(), "f5f6e6d6d7\n");
    assert_eq!(desk.run("convert Tiger f4 --to transcript").ok(), "f5d6c3d3c4f4\n");
    assert_has(&desk.run("book show e6f4c3c4d3").ok(), "opening Tiger");
    assert_has(&desk.pipe("", "play buffalo --side both").ok(), "Buffalo");
    let board = desk.run("analyze tiger --depth 1 --json").objects().remove(0)["board"].clone();
    let board = board.as_str().unwrap();
    assert_has(&desk.pipe("position opening Tiger\nd\n", "").ok(), board);
    assert_has(&desk.pipe("play tiger\nsave t.txt\n", "-edax -q").ok(), ">");
    assert_eq!(desk.read("t.txt"), "f5d6c3d3c4\n");

    let names = desk.run("book names").ok();
    let lines =
        String::from_iter(names.lines().map(|it| it.split("= ").nth(1).unwrap().to_owned() + "\n"));
    assert_eq!(desk.pipe(&names, "convert - --to transcript").ok(), lines);
}

#[test]
fn a_review_names_the_opening_and_the_move_that_left_the_book() {
    let (desk, game) = (Desk::new(), random_game("othello", 3, 40));
    let moves = transcript(&game);
    let review = desk.run(&format!("review {moves} --depth 1 --json")).objects().remove(0);
    let lines = String::from_iter((1..=20).map(|count| format!("{}\n\n", &moves[..2 * count])));
    let pages = desk.pipe(&lines, "book show - --json").objects();
    let number = pages.iter().rposition(|page| page["in_book"] == true).unwrap() + 2;
    assert_eq!(review["left_book"]["number"], number);
    assert_eq!(review["left_book"]["move"], moves[2 * number - 2..2 * number]);
    let table = desk.run(&format!("review {moves} --depth 1")).ok();
    assert_has(&table, &format!("left the book at move {number}"));

    let review = desk.run("review c4e3f6e6f5c5 --depth 1 --json").objects().remove(0);
    assert_eq!(pick(&review, &["opening", "left_book"]), json!(["Tiger", null]));
}

#[test]
#[ignore = "needs ../shared"]
fn samples_of_wthor_reach_the_stephenson_23168_times() {
    let call = format!("explore f5d6c3d3c4f4f6 --in {} --json", sample("wthor"));
    let found = Desk::new().run(&call).objects().remove(0);
    assert_eq!(
        pick(&found, &["games", "searched", "opening"]),
        json!([23168, 137548, "Stephenson"])
    );
}
