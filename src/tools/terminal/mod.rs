//! A game in the terminal.

mod command;
mod console;
mod drill;
mod explanation;
mod host;
pub(crate) mod opponent;
mod picture;
mod recall;
mod repertoire;
mod saved;
mod screen;
mod session;
mod start;
mod theme;

pub(crate) use console::Transcript;
pub(crate) use drill::Lesson;
pub(crate) use host::Host;
pub(crate) use repertoire::RepertoireDrill;
pub(crate) use screen::Screen;
pub(crate) use session::Seat;
pub(crate) use start::{Pick, Start};
pub(crate) use theme::Theme;
