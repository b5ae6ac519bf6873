//! `outflank convert`, and how a subcommand takes its input.

use std::fs;

use crate::support::{Desk, assert_has, random_game, transcript};

const GAME: &str = "[Event \"Été\"]\n[Date \"2024.05.03\"]\n[Black \"Zoë\"]\n[White \"高梨\"]\n\
                    [TimeControl \"300+2\"]\n\n1. f5 d6 2. c3 20-44\n";

#[test]
fn input_is_a_file_standard_input_or_the_moves_themselves() {
    let desk = Desk::with("game.pgn", GAME);
    let board = "---------------------------OX------XO--------------------------- X";
    for input in
        ["game.pgn", "-", "F5D6C3", "'1. f5 d6 2. c3'", "f5 d6 c3", &format!("{board} f5d6c3")]
    {
        assert_eq!(desk.pipe(GAME, &format!("convert {input} --to transcript")).ok(), "f5d6c3\n");
    }
}

#[test]
fn details_survive_a_chain_of_formats() {
    let desk = Desk::with("game.pgn", GAME);
    let direct = desk.run("convert game.pgn --to pgn").ok();
    for line in GAME.lines() {
        assert_has(&direct, line);
    }
    desk.run("convert game.pgn -o game.ggf").ok();
    desk.run("convert game.ggf -o game.SGF").ok();
    assert_eq!(desk.run("convert game.SGF --to pgn").ok(), direct);
}

#[test]
fn wthor_keeps_names_in_files_beside_it() {
    let desk = Desk::with("game.pgn", GAME);
    let warning = desk.run("convert game.pgn -o club.wtb").err;
    assert_eq!(warning, "warning: club.wtb leaves out dates and clocks\n");
    let sizes =
        ["club.wtb", "club.JOU", "club.TRN"].map(|name| fs::read(desk.path(name)).unwrap().len());
    assert_eq!(sizes, [16 + 68, 16 + 3 * 20, 16 + 2 * 26]);
    let again = desk.run("convert club.wtb --to pgn").ok();
    for part in ["[Event \"Été\"]", "2024.??.??", "[Black \"Zoë\"]", "[White \"高梨\"]", "c3 20-44"]
    {
        assert_has(&again, part);
    }
}

#[test]
fn a_bad_game_is_reported_and_the_rest_are_converted() {
    let desk = Desk::with("games.txt", "f5d6\nf5a1\n(;GM[2]SZ[6];B[c2])\nf5f6\n");
    let run = desk.run("convert games.txt --to transcript");
    assert_has(&run.err, "games.txt: line 3: the transcript format cannot hold the rules 6x6");
    assert_eq!(run.fails(1, "games.txt: line 2: move 2: illegal move a1"), "f5d6\nf5f6\n");
}

#[test]
fn a_file_is_replaced_only_by_a_complete_one() {
    let desk = Desk::with("games.txt", "F5D6\nf5a1\n");
    desk.run("convert games.txt -o games.txt").fails(1, "not replaced");
    desk.run("convert f5a1 -o games.txt --force").fails(1, "not written");
    assert_eq!(desk.read("games.txt"), "F5D6\nf5a1\n");
    desk.run("convert games.txt -o games.txt --force").fails(1, "would lose games");
    desk.pipe("F5D6\nf5a1\n", "convert - -o games.txt --force").fails(1, "illegal move a1");
    assert_eq!(desk.read("games.txt"), "f5d6\n");
    assert_eq!(fs::read_dir(desk.path("")).unwrap().count(), 1);
}

