//! Telling by its first line which markup a record has.

use super::fields;

pub(super) enum Syntax {
    Pgn,
    Json,
    Drawing,
    /// GGF or SGF.
    Properties,
}

/// `None` for plain text.
pub(super) fn of(line: &str) -> Option<Syntax> {
    if tag_name(line).is_some() {
        Some(Syntax::Pgn)
    } else if begins_json(line) {
        Some(Syntax::Json)
    } else if begins_drawing(line) {
        Some(Syntax::Drawing)
    } else {
        (opening(line).is_some() && fields::note(line).is_none()).then_some(Syntax::Properties)
    }
}

/// Whether the line begins a record even where it stands in the middle of another.
pub(super) fn surely_begins(line: &str) -> bool {
    begins_another_game(line)
        || tag_name(line).is_some()
        || line.starts_with(['{', '[']) && begins_json(line)
}

/// The name of the PGN tag that `text` starts with, and the text after its opening quote.
pub(super) fn tag_name(text: &str) -> Option<(&str, &str)> {
    let (name, rest) = text.trim_start().strip_prefix('[')?.split_once(['"', '“'])?;
    is_tag_name(name.trim()).then_some((name.trim(), rest))
}

pub(super) fn is_tag_name(name: &str) -> bool {
    !name.is_empty() && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
}

/// The text from the `(` on, if a game begins on this line. GGS puts a count before it.
fn opening(line: &str) -> Option<&str> {
    let (before, after) = line.split_once('(')?;
    let rest = after.trim_start();
    let begins = match rest.strip_prefix(';') {
        Some(rest) => rest.trim().is_empty() || rest.contains('['),
        None => rest.is_empty() && before.trim().is_empty(),
    };
    (begins && !before.contains(['[', '{', '%', '#'])).then(|| &line[before.len()..])
}

pub(super) fn begins_another_game(line: &str) -> bool {
    opening(line).is_some_and(|game| game.starts_with("(;GM[") || game.starts_with("(;FF["))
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
