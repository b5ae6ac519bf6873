//! Problems to practise on, and the verdict on each answer.
//!
//! A problem comes from a game, a review or an opening. The [`Coach`] turns it into an
//! [`Attempt`], judges each move, plays the other side, and stops only at a real choice.

mod coach;
mod problem;
mod question;
pub(crate) mod sentences;

#[cfg(feature = "tools")]
pub(crate) use coach::DrillScore;
pub(crate) use coach::{Attempt, Coach, Reply};
#[cfg(feature = "tools")]
pub(crate) use problem::MOST_EMPTIES;
pub(crate) use problem::{Kind, Problem, Syllabus, shuffled};
#[cfg(feature = "tools")]
pub(crate) use question::Verdict;
