//! A player's own opening lines: what they are, practising them, and where they fall short.

mod audit;
mod lines;
mod practice;
#[cfg(test)]
mod tests;

pub(crate) use audit::{Gap, Replies, Weakness};
pub(crate) use lines::Repertoire;
pub(crate) use practice::{Progress, Rehearsal};
