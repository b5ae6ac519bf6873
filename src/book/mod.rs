//! Opening books: positions folded by symmetry and transposition, with values and their bounds
//! backed up by negamax.
//!
//! A book stores no links. A move is in the book when the position after it is, so a transposition
//! is never missed and a move from the book is always one that the rules generated.
//!
//! A [`Book`] is read piece by piece. To change one, it is loaded as a [`Tree`], and a [`Plan`]
//! names the searches to make.

#[cfg(feature = "tools")]
mod check;
#[cfg(feature = "tools")]
mod cost;
#[cfg(feature = "tools")]
mod deepening;
#[cfg(feature = "tools")]
pub(crate) mod edax;
#[cfg(feature = "tools")]
mod editor;
#[cfg(feature = "tools")]
mod egaroucid;
mod entry;
mod error;
mod file;
#[cfg(feature = "tools")]
mod finding;
#[cfg(feature = "tools")]
mod growth;
#[cfg(feature = "tools")]
mod import;
#[cfg(feature = "tools")]
mod listing;
mod lookup;
mod margin;
#[cfg(feature = "tools")]
mod merging;
#[cfg(feature = "tools")]
mod plan;
#[cfg(feature = "tools")]
mod pruning;
mod space;
#[cfg(all(test, feature = "tools"))]
pub(crate) mod tests;
#[cfg(feature = "tools")]
mod traffic;
mod tree;
#[cfg(feature = "tools")]
mod umigame;
mod value;

#[cfg(feature = "tools")]
pub(crate) use deepening::{Recheck, Uniform};
#[cfg(feature = "tools")]
pub(crate) use editor::Editor;
pub use error::BookError;
pub use file::Book;
pub(crate) use file::{SUPPLIED, built_in_bytes};
#[cfg(feature = "tools")]
pub(crate) use finding::Finding;
#[cfg(feature = "tools")]
pub(crate) use growth::{Growth, Reach};
#[cfg(feature = "tools")]
pub(crate) use import::import;
pub use lookup::{BookEntry, BookMove};
pub(crate) use margin::Noise;
#[cfg(feature = "tools")]
pub(crate) use merging::Merging;
#[cfg(feature = "tools")]
pub(crate) use plan::{Learning, Plan, Task};
#[cfg(feature = "tools")]
pub(crate) use pruning::Pruning;
pub(crate) use space::{Key, Space};
#[cfg(feature = "tools")]
pub(crate) use traffic::Audience;
pub(crate) use tree::{Settings, Tree};
#[cfg(feature = "tools")]
pub(crate) use umigame::Umigame;
pub use value::BookValue;
