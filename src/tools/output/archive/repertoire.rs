//! A player's openings with each colour.

use serde_json::{Value, json};

use super::{TALLY_HEADING, name_of, tally_cells, text_of, with_tally};
use crate::game::{Move, NamedOpening};
use crate::record::{Game, plain_text};
use crate::study::archive::{Branch, Departure, Repertoire};
use crate::tools::output::counted;
use crate::tools::output::fields::move_names;

/// How many departures from the book the table shows for each colour.
const DEPARTURES_SHOWN: usize = 10;

pub(crate) fn repertoire(player: &str, sides: &[Repertoire], json: bool) -> String {
    if json {
        let games: u64 = sides.iter().map(|side| side.results.games).sum();
        let mut whole = json!({ "player": player, "games": games });
        for side in sides {
            whole[side.side.to_string().to_lowercase()] = object(side);
        }
        return format!("{whole}\n");
    }
    let tables = sides.iter().map(|side| text_of(table(&plain_text(player), side)));
    Vec::from_iter(tables).join("\n")
}

fn transcript(line: &Game) -> String {
    line.moves().map(|played| played.to_string()).collect()
}

fn object(repertoire: &Repertoire) -> Value {
    let branch = |Branch { level, line, results, transposes, .. }: &Branch| {
        let (line, opening) = (transcript(line), name_of(line.opening()));
        let fields =
            json!({ "line": line, "level": level, "opening": opening, "transposes": transposes });
        with_tally(fields, results)
    };
    let departure = |Departure { line, played, best, loss, results }: &Departure| {
        let fields = json!({
            "line": transcript(line),
            "opening": name_of(line.opening()),
            "move": played.to_string(),
            "best": best.to_string(),
            "loss": loss,
        });
        with_tally(fields, results)
    };
    let mut object = with_tally(json!({ "depth": repertoire.depth }), &repertoire.results);
    object["lines"] = repertoire.branches.iter().map(branch).collect();
    object["departures"] = repertoire.departures.iter().map(departure).collect();
    object
}

fn table(
    player: &str,
    Repertoire { side, results, depth, branches, departures }: &Repertoire,
) -> Vec<String> {
    let mut lines = vec![format!("{player} as {side}: {}", counted(results.games, "game"))];
    if results.games > 0 {
        lines.extend([String::new(), format!("{TALLY_HEADING}  lines, up to move {depth}")]);
        lines.push(format!("{}  all", tally_cells(results)));
        lines.extend(branches.iter().map(branch_row));
    }
    if !departures.is_empty() {
        lines.extend([String::new(), format!("{TALLY_HEADING}  leaves the book's best")]);
        lines.extend(departures.iter().take(DEPARTURES_SHOWN).map(departure_row));
        let more = departures.len().saturating_sub(DEPARTURES_SHOWN);
        lines.extend((more > 0).then(|| format!("and {more} more, which --json lists")));
    }
    lines
}

/// As players count: by the discs placed.
fn number_after(moves: impl Iterator<Item = Move>) -> usize {
    moves.filter_map(Move::square).count() + 1
}

fn branch_row(Branch { level, line, fork, results, transposes }: &Branch) -> String {
    let moves = move_names(&Vec::from_iter(line.moves().skip(*fork))).join(" ");
    let number = number_after(line.moves().take(*fork));
    let newly_named = NamedOpening::along(line.positions().skip(fork + 1));
    let notes = name_of(newly_named).into_iter().chain(transposes.then_some("transposes"));
    let notes = String::from_iter(notes.map(|note| format!("  ({note})")));
    format!("{}  {}{number}. {moves}{notes}", tally_cells(results), " ".repeat(*level))
}

fn departure_row(Departure { line, played, best, loss, results }: &Departure) -> String {
    let verdict = match loss {
        Some(loss) => format!("loses {:.2} against {best}", loss.discs()),
        None => format!("is not in the book, which plays {best}"),
    };
    let number = number_after(line.moves());
    format!("{}  {} {number}. {played} {verdict}", tally_cells(results), transcript(line))
}
