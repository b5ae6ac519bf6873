//! What a book's searches cost.

use crate::book::margin::balanced_iteration;
use crate::search::{Confidence, Iteration, deepest_midgame};

/// What even the shortest search takes.
const START: f64 = 500.0;
/// The times of selective solves, in those of the deepest midgame search, unless an exact one is quicker.
const SELECTIVE_TIMES: [f64; 6] = [2.0, 3.0, 6.0, 15.0, 40.0, f64::INFINITY];

/// The usual time of a search, in midgame nodes. Only the ratios matter.
pub(super) fn cost(empties: u32, depth: u8) -> f64 {
    START
        + match balanced_iteration(depth, empties) {
            Iteration::Plies(plies) => midgame(plies),
            Iteration::Score(sure) | Iteration::Sign(sure) => to_the_end(empties, sure),
        }
}

/// From about nine plies on, pruning makes each further one cheap.
fn midgame(plies: u32) -> f64 {
    25_000.0 * if plies < 9 { 2.2f64 } else { 1.25 }.powi(plies as i32 - 9)
}

fn to_the_end(empties: u32, confidence: Confidence) -> f64 {
    let exact = 50_000.0 * 2f64.powi(empties as i32 - 16);
    exact.min(confidence.pick(SELECTIVE_TIMES) * midgame(deepest_midgame(empties)))
}
