//! What was played from a position.

use serde_json::{Value, json};

use super::{TALLY_HEADING, name_of, tally_cells, text_of, with_tally};
use crate::game::Color;
use crate::record::plain_text;
use crate::study::archive::{Continuation, Exploration, Sighted};
use crate::tools::output::fields::move_names;
use crate::tools::output::{counted, game_title};

/// How many of a listed game's next moves the table shows.
const SEQUEL_SHOWN: usize = 6;

/// `player` is whose games were looked at, and `lists_games` whether a list was asked for.
pub(crate) fn exploration(
    found: &Exploration,
    player: Option<&str>,
    lists_games: bool,
    json: bool,
) -> String {
    if json { format!("{}\n", object(found, player, lists_games)) } else { table(found, player) }
}

fn object(found: &Exploration, player: Option<&str>, lists_games: bool) -> Value {
    let continuation = |it: &Continuation| {
        let mut object = with_tally(json!({ "move": it.played.to_string() }), &it.results);
        object["book"] = json!(it.book);
        object["opening"] = json!(name_of(it.opening));
        object
    };
    let heading = json!({
        "board": found.position.to_string(),
        "rules": found.position.rules().to_string(),
        "opening": name_of(found.opening),
        "player": player,
        "searched": found.searched,
    });
    let mut object = with_tally(heading, &found.results);
    object["book"] = json!(found.book.map(|(_, score)| score));
    object["book_move"] = json!(found.book.map(|(best, _)| best.to_string()));
    object["moves"] = found.moves.iter().map(continuation).collect();
    if lists_games {
        object["list"] = found.listed.iter().map(game_object).collect();
    }
    object
}

fn game_object(sighted: &Sighted) -> Value {
    let game = &sighted.entry.game;
    json!({
        "black": game.player_name(Color::Black),
        "white": game.player_name(Color::White),
        "event": game.event(),
        "date": game.date(),
        "result": game.result().map(|result| result.to_text(game.rules())),
        "score": game.result().and_then(|result| result.score),
        "source": sighted.entry.origin.to_string(),
        "next": move_names(&Vec::from_iter(sighted.sequel())),
    })
}

fn table(found: &Exploration, player: Option<&str>) -> String {
    let side = found.position.side_to_move();
    let opening = name_of(found.opening).unwrap_or("This position");
    let whose = player.map_or(String::new(), |name| format!(" of {}", plain_text(name)));
    let (games, searched) = (found.results.games, counted(found.searched, "game"));
    let mut lines = vec![
        found.position.to_string(),
        format!("{opening}: reached in {games} of {searched}{whose}. Results are for {side}."),
    ];
    if games > 0 {
        lines.extend([String::new(), format!("move{TALLY_HEADING}    book")]);
        lines.extend(found.moves.iter().map(move_row));
        lines.push(format!("all {}", tally_cells(&found.results)));
    }
    if let Some((best, score)) = found.book {
        let sentence = format!("The book plays {best}, for {:+.2}.", score.discs());
        lines.extend([String::new(), sentence]);
    }
    if !found.listed.is_empty() {
        lines.push(String::new());
        lines.extend(found.listed.iter().map(game_row));
        let more = games - found.listed.len() as u64;
        lines.extend((more > 0).then(|| format!("and {more} more; --limit N lists N")));
    }
    text_of(lines)
}

fn move_row(Continuation { played, results, book, opening }: &Continuation) -> String {
    let book = book.map_or(String::new(), |score| format!("{:+.2}", score.discs()));
    format!("{played:<4}{}{book:>8}  {}", tally_cells(results), name_of(*opening).unwrap_or(""))
}

fn game_row(sighted: &Sighted) -> String {
    let game = &sighted.entry.game;
    let result = game.result().map_or("*".into(), |result| result.to_text(game.rules()));
    let sequel = move_names(&Vec::from_iter(sighted.sequel().take(SEQUEL_SHOWN))).join(" ");
    let title = game_title(game).map_or(String::new(), |title| title + "  ");
    format!("{result:>5}  {sequel:<17}  {title}[{}]", sighted.entry.origin)
}
