//! A reviewed game.

mod graph;
mod page;
mod players;
mod record;
mod table;

pub(crate) use graph::Glyphs;
pub(crate) use page::Page;
pub(crate) use players::{Players, Share};
pub(crate) use record::Reviewed;
pub(super) use record::{COLUMNS, OTHER_FIELDS};
