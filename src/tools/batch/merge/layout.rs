//! Tells which item each line of a batch's output belongs to, and under which rules.

use crate::tools::output::{Kind, Record};

/// The kind of output, with the header that each shard repeats.
#[derive(Debug, PartialEq, Eq)]
pub(super) enum Layout {
    Records,
    Csv { header: String },
}

/// An item's index, and its ply if each position of a game is an item.
pub(super) type Place = (u64, Option<usize>);

/// What a line tells.
pub(super) struct Reading {
    pub(super) place: Place,
    pub(super) rules: Option<String>,
    /// `None` for a row of CSV, of which an item may have several.
    pub(super) record: Option<Record>,
}

impl Layout {
    /// By the first line of a file.
    pub(super) fn of(line: &str) -> Option<Layout> {
        match line.starts_with('{') {
            true => Some(Layout::Records),
            false => line.starts_with("index,").then(|| Layout::Csv { header: line.into() }),
        }
    }

    pub(super) fn header(&self) -> &str {
        match self {
            Layout::Csv { header } => header,
            Layout::Records => "",
        }
    }

    /// `None` for a line that is no result of this layout.
    pub(super) fn read(&self, line: &str) -> Option<Reading> {
        match self {
            Layout::Records => serde_json::from_str(line).ok().map(read_record),
            Layout::Csv { header } => read_row(header, line),
        }
    }
}

fn read_record(record: Record) -> Reading {
    let place = match &record {
        Record::Searched(searched) => (searched.index, searched.step.as_ref().map(|it| it.ply)),
        Record::Reviewed(reviewed) => (reviewed.index, None),
        Record::Refused(refused) => (refused.index, None),
    };
    Reading { place, rules: record.rules(), record: Some(record) }
}

fn read_row(header: &str, line: &str) -> Option<Reading> {
    // Setting up a CSV reader costs more than the rest of a row's work.
    let cells: Vec<String> = if line.contains('"') {
        let mut reader = csv::ReaderBuilder::new().has_headers(false).from_reader(line.as_bytes());
        reader.deserialize().next()?.ok()?
    } else {
        line.trim_end().split(',').map(String::from).collect()
    };
    // The columns that are asked for come before any whose name could be quoted.
    let cell = |name| cells.get(header.trim_end().split(',').position(|it| it == name)?);
    let ply = cell("ply").filter(|_| cell("played").is_some()).and_then(|ply| ply.parse().ok());
    let rules = cell("rules").filter(|rules| !rules.is_empty()).cloned();
    Some(Reading { place: (cells.first()?.parse().ok()?, ply), rules, record: None })
}

/// What the records of all shards need of a table or of CSV.
#[derive(Default)]
pub(super) struct Needs {
    pub(super) kind: Option<Kind>,
    pub(super) has_plies: bool,
    pub(super) has_errors: bool,
    pub(super) carried: Vec<String>,
}

impl Needs {
    /// Returns whether the record is of a kind with those before it.
    pub(super) fn add(&mut self, mut record: Record) -> bool {
        for name in record.carried().keys() {
            if !self.carried.contains(name) {
                self.carried.push(name.clone());
            }
        }
        let kind = match record {
            Record::Searched(searched) => {
                self.has_plies |= searched.step.is_some();
                Kind::Solved
            }
            Record::Reviewed(_) => Kind::Reviewed,
            Record::Refused(_) => {
                self.has_errors = true;
                return true;
            }
        };
        *self.kind.get_or_insert(kind) == kind
    }
}
