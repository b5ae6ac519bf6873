//! Game records: one type for a game, and a reader and a writer for each format.

mod date;
mod details;
mod error;
mod game;
mod ggf;
mod lines;
mod pgn;
mod plain;
mod properties;
mod quest;
mod reader;
mod setup;
mod sgf;
#[cfg(test)]
mod tests;
mod text;
mod writer;
mod wthor;

pub(crate) use date::Date;
pub(crate) use details::{Answer, Ending, GameResult, Player, TimeControl};
pub(crate) use error::Location;
pub use error::RecordError;
pub use game::Game;
pub(crate) use game::Turn;
pub use reader::Reader;
pub(crate) use text::plain_text;
pub use writer::{Format, WriteError, Writer};
pub(crate) use wthor::Names as WthorNames;
