//! How bytes arrive: in which encoding, and with which pauses.

use std::collections::VecDeque;
use std::io::{self, Read};

use encoding_rs::{SHIFT_JIS, WINDOWS_1252};

use super::{WHOLE_GAME, game, outline, read};
use crate::game::Color;
use crate::record::{Format, Game, Reader};

/// Each piece comes after a pause.
struct Halting(VecDeque<Vec<u8>>);

impl Read for Halting {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        let Some(piece) = self.0.front_mut() else { return Ok(0) };
        match piece.as_slice().read(out)? {
            0 => self.0.pop_front().map_or(Ok(0), |_| Err(io::ErrorKind::WouldBlock.into())),
            length => Ok(piece.drain(..length).count()),
        }
    }
}

/// Reads with `pauses` looks at an idle source after each piece.
fn live<'a>(pieces: impl Iterator<Item = &'a str>, pauses: usize) -> Vec<String> {
    let idle =
        |piece: &str| [vec![piece.as_bytes().to_vec()], vec![Vec::new(); pauses - 1]].concat();
    let mut reader = Reader::new(Halting(pieces.flat_map(idle).collect()));
    reader.options.is_live = true;
    let text = |game: Game| game.to_text(Format::Transcript).unwrap();
    reader.map(|read| read.map_or_else(|error| error.to_string(), text)).collect()
}

#[test]
fn a_pause_changes_no_game_or_else_is_named() {
    let diagram = game("f5d6c3").to_text(Format::Diagram).unwrap();
    let sheet = game(WHOLE_GAME).to_text(Format::Grid).unwrap();
    for (text, can_be_cut_short) in [
        (
            format!(
                "f5d6\nf5f6\nBlack: Ann\n{WHOLE_GAME}\n\n{diagram}\nf5\n\n{sheet}\n\n{diagram}\n"
            ),
            false,
        ),
        ("f5 d6\nc3 d3\nc4\n".into(), true),
        (format!("{}\nf4\n", game("f5d6c3").position()), true),
        (format!("{}\nWhite to move\nO: Black\n", &diagram[..diagram.rfind('\n').unwrap()]), true),
    ] {
        for pauses in [1, 2, 9] {
            let found = live(text.split_inclusive('\n'), pauses);
            let is_named = found.iter().any(|it| it.contains("answered during a pause"));
            assert!(
                if is_named { can_be_cut_short } else { found == outline(&text) },
                "{found:?}\n{text}"
            );
        }
    }
    let found = live(["f5 d6\n", "c3 d3\n"].into_iter(), 9);
    assert!(found[0] == "f5d6" && found[1].contains("the next line continues it"), "{found:?}");
}

fn black_of(mut reader: Reader) -> (String, Option<&'static str>) {
    let name = reader.next().unwrap().unwrap().player_name(Color::Black).unwrap().into();
    (name, reader.assumed_encoding())
}

fn reader(bytes: &[u8]) -> Reader {
    Reader::new(io::Cursor::new(bytes.to_vec()))
}

#[test]
fn a_guess_on_little_evidence_is_told_and_can_be_overruled() {
    let pgn = |name: &str| format!("[Black \"{name}\"]\n\n1. f5 *\n");
    for (name, encoding, label) in [("高梨", SHIFT_JIS, "CP932"), ("Zoë", WINDOWS_1252, "latin-1")]
    {
        let bytes = encoding.encode(&pgn(name)).0.into_owned();
        assert!(black_of(reader(&bytes)).1.is_some());
        assert_eq!(black_of(reader(&bytes).with_encoding(label).unwrap()), (name.into(), None));
        assert_eq!(black_of(reader(pgn(name).as_bytes())), (name.into(), None));
    }
    let sgf = SHIFT_JIS.encode("(;GM[2]PB[高梨]\nCA[Shift_JIS];B[f5])").0;
    assert_eq!(black_of(reader(&sgf)), ("高梨".into(), None));
    let wide = Vec::from_iter(pgn("高梨").encode_utf16().flat_map(u16::to_le_bytes));
    assert_eq!(black_of(reader(&wide).with_encoding("utf-16le").unwrap()).0, "高梨");
    assert!(outline(&wide)[0].contains("--encoding"));
}

#[test]
fn a_guess_rests_on_the_same_bytes_however_they_arrive() {
    let text = "Black: 高梨\nf5d6\n\n全日本オセロ選手権大会の決勝戦は、東京で行われました。白番の勝ちです。\n";
    let bytes = SHIFT_JIS.encode(text).0;
    let pieces =
        bytes.split_inclusive(|&byte| byte == b'\n').map(|line| io::Cursor::new(line.to_vec()));
    let dripping = pieces
        .fold(Box::new(io::empty()) as Box<dyn Read + Send>, |all, it| Box::new(all.chain(it)));
    assert_eq!(black_of(Reader::new(dripping)), ("高梨".into(), None));
}

#[test]
fn bytes_that_do_not_decode_are_an_error() {
    let mixed = ["black,moves\nZoë,f5\n".as_bytes(), b"Ren\xE9,f5\nBo,f5\n"].concat();
    let cut = [0xFF, 0xFE, b'f', 0, b'5', 0, 0x3D, 0xD8, b'\n', 0];
    for (bytes, good, cause) in
        [(&mixed[..], 1, "line 3: this is not UTF-8"), (&cut, 0, "not UTF-16LE")]
    {
        let read = read(bytes);
        let error = read[good].as_ref().unwrap_err();
        assert!(
            read.len() == good + 1 && error.contains(cause) && error.contains("--encoding"),
            "{read:?}"
        );
    }
}
