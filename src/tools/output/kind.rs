//! What the records of a batch have in common.

use serde_json::{Map, Value};

/// The input table's own cells, by the names that they have in a record.
pub(crate) type Carried = Map<String, Value>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Solved,
    Analyzed,
    Reviewed,
}
