//! Othello Quest's games.

use std::time::Duration;

use serde::Deserialize;
use serde_json::Value;

use super::unknown;
use crate::game::{Move, Position, Rules, Score};
use crate::record::{Ending, Game, GameResult, RecordError, Turn, text};

#[derive(Deserialize)]
struct Record {
    position: Play,
    #[serde(default)]
    players: Vec<Named>,
}

#[derive(Deserialize)]
struct Play {
    /// Drawn opening moves, played before the others.
    #[serde(rename = "startPos")]
    opening: Option<String>,
    moves: Vec<Step>,
}

/// The last one may hold only how the game ended.
#[derive(Deserialize)]
struct Step {
    #[serde(rename = "m")]
    played: Option<String>,
    #[serde(rename = "t")]
    milliseconds: Option<f64>,
    /// Such as `LOSE:RESIGN`, for the side whose turn it is.
    #[serde(rename = "s")]
    status: Option<String>,
}

#[derive(Deserialize)]
struct Named {
    name: Option<String>,
    #[serde(rename = "oldR", default)]
    rating: Value,
}

pub(super) fn game_of(value: &Value, rules: Rules) -> Result<Game, RecordError> {
    let Record { position, players } = Record::deserialize(value).map_err(unknown)?;
    let mut game = Game::new(Position::start(rules));
    let drawn = Move::parse_list(position.opening.as_deref().unwrap_or(""));
    game.drawn = drawn.map_or(0, |moves| moves.len() as u8);
    let opening = Step { played: position.opening, milliseconds: None, status: None };
    for Step { played, milliseconds, status } in std::iter::once(opening).chain(position.moves) {
        let written = played.as_deref().map_or("", |word| if word == "-" { "pass" } else { word });
        let time = milliseconds.filter(|time| (0.0..1e12).contains(time));
        let time = time.map(|time| Duration::from_millis(time as u64));
        for played in Move::parse_list(written).map_err(|error| game.at_next_move(error))? {
            game.push_recorded(None, Turn { played, score: None, time })?;
        }
        if let Some(status) = status.filter(|_| !game.position().is_over()) {
            game.recorded_result = result(&status, game.position());
        }
    }
    for (player, named) in game.players.iter_mut().zip(players) {
        player.name = named.name.as_deref().and_then(text::field);
        player.rating = named.rating.as_f64();
    }
    Ok(game)
}

fn result(status: &str, position: Position) -> Option<GameResult> {
    let (verdict, cause) = status.split_once(':').unwrap_or((status, ""));
    let (side, ending) = (position.side_to_move(), Ending::from_phrase(cause));
    match verdict {
        "WIN" => Some(GameResult::won_by(side, ending)),
        "LOSE" => Some(GameResult::won_by(side.opponent(), ending)),
        "DRAW" => Some(GameResult::by_score(Score::ZERO, ending)),
        _ => None,
    }
}
