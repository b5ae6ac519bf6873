//! One solve, kept in a folder as a tree whose leaves are independent tasks.
//!
//! As in APHID, the top of the tree is searched again and again, with estimates where there are no
//! results yet. `tree` holds it, `standing` backs up its scores, `strategy` chooses the moves that
//! would prove the expected value, `needs` gathers their leaves, and `agenda` says what to do with
//! them. Estimates and scouts only choose the work: the value rests on proved results alone.
//! `dispatch` hands it out, to the threads of `work` or through the pipe of `follow`.

mod agenda;
mod answer;
mod check;
pub(crate) mod cost;
mod dispatch;
mod folder;
mod follow;
mod needs;
mod pass;
mod problem;
mod proof;
mod results;
mod running;
#[cfg(feature = "lockstep")]
pub(crate) mod simulation;
mod split;
mod standing;
mod status;
mod strategy;
mod task;
#[cfg(test)]
mod tests;
mod tree;
mod work;

pub(crate) use answer::{Answer, Finding};
pub(crate) use check::check;
pub(crate) use folder::Folder;
pub(crate) use follow::follow;
pub(crate) use proof::Proof;
pub(crate) use status::Status;
pub(crate) use work::{run_tasks, run_to_the_end};
