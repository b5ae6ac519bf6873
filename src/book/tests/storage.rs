//! The book's own file.

use std::io::Cursor;

use super::{after, bytes, grown, opened};
use crate::book::{Book, BookError, BookFile, Editor};
use crate::game::Score;

fn load(bytes: &[u8]) -> Result<Book, BookError> {
    BookFile::read(Cursor::new(bytes.to_vec()))?.load()
}

#[test]
fn every_position_is_found_at_any_size() {
    for (rules, size) in [("othello", 1), ("othello", 64), ("6x6,anti", 65), ("holes=b2", 500)] {
        let book = grown(rules, size);
        let mut file = opened(&book);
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
        let error = BookFile::read(Cursor::new(whole[..length].to_vec())).err().unwrap();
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
    assert!(error(b"OUTFBOOK\x02\0\0\0").contains("format version 2"));
}

#[test]
fn a_file_of_version_1_opens() {
    let mut file =
        BookFile::read(Cursor::new(include_bytes!("../../../tests/fixtures/version-1.book")))
            .unwrap();
    let page = file.page(&after("f5"), Score::ZERO).unwrap().unwrap();
    let choices = page.choices.iter().map(|choice| format!("{} {}", choice.played, choice.score));
    assert_eq!(Vec::from_iter(choices), ["f4 -2.04", "d6 -2.23", "f6 -3.30"]);
    assert_eq!(file.load().unwrap().len(), 70);
}

#[test]
fn a_book_has_one_writer_at_a_time_and_its_readers_are_undisturbed() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("my.book");
    let editor = Editor::lock(&path).unwrap();
    assert!(matches!(Editor::lock(&path), Err(BookError::Busy)));
    editor.save(&mut grown("othello", 100)).unwrap();
    let reader = BookFile::open(&path).unwrap();
    editor.save(&mut grown("othello", 200)).unwrap();
    assert_eq!(reader.load().unwrap().len(), 100);
    assert_eq!(editor.load().unwrap().unwrap().len(), 200);
}
