//! Growing a book, looking after it, and exchanging it with other programs.
//!
//! The book is loaded as a [`Tree`](super::Tree), and a [`Plan`] names the searches to make.

mod check;
mod cost;
mod deepening;
pub(crate) mod edax;
mod editor;
mod egaroucid;
mod foreign;
mod growth;
mod import;
mod leaf_search;
mod listing;
mod merging;
mod plan;
mod pruning;
#[cfg(test)]
pub(crate) mod tests;
mod traffic;
mod umigame;
mod walks;

pub(crate) use deepening::{Recheck, Uniform};
pub(crate) use editor::Editor;
pub(crate) use growth::{Growth, Reach};
pub(crate) use import::import;
pub(crate) use leaf_search::LeafSearch;
pub(crate) use merging::Merging;
pub(crate) use plan::{Learning, Plan, Task};
pub(crate) use pruning::Pruning;
pub(crate) use traffic::Audience;
pub(crate) use umigame::Umigame;
