//! Problems to practise on, and the verdict on each answer.
//!
//! A problem comes from a game, a review or an opening. The [`Coach`] turns it into an
//! [`Attempt`], judges each move, plays the other side, and stops only at a real choice.

mod coach;
mod problem;
mod question;
pub(crate) mod sentences;

pub(crate) use coach::{Attempt, Coach, DrillScore, Reply};
pub(crate) use problem::{Kind, MOST_EMPTIES, Problem, Syllabus, shuffled};
pub(crate) use question::Verdict;
