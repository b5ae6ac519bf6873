//! The book's own file.

use super::{after, bytes, grown, opened};
use crate::book::{Book, BookError, Editor, Tree};

fn load(bytes: &[u8]) -> Result<Tree, BookError> {
    Book::from_bytes(bytes)?.load()
}

#[test]
fn every_position_is_found_at_any_size() {
    for (rules, size) in [("othello", 1), ("othello", 64), ("6x6,anti", 65), ("holes=b2", 500)] {
        let book = grown(rules, size);
        let file = opened(&book);
        for (key, entry) in book.entries() {
            assert_eq!(file.get(key).unwrap(), Some(entry));
            for (_, child) in book.space.children(key) {
                assert_eq!(file.get(child).unwrap(), book.get(child));
            }
        }
        assert_eq!(bytes(&file.load().unwrap()), bytes(&book));
    }
}

#[test]
fn any_truncation_or_changed_byte_is_refused() {
    let whole = bytes(&grown("othello", 70));
    for length in 0..whole.len() {
        let error = Book::from_bytes(&whole[..length]).err().unwrap();
        assert_eq!(error.to_string(), "the file is truncated", "{length}");
        let mut changed = whole.clone();
        changed[length] ^= 0x10;
        assert!(load(&changed).is_err(), "{length}");
    }
    assert!(load(&[&whole[..], b"x"].concat()).is_err());
}

#[test]
fn foreign_files_and_later_versions_are_named() {
    let error = |bytes: &[u8]| load(bytes).err().unwrap().to_string();
    assert_eq!(error(b"f5d6c3d3c4\n"), "not an Outflank book file");
    assert!(error(b"XADEKOOB\x04\x04").contains("outflank book import"));
    assert!(error(b"OUTFBOOK\x03\0\0\0").contains("format version 3"));
    assert!(error(b"DICUORAGE\x03").contains("this is an Egaroucid book"));
}

#[test]
fn a_file_of_version_1_opens_and_gains_bounds() {
    let book =
        Book::from_bytes(include_bytes!("../../../../tests/fixtures/version-1.book")).unwrap();
    let moves = book.look_up(&after("f5")).unwrap().unwrap().moves;
    let scores = moves.iter().map(|choice| format!("{} {}", choice.played, choice.value.score));
    assert_eq!(Vec::from_iter(scores), ["f4 -2.04", "d6 -2.23", "f6 -3.30"]);
    assert!(
        moves.iter().all(|it| it.value.lower < it.value.score && it.value.score < it.value.upper)
    );
    let tree = book.load().unwrap();
    assert_eq!((tree.len(), tree.flaws().count()), (70, 0));
}

#[test]
fn a_file_of_version_2_opens() {
    let book =
        Book::from_bytes(include_bytes!("../../../../tests/fixtures/version-2.book")).unwrap();
    let tree = book.load().unwrap();
    assert_eq!(book.look_up(&tree.start()).unwrap().unwrap().value.to_string(), "-10.00 (proved)");
    assert_eq!((tree.len(), tree.proved(), tree.flaws().count()), (70, 70, 0));
}

#[test]
fn a_book_has_one_writer_at_a_time_and_its_readers_are_undisturbed() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("my.book");
    let editor = Editor::lock(&path).unwrap();
    assert!(matches!(Editor::lock(&path), Err(BookError::Busy)));
    editor.save(&mut grown("othello", 100)).unwrap();
    let reader = Book::open(&path).unwrap();
    editor.save(&mut grown("othello", 200)).unwrap();
    assert_eq!(reader.load().unwrap().len(), 100);
    assert_eq!(editor.load().unwrap().unwrap().len(), 200);
}