#[test]
fn a_file_is_not_rewritten_without_what_the_readers_skip() {
    for (text, lost) in [
        ("(;GM[2];B[f5](;W[d6])(;W[a1]))", "variations with a bad move"),
        ("(;GM[2];B[f5] my note)", "other text"),
        ("[Event \"x\"]\n% mine\n1. f5 *", "other text"),
        ("f5d6 % the usual reply", "other text"),
        ("f5! d6", "other text"),
        ("My openings\nf5d6", "other text"),
        ("black_elo,moves\nhigh,f5", "other text"),
        (r#"{"id": 7, "moves": "f5d6"}"#, "other columns"),
    ] {
        let desk = Desk::with("notes", text);
        desk.run("convert notes --to sgf -o notes").fails(1, &format!("would lose {lost}"));
        assert_eq!(desk.read("notes"), text);
    }
    let desk = Desk::with("game", "[Black \"Ann\"]\n1. f5 d6 20-44");
    for format in ["sgf", "ggf", "grid", "json", "svg", "pgn", "pgn"] {
        desk.run(&format!("convert game --to {format} -o game")).ok();
    }
    assert_has(&desk.read("game"), "1. f5 d6 20-44");
}

const NOTED: &str = "(;GM[2]PB[Ann]XY[mine];B[f5]C[my note]TE[1](;W[d6];B[c3])(;W[f6]C[side]))";

#[test]
fn annotations_are_kept_or_named_in_one_warning() {
    let desk = Desk::with("game.sgf", &NOTED.repeat(2));
    desk.run("convert game.sgf -o game.pgn").ok();
    desk.run("convert game.pgn -o game.pgn").ok();
    assert_has(&desk.read("game.pgn"), "1. f5! {my note} d6 (1... f6 {side}) 2. c3 *");
    assert_eq!(
        desk.run("convert game.pgn --to sgf").ok(),
        desk.run("convert game.sgf --to sgf").ok()
    );
    for (output, warning) in [
        ("-o a.ggf", "a.ggf leaves out variations, comments and marks"),
        ("-o a.txt", "a.txt leaves out variations, comments, marks, names and tags"),
        ("--to transcript", "the output leaves out variations, comments and marks"),
    ] {
        let run = desk.run(&format!("convert game.sgf {output}"));
        assert_eq!((run.status, run.err), (Some(0), format!("warning: {warning}\n")));
    }
    desk.run("convert game.sgf --to ggf -o game.sgf").fails(1, "would lose variations, comments");
}

#[test]
fn what_another_file_brings_does_not_hide_a_loss() {
    let mine = "date,moves\n2023,f5d6\n";
    let desk = Desk::with("mine.csv", mine);
    desk.write("new.csv", "date,moves\n2024,f5f6\n2024,f5f4\n");
    desk.run("convert mine.csv new.csv --year 2024 -o mine.csv").fails(1, "would lose games");
    desk.run("convert mine.csv new.csv --ply 1 -o mine.csv").fails(1, "would lose moves");
    assert_eq!(desk.read("mine.csv"), mine);
    desk.run("convert mine.csv new.csv --year 2023 -o mine.csv").ok();
    desk.run("convert mine.csv new.csv -o mine.csv").ok();
    assert_eq!(desk.run("convert mine.csv --to transcript").ok(), "f5d6\nf5f6\nf5f4\n");
    assert_has(&desk.run("convert mine.csv -o all.wtb").err, "leaves out the years");
}

#[test]
fn games_are_cut_before_they_are_compared() {
    let desk = Desk::with("games", "f5d6c3d3\nf5d6c4\nf5f6e6\nf5\n");
    for cut in ["--ply 2", "--empties 58"] {
        let run = desk.run(&format!("convert games {cut} --unique=moves --to transcript"));
        assert_eq!((run.status, &*run.out), (Some(0), "f5d6\nf5f6\n"));
        assert_has(&run.err, "a game that ends before the cut: games: line 4: it stops at");
    }
}

#[test]
fn games_that_end_before_the_cut_are_counted_but_never_dropped_from_an_input() {
    let games = "d3c3b3d2e1d6d7e3f4\nf5d6c3d3c4f4f6f3e6e7\nf5\n";
    let desk = Desk::with("games.txt", games);
    desk.write("cut.txt", "an earlier output");
    let run = desk.run("convert games.txt --empties 50 -o cut.txt");
    let warning = "warning: left out 2 games that end before the cut, such as games.txt: line 1: \
                   it is over at 51 empty squares, short of 50\n";
    assert_eq!((run.status, &*run.err), (Some(0), warning));
    assert_eq!(desk.read("cut.txt"), "f5d6c3d3c4f4f6f3e6e7\n");
    desk.run("convert games.txt --empties 50 -o games.txt --force").fails(1, "would lose games");
    assert_eq!(desk.read("games.txt"), games);
    desk.run("convert games.txt --ply 11 --to ggf").fails(1, "no other game gets so far");
}

#[test]
fn the_games_of_self_play_convert_with_their_rules_and_scores() {
    let desk = Desk::new();
    desk.run(
        "train selfplay --rules 5x5,free-pass --games 9 --depth 2 --solve-from 6 --out games.data",
    );
    let text = desk.run("convert games.data --to ggf").ok();
    assert_eq!(text.lines().count(), 9);
    let games = Vec::from_iter(text.lines().map(|line| line.parse::<outflank::Game>().unwrap()));
    for game in &games {
        assert_eq!(game.rules().to_string(), "5x5,free-pass");
        assert!(game.position().is_over());
    }
    assert!(games.iter().any(|game| game.move_scores().next() == Some(None)), "{text}");
    assert_has(&text, "/");
    desk.run("convert games.data --to ggf -o games.data").fails(1, "would lose");
}

#[test]
fn rules_are_saved_with_the_game() {
    let (desk, game) = (Desk::new(), random_game("6x6,anti,holes=b2", 1, 0));
    desk.run(&format!("convert {} --rules 6x6,anti,holes=b2 -o game.sgf", transcript(&game))).ok();
    assert_eq!(
        desk.read("game.sgf").parse::<outflank::Game>().unwrap().position(),
        game.position()
    );
    desk.run("convert game.sgf --rules othello --to ggf").fails(1, "recorded under the rules 6x6");
}

#[test]
fn wrong_calls_and_missing_files_are_named() {
    let desk = Desk::new();
    desk.run("convert f5 --to doc").fails(2, "transcript");
    desk.run("convert f5 -o games.doc").fails(2, "give --to");
    desk.run("convert --bogus --to ggf").fails(2, "--bogus");
    desk.run("convert missing.pgn --to ggf").fails(1, "missing.pgn: ");
    desk.run("convert . --to ggf").fails(1, "this is a folder");
}

#[test]
fn a_folder_stands_for_its_own_files() {
    let desk = Desk::with("b.txt", "f5f6");
    desk.write("a.pgn", GAME);
    desk.write("WTHOR.JOU", "no games");
    fs::create_dir(desk.path("older")).unwrap();
    desk.write("older/c.txt", "f5f4");
    assert_eq!(desk.run("convert . --to transcript").ok(), "f5d6c3\nf5f6\n");
}

#[test]
fn wthor_warns_of_a_game_without_a_score_and_invents_none() {
    let desk = Desk::new();
    let run = desk.run("convert f5d6c3d3c4 -o open.wtb");
    assert_has(&run.err, "a game has no score");
    assert_has(&desk.run("convert open.wtb --to pgn").ok(), "[Result \"*\"]");
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let desk = Desk::with("games.txt", &"f5d6c3d3c4\n".repeat(20_000));
    let mut child =
        desk.command(crate::support::OUTFLANK, "convert games.txt --to pgn").spawn().unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}

#[test]
fn a_kill_leaves_the_old_output_and_no_other_file() {
    let desk = Desk::with("out.ggf", "old");
    let mut run = desk.start("convert - -o out.ggf");
    // More than a pipe holds, so the conversion is under way.
    run.send(&"f5d6c3\n\n".repeat(50_000));
    drop(run);
    assert_eq!(desk.read("out.ggf"), "old");
    assert_eq!(fs::read_dir(desk.path("")).unwrap().count(), 1);
}
