//! Egaroucid's `.egbk3`.

use std::io::Cursor;

use super::{after, opened, value_after};
use crate::book::{BookError, Tree, import};

const NO_LEAF: (&str, i8) = ("", -126);

/// A record for each line, with its value and its leaf. Bit 0 is h8, as in Egaroucid.
fn file(records: &[(&str, i8, (&str, i8))]) -> Vec<u8> {
    let mut bytes = [&b"DICUORAGE\x03"[..], &(records.len() as i32).to_le_bytes()].concat();
    for &(line, value, (leaf, leaf_value)) in records {
        let board = after(line).board::<u64>();
        let square = match leaf.as_bytes() {
            &[column, row] => 63 - (8 * (row - b'1') + column - b'a'),
            _ => 125,
        };
        bytes.extend(
            [board.own, board.foe].map(|set| set.reverse_bits().to_le_bytes()).as_flattened(),
        );
        bytes.extend([value as u8, 21, 1, 0, 0, 0, leaf_value as u8, square, 5]);
    }
    bytes
}

fn imported(bytes: &[u8]) -> Result<(Tree, [u64; 2]), BookError> {
    let (mut book, losses) = import(Cursor::new(bytes))?;
    book.back_up();
    Ok((book, [losses.positions, losses.moves]))
}

fn sample() -> Vec<u8> {
    file(&[("", 1, NO_LEAF), ("f5", -1, ("f6", 3)), ("f5d6", 1, ("c3", -7)), ("f5f4", 7, NO_LEAF)])
}

#[test]
fn values_and_leaves_keep_their_squares_and_no_leaf_changes_a_value() {
    let (book, losses) = imported(&sample()).unwrap();
    let moves = |line| {
        let moves = opened(&book).look_up(&after(line)).unwrap().unwrap().moves;
        Vec::from_iter(moves.iter().map(|it| format!("{} {}", it.played, it.value.score)))
            .join(", ")
    };
    assert_eq!([moves("f5"), moves("f5d6")], ["d6 -1, f6 -1, f4 -7", "c3 +1"]);
    assert_eq!((book.len(), book.remembered.depth, losses), (4, 21, [0, 0]));
    assert!(value_after(&book, "f5f4").width().rounded() > 1);
}

#[test]
fn the_position_before_a_forced_pass_is_supplied() {
    let line = "d3c3b3b2f5a3a1c1";
    let records = [(&line[..14], -4, NO_LEAF), (&format!("{line} pass"), 6, NO_LEAF)];
    let (book, _) = imported(&file(&records)).unwrap();
    assert_eq!([line, &line[..14]].map(|line| value_after(&book, line).score.rounded()), [-6, 6]);
}

#[test]
fn impossible_records_are_counted_and_a_cut_padded_or_older_file_is_refused() {
    let (book, losses) = imported(&file(&[("f5", 0, ("a1", 0)), ("f5d6", -126, NO_LEAF)])).unwrap();
    assert_eq!((book.len(), losses), (1, [1, 1]));
    let (whole, error) = (sample(), |bytes: &[u8]| imported(bytes).err().unwrap().to_string());
    (9..whole.len())
        .for_each(|length| assert_eq!(error(&whole[..length]), "the file is truncated"));
    assert!(error(&[&whole[..], b"x"].concat()).contains("past its end"));
    assert!(error(b"DICUORAGE\x02\0\0\0\0").contains("version 2"));
}

#[test]
fn a_damaged_file_gives_a_sound_book_or_an_error() {
    let (mut random, mut sound) = (fastrand::Rng::with_seed(1), 0);
    for _ in 0..1000 {
        let mut damaged = sample();
        *random.choice(&mut damaged).unwrap() = random.u8(..);
        if let Ok((book, _)) = imported(&damaged) {
            assert_eq!(opened(&book).load().unwrap().flaws().count(), 0);
            sound += 1;
        }
    }
    assert!(sound > 500);
}
