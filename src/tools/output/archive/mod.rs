//! What an archive says about a position or a player.

mod exploration;
mod repertoire;

pub(crate) use exploration::exploration;
pub(crate) use repertoire::repertoire;
use serde_json::{Value, json};

use crate::game::NamedOpening;
use crate::study::archive::Results;

const TALLY_HEADING: &str = "  games    won  drawn   lost  points    mean";

fn tally_cells(results: &Results) -> String {
    let Results { games, wins, draws, losses, .. } = results;
    let points = results.points().map_or(String::new(), |share| format!("{:.0}%", share * 100.0));
    let mean = results.mean().map_or(String::new(), |mean| format!("{:+.1}", mean.discs()));
    format!("{games:>7}{wins:>7}{draws:>7}{losses:>7}{points:>8}{mean:>8}")
}

/// `object` with the results's fields after its own.
fn with_tally(mut object: Value, results: &Results) -> Value {
    let Results { games, wins, draws, losses, .. } = *results;
    for (name, count) in [("games", games), ("wins", wins), ("draws", draws), ("losses", losses)] {
        object[name] = count.into();
    }
    object["mean"] = json!(results.mean());
    object
}

fn name_of(opening: Option<&NamedOpening>) -> Option<&'static str> {
    opening.map(NamedOpening::name)
}

fn text_of(lines: Vec<String>) -> String {
    lines.iter().map(|line| format!("{}\n", line.trim_end())).collect()
}
