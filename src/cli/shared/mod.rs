//! What the subcommands have in common.

mod flags;
mod interrupt;
mod pipe;
mod progress;
mod result;
mod shard;

pub(crate) use flags::{EngineFlags, RulesFlag, ThreadsFlag};
pub(crate) use interrupt::on_interrupt;
pub(crate) use pipe::{exit_when_output_closes, is_standard_stream};
pub(crate) use progress::progress_bar;
pub(crate) use result::result_text;
pub(crate) use shard::Shard;
