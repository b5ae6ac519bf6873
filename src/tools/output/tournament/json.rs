//! A run as JSON objects.

use std::time::Duration;

use serde_json::{Value, json};

use crate::game::Color;
use crate::record::{Ending, Game};
use crate::tools::arena::{Entrant, Fixture, MatchScore, Played, SprtState, Standings, Verdict};

pub(super) fn game(fixture: &Fixture, played: &Played, standings: &Standings) -> Value {
    let moves = |game: &Game| game.moves().map(|played| played.to_string()).collect::<Vec<_>>();
    let seconds = |side| rounded(Some(played.times(side).sum::<Duration>().as_secs_f64()), 6);
    json!({
            "game": fixture.index + 1,
            "black": played.game.player_name(Color::Black),
            "white": played.game.player_name(Color::White),
            "winner": played.result.winner.map(|side| side.to_string().to_lowercase()),
            "score": played.discs(),
            "ending": match played.result.ending {
                Ending::Normal => "normal",
    Ending::Agreement => "adjudication",
                Ending::Resignation => "resignation",
                Ending::Timeout => "time",
                Ending::Forfeit => "forfeit",
            },
            "reason": played.game.comment,
            "black_seconds": seconds(Color::Black),
            "white_seconds": seconds(Color::White),
            "start": played.game.start().to_string(),
            "opening": moves(&played.opening()),
            "moves": moves(&played.game),
            "llr": rounded(standings.sprt.map(|state| state.llr), 3),
        })
}

/// The first engine's results, then every engine's under `engines`.
pub(super) fn result(standings: &Standings, entrants: &[Entrant]) -> Value {
    let ratings = standings.ratings();
    let engine = |index: usize| {
        let conduct = standings.conduct(index);
        let against = |(other, results)| tally(standings.name(other), results);
        let mut engine = tally(standings.name(index), &standings.total(index));
        engine["limits"] = entrants.get(index).map(|entrant| entrant.limit.to_string()).into();
        engine["forfeits"] = conduct.forfeits.into();
        engine["time_losses"] = conduct.time_losses.into();
        engine["seconds"] = rounded(Some(conduct.thinking.as_secs_f64()), 6);
        engine["time_used"] =
            rounded(entrants.get(index).and_then(|it| conduct.time_used(it.limit)), 3);
        engine["rating"] = rounded(Some(ratings[index].elo), 1);
        engine["rating_error"] = rounded(Some(ratings[index].error), 1);
        engine["group"] = (ratings[index].group + 1).into();
        engine["opponents"] = standings.opponents(index).map(against).collect();
        engine
    };
    let mut result = tally(standings.name(0), &standings.total(0));
    let forfeits = standings.entrants().map(|index| standings.conduct(index).forfeits);
    result["forfeits"] = forfeits.sum::<u64>().into();
    result["repeats"] = standings.repeats.into();
    result["rules"] = super::rules(standings).into();
    result["sprt"] = standings.sprt.map(sprt).into();
    result["engines"] = standings.entrants().map(engine).collect();
    result
}

fn tally(name: &str, tally: &MatchScore) -> Value {
    json!({
        "name": name,
        "games": tally.games(),
        "wins": tally.wins,
        "draws": tally.draws,
        "losses": tally.losses,
        "share": rounded(tally.score(), 4),
        "mean_discs": rounded(tally.mean_discs(), 2),
        "elo": rounded(tally.elo(), 1),
        "elo_error": rounded(tally.elo_error(), 1),
        "pairs": tally.pairs,
    })
}

fn sprt(state: SprtState) -> Value {
    let test = state.test;
    json!({
        "elo0": test.elo0,
        "elo1": test.elo1,
        "alpha": test.alpha,
        "beta": test.beta,
        "llr": rounded(Some(state.llr), 3),
        "bounds": test.bounds().map(|bound| rounded(Some(bound), 3)),
        "accepted": state.verdict().map(|verdict| if verdict == Verdict::H1 { "H1" } else { "H0" }),
    })
}

fn rounded(value: Option<f64>, decimals: i32) -> Value {
    let scale = 10f64.powi(decimals);
    // Adding zero turns -0 into 0.
    value.map(|value| (value * scale).round() / scale + 0.0).into()
}
