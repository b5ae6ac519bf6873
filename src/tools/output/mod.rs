//! Results as people and programs read them: tables, JSON, CSV and pages.

pub(crate) mod archive;
pub(crate) mod book;
mod columns;
pub(crate) mod counts;
mod fields;
mod kind;
pub(crate) mod proof;
mod record;
pub(crate) mod repertoire;
pub(crate) mod review;
pub(crate) mod searched;
pub(crate) mod tournament;
pub(crate) mod training;

pub(crate) use kind::{Carried, Kind};
pub(crate) use record::{ByPlayer, Format, Record, Refused, Style};

pub(crate) use crate::study::{counted, game_title, result_text};

/// The board as the engine draws it.
pub(crate) fn diagram(position: &crate::game::Position) -> String {
    crate::tools::protocol::diagram::diagram(
        position,
        crate::tools::protocol::wire::gtp::Columns::WITH_I,
    ) + "\n"
}
