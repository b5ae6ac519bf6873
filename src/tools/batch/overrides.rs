//! The limits that one request of a batch brings with it.

use std::num::{NonZeroU16, NonZeroU32, NonZeroU64};
use std::time::Duration;

use serde::Deserialize;
use serde_json::{Map, Value};

use crate::engine::Limits;
use crate::game::quoted;
use crate::record::Row;

/// The object under a request's key `limits`. Results have a `depth` and `nodes` of their own, so
/// without that key a result that is analysed again would set its own limits.
#[derive(Default, Deserialize)]
pub(super) struct Overrides {
    depth: Option<u32>,
    movetime: Option<NonZeroU32>,
    nodes: Option<NonZeroU64>,
    confidence: Option<u8>,
    pub(super) multipv: Option<NonZeroU16>,
    pub(super) exact: Option<u32>,
}

impl Overrides {
    pub(super) fn of(row: &Row, known: &[&str]) -> Result<Overrides, String> {
        let mut cells = row.names.iter().zip(&row.cells);
        let Some((_, cell)) = cells.find(|(name, cell)| *name == "limits" && cell.starts_with('{'))
        else {
            return Ok(Overrides::default());
        };
        let unreadable = |cause| format!("its limits cannot be read: {cause}");
        let keys: Map<String, Value> = serde_json::from_str(cell).map_err(unreadable)?;
        if let Some(key) = keys.keys().find(|key| !known.contains(&key.as_str())) {
            return Err(format!("its limits may be {}, but not {}", known.join(", "), quoted(key)));
        }
        let overrides = Overrides::deserialize(Value::Object(keys)).map_err(unreadable)?;
        match overrides.confidence {
            Some(0 | 101..) => Err("its confidence must be from 1 to 100".into()),
            _ => Ok(overrides),
        }
    }

    /// If there are any, they replace all those of the command line.
    pub(super) fn limits(&self) -> Option<Limits> {
        let limits = Limits {
            depth: self.depth,
            move_time: self.movetime.map(|time| Duration::from_millis(time.get().into())),
            nodes: self.nodes.map(NonZeroU64::get),
            confidence: self.confidence,
            ..Limits::default()
        };
        (limits != Limits::default()).then_some(limits)
    }
}
