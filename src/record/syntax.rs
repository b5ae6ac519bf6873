//! Telling by its first line which markup a record has.

use super::{fields, pgn, properties};

pub(super) enum Syntax {
    Pgn,
    Json,
    Drawing,
    /// GGF or SGF.
    Properties,
}

/// `None` for plain text.
pub(super) fn of(line: &str) -> Option<Syntax> {
    if pgn::begins(line) {
        Some(Syntax::Pgn)
    } else if begins_json(line) {
        Some(Syntax::Json)
    } else if begins_drawing(line) {
        Some(Syntax::Drawing)
    } else {
        (properties::opening(line).is_some() && fields::note(line).is_none())
            .then_some(Syntax::Properties)
    }
}

/// Whether the line begins a record even where it stands in the middle of another.
pub(super) fn surely_begins(line: &str) -> bool {
    properties::begins_another_game(line)
        || pgn::begins(line)
        || line.starts_with(['{', '[']) && begins_json(line)
}

/// A `[` on a line of its own is passed over, so the games of such an array are read one at a time.
fn begins_json(line: &str) -> bool {
    let line = line.trim();
    let object = line.strip_prefix('[').map_or(line, str::trim_start);
    let rest = object.strip_prefix('{').map(str::trim_start);
    rest.is_some_and(|rest| rest.is_empty() || rest.starts_with('"'))
}

pub(super) fn begins_drawing(line: &str) -> bool {
    line.starts_with("%!PS") || line.starts_with("<svg")
}
