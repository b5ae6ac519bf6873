//! A player's own opening lines: what they are, practising them, and where they fall short.

#[cfg(feature = "tools")]
mod audit;
mod lines;
mod practice;
#[cfg(feature = "tools")]
mod progress_file;
#[cfg(all(test, feature = "tools"))]
mod tests;

#[cfg(feature = "tools")]
pub(crate) use audit::{Gap, Replies, Weakness};
pub(crate) use lines::Repertoire;
pub(crate) use practice::{Progress, Rehearsal};
