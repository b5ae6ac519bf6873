//! The result for one item of a batch, and the forms that it is printed in.

use std::sync::OnceLock;

use serde::{Deserialize, Serialize};
use serde_json::json;

use super::fields::{csv_row, inert_cell};
use super::kind::{Carried, Kind};
use super::review::{self, Glyphs, Players, Reviewed};
use super::searched::{self, Searched, Sums};
use crate::record::{self, Row, csv_line, plain_text};

/// It holds all that any form shows, so every form can be made from its JSON.
#[derive(Serialize, Deserialize)]
#[serde(untagged)]
pub(crate) enum Record {
    Searched(Searched),
    Reviewed(Box<Reviewed>),
    Refused(Refused),
}

/// What stands in the place of an item that has no result.
#[derive(Serialize, Deserialize)]
pub(crate) struct Refused {
    pub(crate) index: u64,
    pub(crate) error: String,
    #[serde(flatten)]
    pub(crate) carried: Carried,
}

impl Record {
    pub(crate) fn carried(&mut self) -> &mut Carried {
        match self {
            Record::Searched(searched) => &mut searched.carried,
            Record::Reviewed(reviewed) => &mut reviewed.carried,
            Record::Refused(refused) => &mut refused.carried,
        }
    }

    pub(crate) fn rules(&self) -> Option<String> {
        match self {
            Record::Searched(searched) => Some(searched.rules.clone()),
            Record::Reviewed(reviewed) => Some(reviewed.review.rules.to_string()),
            Record::Refused(_) => None,
        }
    }
}

impl Kind {
    /// Adds the cells of `row`. A name that a record has already gets `input_` in front.
    pub(crate) fn carry(self, mut carried: Carried, row: Option<&Row>) -> Carried {
        let own = match self {
            Kind::Reviewed => [review::COLUMNS, review::OTHER_FIELDS],
            _ => [searched::COLUMNS, searched::OTHER_FIELDS],
        };
        let is_own =
            |name: &str| own.iter().flat_map(|names| names.split(',')).any(|it| it == name);
        let cells = row.iter().flat_map(|row| row.names.iter().zip(&row.cells));
        for ((name, cell), number) in cells.zip(1..) {
            let mut name = match name.trim() {
                "" => format!("column_{number}"),
                name => name.into(),
            };
            while name == "error" || is_own(&name) || carried.contains_key(&name) {
                name.insert_str(0, "input_");
            }
            carried.insert(name, cell.trim().into());
        }
        carried
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Format {
    Table,
    Json,
    Csv,
    /// Solved positions with their answers.
    Obf,
    /// Reviewed games, with the scores in them.
    Annotated(record::Format),
}

/// Whether reviews are summed up by player.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ByPlayer {
    No,
    /// Only a table has room for them there.
    AtTheEnd,
    /// The games themselves are not printed.
    Only,
}

/// How all the records of one output are printed.
pub(crate) struct Style {
    pub(crate) kind: Kind,
    pub(crate) format: Format,
    pub(crate) glyphs: Glyphs,
    /// Whether a table draws each position.
    pub(crate) has_boards: bool,
    pub(crate) by_player: ByPlayer,
    /// The columns of CSV after the usual ones.
    pub(crate) more_columns: Vec<&'static str>,
    /// The last columns of CSV: those that the first item carries.
    pub(crate) carried: OnceLock<Vec<String>>,
}

impl Style {
    fn columns(&self) -> Vec<&str> {
        let names = if self.kind == Kind::Reviewed { review::COLUMNS } else { searched::COLUMNS };
        let carried = self.carried.get().into_iter().flatten().map(String::as_str);
        names.split(',').chain(self.more_columns.iter().copied()).chain(carried).collect()
    }

    /// Whether the output has room for all these cells.
    pub(crate) fn holds(&self, carried: &Carried) -> bool {
        let has = |name| self.carried.get().is_some_and(|names| names.contains(name));
        self.format != Format::Csv || carried.keys().all(has)
    }

    pub(crate) fn header(&self) -> String {
        match (self.format, self.kind) {
            _ if self.by_player == ByPlayer::Only => String::new(),
            (Format::Csv, _) => csv_line(self.columns().into_iter().map(inert_cell)),
            (Format::Table, Kind::Solved | Kind::Analyzed) => searched::header(self.kind),
            _ => String::new(),
        }
    }

    /// An error if the format cannot hold the game.
    pub(crate) fn text(&self, record: &Record) -> Result<String, String> {
        Ok(match (self.format, record) {
            _ if self.by_player == ByPlayer::Only => String::new(),
            (Format::Json, _) => format!("{}\n", json!(record)),
            (Format::Csv, _) => self.csv(record),
            (Format::Annotated(format), Record::Reviewed(reviewed)) => {
                reviewed.annotated(format)?
            }
            (Format::Obf, Record::Searched(searched)) => searched.obf()?,
            (Format::Annotated(_) | Format::Obf, _) => String::new(),
            (Format::Table, Record::Searched(it)) => it.table(self.kind, self.has_boards),
            (Format::Table, Record::Reviewed(it)) => it.review.table(it.index, self.glyphs),
            (Format::Table, Record::Refused(Refused { index, error, .. })) => match self.kind {
                Kind::Reviewed => format!("Game {index}: refused: {}\n\n", plain_text(error)),
                _ => format!("{index:>5}  refused: {}\n", plain_text(error)),
            },
        })
    }

    fn csv(&self, record: &Record) -> String {
        let (rows, carried) = match record {
            Record::Searched(searched) => (searched.rows(), &searched.carried),
            Record::Reviewed(reviewed) => (reviewed.rows(), &reviewed.carried),
            Record::Refused(it) => (vec![json!({ "error": inert_cell(&it.error) })], &it.carried),
        };
        let (columns, mut whole) = (self.columns(), json!(record));
        for (name, cell) in carried {
            whole[name] = cell.as_str().map_or(cell.clone(), |text| inert_cell(text).into());
        }
        rows.iter().map(|row| csv_row(&columns, &[row, &whole])).collect()
    }

    pub(crate) fn footer(&self, sums: &Sums, players: &Players) -> String {
        match (self.format, self.by_player) {
            (Format::Table, _) if self.kind != Kind::Reviewed => sums.footer(),
            (Format::Table, ByPlayer::AtTheEnd) if players.are_telling() => players.table(),
            (Format::Table, ByPlayer::Only) => players.table(),
            (Format::Json, ByPlayer::Only) => players.json(),
            (Format::Csv, ByPlayer::Only) => players.csv(),
            _ => String::new(),
        }
    }
}
