//! GTP, as each of its clients speaks it.

use outflank::{Color, Move, Position};

use crate::dialogue::dialogue;
use crate::games::{BLOCKED, ENDING, OPEN, WIPEOUT, after, play_written, spelled, weak_move};
use crate::process::Process;

fn engine_after(arguments: &str, commands: &str) -> Process {
    let mut engine = Process::outflank(arguments);
    for command in commands.split(';').filter(|command| !command.is_empty()) {
        assert_eq!(engine.gtp(command), Ok(String::new()), "{command}");
    }
    engine
}

fn plays(moves: &str) -> String {
    spelled(moves, |side, played| format!("play {side} {played};"))
}

fn final_score(position: Position) -> String {
    match position.final_score_for(Color::Black).rounded() {
        0 => "0".into(),
        lead @ 1.. => format!("B+{lead}"),
        lead => format!("W+{}", -lead),
    }
}

#[test]
fn ids_comments_and_empty_lines_follow_the_specification() {
    let script = "> 7 protocol_version # which?
                  < =7 2
                  <
                  >
                  > # nothing
                  > 8\tknown_command   loadsgf
                  < =8 true
                  <
                  > 9 tengen
                  < ?9 unknown command
                  <
                  > 10 quit
                  < =10
                  <";
    dialogue("", script);
}

#[test]
fn every_listed_command_is_known() {
    let mut engine = Process::outflank("--depth 1");
    let commands = engine.gtp("list_commands").unwrap();
    assert!(commands.lines().any(|command| command == "list_games"));
    for command in commands.lines().filter(|&command| command != "quit") {
        assert_ne!(engine.gtp(command), Err("unknown command".into()), "{command}");
    }
}

#[test]
fn a_forced_pass_may_be_played_asked_for_or_left_out() {
    for pass in [None, Some(("play B PASS", "")), Some(("genmove b", "pass"))] {
        let mut engine = engine_after("--depth 1", &plays(BLOCKED));
        assert_eq!(engine.gtp("gogui-rules_legal_moves").unwrap(), "pass");
        if let Some((command, reply)) = pass {
            assert_eq!(engine.gtp(command).unwrap(), reply);
        }
        play_written(&mut after(&format!("{BLOCKED} pass")), &engine.gtp("genmove w").unwrap());
        engine.gtp("undo").unwrap();
        engine.gtp("play white E3").unwrap();
    }
}

#[test]
fn quarry_and_the_match_scripts_get_whole_games_without_passes() {
    let clients = [
        ("8x8", "set_game Othello;boardsize 8;clear_board;time_settings 300 0 0", "300 0"),
        ("6x6", "set_game Othello;boardsize 6;clear_board;time_settings 60 30 5", "20 3"),
        ("10x10", "set_game Othello;boardsize 10;clear_board;time_settings 0 10 1", "10 1"),
        ("8x8", "clear_board;time_settings 1 1 0", "0 0"),
    ];
    for (rules, greeting, time_left) in clients {
        let mut engine = engine_after("--depth 2 -o Ponder=true", greeting);
        let mut position = Position::start(rules.parse().unwrap());
        while !position.is_over() {
            let written = if position.must_pass() {
                Move::Pass.to_string()
            } else if position.side_to_move() == Color::Black {
                engine.gtp(&format!("time_left black {time_left}")).unwrap();
                engine.gtp("genmove black").unwrap()
            } else {
                let own = weak_move(position).to_string().to_uppercase();
                engine.gtp(&format!("play white {own}")).map(|_| own).unwrap()
            };
            play_written(&mut position, &written);
        }
        assert_eq!(engine.gtp("final_score"), Ok(final_score(position)));
    }
}

#[test]
fn twogtp_gets_two_passes_at_the_end_and_no_column_i() {
    let greeting = "boardsize 10;clear_board;komi 6.5;time_settings 60 0 0";
    let mut engines = [(); 2].map(|()| engine_after("--depth 1", greeting));
    let mut position = Position::start("10x10".parse().unwrap());
    let mut passes = 0;
    for (mover, color) in ["b", "w"].into_iter().enumerate().cycle() {
        let vertex = engines[mover].gtp(&format!("genmove {color}")).unwrap();
        engines[1 - mover].gtp(&format!("play {color} {vertex}").replace("pass", "PASS")).unwrap();
        assert!(!vertex.starts_with('i'));
        passes = if vertex == "pass" { passes + 1 } else { 0 };
        if passes == 2 {
            break;
        } else if !position.is_over() {
            play_written(&mut position, &vertex.replace('j', "i").replace('k', "j"));
        }
    }
    assert_eq!(
        engines.map(|mut e| e.gtp("final_score").unwrap()),
        [(); 2].map(|()| final_score(position))
    );
}

#[test]
fn the_column_letters_can_be_forced() {
    for (flag, greeting, letters) in [("use", "", "h i j"), ("skip", "set_game Othello", "h j k")] {
        let mut engine = engine_after(&format!("--rules 10x10 --gtp-column-i {flag}"), greeting);
        assert!(engine.gtp("showboard").unwrap().lines().next().unwrap().ends_with(letters));
    }
}

