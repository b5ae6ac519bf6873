//! A game with its variations, on its way to the page and back.

use std::collections::HashMap;

use serde::Deserialize;
use serde_json::{Value, json};

use super::calls::{Answer, Call};
use crate::game::{Color, Move, NamedOpening, Position};
use crate::record::{
    Date, Ending, Format, Game, GameResult, NodeId, Part, is_told_by_board, read_board,
};
use crate::tools::output::{ColorName, game_title, move_names, result_text};

/// The browser keeps this many for a reload with room to spare.
const MOST_NODES: usize = 10_000;

/// The way to a position: each call says all of it, so none depends on an earlier one.
#[derive(Deserialize)]
pub(super) struct Line {
    rules: String,
    start: String,
    moves: Vec<String>,
}

impl Line {
    pub(super) fn game(&self) -> Answer<Game> {
        let mut game = Game::new(read_board(&self.start, self.rules.parse()?)?);
        for played in &self.moves {
            game.play(played.parse()?)?;
        }
        Ok(game)
    }
}

/// All that the page shows of a position, and the move that led to it.
fn view(start: &Position, played: Option<Move>, position: &Position) -> Value {
    json!({
        "move": played.map(|played| played.to_string()),
        "board": position.to_string(),
        "number": start.empties() - position.empties() + 1,
        "legal": move_names(&position.legal_moves()),
        "opening": NamedOpening::at(position).map(NamedOpening::name),
        "result": position.is_over().then(|| result_text(&Game::new(*position))),
    })
}

pub(super) fn describe(game: &Game) -> Answer {
    let (start, nodes) = (game.start(), Vec::from_iter(game.nodes()));
    if !is_told_by_board(&start) {
        return Err("the board cannot hold a start that depends on earlier moves".into());
    } else if nodes.len() > MOST_NODES {
        return Err(format!("the game has more than {MOST_NODES} moves in its variations").into());
    }
    let places = HashMap::<_, _>::from_iter(nodes.iter().map(|&(at, _)| at).zip(0..));
    let place = |at| places.get(&at);
    let nodes = nodes.iter().map(|(at, position)| {
        let mut view = view(&start, game.move_at(*at), position);
        view["parent"] = json!(game.parent(*at).and_then(place));
        view
    });
    Ok(json!({
        "rules": game.rules().to_string(),
        "width": game.rules().width(),
        "record": game.to_text(Format::Ggf)?,
        "title": game_title(game),
        "black": game.player_name(Color::Black),
        "white": game.player_name(Color::White),
        "event": game.event(),
        "date": game.date(),
        "comment": game.comment,
        "result": game.result().map(|_| result_text(game)),
        "cut_short": usize::from(game.unread.contains(Part::BadVariations)),
        "nodes": Value::from_iter(nodes),
    }))
}

/// A game without moves, from the usual start or from a board.
pub(super) fn new(call: &Call) -> Answer {
    #[derive(Deserialize)]
    struct Arguments {
        rules: String,
        board: Option<String>,
        players: Option<[String; 2]>,
    }
    let Arguments { rules, board, players } = call.arguments()?;
    let rules = call.hall.parse_rules(&rules)?;
    let start = board.map_or(Ok(Position::start(rules)), |board| read_board(&board, rules))?;
    let mut game = Game::new(start);
    for (player, name) in game.players.iter_mut().zip(players.into_iter().flatten()) {
        player.name = Some(name);
        game.date = Some(Date::now());
    }
    describe(&game)
}

/// The positions after more moves, with the passes that are forced before, among and after them.
pub(super) fn play(call: &Call) -> Answer {
    #[derive(Deserialize)]
    struct Arguments {
        line: Line,
        moves: Vec<String>,
    }
    let Arguments { line, moves } = call.arguments()?;
    let mut game = line.game()?;
    let known = game.turns().len();
    for played in moves {
        game.play(played.parse()?)?;
    }
    if game.position().must_pass() {
        game.play(Move::Pass)?;
    }
    let steps = game.moves().zip(game.positions().skip(1)).skip(known);
    Ok(steps.map(|(played, after)| view(&game.start(), Some(played), &after)).collect())
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Writing {
    Sgf,
    Pgn,
    Ggf,
    Transcript,
    Obf,
    Diagram,
}

/// A game that was not played out.
#[derive(Deserialize)]
struct Concession {
    #[serde(with = "ColorName")]
    loser: Color,
    on_time: bool,
}

/// The game as text. What the page does not show of it, such as the players' ratings and the time
/// of each move, comes back in `record`.
pub(super) fn write(call: &Call) -> Answer {
    #[derive(Deserialize)]
    struct Arguments {
        record: String,
        main: Vec<String>,
        /// Each node after the root: its parent's place, and its move.
        nodes: Vec<(usize, String)>,
        concession: Option<Concession>,
        format: Writing,
    }
    let Arguments { record, main, nodes, concession, format } = call.arguments()?;
    let mut game: Game = record.parse()?;
    let main = main.iter().map(|played| played.parse()).collect::<Result<Vec<Move>, _>>()?;
    let shared = game.moves().zip(&main).take_while(|(one, other)| one == *other).count();
    game.truncate(shared);
    for &played in &main[shared..] {
        game.play(played)?;
        // A forced pass at the end changes no result.
        game.recorded_result.take_if(|_| played != Move::Pass);
    }
    if let Some(Concession { loser, on_time }) = concession {
        let ending = if on_time { Ending::Timeout } else { Ending::Resignation };
        game.recorded_result = Some(GameResult::won_by(loser.opponent(), ending));
    }

    let mut ids = vec![NodeId::ROOT];
    for (parent, played) in nodes {
        let parent = *ids.get(parent).ok_or("malformed call: a node comes before its parent")?;
        ids.push(game.add_move(parent, played.parse()?)?);
    }
    let format = match format {
        Writing::Sgf => Format::Sgf,
        Writing::Pgn => Format::Pgn,
        Writing::Ggf => Format::Ggf,
        Writing::Transcript => Format::Transcript,
        Writing::Obf => Format::Obf,
        Writing::Diagram => Format::Diagram,
    };
    Ok(json!({ "text": game.to_text(format)? + "\n" }))
}
