//! JSON: Othello Quest's games, Egaroucid's, and objects with the fields of a table's row.

mod egaroucid;
mod quest;

use serde_json::{Map, Value};

use super::details::with_row;
use super::error::{malformed, refuse};
use super::fields::{Field, Fields};
use super::lines::{Line, Lines};
use super::{Game, ReadOptions, RecordError, Row, plain, text};

/// A document may hold many games, so it may be longer than a record.
const LONGEST_DOCUMENT: usize = 16 << 20;
const UNKNOWN: &str =
    "this JSON is not an Othello Quest game, an Egaroucid game or a record with moves or a board";

type Object = Map<String, Value>;

/// Reads the document that begins on `first`, and leaves what follows it in `lines`.
pub(super) fn read(
    first: Line,
    lines: &mut Lines,
    mut hand_over: impl FnMut(Result<Game, RecordError>),
) {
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
        return hand_over(game_of(&document, lines.options));
    };
    for (game, number) in games.iter().zip(1..) {
        hand_over(game_of(game, lines.options).map_err(|mut fault| {
            fault.cause = format!("game {number}: {}", fault.cause);
            fault
        }));
    }
}

fn unknown(error: serde_json::Error) -> RecordError {
    malformed(format!("{UNKNOWN}: {}", text::plain_text(&error.to_string())))
}

fn gather(mut line: Line, lines: &mut Lines) -> Result<Value, RecordError> {
    let (mut json, mut depth) = (String::new(), 0);
    loop {
        if let Some(end) = end_in(&line.text, &mut depth) {
            json.push_str(&line.text[..end]);
            lines.put_rest_back(&line, line.text[end..].trim_start_matches([',', ' ']));
            break;
        }
        json.extend([&line.text, "\n"]);
        lines.check_length(json.len(), LONGEST_DOCUMENT)?;
        // At the margin, only a list goes on with a new object; anything else is the next record.
        let goes_on = |c: char| {
            c.is_whitespace() || "\"]},".contains(c) || c == '{' && line.text.ends_with(['[', ','])
        };
        let Some(next) = lines.next_if(|next| next.chars().next().is_none_or(goes_on))? else {
            break;
        };
        line = next;
    }
    serde_json::from_str(&json).map_err(unknown)
}

/// Where a document ends among other text, if that is in this line. It is `depth` brackets deep.
fn end_in(line: &str, depth: &mut usize) -> Option<usize> {
    let (mut in_string, mut escaped) = (false, false);
    for (index, byte) in line.bytes().enumerate() {
        match byte {
            _ if std::mem::take(&mut escaped) => {}
            b'"' => in_string = !in_string,
            _ if in_string => escaped = byte == b'\\',
            b'{' | b'[' => *depth += 1,
            b'}' | b']' if *depth <= 1 => return Some(index + 1),
            b'}' | b']' => *depth -= 1,
            _ => {}
        }
    }
    None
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

fn game_of(value: &Value, options: ReadOptions) -> Result<Game, RecordError> {
    let Some(object) = value.as_object() else { refuse!("{UNKNOWN}") };
    let mut fields = fields_of(object);
    let mut game = if value["position"].is_object() {
        quest::game_of(value, options.rules.unwrap_or_default())?
    } else if object.values().any(|node| node.get("board_player").is_some()) {
        egaroucid::game_of(object, options.rules)?
    } else {
        if let Some(Value::Array(moves)) = object.get("moves") {
            add_moves(moves, &mut fields);
        }
        if fields.get(Field::Moves).or(fields.get(Field::Board)).is_none() {
            refuse!("{UNKNOWN}");
        }
        return with_row(plain::game_of_row(&fields, options), own_keys(object));
    };
    fields.describe(&mut game)?;
    Ok(game)
}

/// The values that are no part of the game, such as an id or a request's limits, as a table's row.
fn own_keys(object: &Object) -> Option<Row> {
    let cell = |(key, value): (&String, &Value)| match value {
        _ if Field::named(key) != Field::Other => None,
        Value::String(text) => Some((key.clone(), text.clone())),
        Value::Null => Some((key.clone(), String::new())),
        Value::Array(_) | Value::Object(_) if key != "limits" => None,
        _ => Some((key.clone(), value.to_string())),
    };
    let (names, cells): (Vec<_>, Vec<_>) = object.iter().filter_map(cell).unzip();
    (!names.is_empty()).then(|| Row { names: names.into(), cells })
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
    let written = |step: &Value| match step {
        Value::Number(number) => Some(format!("{number},")),
        Value::Object(_) => step.get("number").and(step["move"].as_str()).map(String::from),
        _ => step.as_str().map(String::from),
    };
    let Some(line) = moves.iter().map(written).collect::<Option<Vec<_>>>() else { return };
    fields.set(Field::Moves, &line.join(" "));
    if let Some(start) = moves.first().and_then(|first| first["board"].as_str()) {
        fields.set(Field::Board, start);
    }
}
