//! Game records: one type for a game, and a reader and a writer for each format.

mod builder;
mod date;
mod details;
mod drawing;
mod drawn;
mod encoding;
mod error;
mod fields;
mod file;
mod format;
mod game;
mod games;
mod ggf;
mod input;
mod json;
mod lines;
mod loss;
mod name;
mod notes;
mod options;
mod pgn;
mod plain;
mod properties;
mod reader;
mod setup;
mod sgf;
mod source;
mod syntax;
mod tabulation;
mod tags;
#[cfg(test)]
mod tests;
mod text;
mod tree;
mod writer;
mod wthor;

pub(crate) use date::Date;
pub(crate) use details::{Answer, Row};
pub use details::{Ending, GameResult, Player, TimeControl};
pub(crate) use encoding::encoding_named;
pub(crate) use error::Location;
pub use error::{RecordError, RecordErrorKind};
pub use file::GameFile;
pub use format::{Format, WriteError};
pub use game::Game;
pub(crate) use game::Turn;
pub use games::Games;
pub use input::InputError;
pub(crate) use input::{Entry, Input, Origin};
pub use loss::Loss;
pub(crate) use name::Name;
pub use notes::{Markup, Nag, Notes, Shape};
pub(crate) use options::{Bitboards, Numbering, ReadOptions};
pub(crate) use reader::BinaryFormat;
pub use reader::Reader;
pub(crate) use setup::{board as read_board, is_told_by_board};
pub(crate) use source::ArgumentError;
#[cfg(feature = "tools")]
pub(crate) use source::files_of;
#[cfg(feature = "tools")]
pub(crate) use tabulation::{csv_line, guarded};
pub use tags::Tags;
pub(crate) use text::plain_text;
pub use tree::NodeId;
pub use writer::Writer;
pub(crate) use wthor::Names as WthorNames;
