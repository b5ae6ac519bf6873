//! The way into the search: a request goes in, and reports come out. [`LocalEngine`] searches on its
//! caller's thread, and [`Engine`] is one of those on a thread of its own.

pub(crate) mod bench;
pub(crate) mod data;
mod error;
mod level;
mod local;
mod opening;
pub(crate) mod options;
mod threaded;
mod weights;

pub use crate::search::{Clock, Goal, Limits, Line, Report, Request, Stop};
#[cfg(feature = "tools")]
pub(crate) use crate::search::{Control, SEARCH_STACK_BYTES};
pub use error::{EngineError, EngineErrorKind};
pub use local::LocalEngine;
pub use options::Setting;
pub use threaded::{Engine, Event, Search};
pub use weights::Weights;
