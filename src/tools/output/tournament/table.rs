//! A run as text for people.

use crate::game::Color;
use crate::record::{Ending, plain_text};
use crate::tools::arena::{
    Entrant, Fixture, MatchScore, Played, Rating, SprtState, Standings, Verdict,
};
use crate::tools::output::columns::align;

/// A crosstable of more players than this is too wide to read.
const WIDEST_CROSSTABLE: usize = 32;

pub(super) fn game(fixture: &Fixture, played: &Played) -> String {
    let name = |side| played.game.player_name(side).unwrap_or("?");
    let winner = played.result.winner.map(name);
    let reason = played.game.comment.as_deref();
    let outcome = match (winner, played.discs(), played.result.ending) {
        (None, ..) => "a draw".into(),
        (Some(winner), Some(discs), _) => format!("{winner} wins by {}", discs.abs()),
        (Some(winner), None, Ending::Agreement) => format!("{winner} wins by adjudication"),
        (Some(winner), None, Ending::Resignation) => format!("{winner} wins by resignation"),
        (Some(winner), None, _) => format!("{winner} wins by forfeit"),
    } + &reason.map(|reason| format!(": {reason}")).unwrap_or_default();
    let [black, white] = [Color::Black, Color::White].map(name);
    format!("Game {}: {black} against {white}: {outcome}", fixture.index + 1)
}

/// The table of standings, and the state of the test if there is one.
pub(super) fn standings(standings: &Standings) -> String {
    let heading = "Engine,Games,Wins,Draws,Losses,Points,Discs,Elo,Error,Forfeits,s/game";
    let row = |index: usize| {
        let (total, conduct) = (standings.total(index), standings.conduct(index));
        let seconds = conduct.thinking.as_secs_f64() / total.games().max(1) as f64;
        let mut row = vec![name(standings, index)];
        row.extend([total.games(), total.wins, total.draws, total.losses].map(|n| n.to_string()));
        row.extend(
            [
                total.score().map(|score| format!("{:.1}%", 100.0 * score)),
                total.mean_discs().map(|discs| format!("{discs:+.2}")),
                total.elo().map(|elo| format!("{elo:+.1}")),
                total.elo_error().map(|error| format!("±{error:.1}")),
            ]
            .map(|cell| cell.unwrap_or("-".into())),
        );
        row.extend([conduct.forfeits.to_string(), format!("{seconds:.2}")]);
        row
    };
    let heading = heading.split(',').map(String::from).collect();
    let table = align(heading, standings.ranking().into_iter().map(row));
    match standings.sprt {
        Some(state) => format!("{table}\n{}", sprt(state)),
        None => table,
    }
}

fn name(standings: &Standings, entrant: usize) -> String {
    plain_text(standings.name(entrant)).into_owned()
}

pub(super) fn result(results: &Standings, entrants: &[Entrant]) -> String {
    let (mut lines, count) = (vec![standings(results)], results.entrants().len());
    if count == 2 {
        let pairs = results.total(0).pairs.map(|count| count.to_string()).join(", ");
        let first = name(results, 0);
        lines.push(format!("Pairs in which {first} took 0, ½, 1, 1½ and 2 points: {pairs}"));
    } else if count <= WIDEST_CROSSTABLE {
        lines.push(format!("\n{}", crosstable(results)));
    }
    if count > 2 || entrants.is_empty() {
        lines.push(format!("\n{}\n", rating_list(results)));
    }
    if results.repeats > 0 {
        lines.push(format!("Games that repeat an earlier one: {}", results.repeats));
    }
    let limit = |entrant: &Entrant| format!("{} {}", entrant.name, entrant.limit);
    let limits = Vec::from_iter(entrants.iter().map(limit)).join(", ");
    let label = if limits.is_empty() { "" } else { " Limits: " };
    lines.push(format!("Rules: {}.{label}{limits}", super::rules(results)));
    lines.join("\n")
}

fn rating_list(standings: &Standings) -> String {
    let mut list = Vec::from_iter(standings.ratings().into_iter().enumerate());
    list.sort_by(|(_, one), (_, next)| {
        one.group.cmp(&next.group).then(next.elo.total_cmp(&one.elo))
    });
    let groups = Vec::from_iter(list.chunk_by(|(_, one), (_, next)| one.group == next.group));
    let table = |(group, number): (&&[(usize, Rating)], u32)| {
        let title = match groups.len() {
            1 => "Rating list".into(),
            _ => format!("Group {number}, which has met no other"),
        };
        let row = |(&(index, Rating { elo, error, .. }), place): (&(usize, Rating), u32)| {
            let (name, games) = (name(standings, index), standings.total(index).games());
            vec![
                format!("{place} {name}"),
                format!("{elo:+.1}"),
                format!("±{error:.1}"),
                games.to_string(),
            ]
        };
        let heading = vec![title, "Rating".into(), "Error".into(), "Games".into()];
        align(heading, group.iter().zip(1..).map(row))
    };
    Vec::from_iter(groups.iter().zip(1..).map(table)).join("\n\n")
}

pub(super) fn sprt(state: SprtState) -> String {
    let (test, [lower, upper]) = (state.test, state.test.bounds());
    let verdict = match state.verdict() {
        Some(Verdict::H0) => "H0 accepted",
        Some(Verdict::H1) => "H1 accepted",
        None => "undecided",
    };
    format!(
        "SPRT of {} Elo (H0) against {} (H1): LLR {:+.2}, bounds {lower:+.2} and {upper:+.2}: {verdict}",
        test.elo0, test.elo1, state.llr
    )
}

/// Each row's points and games against each column.
fn crosstable(standings: &Standings) -> String {
    let ranking = standings.ranking();
    let cell = |tally: MatchScore| match tally.games() {
        0 => "-".into(),
        games => format!("{}/{games}", tally.points()),
    };
    let row = |(place, &index): (usize, &usize)| {
        let mut row = vec![format!("{} {}", place + 1, name(standings, index))];
        row.extend(ranking.iter().map(|&other| cell(standings.between(index, other))));
        row
    };
    let mut heading = vec!["Crosstable".to_owned()];
    heading.extend((1..=ranking.len()).map(|place| place.to_string()));
    align(heading, ranking.iter().enumerate().map(row))
}
