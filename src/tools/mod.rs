//! The `outflank` command: all that prints, or speaks a protocol.

mod arena;
mod batch;
mod book_builder;
pub(crate) mod cli;
mod conversion;
mod engines;
#[cfg(fuzzing)]
pub mod fuzzing;
mod jobs;
mod output;
mod perft;
mod protocol;
pub(crate) mod prove;
mod terminal;
pub(crate) mod train;
mod web;
