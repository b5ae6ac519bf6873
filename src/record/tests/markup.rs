//! GGF, SGF, PGN and JSON in the styles of the programs that write them.

use std::time::Duration;

use super::{BEFORE_A_PASS, WHOLE_GAME, game, outline, read};
use crate::game::{Color, Move, Position, Rules, Score};
use crate::record::{
    Date, Ending, Format, Game, GameResult, Reader, RecordErrorKind as Kind, TimeControl,
};

const BOARD: &str =
    "BO[8 -------- -------- -------- ---O*--- ---*O--- -------- -------- -------- *]";

#[test]
fn ggf_gives_players_clocks_scores_and_komi() {
    let game = game(&format!(
        "1 (;GM[Othello]PC[GGS/os]DT[1071491598]PB[ada]PW[bo]RB[2100.5]TI[05:00//02:00]TY[s8k]\
         KB[f5/1.0]KM[-0.500]RE[+8.500:r]{BOARD}B[F5/-1.25/2.5]W[d6//0.01]B[c3];)"
    ));
    let (main, extension) = (Duration::from_secs(300), Duration::from_secs(120));
    assert_eq!(game.players[1].clock, Some(TimeControl { main, extension, ..Default::default() }));
    assert_eq!(
        (game.player_name(Color::White), game.players[0].rating),
        (Some("bo"), Some(2100.5))
    );
    assert_eq!(game.date.as_ref().unwrap().calendar('-'), "2003-12-15");
    assert_eq!(
        game.result(),
        Some(GameResult::by_score(Score::from_discs(8), Ending::Resignation))
    );
    let first = game.turns().next().unwrap();
    assert_eq!(first.score, Some(Score::from_centidiscs(-125)));
    assert_eq!((first.time, game.turns().len()), (Some(Duration::from_millis(2500)), 3));
}

#[test]
fn ggf_has_our_fields_in_comments_or_as_tags_of_their_own() {
    let tags =
        game("(;GM[Othello]EV[Open]RO[2]GC[late]RU[no-pass]TI[00:00.5]RE[+2:r]EN[forfeit];)");
    assert_eq!((tags.event(), tags.rules().to_string().as_str()), (Some("Open"), "no-pass"));
    let text = tags.to_text(Format::Ggf).unwrap();
    assert!(text.contains("CO[EV=Open]") && text.contains("TI[00:00]CO[TI=00:00.5]"), "{text}");
    assert_eq!(game(&text), tags);
    assert_eq!(game("(;GM[Othello]CO[x=y];)").comment.unwrap(), "x=y");
}

#[test]
fn ggf_names_sizes_and_anti_in_its_own_terms() {
    for (rules, kind) in [("10x10", "TY[10]"), ("anti", "TY[8a]"), ("octagon", "TY[88]")] {
        let start = Position::start(rules.parse().unwrap());
        let text = Game::new(start).to_text(Format::Ggf).unwrap();
        assert!(text.contains(kind) && !text.contains("RU="), "{text}");
        assert_eq!(game(&format!("(;GM[Othello]{kind};)")).start(), start);
    }
}

#[test]
fn every_style_gives_the_same_moves() {
    for text in [
        "(;GM[2]FF[4]SZ[8];B[fe];W[df];B[cc])",
        "(;GM[2]AB[e4][d5]AW[d4][e5]PL[B]\nB[f5];W[d6];B[c3];)",
        "(\n;GM[2]C[a \\] and (;)\n];B[f5](;W[d6];B[c3])(;W[f6]))",
        "[Event \"?\"]\n\n1. F5 D6\n2. C3\n",
        "[Black \"a \"b\" c\"]\n1.f5 {or e6} d6 (1... f6) 2.c3! $1 *",
        r#"{"position":{"startPos":"f5","moves":[{"m":"d6"},{"m":"c3"},{"s":"RESIGN"}]}}"#,
    ] {
        assert_eq!(outline(text), ["f5d6c3"], "{text}");
    }
}

#[test]
fn formats_may_be_mixed_in_one_file() {
    let text = format!(
        "2 (;GM[Othello]{BOARD}B[f5];)(;GM[Othello]{BOARD}B[e6];)\n[Event \"x\"]\n1. d3 *\nc4\n(;GM[2];B[f5])"
    );
    assert_eq!(outline(text), ["f5", "e6", "d3", "c4", "f5"]);
}

#[test]
fn sgf_leaves_a_forced_pass_out() {
    let original = game(&format!("{BEFORE_A_PASS}e3"));
    let text = original.to_text(Format::Sgf).unwrap();
    assert!(text.contains(";W[c1];W[e3]"), "{text}");
    assert_eq!(game(&text).moves().nth(8), Some(Move::Pass));
}

#[test]
fn pgn_has_a_pass_that_edax_reads() {
    let text = game(&format!("{BEFORE_A_PASS}e3")).to_text(Format::Pgn).unwrap();
    assert!(text.ends_with("5. -- e3 *"), "{text}");
}

#[test]
fn a_finished_game_has_the_result_on_the_board() {
    let counted = game(WHOLE_GAME).result();
    assert!(counted.is_some());
    assert_eq!(game(&format!("[Result \"64-0\"]\n{WHOLE_GAME} 64-0")).result(), counted);
    let stopped = game("[Result \"20-44\"]\nf5 d6").result();
    assert_eq!(stopped, Some(GameResult::by_score(Score::from_discs(-24), Ending::Normal)));
}

