//! Edax's `book.dat`.

use std::io::Cursor;

use super::{after, bytes, grown, learned, merge, opened};
use crate::book::editing::edax::export;
use crate::book::{BookError, Tree, import};
use crate::game::Score;

type ScoredSquare = (i8, u8);

/// A file of level 21 with a record for each line: its value, then its links and its leaf.
fn file(records: &[(&str, i16, &[ScoredSquare])]) -> Vec<u8> {
    let mut bytes = [&b"XADEKOOB"[..], &[4, 4, 0xE5, 7, 1, 1, 0, 0, 0, 0]].concat();
    bytes.extend([21, 24, 2, 1, 0, records.len() as i32].map(i32::to_le_bytes).as_flattened());
    for (line, value, moves) in records {
        let board = after(line).board::<u64>();
        bytes.extend([board.own, board.foe, 0, 0].map(u64::to_le_bytes).as_flattened());
        bytes.extend([*value, -127, 127].map(i16::to_le_bytes).as_flattened());
        bytes.extend([moves.len() as u8 - 1, 21]);
        bytes.extend(moves.iter().flat_map(|&(score, square)| [score as u8, square]));
    }
    bytes
}

fn imported(bytes: &[u8]) -> (Tree, [u64; 2]) {
    let (mut book, losses) = import(Cursor::new(bytes)).unwrap();
    book.back_up();
    (book, [losses.positions, losses.moves])
}

fn exported(book: &Tree) -> Vec<u8> {
    let mut bytes = Vec::new();
    export(book, &mut bytes).unwrap();
    bytes
}

fn choices(book: &Tree, line: &str) -> Vec<String> {
    let found = opened(book).look_up(&after(line)).unwrap().unwrap();
    found.moves.iter().map(|choice| format!("{} {}", choice.played, choice.value.score)).collect()
}

const D6: u8 = 43;
const F6: u8 = 45;
const C3: u8 = 18;
const NO_LEAF: ScoredSquare = (-127, 65);

#[test]
fn links_and_leaves_keep_their_squares_and_scores() {
    let (book, losses) =
        imported(&file(&[("f5", 1, &[(1, D6), (-3, F6)]), ("f5d6", -1, &[(-1, C3)])]));
    assert_eq!((choices(&book, "f5"), losses), (vec!["d6 +1".into(), "f6 -3".into()], [0, 0]));
    assert_eq!(choices(&book, "c4e3"), ["f6 -1"]);
}

#[test]
fn a_link_to_a_missing_position_becomes_the_leaf() {
    let (book, _) = imported(&file(&[("f5", 1, &[(1, D6), (-3, F6)])]));
    assert_eq!(choices(&book, "f5"), ["d6 +1"]);
}

#[test]
fn illegal_moves_and_impossible_positions_are_left_out_and_counted() {
    let (book, losses) = imported(&file(&[
        ("f5", 9, &[(9, 0), (9, 64), (9, 200), (100, D6), (-3, F6)]),
        ("f5f4", -127, &[NO_LEAF]),
    ]));
    assert_eq!((choices(&book, "f5"), book.len(), losses), (vec!["f6 -3".into()], 1, [1, 4]));
}

#[test]
fn a_book_survives_export_to_the_nearest_disc() {
    let mut book = grown("othello", 200);
    // A pass, and a game that is over.
    merge(&mut book, [&learned("othello", &["d3c3b3b2f5a3a1c1e3", "d3c3b3d2e1d6d7e3f4"])]);
    let (again, losses) = imported(&exported(&book));
    assert_eq!((again.len(), again.remembered, losses), (book.len(), book.remembered, [0, 0]));
    for (key, entry) in book.entries() {
        let value = again.get(key).unwrap().value.score(Score::ZERO);
        assert_eq!(value, Score::from_discs(entry.value.score(Score::ZERO).rounded()));
    }
    assert_eq!(bytes(&imported(&exported(&again)).0), bytes(&again));
}

#[test]
fn exported_bounds_are_the_books_own_rounded_outward() {
    let book = imported(&file(&[("f5", 4, &[(4, D6)])])).0;
    let value = super::value_after(&book, "f5");
    let bounds = [value.lower.discs().floor() as i16, value.upper.discs().ceil() as i16];
    assert!(bounds[0] < 4 && bounds[1] > 4);
    assert_eq!(exported(&book)[42..][34..38], *bounds.map(i16::to_le_bytes).as_flattened());
}

#[test]
fn truncated_and_foreign_files_are_refused() {
    let whole = exported(&grown("othello", 5));
    for length in 8..whole.len() {
        let error = import(Cursor::new(&whole[..length])).err().unwrap();
        assert_eq!(error.to_string(), "the file is truncated", "{length}");
    }
    let foreign = import(Cursor::new(bytes(&grown("othello", 5)))).err().unwrap();
    assert!(foreign.to_string().starts_with("not a book of Edax 4"));
    assert!(matches!(export(&grown("6x6", 5), &mut Vec::new()), Err(BookError::NotForEdax(_))));
}

#[test]
fn a_damaged_file_gives_a_sound_book_or_an_error() {
    let (whole, mut random) = (exported(&grown("othello", 20)), fastrand::Rng::with_seed(1));
    let mut sound = 0;
    for _ in 0..2000 {
        let mut damaged = whole.clone();
        damaged[random.usize(..whole.len())] = random.u8(..);
        if let Ok((mut book, _)) = import(Cursor::new(damaged)) {
            book.back_up();
            assert_eq!(opened(&book).load().unwrap().flaws().count(), 0);
            exported(&book);
            sound += 1;
        }
    }
    assert!(sound > 1000);
}
