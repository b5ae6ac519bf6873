//! What long-running commands share: workers, journals, shards, progress and ways to end.

mod failure;
mod guard;
mod interrupt;
pub(crate) mod journal;
mod pipe;
mod pool;
mod progress;
mod shard;

pub(crate) use failure::{Failure, Outcome, warn};
pub(crate) use guard::spare_inputs;
pub(crate) use interrupt::{exit_on_interrupt, on_interrupt};
pub(crate) use pipe::{exit_when_output_closes, is_standard_stream, watch_output};
pub(crate) use pool::{Pool, Ticket};
pub(crate) use progress::{progress_bar, status_line};
pub(crate) use shard::Shard;
