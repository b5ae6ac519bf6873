//! An evaluation's error, by phase of the game.

use serde_json::json;

use crate::game::{Position, Rules};
use crate::tools::train::report::{Errors, PHASE_EMPTIES};

/// A line for each phase that has positions, and one for the whole game.
pub(crate) fn errors(phases: &[Errors], rules: Rules, json: bool) -> String {
    let squares = Position::start(rules).empties() as usize;
    let span = |phase: usize| [phase * PHASE_EMPTIES + 1, squares.min((phase + 1) * PHASE_EMPTIES)];
    let whole = ([1, squares], phases.iter().copied().sum::<Errors>());
    let rows = phases.iter().enumerate().map(|(phase, &errors)| (span(phase), errors));
    let line = |([fewest, most], errors): ([usize; 2], Errors)| {
        let (positions, mean, rms) = (errors.positions, errors.mean(), errors.root_mean_square());
        if json {
            let row = json!({
                "fewest_empties": fewest,
                "most_empties": most,
                "positions": positions,
                "mean_error": mean,
                "rms_error": rms,
            });
            format!("{row}\n")
        } else {
            let span = format!("{fewest}-{most}");
            format!("{span:>7}  {positions:>9}  {mean:>10.3}  {rms:>9.3}\n")
        }
    };
    let heading = (!json).then(|| "empties  positions  mean error  rms error\n".into());
    let lines = rows.filter(|(_, errors)| errors.positions > 0).chain([whole]).map(line);
    heading.into_iter().chain(lines).collect()
}
