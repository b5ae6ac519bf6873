//! Opening books: positions folded by symmetry and transposition, with values and their bounds
//! backed up by negamax.
//!
//! A book stores no links. A move is in the book when the position after it is, so a transposition
//! is never missed and a move from the book is always one that the rules generated.
//!
//! A [`Book`] is read piece by piece, and a [`Tree`] is a whole one in memory.

#[cfg(feature = "tools")]
pub(crate) mod editing;
mod entry;
mod error;
mod file;
mod lookup;
mod margin;
mod space;
mod tree;
mod value;

#[cfg(feature = "tools")]
pub(crate) use editing::*;
pub use error::BookError;
pub use file::Book;
pub(crate) use file::{SUPPLIED, built_in_bytes};
pub use lookup::{BookEntry, BookMove};
pub(crate) use margin::Noise;
pub(crate) use space::{Key, Space};
pub(crate) use tree::{Settings, Tree};
pub use value::BookValue;
