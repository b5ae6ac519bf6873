//! Results as people and programs read them: tables, JSON, CSV and pages.

pub(crate) mod archive;
pub(crate) mod book;
mod columns;
pub(crate) mod counts;
pub(crate) mod drill;
mod fields;
mod kind;
pub(crate) mod proof;
mod record;
pub(crate) mod review;
pub(crate) mod searched;
pub(crate) mod tournament;
pub(crate) mod training;

pub(crate) use fields::{ColorName, move_names};
pub(crate) use kind::{Carried, Kind};
pub(crate) use record::{ByPlayer, Format, Record, Refused, Style};

pub(crate) use crate::study::{game_title, result_text};

/// Such as `1 game` and `2 games`.
pub(crate) fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// The board as the engine draws it.
pub(crate) fn diagram(position: &crate::game::Position) -> String {
    crate::tools::protocol::diagram::diagram(
        position,
        crate::tools::protocol::wire::gtp::Columns::WITH_I,
    ) + "\n"
}
