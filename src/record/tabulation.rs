//! Writing a table of games, as CSV or as JSON.

use serde_json::{Map, Value};

use super::fields::Field;
use super::{Format, Game, text};
use crate::game::{Color, Move, Position};

type Cell = fn(&Game) -> Option<Value>;

/// There is no result such as `12-52`, which a spreadsheet would take for a date.
const COLUMNS: [(&str, Cell); 17] = [
    ("black", |game| words(game.player_name(Color::Black))),
    ("white", |game| words(game.player_name(Color::White))),
    ("event", |game| words(game.event())),
    ("round", |game| words(game.round.as_deref())),
    ("site", |game| words(game.site.as_deref())),
    ("date", |game| words(game.date().as_deref())),
    ("winner", |game| words(winner(game))),
    ("black_discs", |game| Some(game.result()?.discs(game.rules())?[0].into())),
    ("white_discs", |game| Some(game.result()?.discs(game.rules())?[1].into())),
    ("black_lead", |game| Some(number(game.result()?.score?.discs()))),
    ("ending", |game| words(game.result()?.ending.unusual_name())),
    ("black_rating", |game| game.player(Color::Black).rating.map(number)),
    ("white_rating", |game| game.player(Color::White).rating.map(number)),
    ("comment", |game| words(game.comment.as_deref())),
    ("rules", |game| Some(game.rules().to_string().into())),
    ("board", board),
    ("moves", |game| Some(moves(game).into())),
];

fn words(text: Option<&str>) -> Option<Value> {
    text.map(Value::from)
}

/// Without decimals where it is whole.
fn number(value: f64) -> Value {
    if value == f64::from(value as i32) { (value as i32).into() } else { value.into() }
}

fn winner(game: &Game) -> Option<&'static str> {
    let (word, points) = match game.result()?.winner {
        Some(Color::Black) => ("black", "1-0"),
        Some(Color::White) => ("white", "0-1"),
        None => ("draw", "1/2-1/2"),
    };
    let mut names = game.players.iter().filter_map(|player| player.name.as_deref());
    Some(if names.any(|name| name.eq_ignore_ascii_case(word)) { points } else { word })
}

/// The start, unless the moves tell it.
fn board(game: &Game) -> Option<Value> {
    let is_told = game.start() == Position::start(game.rules())
        && game.moves().any(|played| played != Move::Pass);
    (!is_told).then(|| game.start().to_string().into())
}

fn moves(game: &Game) -> String {
    if !game.rules().has_plain_moves() {
        return game.moves().map(|played| played.to_string()).collect::<Vec<_>>().join(" ");
    }
    let mut line = String::new();
    game.moves().for_each(|played| text::push_move(&mut line, played, ""));
    line
}

/// The cells of the row that a game was read from, such as an id, which are no part of the game.
fn own_cells(game: &Game) -> Map<String, Value> {
    let mut own = Map::new();
    let cells = game.row.iter().flat_map(|row| row.names.iter().zip(&row.cells));
    for ((name, cell), number) in
        cells.zip(1..).filter(|((name, _), _)| Field::named(name) == Field::Other)
    {
        let mut name = unguarded(name.trim()).to_owned();
        if name.is_empty() && cell.trim().is_empty() {
            continue;
        }
        while name.is_empty() || own.contains_key(&name) {
            name = format!("{}_{number}", if name.is_empty() { "column" } else { &name });
        }
        own.insert(name, unguarded(cell.trim()).into());
    }
    own
}

pub(super) fn has_own_cells(game: &Game) -> bool {
    game.row.is_some() && own_cells(game).values().any(|cell| cell != "")
}

/// A table as far as it has been written.
#[derive(Default)]
pub(super) struct Tabulation {
    /// The first game's own columns, once it has come.
    own_columns: Option<Vec<String>>,
    /// Whether a later game has had a column that CSV has no place for.
    pub(super) has_dropped_cells: bool,
}

impl Tabulation {
    pub(super) fn add(&mut self, game: &Game, format: Format, out: &mut String) {
        let (is_first, mut own) = (self.own_columns.is_none(), own_cells(game));
        let own_columns = self.own_columns.get_or_insert_with(|| own.keys().cloned().collect());
        let cells = COLUMNS.iter().map(|(name, cell)| (*name, cell(game).unwrap_or_default()));
        if format == Format::Csv {
            out.extend(is_first.then(|| header(own_columns)));
            // A number in a column of the user's own is no formula, and must stay a number.
            let more = own_columns.iter().map(|name| match own.remove(name) {
                Some(Value::String(cell)) if text::number(&cell).is_some() => cell,
                cell => csv_cell(cell.unwrap_or_default()),
            });
            out.push_str(&csv_line(cells.map(|(_, cell)| csv_cell(cell)).chain(more)));
            self.has_dropped_cells |= own.values().any(|cell| cell != "");
            return;
        }
        let object =
            Value::Object(cells.map(|(name, cell)| (name.into(), cell)).chain(own).collect());
        let [before, after] = match format {
            Format::Json => [if is_first { "[\n" } else { ",\n" }, ""],
            _ => ["", "\n"],
        };
        out.extend([before, &object.to_string(), after]);
    }

    /// What follows the last game.
    pub(super) fn end(&self, format: Format) -> String {
        match (format, &self.own_columns) {
            (Format::Csv, None) => header(&[]),
            (Format::Json, None) => "[]\n".into(),
            (Format::Json, Some(_)) => "\n]\n".into(),
            _ => String::new(),
        }
    }
}

fn header(own_columns: &[String]) -> String {
    let names = COLUMNS.iter().map(|(name, _)| *name);
    csv_line(names.chain(own_columns.iter().map(String::as_str)).map(guarded))
}

fn csv_cell(value: Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => guarded(&text),
        number => number.to_string(),
    }
}

pub(crate) fn csv_line(cells: impl Iterator<Item = String>) -> String {
    let mut writer = csv::WriterBuilder::new().buffer_capacity(512).from_writer(Vec::new());
    // Writing to memory cannot fail.
    drop(writer.write_record(cells));
    String::from_utf8_lossy(&writer.into_inner().unwrap_or_default()).into_owned()
}

/// A text that has a guard already needs another, or it would read back without it.
fn needs_guard(text: &str) -> bool {
    text.trim_start_matches('\'').trim_start().starts_with(['=', '+', '-', '@'])
}

/// A user's text, after an apostrophe if a spreadsheet would run it as a formula.
pub(crate) fn guarded(cell: &str) -> String {
    let cell = text::plain_text(cell);
    if needs_guard(&cell) { format!("'{cell}") } else { cell.into() }
}

pub(super) fn unguarded(cell: &str) -> &str {
    cell.strip_prefix('\'').filter(|rest| needs_guard(rest)).unwrap_or(cell)
}
