//! Training data: the scored games that self-play stores.

mod codec;
mod read;
#[cfg(test)]
mod tests;

pub(crate) use codec::{Batch, Label, Recipe, Turn};
pub(crate) use read::AS_GAMES;
