//! What the targets in `fuzz/` run: each parser, and then the code that trusts its result.

use std::io::{self, Cursor};

use crate::book::{self, Book, Tree, edax};
use crate::eval::Evaluator;
use crate::game::{Move, Position, Rules};
use crate::record::{Format, Game, Reader, Writer};
use crate::search::{Control, Goal, Limits, Request, Searcher};
pub use crate::tools::protocol::fuzzing::protocols;
pub use crate::tools::protocol::ggs::fuzzing::ggs;
use crate::tools::train::dataset::Data;
use crate::tools::train::report;

/// Every record format. A game that was read can be written, and reads back with the same moves.
pub fn records(bytes: &[u8]) {
    for game in Reader::new(Cursor::new(bytes.to_vec())).flatten() {
        for format in [Format::Transcript, Format::Obf, Format::Wthor, Format::Diagram] {
            let mut writer = Writer::new(io::sink(), format);
            drop((writer.write(&game), writer.finish()));
        }
        for format in [Format::Ggf, Format::Sgf, Format::Pgn, Format::Svg] {
            let Ok(text) = game.to_text(format) else { continue };
            let again = Reader::from_text(&text).single().expect(&text);
            assert_eq!(again.position(), game.position(), "{text}");
            assert!(again.moves().eq(game.moves()), "{text}");
        }
        for format in [Format::Grid, Format::Csv, Format::Json] {
            let Ok(text) = game.to_text(format) else { continue };
            let again = Reader::from_text(&text).single().expect(&text);
            let squares = |game: &Game| Vec::from_iter(game.moves().filter_map(Move::square));
            assert_eq!(squares(&again), squares(&game), "{text}");
        }
    }
}

/// The variations, comments and properties of SGF.
pub fn sgf(bytes: &[u8]) {
    trees(&[b"(;GM[2]", bytes].concat());
}

/// The same for PGN, with a tag and without.
pub fn pgn(bytes: &[u8]) {
    trees(&[b"[Event \"?\"]\n", bytes].concat());
    trees(&[b"1. f5 ", bytes].concat());
}

/// A tree that was read survives SGF and PGN with all its moves and notes.
fn trees(bytes: &[u8]) {
    let tree = |game: &Game| {
        let node = |(at, position)| (position, game.children(at).count(), game.notes(at).clone());
        Vec::from_iter(game.nodes().map(node))
    };
    for game in Reader::new(Cursor::new(bytes.to_vec())).flatten() {
        for format in [Format::Sgf, Format::Pgn] {
            let Ok(text) = game.to_text(format) else { continue };
            let again = Reader::from_text(&text).single().expect(&text);
            assert_eq!(tree(&again), tree(&game), "{text}");
            assert!(again.unread().is_empty() && again.comment == game.comment, "{text}");
        }
    }
}

/// Three lines: rules, a board and moves. What was read can be printed, read again and searched.
pub fn rules(bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes);
    let mut lines = text.lines();
    let [words, board, moves] = [(); 3].map(|()| lines.next().unwrap_or_default());
    let Ok(rules) = Rules::parse(words, bytes.len() as u64) else { return };
    assert_eq!(rules.to_string().parse().ok(), Some(rules));
    let start = Position::parse(board, rules).unwrap_or(Position::start(rules));
    let position = start.play_line(moves).unwrap_or(start);
    let printed = position.to_string();
    assert_eq!(Position::parse(&printed, position.rules()).expect(&printed).to_string(), printed);
    search_briefly(position, &Evaluator::general(position.rules()));
}

/// Our books, Edax's and Egaroucid's. A book that was read can be saved and opened again.
pub fn books(bytes: &[u8]) {
    let save = |mut tree: Tree| {
        tree.back_up();
        drop((tree.flaws().count(), tree.unreachable(), edax::export(&tree, &mut io::sink())));
        let (size, again) = (tree.len(), tree.into_book().and_then(|book| book.load()));
        assert_eq!(again.expect("a saved book opens").len(), size);
    };
    if let Ok((tree, _)) = book::import(Cursor::new(bytes)) {
        save(tree);
    }
    if let Ok(book) = Book::from_bytes(bytes) {
        drop((book.main_line(&Position::start(book.rules())), book.load().map(save)));
    }
}

/// Weights and training data.
pub fn training(bytes: &[u8]) {
    if let Ok(evaluator) = Evaluator::from_bytes(bytes) {
        search_briefly(Position::start(evaluator.rules), &evaluator);
    }
    if let Ok(data) = Data::from_bytes(bytes) {
        drop(report::measure(&Evaluator::general(data.rules), &data, true));
    }
}

fn search_briefly(position: Position, evaluator: &Evaluator) {
    let limits = Limits { nodes: Some(2000), ..Limits::default() };
    let request = Request::new(position, Goal::Analyze).within(limits);
    let report = Searcher::new(1).search(evaluator, &request, &Control::new(), &mut |_| {});
    assert!(report.best().moves.first().is_none_or(|&best| position.play(best).is_ok()));
}
