//! Which iterations a request gets.

use super::confidence::Confidence;
use super::request::{Goal, Request};
use super::tuning::SOLVING_GAP;
use crate::game::{Rules, Score};

/// A window this narrow says where to look for the score, so a rough guess will do.
const NARROW_WINDOW: Score = Score::from_discs(24);

/// One round of iterative deepening.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Iteration {
    Plies(u32),
    /// To the end of the game, for the score.
    Score(Confidence),
    /// To the end of the game, for the sign of the score.
    Sign(Confidence),
}

/// The iterations in order; the last gives all that the request allows.
pub(super) fn iterations(request: &Request) -> Vec<Iteration> {
    let (empties, limits) = (request.position.empties(), &request.limits);
    if let Some(depth) =
        limits.depth.filter(|&depth| depth < empties && empties > limits.solve_from)
    {
        return (1..=depth.max(1)).map(Iteration::Plies).collect();
    }
    // A search that may be cut short needs a good move at every moment; a proof needs only a guess.
    let is_narrow = request.window.is_some_and(|(alpha, beta)| beta - alpha <= NARROW_WINDOW);
    let deepest = match request.goal {
        Goal::Solve if is_narrow => empties.saturating_sub(20),
        Goal::Solve | Goal::Wld => empties.saturating_sub(14),
        Goal::Play | Goal::Analyze => deepest_midgame(empties),
    };
    let last = limits.confidence.map_or(Confidence::EXACT, Confidence::at_least);
    let to_end = if request.goal == Goal::Wld { Iteration::Sign } else { Iteration::Score };
    let selective = Confidence::all().filter(|&step| step < last && pays(step, empties));
    (1..=deepest.max(1)).map(Iteration::Plies).chain(selective.chain([last]).map(to_end)).collect()
}

/// Any nearer to the end, a midgame search costs as much as a selective solve.
pub(crate) fn deepest_midgame(empties: u32) -> u32 {
    empties.saturating_sub(SOLVING_GAP.count())
}

/// The most of the table that a search can fill, where that is known: it doubles with each empty
/// square. It goes up in wide steps, since each one loses the entries of earlier searches.
pub(super) fn table_megabytes(request: &Request) -> Option<usize> {
    let rules = request.position.rules();
    let is_known = matches!(request.goal, Goal::Solve | Goal::Wld) && rules == Rules::OTHELLO;
    let megabytes = match request.position.empties() {
        ..=20 => 4,
        21..=23 => 16,
        24..=26 => 128,
        _ => return None,
    };
    is_known.then(|| megabytes * request.lines.clamp(1, 8))
}

/// Whether a selective iteration saves the next one more than it costs. Each costs a few times the
/// one before, and saves the next a share of its work, so small problems skip every other step and
/// the smallest skip them all.
fn pays(confidence: Confidence, empties: u32) -> bool {
    let least_empties = match confidence.percent() {
        ..=73 => 18,
        74..=87 => 25,
        88..=95 => 18,
        96..=98 => 28,
        _ => 22,
    };
    empties >= least_empties
}
