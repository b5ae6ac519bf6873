//! A book, and a position of it.

use serde_json::{Value, json};

use super::fields::move_names;
use crate::book::{Book, Choice, Page};
use crate::game::{Basis, Move, NamedOpening, Position};
use crate::record::Game;

/// The position after `game`. `page` is `None` outside the book, and `line` is the main line.
pub(crate) fn text(game: &Game, page: Option<Page>, line: &[Move], json: bool) -> String {
    let (position, line) = (game.position(), move_names(line));
    let opening = game.opening().map(NamedOpening::name);
    if json {
        let mut object = match page {
            Some(page) => object(&position, &page, &line),
            None => json!({ "board": position.to_string(), "in_book": false }),
        };
        object["opening"] = json!(opening);
        return object.to_string();
    }
    let body = page.map_or("not in the book\n".into(), |page| table(&position, &page, &line));
    let opening = opening.map_or(String::new(), |name| format!("opening {name}\n"));
    format!("{position}\n{body}{opening}")
}

fn object(position: &Position, page: &Page, line: &[String]) -> Value {
    let choice = |choice: &Choice| json!({ "move": choice.played.to_string(), "score": choice.score.discs(), "in_book": choice.is_linked });
    json!({
        "board": position.to_string(),
        "in_book": true,
        "move": line.first(),
        "score": page.score.discs(),
        "basis": Basis::Book.to_string(),
        "depth": page.depth,
        "pv": line,
        "moves": Vec::from_iter(page.choices.iter().map(choice)),
    })
}

fn table(position: &Position, page: &Page, line: &[String]) -> String {
    let (side, value) = (position.side_to_move(), page.score.discs());
    let mut text = format!("value {value:+.2} for {side}, searched to depth {}\n", page.depth);
    for choice in &page.choices {
        let note = if choice.is_linked { "" } else { "  leaves the book" };
        text += &format!("  {:<4} {:+6.2}{note}\n", choice.played, choice.score.discs());
    }
    if !line.is_empty() {
        text += &format!("main line {}\n", line.join(" "));
    }
    text
}

/// What a book holds.
pub(crate) fn summary(book: &Book, faults: u64, json: bool) -> String {
    let facts = [
        ("rules", json!(book.space.rules().to_string())),
        ("positions", json!(book.len())),
        ("depth", json!(book.settings.depth)),
        ("moves", json!(book.start().empties().saturating_sub(book.settings.horizon.into()))),
        ("unreachable", json!(book.unreachable())),
        ("unsettled", json!(book.unsettled().len())),
        ("faults", json!(faults)),
    ];
    if json {
        return format!("{}\n", Value::from_iter(facts));
    }
    facts.map(|(name, fact)| format!("{name:<12}{}\n", fact.to_string().trim_matches('"'))).concat()
}
