//! Searching a position; `docs/architecture.md` gives the overview and a reading order.

mod cache;
mod child;
mod confidence;
mod control;
mod deepening;
mod forced;
mod lag;
mod line;
mod midgame;
#[cfg(feature = "tools")]
pub(crate) mod nominal;
mod null_window;
mod ordering;
pub(crate) mod parallel;
mod plan;
mod probcut;
mod reductions;
mod report;
mod request;
mod root;
mod searcher;
mod smoothing;
mod solver;
mod symmetric;
mod table;
#[cfg(test)]
mod tests;
mod time;
pub(crate) mod tuning;
mod wipe_out;
mod worker;

pub(crate) use crate::platform::threads::SEARCH_STACK_BYTES;
#[cfg(feature = "tools")]
pub(crate) use child::Child;
pub(crate) use confidence::Confidence;
pub(crate) use control::Control;
#[cfg(feature = "tools")]
pub(crate) use control::Halt;
pub use control::Stop;
pub(crate) use plan::{Iteration, deepest_midgame};
pub(crate) use report::seconds;
pub use report::{Line, Report};
pub use request::{Clock, Goal, Limits, Request};
#[cfg(feature = "tools")]
pub(crate) use root::Root;
pub(crate) use searcher::Searcher;
#[cfg(feature = "tools")]
pub(crate) use solver::proof_size::{Defence, Doublings};
#[cfg(feature = "tools")]
pub(crate) use worker::{Worker, WorkerTask};
#[cfg(feature = "tools")]
pub(crate) use {lag::Lag, time::Allowance};
