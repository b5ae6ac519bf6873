//! A game on its way to the page: its record as SGF, and what the rules say of each position.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::context::{Answer, Context};
use crate::game::{Color, Move, NamedOpening, Position, Rules};
use crate::record::{Format, Game, is_told_by_board, read_board};
use crate::study::result_text;

/// The moves of a game, variations included, that the page is made for.
pub(super) const MOST_MOVES: usize = 10_000;

/// The way to a position.
#[derive(Serialize, Deserialize)]
pub(super) struct Line {
    rules: Rules,
    start: String,
    moves: Vec<Move>,
}

impl Line {
    pub(super) fn of(game: &Game) -> Line {
        Line { rules: game.rules(), start: game.start().to_string(), moves: game.moves().collect() }
    }

    pub(super) fn game(&self) -> Answer<Game> {
        play_on(Game::new(read_board(&self.start, self.rules)?), &self.moves)
    }
}

fn play_on(mut game: Game, moves: &[Move]) -> Answer<Game> {
    moves.iter().try_for_each(|&played| game.play(played))?;
    Ok(game)
}

/// All that the page shows of a position, and the move that led to it.
fn view(start: &Position, played: Option<Move>, position: &Position) -> Value {
    json!({
        "move": played,
        "board": position,
        "number": start.empties() - position.empties() + 1,
        "legal": position.legal_moves(),
        "opening": NamedOpening::at(position).map(NamedOpening::name),
        "result": position.is_over().then(|| result_text(&Game::new(*position))),
        "score": position.is_over().then(|| position.final_score_for(Color::Black)),
    })
}

pub(super) fn describe(game: &Game) -> Answer {
    let (start, nodes) = (game.start(), Vec::from_iter(game.nodes().take(MOST_MOVES + 2)));
    if !is_told_by_board(&start) {
        return Err("the board cannot hold a start that depends on earlier moves".into());
    } else if nodes.len() > MOST_MOVES + 1 {
        return Err(format!("the game has more than {MOST_MOVES} moves in its variations").into());
    }
    let places = HashMap::<_, _>::from_iter(nodes.iter().map(|&(at, _)| at).zip(0..));
    let nodes = nodes.iter().map(|(at, position)| {
        let mut view = view(&start, game.move_at(*at), position);
        view["parent"] = json!(game.parent(*at).and_then(|parent| places.get(&parent)));
        view
    });
    Ok(json!({
        "sgf": game.to_text(Format::Sgf)?,
        "rules": game.rules(),
        "width": game.rules().width(),
        "outline": Position::start(Rules { holes: 0, ..game.rules() }),
        "nodes": Value::from_iter(nodes),
    }))
}

/// A game from the usual start or from a board, which then says where the holes are.
pub(super) fn new(context: &mut Context) -> Answer {
    #[derive(Deserialize)]
    struct Arguments {
        rules: String,
        board: Option<String>,
        #[serde(default)]
        moves: Vec<Move>,
    }
    let Arguments { rules, board, moves } = context.arguments()?;
    let rules = Rules::parse(&rules, context.shared.seed())?;
    let set_up = |board: String| read_board(&board, Rules { holes: 0, ..rules });
    describe(&play_on(Game::new(board.map_or(Ok(Position::start(rules)), set_up)?), &moves)?)
}

/// The positions after more moves, with the passes that are forced before, among and after them.
pub(super) fn play(context: &mut Context) -> Answer {
    #[derive(Deserialize)]
    struct Arguments {
        line: Line,
        moves: Vec<Move>,
    }
    let Arguments { line, moves } = context.arguments()?;
    let known = line.game()?;
    let (skipped, mut game) = (known.moves().count(), play_on(known, &moves)?);
    if game.position().must_pass() {
        game.play(Move::Pass)?;
    }
    let steps = game.moves().zip(game.positions().skip(1)).skip(skipped);
    Ok(steps.map(|(played, after)| view(&game.start(), Some(played), &after)).collect())
}
