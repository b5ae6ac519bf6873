//! The calls behind the class `Game`, which keeps a game as SGF.

use std::io::Cursor;

use outflank::{Color, Format, Game, Move, NamedOpening, Position, Reader, Writer};
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

use crate::{Outcome, parse_rules, position};

pub fn read(text: Option<String>, rules: Option<String>) -> Outcome<Game> {
    let rules = parse_rules(rules)?;
    Ok(match text {
        Some(text) => Game::parse(&text, rules)?,
        None => Game::new(Position::start(rules.unwrap_or_default())),
    })
}

pub fn describe(game: &Game) -> Outcome<Value> {
    let result = game.result();
    Ok(json!({
        "sgf": game.to_text(Format::Sgf)?,
        "start": position::describe(game.start()),
        "position": position::describe(game.position()),
        "moves": Vec::from_iter(game.moves()),
        "moveScores": Vec::from_iter(game.move_scores()),
        "black": game.player_name(Color::Black),
        "white": game.player_name(Color::White),
        "event": game.event(),
        "date": game.date(),
        "comment": game.comment,
        "opening": game.opening().map(NamedOpening::name),
        "winner": result.map(|result| result.winner.map_or(json!("draw"), |side| json!(side))),
        "score": result.and_then(|result| result.score),
    }))
}

#[wasm_bindgen(js_name = readGame)]
pub fn read_game(text: Option<String>, rules: Option<String>) -> Outcome {
    Ok(describe(&read(text, rules)?)?.to_string())
}

#[wasm_bindgen(js_name = gameFrom)]
pub fn game_from(state: &str) -> Outcome {
    Ok(describe(&Game::new(position::restore(state)?))?.to_string())
}

#[wasm_bindgen(js_name = withDetails)]
pub fn with_details(sgf: &str, details: &str) -> Outcome {
    let [black, white, event, date]: [Option<String>; 4] = serde_json::from_str(details)?;
    let mut game: Game = sgf.parse()?;
    for (side, name) in [(Color::Black, black), (Color::White, white)] {
        let known = &mut game.player_mut(side).name;
        *known = name.or(known.take());
    }
    game.event = event.or(game.event);
    date.inspect(|date| game.set_date(date));
    Ok(describe(&game)?.to_string())
}

#[wasm_bindgen]
pub fn continued(sgf: &str, moves: &str) -> Outcome {
    let mut game: Game = sgf.parse()?;
    for played in Move::parse_list(moves)? {
        game.add_move(game.end(), played)?;
    }
    Ok(describe(&game)?.to_string())
}

#[wasm_bindgen]
pub fn positions(sgf: &str) -> Outcome {
    Ok(position::describe_all(sgf.parse::<Game>()?.positions()))
}

#[wasm_bindgen(js_name = toText)]
pub fn to_text(sgf: &str, format: &str) -> Outcome {
    Ok(sgf.parse::<Game>()?.to_text(format.parse()?)?)
}

/// The bytes of a file of games, and what is amiss with them.
#[wasm_bindgen(getter_with_clone)]
pub struct Written {
    pub bytes: Vec<u8>,
    pub warnings: Vec<String>,
}

#[wasm_bindgen(js_name = writeGames)]
pub fn write_games(games: Vec<String>, format: &str) -> Outcome<Written> {
    let mut writer = Writer::new(Vec::new(), format.parse()?);
    for (number, sgf) in (1..).zip(games) {
        writer.write(&sgf.parse()?).map_err(|error| format!("game {number}: {error}"))?;
    }
    let loss = Some(writer.loss()).filter(|loss| !loss.is_empty());
    let loss = loss.map(|loss| format!("{format} leaves out {loss}"));
    let warnings = writer.caveat().map(String::from).into_iter().chain(loss).collect();
    Ok(Written { bytes: writer.finish()?, warnings })
}

/// The games of a file. A bad one is refused, and the rest still follow.
#[wasm_bindgen]
pub struct GameReader(Reader);

#[wasm_bindgen]
impl GameReader {
    #[wasm_bindgen(constructor)]
    pub fn new(
        bytes: Vec<u8>,
        rules: Option<String>,
        encoding: Option<String>,
    ) -> Outcome<GameReader> {
        let reader = Reader::new(Cursor::new(bytes)).with_rules(parse_rules(rules)?);
        Ok(GameReader(match encoding {
            Some(label) => reader.with_encoding(&label)?,
            None => reader,
        }))
    }

    pub fn read(&mut self) -> Outcome {
        let game = self.0.next().transpose()?;
        Ok(game.as_ref().map_or(Ok(Value::Null), describe)?.to_string())
    }

    #[wasm_bindgen(js_name = assumedEncoding)]
    pub fn assumed_encoding(&self) -> Option<String> {
        self.0.assumed_encoding().map(String::from)
    }
}
