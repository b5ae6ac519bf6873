//! A book, and a position of it.

use serde_json::{Value, json};

use super::fields::csv_row;
use crate::book::{BookEntry, Tree};
use crate::game::{Basis, Move, NamedOpening, Position};
use crate::record::Game;

pub(crate) const LIST_HEADING: &str = "board,line,score,lower,upper,depth,move";

/// What `book show` has found out about a position of the book.
pub(crate) struct Shown {
    pub(crate) entry: BookEntry,
    pub(crate) main_line: Vec<Move>,
    /// Black's and White's, if they were asked for.
    pub(crate) umigame: Option<[u64; 2]>,
}

/// The position after `game`. `shown` is `None` outside the book.
pub(crate) fn text(game: &Game, shown: Option<Shown>, json: bool) -> String {
    let (position, opening) = (game.position(), game.opening().map(NamedOpening::name));
    if json {
        let mut object = json!({ "board": position.to_string(), "in_book": shown.is_some() });
        if let Some(Shown { entry, main_line, umigame }) = shown {
            add_entry(&mut object, &entry);
            (object["basis"], object["pv"]) = (json!(Basis::Book), json!(main_line));
            if let Some([black, white]) = umigame {
                object["umigame"] = json!({ "black": black, "white": white });
            }
        }
        object["opening"] = json!(opening);
        return object.to_string();
    }
    let body = shown.map_or("not in the book\n".into(), |shown| table(&position, &shown));
    let opening = opening.map_or(String::new(), |name| format!("opening {name}\n"));
    format!("{position}\n{body}{opening}")
}

fn add_entry(object: &mut Value, entry: &BookEntry) {
    object["move"] = json!(entry.moves.first().map(|best| best.played));
    if let (Value::Object(object), Value::Object(fields)) = (object, json!(entry)) {
        object.extend(fields);
    }
}

fn table(position: &Position, Shown { entry, main_line, umigame }: &Shown) -> String {
    let (side, BookEntry { value, depth, .. }) = (position.side_to_move(), entry);
    let mut text = format!("value {value} for {side}, searched to depth {depth}\n");
    for choice in &entry.moves {
        let note = if choice.in_book { "" } else { "  leaves the book" };
        text += &format!("  {:<4} {}{note}\n", choice.played, choice.value);
    }
    if !main_line.is_empty() {
        text += &format!(
            "main line {}\n",
            Vec::from_iter(main_line.iter().map(Move::to_string)).join(" ")
        );
    }
    if let Some([black, white]) = umigame {
        text += &format!("lines to know {black} for Black, {white} for White\n");
    }
    text
}

fn listed(position: &Position, line: Option<&str>, entry: &BookEntry) -> Value {
    let mut object = json!({ "board": position.to_string(), "line": line });
    add_entry(&mut object, entry);
    object
}

pub(crate) fn list_object(position: &Position, line: Option<&str>, entry: &BookEntry) -> String {
    listed(position, line, entry).to_string()
}

pub(crate) fn list_row(position: &Position, line: Option<&str>, entry: &BookEntry) -> String {
    let row = csv_row(&Vec::from_iter(LIST_HEADING.split(',')), &[&listed(position, line, entry)]);
    row.trim_end().into()
}

/// What a book holds.
pub(crate) fn summary(tree: &Tree, faults: u64, json: bool) -> String {
    let facts = [
        ("rules", json!(tree.space.rules().to_string())),
        ("positions", json!(tree.len())),
        ("proved", json!(tree.proved())),
        ("depth", json!(tree.remembered.depth)),
        ("moves", json!(tree.moves_under(tree.remembered))),
        ("unreachable", json!(tree.unreachable())),
        ("unsettled", json!(tree.unsettled().len())),
        ("faults", json!(faults)),
    ];
    if json {
        return format!("{}\n", Value::from_iter(facts));
    }
    facts.map(|(name, fact)| format!("{name:<12}{}\n", fact.to_string().trim_matches('"'))).concat()
}