#[test]
fn a_fen_has_the_last_row_first() {
    let start = game("[FEN \"P7/8/8/3pP3/3Pp3/8/8/7p w - - 0 1\"]\n*").start();
    let at = |square: &str| start.disc_at(square.parse().unwrap());
    assert_eq!([at("a8"), at("h1")], [Some(Color::White), Some(Color::Black)]);
    assert_eq!(start.side_to_move(), Color::White);
}

#[test]
fn a_bad_record_names_its_cause_and_the_next_is_read() {
    for (text, cause) in [
        ("(;GM[Chess];)", "the game is 'Chess', not Othello"),
        ("(;GM[1]SZ[19];B[pd])", "Othello is GM[2]"),
        ("(;GM[2]SZ[19];B[pd])", "19x19"),
        ("(;GM[2];B[f5];B[d6])", "move 2: d6 is given to Black, but White is to move"),
        ("(;GM[Othello]BO[8 --- *];)", "malformed board"),
        ("(;GM[Othello]B[f5]W[", "cut short"),
        ("(;GM[Othello]RU[sideways];)", "sideways"),
        ("[Event \"x\"]\n1. f5 zz *", "move 2: 'zz' is not a move"),
        ("[Event \"x\"]\n1. f5 {open", "never closed"),
        ("[Variant \"atomic\"]\n1. f5 *", "atomic"),
        ("{\"a\": 1}", "not an Othello Quest game"),
        ("{\"position\": {\"moves\": [", "not an Othello Quest game"),
    ] {
        let outline = outline(format!("{text}\n(;GM[2];B[f5])"));
        assert!(outline[0].starts_with("line 1: ") && outline[0].contains(cause), "{outline:?}");
        assert_eq!(outline[1..], ["f5"], "{text}");
    }
}

#[test]
fn given_rules_may_not_contradict_the_record() {
    let anti: Rules = "anti".parse().unwrap();
    assert_eq!(Game::parse("(;GM[2]SZ[8];B[f5])", Some(anti)).unwrap().rules(), anti);
    for text in ["(;GM[Othello]TY[8];)", "(;GM[2]SZ[6])", "[Rules \"no-pass\"]\n*"] {
        let error = Game::parse(text, Some(anti)).unwrap_err().to_string();
        assert!(error.contains("recorded under the rules"), "{error}");
    }
}

#[test]
fn names_hold_nothing_that_a_terminal_acts_on() {
    let game = game("[Black \"a\u{1b}[2J\u{202E}b\"]\nf5 *");
    assert_eq!(game.player_name(Color::Black), Some("a [2J b"));
}

#[test]
fn a_date_is_understood_or_passed_on_but_never_guessed() {
    for (written, understood) in [
        ("2003.12.15_12:33:18.MST", "2003-12-15"),
        ("2000-4-16 11:13 EST", "2000-04-16"),
        ("2021.??.??", "2021"),
        ("3 May 2024", "2024-05-03"),
        ("Sep 3, 2024", "2024-09-03"),
        ("03-May-24", "03-May-24"),
        ("01/02/2024", "01/02/2024"),
    ] {
        let mut original = game("f5");
        original.date = Date::parse(written);
        assert_eq!(original.date.as_ref().unwrap().calendar('-'), understood);
        for format in [Format::Ggf, Format::Pgn] {
            assert_eq!(game(&original.to_text(format).unwrap()).date, original.date, "{format}");
        }
    }
    assert_eq!(Date::parse("0.0.0"), None);
}

#[test]
fn names_keep_their_letters_in_a_legacy_encoding() {
    use encoding_rs::{GBK, ISO_8859_2, SHIFT_JIS, UTF_8, WINDOWS_1251};
    // In Shift JIS the last byte of 能 is a backslash.
    for (encoding, name) in
        [(SHIFT_JIS, "山田 能"), (GBK, "王伟"), (ISO_8859_2, "Łukasz"), (WINDOWS_1251, "Юрий")]
    {
        let sgf = format!("(;GM[2]PB[{name}]\nCA[{}];B[f5])", encoding.name());
        for saved_as in [encoding, UTF_8] {
            let game = read(saved_as.encode(&sgf).0).remove(0).unwrap();
            assert_eq!((game.player_name(Color::Black), game.turns().len()), (Some(name), 1));
        }
    }
    let names = ["村上 健", "為則 英司", "中島 哲也", "坂口 和大", "高梨 悠介", "山田"];
    let games =
        names.chunks(2).map(|of| format!("[Black {:?}]\n[White {:?}]\nf5 *\n", of[0], of[1]));
    let pgn = "[Event \"x\"]\nf5 *\n".repeat(6000) + &games.collect::<String>();
    let last = read(SHIFT_JIS.encode(&pgn).0).pop().unwrap().unwrap();
    assert_eq!(last.players.map(|player| player.name.unwrap()), ["高梨 悠介", "山田"]);
}

#[test]
fn an_error_tells_its_kind_line_and_move() {
    for (text, expected) in [
        ("\n\nf5 d6 a1\nf5", (Kind::BadMove, Some(3), Some(3))),
        ("(;GM[Othello]RU[sideways];)", (Kind::Rules, Some(1), None)),
        ("(;GM[Othello]B[f5]W[", (Kind::Malformed, Some(1), None)),
        ("e6 f6\nf5 f4\n", (Kind::Ambiguous, Some(2), None)),
        ("", (Kind::NoGame, None, None)),
    ] {
        let error = Reader::from_text(text).next().unwrap().unwrap_err();
        assert_eq!((error.kind(), error.line(), error.move_number()), expected, "{text}");
    }
}
