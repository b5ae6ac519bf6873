//! Drawn and listed openings.

use std::collections::HashSet;

use outflank::{Engine, Game, Goal, Limits, Request};

use crate::mock::sound;
use crate::workspace::{Workspace, outflank, pair};

/// Black must pass after these moves.
pub const BEFORE_A_PASS: &str = "d3 c3 b3 b2 f5 a3 a1 c1";

#[test]
fn a_hundred_games_have_fifty_openings_each_played_with_both_colours() {
    let results = Workspace::new().play_mocks("--games 100");
    let openings = results.column("opening");
    assert_eq!(openings.iter().collect::<HashSet<_>>().len(), 50);
    assert!(openings.chunks(2).all(|pair| pair[0] == pair[1]));
    assert_eq!(results.column("black"), ["first", "last"].repeat(50));
    assert_eq!((results.warnings.as_str(), results.result["repeats"].as_u64()), ("", Some(0)));
}

#[test]
fn drawn_openings_are_balanced() {
    let mut engine = Engine::new().unwrap();
    let mut limits = Limits::default();
    limits.depth = Some(6);
    let lean = |moves: &String| {
        let position = moves.parse::<Game>().unwrap().position();
        let request = Request::new(position, Goal::Analyze).within(limits);
        engine.search(&request).best().score.discs().abs()
    };
    let openings = Workspace::new().play_mocks("--games 40").column("opening");
    let mean = openings.iter().step_by(2).map(lean).sum::<f64>() / 20.0;
    assert!(mean < 2.0, "{mean}");
}

#[test]
fn the_seed_decides_the_openings() {
    let openings = |flags| Workspace::new().play_mocks(flags).column("opening");
    let drawn = openings("--games 4 --seed 1");
    assert_eq!(openings("--games 4 --seed 1 -j 4"), drawn);
    assert_ne!(openings("--games 4 --seed 2"), drawn);
}

#[test]
fn repeated_games_get_one_warning() {
    let mock = sound();
    let results = Workspace::new().play(&[(&mock, ""), (&mock, "")], "--depth 1 --games 6");
    assert_eq!(results.warnings.matches("games repeat").count(), 1);
    assert_eq!(results.result["repeats"], 3);
}

#[test]
fn a_list_is_played_in_order_cut_short_or_shuffled() {
    let workspace = Workspace::new();
    workspace.write("list.txt", "F5D6C3\r\nf5 f6 e6\r\nc4e3f6\r\nd3c5f6\r\ne6f4c3\r\n");
    let openings = |flags: &str| {
        let results = workspace.play_mocks(&format!("--openings list.txt {flags}"));
        (Vec::from_iter(results.column("opening").into_iter().step_by(2)), results.warnings)
    };
    let (listed, warnings) = openings("--games 12");
    assert_eq!(listed, ["f5 d6 c3", "f5 f6 e6", "c4 e3 f6", "d3 c5 f6", "e6 f4 c3", "f5 d6 c3"]);
    assert!(warnings.contains("openings will repeat: the run needs 6 and has 5"), "{warnings}");
    assert_eq!(openings("--games 4 --opening-plies 2").0, ["f5 d6", "f5 f6"]);
    let (shuffled, _) = openings("--games 10 --shuffle");
    assert_ne!(shuffled, listed[..5]);
    assert_eq!(HashSet::<&String>::from_iter(&shuffled), HashSet::from_iter(&listed));
}

#[test]
fn passes_and_set_up_boards_keep_the_colours_right_in_every_protocol() {
    let workspace = Workspace::new();
    let board = |moves: &str| moves.parse::<Game>().unwrap().position().to_string();
    let openings = [
        BEFORE_A_PASS.into(),
        format!("{BEFORE_A_PASS} pass e3"),
        board("f5d6c3"),
        board(BEFORE_A_PASS),
    ];
    workspace.write("list.txt", &openings.join("\n"));
    let [uci, gtp, nboard, xboard] = ["uci", "gtp", "nboard", "xboard"].map(outflank);
    let engines = [
        (&*sound(), "depth=1"),
        (&uci, "depth=1"),
        (&gtp, "name=gtp clock=none"),
        (&nboard, "depth=1"),
        (&xboard, "depth=1"),
    ];
    let flags = "--gauntlet --games 8 --openings list.txt --log traffic.log";
    let results = workspace.play(&engines, flags);
    results.assert_played_out(32);
    let moves = results.column("moves");
    assert!(moves[..16].iter().all(|moves| moves.starts_with(&format!("{BEFORE_A_PASS} pass "))));
    assert_eq!(results.column("start")[16], openings[2]);
    assert!(moves[24..].iter().all(|moves| moves.starts_with("pass ")));
    // Some GTP engines refuse a pass, and some refuse upper case.
    let sent = workspace.sent_to("gtp");
    let plays: Vec<_> = sent.iter().filter(|line| line.starts_with("play ")).collect();
    assert!(!plays.is_empty());
    assert!(plays.iter().all(|line| !line.contains("pass") && **line == line.to_lowercase()));
}

#[test]
fn a_bad_opening_is_refused_before_any_game() {
    let workspace = Workspace::new();
    for (text, cause) in [
        ("f5d6\nf5a1\n", "line 2"),
        ("f5d6\nd3c3b3d2e1d6d7e3f4\n", "the game is over"),
        ("(;GM[Othello]TY[8]B[f5];)\n(;GM[Othello]TY[8a]B[f5];)\n", "rules are anti, not othello"),
        ("", "list.txt"),
    ] {
        workspace.write("list.txt", text);
        workspace.run(&pair(&sound()), "--openings list.txt").assert_refused(1, cause);
    }
}
