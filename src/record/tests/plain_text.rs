//! Transcripts, boards and tables, as people paste and save them.

use std::io::Read;

use super::{BEFORE_A_PASS, START, WHOLE_GAME, game, outline, read};
use crate::game::{Color, Move, Position, Score};
use crate::record::{Date, Game, Reader};

#[test]
fn a_transcript_reads_however_it_is_pasted() {
    for text in [
        "f5d6c3d3c4",
        "F5 D6 C3 D3 C4",
        "1. F5 d6 2. C3 d3 3. C4",
        "1.f5 2.d6 3.c3 4.d3 5.c4",
        "1. f5 d6\n2. c3 d3\n3. c4\n",
        "f5-d6-c3-d3-c4",
        "(f5,d6,c3) (d3,c4)",
        "f5;d6;c3;d3;c4;",
        "f5\td6\tc3\td3\tc4",
        "f5\nd6\nc3\nd3\nc4",
        "f5d6c3\nd3c4",
        "・F5D6C3D3C4",
        "Ｆ５ｄ６Ｃ３　ｄ３ｃ４",
        "f5d6c3d3c4 47-17",
        "\"f5d6c3d3c4\"",
        "Club night, 3 May 2024\n\nMoves: f5d6c3d3c4\nThanks for playing",
        "棋譜：f5d6c3d3c4です",
        "% a note on e6\nf5d6c3d3c4 # the Tiger, not b5",
        "f5 {not e6} d6 c3 d3 c4",
    ] {
        assert_eq!(outline(text), ["f5d6c3d3c4"], "{text}");
    }
}

#[test]
fn encodings_and_line_ends_make_no_difference() {
    let text = "Black,White,Moves\nZoë,René,f5d6c3\n\nAda,Bo,f5f6\n";
    let expected = read(text);
    assert_eq!(expected[0].as_ref().unwrap().player_name(Color::Black), Some("Zoë"));
    let marked = format!("\u{FEFF}{text}");
    let utf16 =
        |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect();
    for bytes in [
        marked.clone().into_bytes(),
        text.replace('\n', "\r\n").into_bytes(),
        text.replace('\n', "\r").into_bytes(),
        text.replace(',', ";").into_bytes(),
        text.replace(',', "\t").into_bytes(),
        text.chars().map(|c| c as u8).collect(),
        utf16(&marked, u16::to_le_bytes),
        utf16(&marked, u16::to_be_bytes),
    ] {
        assert_eq!(read(&bytes), expected, "{bytes:?}");
    }
    assert_eq!(outline(encoding_rs::SHIFT_JIS.encode("棋譜：ｆ５ｄ６").0), ["f5d6"]);
}

#[test]
fn a_forced_pass_may_be_written_or_left_out() {
    for pass in ["", "--", " pass ", "PA"] {
        let moves: Vec<Move> = game(&format!("{BEFORE_A_PASS}{pass}e3")).moves().collect();
        assert_eq!(moves[8..], [Move::Pass, "e3".parse().unwrap()], "{pass}");
    }
    assert_eq!(
        outline("f5 pass d6"),
        ["line 1: move 2: illegal move pass: White has a move and may not pass"]
    );
}

#[test]
fn a_game_wrapped_at_any_width_is_one_game() {
    for width in (2..120).step_by(2) {
        let lines: Vec<&[u8]> = WHOLE_GAME.as_bytes().chunks(width).collect();
        assert_eq!(outline(lines.join(&b'\n')), [WHOLE_GAME], "{width}");
    }
}

#[test]
fn a_bad_game_is_reported_in_its_place_and_the_rest_follow() {
    assert_eq!(
        outline("f5d6c3\nf5d6a1\nf5d6cc3d3\nf5f6\n"),
        [
            "f5d6c3",
            "line 2: move 3: illegal move a1: it flips no disc for Black",
            "line 3: move 3: 'c' is not a move: expected a square such as f5, or pass",
            "f5f6",
        ]
    );
    assert_eq!(
        outline("f5d6c3\nnonsense\nf5f6\n"),
        ["f5d6c3", "line 2: 'nonsense' is neither a game nor a position", "f5f6"]
    );
}

