//! Opening books: positions folded by symmetry and transposition, with values and their bounds
//! backed up by negamax.
//!
//! A book stores no links. A move is in the book when the position after it is, so a transposition
//! is never missed and a move from the book is always one that the rules generated.
//!
//! A [`Book`] is read piece by piece. To change one, it is loaded as a [`Tree`], and a [`Plan`]
//! names the searches to make.

mod check;
mod deepening;
pub(crate) mod edax;
mod editor;
mod egaroucid;
mod entry;
mod error;
mod file;
mod growth;
mod import;
mod listing;
mod lookup;
mod margin;
mod plan;
mod pruning;
mod space;
#[cfg(test)]
pub(crate) mod tests;
mod traffic;
mod tree;
mod umigame;
mod value;

pub(crate) use deepening::{Recheck, Uniform};
pub(crate) use editor::Editor;
pub use error::BookError;
pub use file::Book;
pub(crate) use file::{SUPPLIED, built_in_bytes};
pub(crate) use growth::{Growth, Reach};
pub(crate) use import::import;
pub use lookup::{BookEntry, BookMove};
pub(crate) use margin::Noise;
pub(crate) use plan::{Learning, Plan, Task};
pub(crate) use pruning::Pruning;
pub(crate) use space::{Key, Space};
pub(crate) use traffic::Audience;
pub(crate) use tree::{Settings, Tree};
pub(crate) use umigame::Umigame;
pub use value::BookValue;
