//! What the subcommands have in common.

mod flags;
mod progress;

pub(crate) use flags::{EngineFlags, RulesFlag};
pub(crate) use progress::progress_bar;
