//! Searching a position; `docs/architecture.md` gives the overview.

mod cache;
mod children;
mod confidence;
mod control;
mod deepening;
mod line;
mod midgame;
mod plan;
mod report;
mod request;
mod root;
mod searcher;
mod siblings;
mod solver;
mod table;
mod team;
#[cfg(test)]
mod tests;
mod time;
mod worker;

pub(crate) use children::Child;
pub(crate) use confidence::Confidence;
pub(crate) use control::Control;
pub use report::{Line, Report};
pub use request::{Clock, Goal, Limits, Request};
pub(crate) use root::{Pass, Root};
pub(crate) use searcher::{Searcher, WorkerTask};
pub(crate) use worker::{Halt, Worker};

/// The stack of every thread that searches; the longest lines on 10x10 need about a quarter of it.
pub(crate) const SEARCH_STACK_BYTES: usize = 16 << 20;
