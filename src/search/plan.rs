//! Which passes a request gets.

use super::{Confidence, Goal, Pass, Request};

/// The passes in order; the last gives all that the request allows.
pub(super) fn passes(request: &Request) -> Vec<Pass> {
    let (empties, limits) = (request.position.empties(), &request.limits);
    if let Some(depth) =
        limits.depth.filter(|&depth| depth < empties && empties > limits.solve_from)
    {
        return (1..=depth.max(1)).map(Pass::Plies).collect();
    }
    // A search that may be cut short needs a good move at every moment; a proof needs only a guess.
    let deepest = match request.goal {
        Goal::Solve | Goal::Wld => empties.saturating_sub(14),
        Goal::Play | Goal::Analyze => empties.saturating_sub(7),
    };
    let last = limits.confidence.map_or(Confidence::EXACT, Confidence::at_least);
    let to_end = if request.goal == Goal::Wld { Pass::Sign } else { Pass::Score };
    let selective = Confidence::all().filter(|&step| step < last && pays(step, empties));
    (1..=deepest.max(1)).map(Pass::Plies).chain(selective.chain([last]).map(to_end)).collect()
}

/// Whether a selective pass saves the next one more than it costs.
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
