//! SGF with `GM[2]`, in both styles of coordinates: `f5`, and Quarry's `fe`.

mod read;
mod write;

pub(super) use read::{read, square};
pub(super) use write::write;

/// The keys of the moves and the set-up, and those that tell only about the file.
const STRUCTURE: [&str; 11] = ["B", "W", "AB", "AW", "AE", "PL", "SZ", "GM", "FF", "CA", "AP"];
/// A tag of the game whose name cannot be a key stands in this one, as in `TG[Variant:xot]`.
const TAG: &str = "TG";
/// The same for a note on a move, as in `CM[csl:Gf5]`.
const COMMAND: &str = "CM";

/// The name in [`Game::tags`](super::Game::tags) of a key that tells about the whole game.
fn tag_of(key: &str) -> Option<&str> {
    let named = super::tags::NAMES.iter().find(|names| names[1] == key).map(|names| names[0]);
    named.or(["RE", "RU", TAG].contains(&key).then_some(key))
}
