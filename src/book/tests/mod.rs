//! Books made with stand-in searches, so that every value is known.

mod edax;
mod growth;
mod storage;

use std::io::Cursor;
use std::time::Duration;

use super::{Book, BookFile, Growth, Learning, Plan, Reach, Settings};
use crate::game::{Basis, Position, Score};
use crate::search::{Line, Report, Request};

/// Picks the move after which the opponent's lead, by `judge`, is least.
pub(crate) fn search_by(request: &Request, judge: impl Fn(&Position) -> Score) -> Report {
    let scored = request
        .moves
        .iter()
        .map(|&played| (-judge(&request.position.play(played).unwrap()), vec![played]));
    let (score, moves) = scored.max().unwrap_or_default();
    let lines = vec![Line { moves, score, basis: Basis::Estimate, depth: 1 }];
    Report { lines, nodes: 1, elapsed: Duration::ZERO }
}

/// Half a disc for each legal move above five.
pub(crate) fn mobility(position: &Position) -> Score {
    Score::from_centidiscs(50 * (position.legal_moves().len() as i32 - 5))
}

fn carry_out(book: &mut Book, mut plan: impl Plan) {
    while let Some(round) = plan.next_round(book) {
        let questions: Vec<Request> = round.iter().map(|&key| book.question(key)).collect();
        for (key, question) in round.into_iter().zip(questions) {
            book.answer(key, &search_by(&question, mobility));
        }
    }
    book.back_up();
}

/// A book of these lines, with no horizon.
pub(crate) fn learned(rules: &str, lines: &[&str]) -> Book {
    let rules = rules.parse().unwrap();
    let mut book = Book::new(rules, Settings { depth: 1, horizon: 0 }).unwrap();
    let mut learning = Learning::default();
    for line in lines {
        let text = format!("{} {line}", Position::start(rules));
        learning.add(&book, &crate::record::Game::parse(&text, Some(rules)).unwrap()).unwrap();
    }
    carry_out(&mut book, learning);
    book
}

pub(super) fn reach(positions: u64, loss: i32) -> Reach {
    let [loss, half_loss] = [loss, 1].map(Score::from_discs);
    Reach { positions, loss, half_loss, full_width: 0, batch: None }
}

fn grow(book: &mut Book, root: Position, positions: u64, loss: i32) {
    carry_out(book, Growth { root, reach: reach(positions, loss) });
}

pub(crate) fn grown(rules: &str, positions: u64) -> Book {
    let mut book = learned(rules, &[""]);
    let start = book.start();
    grow(&mut book, start, positions, 1000);
    book
}

fn bytes(book: &Book) -> Vec<u8> {
    let mut bytes = Vec::new();
    book.write(&mut bytes).unwrap();
    bytes
}

fn opened(book: &Book) -> BookFile {
    BookFile::read(Cursor::new(bytes(book))).unwrap()
}

fn after(line: &str) -> Position {
    Position::default().play_line(line).unwrap()
}
