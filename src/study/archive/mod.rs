//! What people ask of a collection of games: which of them, and what was played from a position.
//!
//! There is no index. Each question is one pass over the games as they are read, and keeps only
//! its answer in memory.

mod explorer;
mod filter;
mod pattern;
#[cfg(feature = "tools")]
mod repertoire;
mod results;
#[cfg(all(test, feature = "tools"))]
mod tests;

#[cfg(feature = "tools")]
pub(crate) use explorer::{Continuation, Exploration};
pub(crate) use explorer::{Explorer, Sighted};
pub(crate) use filter::Filter;
#[cfg(feature = "tools")]
pub(crate) use filter::{Selection, Years};
pub(crate) use pattern::distinct_moves;
#[cfg(feature = "tools")]
pub(crate) use repertoire::{Branch, Departure, Repertoire, RepertoireBuilder};
pub(crate) use results::Results;
