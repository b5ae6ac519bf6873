//! The subcommands that analyse and play, run as a user runs them.

mod analyze;
mod batches;
mod board;
mod board_backend;
mod data_sets;
mod drill;
mod explore;
mod help;
mod inputs;
mod interrupts;
mod pastes;
mod perft;
mod play;
mod players;
mod prove;
mod readme;
mod repertoire;
mod review;
mod shards;
mod solve;
mod support;
mod terminal;
mod train;