#[test]
fn lines_that_can_be_read_two_ways_are_refused_unless_a_later_one_decides() {
    let [message] = &outline("e6 f6\nf5 f4\n")[..] else { panic!("one message is expected") };
    assert!(message.contains("could continue the game of line 1 or begin another"), "{message}");
    assert_eq!(outline("e6 f6\n\nf5 f4\n"), ["e6f6", "f5f4"]);
    assert_eq!(outline("e6 f6\nf5 f4\ne6 d6\n"), ["e6f6", "f5f4", "e6d6"]);
    assert_eq!(outline("e6 f6\nf5 f4\ne3 c5\n"), ["e6f6f5f4e3c5"]);
}

#[test]
fn input_without_a_game_is_an_error() {
    for text in ["", "\n\n", "just some words\n"] {
        assert_eq!(outline(text), ["no game or position was found"]);
    }
    assert!(outline(b"PK\x03\x04\x14\0\0\0")[0].starts_with("this is neither text nor a WTHOR"));
}

#[test]
fn an_overlong_line_is_refused_and_the_next_is_read() {
    let source = std::io::repeat(b'x').take(3 << 20).chain(&b"\nf5d6\n"[..]);
    let read: Vec<_> = Reader::new(source).collect();
    assert!(read[0].as_ref().unwrap_err().to_string().contains("longer than the limit"));
    assert_eq!(read[1..], [Ok(game("f5d6"))]);
}

#[test]
fn a_board_reads_in_every_spelling() {
    let rows = |between: &str| {
        let rows: Vec<&str> = (0..8).map(|row| &START[8 * row..8 * row + 8]).collect();
        rows.join(between)
    };
    for text in [
        START.to_owned(),
        START.replace(' ', ""),
        START.to_lowercase(),
        START.replace('-', ".").replace('X', "B").replace('O', "W"),
        format!("{START};"),
        format!("[8 {} *]", rows(" ").replace('X', "*")),
        format!("{}\nBlack to move", rows("\n")),
        format!("  a b c d e f g h\n{}\nX", rows("\n").replace('-', "- ")),
    ] {
        assert_eq!(game(&text), Game::new(Position::default()), "{text}");
    }
}

#[test]
fn a_board_may_have_moves_or_answers_after_it() {
    for moves in [";f5d6", " f5 d6"] {
        assert_eq!(game(&format!("{START}{moves}")), game("f5d6"), "{moves}");
    }
    assert_eq!(game(&format!("{}\nd6", game("f5").position())).position(), game("f5d6").position());
    let answers = game(&format!("{START}; F5:+2; d3:-4; --:-127;")).answers;
    let answers: Vec<_> = answers.iter().map(|a| (a.played.to_string(), a.score)).collect();
    assert_eq!(
        answers,
        [("f5".into(), Score::from_discs(2)), ("d3".into(), Score::from_discs(-4))]
    );
}

#[test]
fn a_malformed_board_is_refused() {
    for (text, cause) in [
        (START[1..].to_owned(), "malformed board"),
        (format!("-{START}"), "malformed board"),
        (START.replace(" X", ""), "without the side to move"),
        (START.replacen("--", "-?", 1), "malformed board"),
        (format!("{START}; A1:+2;"), "illegal move a1"),
    ] {
        let error = text.parse::<Game>().expect_err(&text).to_string();
        assert!(error.contains(cause), "{text}: {error}");
    }
}

#[test]
fn given_rules_apply_to_plain_text() {
    let rules = "10x10,one-way".parse().unwrap();
    let game = Game::parse("G6:W e7:n", Some(rules)).unwrap();
    assert_eq!((game.rules(), game.position().count(Color::White)), (rules, 3));
}

#[test]
fn a_table_gives_its_details() {
    let text = "Spring open,,,,\nDate,Black,White,Winner,Transcript\n\
                2024-05-03,\"Lee, A\",\"Bo \"\"B\"\"\",-1,f5d6\n,,,,\n2024-05-04,C,D,1,f5a1\n";
    let read = read(text);
    let game = read[0].as_ref().unwrap();
    assert_eq!(game.players.clone().map(|player| player.name.unwrap()), ["Lee, A", "Bo \"B\""]);
    assert_eq!(game.date, Some(Date::Day(jiff::civil::date(2024, 5, 3))));
    assert_eq!(game.result().unwrap().winner, Some(Color::White));
    assert_eq!(
        read[1..],
        [Err("line 5: move 2: illegal move a1: it flips no disc for White".into())]
    );
}
