//! What people ask of games: playing one, judging one, finding some, and practising on them.

pub(crate) mod appraisal;
pub(crate) mod archive;
pub(crate) mod board;
pub(crate) mod drill;
mod in_progress;
pub(crate) mod repertoire;
pub(crate) mod review;
mod words;

pub use in_progress::GameInProgress;
pub(crate) use words::{counted, game_title, result_text};
