//! Books made with stand-in searches, so that every value is known.

mod bounds;
mod edax;
mod egaroucid;
mod growth;
mod storage;
mod upkeep;

use std::time::Duration;

use super::{Audience, Growth, LeafSearch, Learning, Merging, Plan, Reach};
use crate::book::entry::{Entry, Leaf};
use crate::book::{Book, BookValue, Settings, Tree};
use crate::game::{Basis, Position, Score};
use crate::search::{Goal, Line, Report, Request};

fn minimax(position: &Position, draw: Score) -> Score {
    let best = position.children().iter().map(|(_, child)| -minimax(child, -draw)).max();
    best.unwrap_or(Some(position.final_score()).filter(|&end| end != Score::ZERO).unwrap_or(draw))
}

/// Picks the move after which the opponent's lead, by `judge`, is least. A solve is a real one.
pub(crate) fn search_by(request: &Request, judge: impl Fn(&Position) -> Score) -> LeafSearch {
    let basis = if request.goal == Goal::Solve { Basis::Exact } else { Basis::Estimate };
    let lead =
        |after: &_| if basis == Basis::Exact { minimax(after, Score::ZERO) } else { judge(after) };
    let scored = |&played| (-lead(&request.position.play(played).unwrap()), vec![played]);
    let (score, moves) = request.moves.iter().map(scored).max().unwrap_or_default();
    let lines = vec![Line { moves, score, basis, depth: 1 }];
    LeafSearch::of(|_| Report { lines, nodes: 1, elapsed: Duration::ZERO })
}

/// Half a disc for each legal move above five.
pub(crate) fn mobility(position: &Position) -> Score {
    Score::from_centidiscs(50 * (position.legal_moves().len() as i32 - 5))
}

fn carry_out(book: &mut Tree, mut plan: impl Plan) {
    while let Some(round) = plan.next_round(book) {
        let requests: Vec<Request> = round.iter().map(|&task| book.request(task)).collect();
        for (task, request) in round.into_iter().zip(requests) {
            book.complete(task, &search_by(&request, mobility));
        }
    }
    book.back_up();
}

fn merge<'a>(book: &mut Tree, others: impl IntoIterator<Item = &'a Tree>) {
    let mut merging = Merging::default();
    others.into_iter().for_each(|other| merging.add(book, other).unwrap());
    carry_out(book, merging);
}

/// A book of these lines, with no horizon, and no search deeper than a ply.
pub(crate) fn learned(rules: &str, lines: &[&str]) -> Tree {
    let rules = rules.parse().unwrap();
    let mut book = Tree::new(rules, Settings { depth: 1, horizon: 0 }).unwrap();
    book.max_depth = 1;
    let mut learning = Learning::default();
    for line in lines {
        let text = format!("{} {line}", Position::start(rules));
        learning.add(&book, &crate::record::Game::parse(&text, Some(rules)).unwrap()).unwrap();
    }
    carry_out(&mut book, learning);
    book
}

fn reach(positions: u64, loss: i32) -> Reach {
    Reach { positions, loss: Score::from_discs(loss), batch: None, is_endless: false }
}

fn audience(root: Position) -> Audience {
    Audience { root, full_width: 0, half_loss: Score::from_discs(1) }
}

fn grow(book: &mut Tree, root: Position, positions: u64, loss: i32) {
    carry_out(book, Growth::new(audience(root), reach(positions, loss)));
}

/// Gives the best move out of the book after `line` a score and a margin, in discs.
pub(super) fn set_leaf(book: &mut Tree, line: &str, score: i32, margin: i32) {
    let key = book.space.key(&after(line));
    let ([score, margin], old) =
        ([score, margin].map(Score::from_discs), book.get(key).unwrap().leaf);
    book.insert(key, Entry::new(Leaf::new(old.step(), score, margin, old.depth)));
    book.back_up();
}

fn value_after(book: &Tree, line: &str) -> BookValue {
    book.get(book.space.key(&after(line))).unwrap().value.bounded()
}

pub(crate) fn grown(rules: &str, positions: u64) -> Tree {
    let mut book = learned(rules, &[""]);
    let start = book.start();
    grow(&mut book, start, positions, 1000);
    book
}

fn bytes(book: &Tree) -> Vec<u8> {
    let mut bytes = Vec::new();
    book.write(&mut bytes).unwrap();
    bytes
}

fn opened(book: &Tree) -> Book {
    Book::from_bytes(bytes(book)).unwrap()
}

pub(super) fn after(line: &str) -> Position {
    Position::default().play_line(line).unwrap()
}
