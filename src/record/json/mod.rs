//! JSON: Othello Quest's games, Egaroucid's, and objects with the fields of a table's row.

mod egaroucid;
mod quest;

use std::sync::Arc;

use serde_json::{Map, Value};

use super::error::{malformed, refuse};
use super::fields::{Field, Fields};
use super::found::Found;
use super::lines::{Line, Lines};
use super::{Game, ReadOptions, RecordError, Row, plain, text};
use crate::game::Rules;

/// A document may hold many games, so it may be longer than a record.
const LONGEST_DOCUMENT: usize = 16 << 20;
const UNKNOWN: &str =
    "this JSON is not an Othello Quest game, an Egaroucid game or a record with moves or a board";

type Object = Map<String, Value>;

/// Reads the document that begins on `first`, and leaves what follows it in `lines`.
pub(super) fn read(first: Line, lines: &mut Lines, given: Option<Rules>, found: &mut Found) {
    let location = first.location();
    let mut hand_over = |read: Result<Game, RecordError>| {
        found.push_back(read.map(|game| (game, location)).map_err(|fault| fault.at(location)));
    };
    let document = match gather(first, lines) {
        Ok(document) => document,
        Err(fault) => return hand_over(Err(fault)),
    };
    let is_plain = |game: &Value| {
        let is_read = |(key, value): (&String, &Value)| {
            Field::named(key) != Field::Other && !value.is_object() && !value.is_array()
        };
        game.as_object().is_some_and(|object| object.iter().all(is_read))
    };
    lines.has_skipped |=
        !document.as_array().map_or(is_plain(&document), |games| games.iter().all(is_plain));
    let Some(games) = list_in(&document) else {
        return hand_over(game_of(&document, given, lines.options));
    };
    for (game, number) in games.iter().zip(1..) {
        hand_over(game_of(game, given, lines.options).map_err(|mut fault| {
            fault.cause = format!("game {number}: {}", fault.cause);
            fault
        }));
    }
}

fn gather(mut line: Line, lines: &mut Lines) -> Result<Value, RecordError> {
    let (mut json, mut nesting) = (String::new(), Nesting::default());
    loop {
        if let Some(end) = nesting.end_in(&line.text) {
            json.push_str(&line.text[..end]);
            let rest = line.text[end..].trim_start_matches([',', ' ']);
            if !rest.is_empty() {
                lines.put_back(Line { text: rest.into(), number: line.number });
            }
            break;
        }
        json.extend([&line.text, "\n"]);
        if json.len() > LONGEST_DOCUMENT {
            refuse!("the JSON is longer than the limit of {LONGEST_DOCUMENT} bytes");
        }
        // At the margin, only a list goes on with a new object; anything else is the next record.
        let goes_on = |c: char| {
            c.is_whitespace() || "\"]},".contains(c) || c == '{' && line.text.ends_with(['[', ','])
        };
        line = match lines.next().transpose()? {
            Some(next) if next.text.chars().next().is_none_or(goes_on) => next,
            next => {
                next.into_iter().for_each(|next| lines.put_back(next));
                break;
            }
        };
    }
    serde_json::from_str(&json)
        .map_err(|error| malformed(format!("{UNKNOWN}: {}", text::plain_text(&error.to_string()))))
}

/// Finds where a document ends, among other text.
#[derive(Default)]
struct Nesting {
    depth: usize,
}

impl Nesting {
    fn end_in(&mut self, line: &str) -> Option<usize> {
        let (mut in_string, mut escaped) = (false, false);
        for (index, byte) in line.bytes().enumerate() {
            match byte {
                _ if std::mem::take(&mut escaped) => {}
                b'"' => in_string = !in_string,
                _ if in_string => escaped = byte == b'\\',
                b'{' | b'[' => self.depth += 1,
                b'}' | b']' if self.depth <= 1 => return Some(index + 1),
                b'}' | b']' => self.depth -= 1,
                _ => {}
            }
        }
        None
    }
}

/// The games of an array, or of a bundle that has them under one of its keys.
fn list_in(document: &Value) -> Option<&Vec<Value>> {
    let holds_games = |list: &&Vec<Value>| {
        let is_game = |item: &Value| item["position"].is_object() || item["moves"].is_string();
        list.iter().any(is_game)
    };
    match document {
        Value::Object(bundle) => bundle.values().filter_map(Value::as_array).find(holds_games),
        _ => document.as_array(),
    }
}

fn game_of(value: &Value, given: Option<Rules>, options: ReadOptions) -> Result<Game, RecordError> {
    let Some(object) = value.as_object() else { refuse!("{UNKNOWN}") };
    let mut fields = fields_of(object);
    let mut game = if value["position"].is_object() {
        quest::game_of(value, given.unwrap_or_default())?
    } else if let Some(read) = egaroucid::game_of(object, given) {
        read?
    } else {
        if let Some(Value::Array(moves)) = object.get("moves") {
            add_moves(moves, &mut fields);
        }
        if fields.get(Field::Moves).or(fields.get(Field::Board)).is_none() {
            refuse!("{UNKNOWN}");
        }
        let (row, mut read) = (own_keys(object), plain::game_of_row(&fields, given, options));
        *read.as_mut().map_or_else(|fault| &mut fault.row, |game| &mut game.row) = row;
        return read;
    };
    fields.describe(&mut game)?;
    Ok(game)
}

/// The values that are no part of the game, such as an id or a request's limits, as a table's row.
fn own_keys(object: &Object) -> Option<Arc<Row>> {
    let cell = |(key, value): (&String, &Value)| match value {
        _ if Field::named(key) != Field::Other => None,
        Value::String(text) => Some((key.clone(), text.clone())),
        Value::Null => Some((key.clone(), String::new())),
        Value::Array(_) | Value::Object(_) if key != "limits" => None,
        _ => Some((key.clone(), value.to_string())),
    };
    let (names, cells): (Vec<_>, Vec<_>) = object.iter().filter_map(cell).unzip();
    (!names.is_empty()).then(|| Arc::new(Row { names: names.into(), cells }))
}

fn fields_of(object: &Object) -> Fields {
    let field = |(key, value): (&String, &Value)| {
        let field = Some(Field::named(key)).filter(|&field| field != Field::Other)?;
        match value.get("name").unwrap_or(value) {
            Value::String(text) => Some((field, text.clone())),
            Value::Number(number) => Some((field, number.to_string())),
            _ => None,
        }
    };
    Fields(object.iter().filter_map(field).collect())
}

/// Takes a list of squares or numbers, or a review's numbered moves. Other objects are moves to choose from.
fn add_moves(moves: &[Value], fields: &mut Fields) {
    let numbered = |step: &Value| step.get("number").and(step["move"].as_str()).map(String::from);
    let line: Option<Vec<String>> = moves
        .iter()
        .map(|step| {
            step.as_str()
                .map(String::from)
                .or(step.as_i64().map(|it| format!("{it},")))
                .or(numbered(step))
        })
        .collect();
    let Some(line) = line else { return };
    fields.set(Field::Moves, &line.join(" "));
    if let Some(start) = moves.first().and_then(|first| first["board"].as_str()) {
        fields.set(Field::Board, start);
    }
}
