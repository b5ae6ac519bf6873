//! Tells which item each line of a batch's output belongs to, and under which rules.

use crate::game::Rules;
use crate::tools::output::searched::RULES_LABEL;
use crate::tools::output::{Kind, Record};

/// The kind of output, with the header that each shard repeats.
#[derive(Debug, PartialEq, Eq)]
pub(super) enum Layout {
    Records,
    Csv {
        header: String,
    },
    /// A table holds no records, so it is cut at the words that it has had since release 0.1.
    PositionTable {
        header: String,
    },
    ReviewTable,
}

/// An item's index, and its ply if each position of a game is an item.
pub(super) type Place = (u64, Option<usize>);

pub(super) enum Role {
    /// The first line of an item.
    Start(Place),
    /// One of the lines of an item.
    Row(Place),
    /// More of the item above.
    Rest,
    /// A header or a footer.
    Frame,
}

/// What a line tells.
pub(super) struct Reading {
    pub(super) role: Role,
    pub(super) rules: Vec<String>,
    pub(super) record: Option<Record>,
}

const REVIEW_HEADING: &str = "Game ";
const TABLE_FOOTER: &str = "total:";

impl Layout {
    /// By the first line of a file.
    pub(super) fn of(line: &str) -> Option<Layout> {
        let header = line.to_owned();
        match line.split_whitespace().next()? {
            _ if line.starts_with('{') => Some(Layout::Records),
            _ if line.starts_with("index,") => Some(Layout::Csv { header }),
            _ if line.starts_with(REVIEW_HEADING) => Some(Layout::ReviewTable),
            "#" if line.starts_with(' ') => Some(Layout::PositionTable { header }),
            _ => None,
        }
    }

    pub(super) fn header(&self) -> &str {
        match self {
            Layout::Csv { header } | Layout::PositionTable { header } => header,
            Layout::Records | Layout::ReviewTable => "",
        }
    }

    /// `None` for a line that no batch of this layout writes.
    pub(super) fn read(&self, line: &str) -> Option<Reading> {
        let plain = |role| Reading { role, rules: Vec::new(), record: None };
        // A table names only rules other than Othello's.
        let rules_after = |label| match line.trim_end().rsplit_once(label) {
            Some((_, rules)) => rules.split(" and ").map(String::from).collect(),
            None => vec![Rules::OTHELLO.to_string()],
        };
        Some(match self {
            _ if line == self.header() => plain(Role::Frame),
            Layout::Records => read_record(serde_json::from_str(line).ok()?),
            Layout::Csv { header } => read_row(header, line)?,
            Layout::PositionTable { .. } if line.starts_with("total: 0 ") => plain(Role::Frame),
            Layout::PositionTable { .. } if line.starts_with(TABLE_FOOTER) => {
                Reading { rules: rules_after(RULES_LABEL), ..plain(Role::Frame) }
            }
            Layout::PositionTable { .. } => {
                let word = line.split_whitespace().next()?;
                let (index, ply) = word.split_once('.').unwrap_or((word, ""));
                plain(index.parse().map_or(Role::Rest, |it| Role::Start((it, ply.parse().ok()))))
            }
            Layout::ReviewTable => match line.strip_prefix(REVIEW_HEADING) {
                Some(rest) => {
                    let (index, title) = rest.split_once(':')?;
                    let is_refused = title.starts_with(" refused: ");
                    let rules = if is_refused { Vec::new() } else { rules_after(", rules ") };
                    Reading { rules, ..plain(Role::Start((index.parse().ok()?, None))) }
                }
                None => plain(Role::Rest),
            },
        })
    }
}

fn read_record(record: Record) -> Reading {
    let place = match &record {
        Record::Searched(searched) => (searched.index, searched.step.as_ref().map(|it| it.ply)),
        Record::Reviewed(reviewed) => (reviewed.index, None),
        Record::Refused(refused) => (refused.index, None),
    };
    let rules = Vec::from_iter(record.rules());
    Reading { role: Role::Start(place), rules, record: Some(record) }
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
    let rules = Vec::from_iter(cell("rules").filter(|rules| !rules.is_empty()).cloned());
    Some(Reading { role: Role::Row((cells.first()?.parse().ok()?, ply)), rules, record: None })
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
