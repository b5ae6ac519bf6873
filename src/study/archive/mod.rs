//! What people ask of a collection of games: which of them, and what was played from a position.
//!
//! There is no index. Each question is one pass over the games as they are read, and keeps only
//! its answer in memory.

mod explorer;
mod filter;
mod pattern;
mod repertoire;
mod results;
#[cfg(test)]
mod tests;

pub(crate) use explorer::{Continuation, Exploration, Explorer, Sighted};
pub(crate) use filter::{Filter, Selection, Years};
pub(crate) use pattern::distinct_moves;
pub(crate) use repertoire::{Branch, Departure, Repertoire, RepertoireBuilder};
pub(crate) use results::Results;
