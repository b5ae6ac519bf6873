//! The values in records, as JSON and CSV spell them.

use serde_json::Value;

use crate::game::Move;
use crate::record::{csv_line, guarded, plain_text};
pub(super) use crate::search::seconds;

pub(super) fn discs_value(centidiscs: i64) -> Value {
    if centidiscs % 100 == 0 {
        (centidiscs / 100).into()
    } else {
        (centidiscs as f64 / 100.0).into()
    }
}

pub(crate) fn move_names(moves: &[Move]) -> Vec<String> {
    moves.iter().map(Move::to_string).collect()
}

/// One CSV row: for each column, the field of that name in the first of `objects` that has it.
pub(super) fn csv_row(columns: &[&str], objects: &[&Value]) -> String {
    fn plain(value: &Value) -> String {
        match value {
            Value::Null => String::new(),
            Value::String(text) => text.clone(),
            Value::Array(words) => words.iter().map(plain).collect::<Vec<_>>().join(" "),
            other => other.to_string(),
        }
    }
    let field = |column| objects.iter().find_map(|object| object.get(column)).map(plain);
    csv_line(columns.iter().map(|column| field(column).unwrap_or_default()))
}

/// A user's text for a spreadsheet, which would run a cell that starts like a formula. A number or
/// a board can do no harm, and stays as it is.
pub(super) fn inert_cell(text: &str) -> String {
    let is_board = text.len() >= 16 && text.chars().all(|c| "-XOxo*.#; ".contains(c));
    if is_board || text.parse::<f64>().is_ok() { plain_text(text).into() } else { guarded(text) }
}