#[test]
fn a_time_left_that_was_rounded_down_to_zero_leaves_time_to_think() {
    let greeting = format!("set_game Othello;{}time_settings 0 0.9 2;time_left b 0 2", plays(OPEN));
    let mut engine = engine_after("", &greeting);
    let start = std::time::Instant::now();
    engine.gtp("genmove b").unwrap();
    // Its share is about 300 ms, and load can only lengthen that.
    assert!(start.elapsed().as_millis() >= 50);
}

#[test]
fn suggestions_leave_the_board_alone() {
    let mut engine = engine_after("", &plays(ENDING));
    assert_eq!(engine.gtp("reg_genmove black").unwrap(), "b3");
    assert_eq!(engine.gtp("outflank-hint").unwrap(), "b3 +2 exact");
    assert_eq!(engine.gtp("genmove black").unwrap(), "b3");
    assert_eq!(engine.gtp("gogui-rules_side_to_move").unwrap(), "white");
}

#[test]
fn gogui_can_interrupt_a_search() {
    let mut engine = engine_after("--depth 60", &plays(OPEN));
    play_written(&mut after(OPEN), &engine.gtp("genmove b\n# interrupt").unwrap());
}

#[test]
fn gogui_learns_the_rules_from_the_engine() {
    let mut engine = engine_after("", "boardsize 4");
    assert_eq!(engine.gtp("gogui-rules_board_size").unwrap(), "4");
    assert_eq!(engine.gtp("gogui-rules_legal_moves").unwrap(), "B1 A2 D3 C4");
    engine.gtp("play b b1").unwrap();
    assert_eq!(engine.gtp("gogui-rules_board").unwrap(), ". . . .\n. X O .\n. X X .\n. X . .");
    let mut engine = engine_after("", &plays(WIPEOUT));
    assert_eq!(engine.gtp("gogui-rules_legal_moves").unwrap(), "");
    assert_eq!(engine.gtp("gogui-rules_final_result").unwrap(), "Black wins 13-0");
    assert_eq!(engine.gtp("final_score").unwrap(), "B+64");
}

#[test]
fn a_new_game_after_a_set_up_starts_with_black() {
    let mut engine = engine_after("", "gogui-setup W A1 B B1;gogui-setup_player W;play w c1");
    assert!(engine.gtp("showboard").unwrap().contains("Black (X) 2, White (O) 5"));
    engine.gtp("clear_board").unwrap();
    assert_eq!(engine.gtp("play w f4"), Err("illegal move: Black is to move".into()));
    engine.gtp("play b f5").unwrap();
    engine_after("", "set_free_handicap A1 H8;play w f4;undo;play b f5");
}

#[test]
fn loadsgf_takes_a_move_number_and_any_path() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("カタカナ game.sgf");
    let load = |number: &str| format!("loadsgf {} {number}", path.display());
    let board = |commands: &str| engine_after("", commands).gtp("showboard");
    std::fs::write(&path, "(;GM[2]SZ[8];B[f5];W[d6];B[c3])").unwrap();
    assert_eq!(board(&load("")), board(&plays("f5 d6 c3")));
    assert_eq!(board(&load("3")), board(&plays("f5 d6")));
    assert_eq!(board(&(load("3") + ";undo")), board(&plays("f5")));
    // The rules of a loaded game do not outlive it.
    std::fs::write(&path, "(;GM[Othello]TY[8a]B[f5];)").unwrap();
    let mut engine = engine_after("", &format!("{};clear_board;{}", load(""), plays(WIPEOUT)));
    assert_eq!(engine.gtp("final_score").unwrap(), "B+64");
}

#[test]
fn a_refused_command_leaves_the_game_as_it_was() {
    let refusals = [
        ("play b d6", "illegal move"),
        ("play w a1", "illegal move"),
        ("play w pass", "illegal move"),
        ("play w k10", "illegal move"),
        ("play w é5", "syntax error"),
        ("play red d6", "syntax error"),
        ("play w", "syntax error"),
        ("genmove b", "illegal move"),
        ("boardsize 19", "unacceptable size"),
        ("set_game Go", "unsupported game"),
        ("komi many", "syntax error"),
        ("time_settings nan 0 0", "syntax error"),
        ("time_left w 1", "syntax error"),
        ("final_score", "cannot score"),
        ("loadsgf no/such/file", "cannot load file"),
        ("loadsgf .", "cannot load file"),
        ("gogui-setup B A1 W", "syntax error"),
        ("set_free_handicap A1 K10", "the board has no square"),
    ];
    let mut engine = engine_after("", "play b f5");
    let board = engine.gtp("showboard");
    for (command, error) in refusals {
        let reply = engine.gtp(command);
        assert!(reply.as_ref().is_err_and(|text| text.starts_with(error)), "{command}: {reply:?}");
        assert_eq!(engine.gtp("showboard"), board, "{command}");
    }
    engine.gtp("undo").unwrap();
    assert_eq!(engine.gtp("undo"), Err("cannot undo".into()));
}

#[test]
fn rules_from_the_command_line_are_played_or_refused() {
    let mut engine = engine_after("--rules anti", &format!("boardsize 8;{}", plays(WIPEOUT)));
    assert_eq!(engine.gtp("final_score").unwrap(), "W+64");
    assert!(engine.gtp("set_game Othello").unwrap_err().contains("anti"));
    let mut engine = engine_after("--rules octagon", "boardsize 10");
    assert!(engine.gtp("boardsize 8").unwrap_err().contains("octagon need 10"));
}
