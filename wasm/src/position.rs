//! The calls behind the class `Position`.

use outflank::{Color, Format, Game, Move, NamedOpening, Position, Rules, Square, Symmetry};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

use crate::{Outcome, parse_rules};

const SIDES: [Color; 2] = [Color::Black, Color::White];

/// All of a position. Under some rules its board does not say everything.
#[derive(Serialize, Deserialize)]
struct State {
    board: String,
    rules: Rules,
    supplies: [u8; 2],
    passes: u8,
}

/// The position of a `state` that [`describe`] gave.
pub fn restore(state: &str) -> Outcome<Position> {
    let State { board, rules, supplies, passes } = serde_json::from_str(state)?;
    let shown = Position::parse(&board, rules)?;
    let side = (0..passes).fold(shown.side_to_move(), |side, _| side.opponent());
    let [black, white] = SIDES.map(|side| shown.discs(side));
    let before = Position::from_discs(rules, black, white, side).ok_or("not a position")?;
    let pass = |position: Position, _| position.play(Move::Pass);
    Ok((0..passes).try_fold(before.with_supplies(supplies), pass)?)
}

pub fn describe(position: Position) -> Value {
    let state = State {
        board: position.to_string(),
        rules: position.rules(),
        supplies: SIDES.map(|side| position.supply(side).unwrap_or(0)),
        passes: position.passes_at_will(),
    };
    let rules = position.rules();
    json!({
        "state": json!(state).to_string(),
        "board": state.board,
        "rules": rules,
        "width": rules.width(),
        "height": rules.height(),
        "side": position.side_to_move(),
        "discs": SIDES.map(|side| position.count(side)),
        "empties": position.empties(),
        "isOver": position.is_over(),
        "mustPass": position.must_pass(),
        "finalScore": position.final_score(),
        "opening": NamedOpening::at(&position).map(NamedOpening::name),
        "legalMoves": position.legal_moves(),
    })
}

pub fn describe_all(positions: impl Iterator<Item = Position>) -> String {
    Value::from_iter(positions.map(describe)).to_string()
}

#[wasm_bindgen(js_name = fromBitboards)]
pub fn from_bitboards(own: u64, opponent: u64, is_black: bool, rules: Option<String>) -> Outcome {
    let side = if is_black { Color::Black } else { Color::White };
    let rules = parse_rules(rules)?.unwrap_or_default();
    Ok(describe(Position::from_bitboards(rules, [own, opponent], side)?).to_string())
}

/// The mover's discs, its opponent's, and the squares of its moves.
#[wasm_bindgen]
pub fn bitboards(state: &str) -> Outcome<Vec<u64>> {
    let position = restore(state)?;
    let (side, rules) = (position.side_to_move(), position.rules());
    let sets = [position.discs(side), position.discs(side.opponent()), position.legal_squares()];
    let bits: Option<Vec<u64>> = sets.iter().map(|set| set.to_bitboard()).collect();
    let bits = bits.filter(|_| rules.width().max(rules.height()) <= 8);
    Ok(bits.ok_or_else(|| format!("the board of {rules} does not fit in a bitboard"))?)
}

#[wasm_bindgen(js_name = discAt)]
pub fn disc_at(state: &str, square: &str) -> Outcome {
    let (position, square) = (restore(state)?, square.parse::<Square>()?);
    if !position.rules().contains(square) {
        return Err(format!("the board has no square {square}").into());
    }
    Ok(json!(position.disc_at(square)).to_string())
}

#[wasm_bindgen]
pub fn play(state: &str, moves: &str) -> Outcome {
    Ok(describe(restore(state)?.play_line(moves)?).to_string())
}

#[wasm_bindgen]
pub fn images(state: &str) -> Outcome {
    let position = restore(state)?;
    let symmetries = Symmetry::of(&position.rules());
    Ok(describe_all(symmetries.iter().filter_map(|way| way.map_position(&position))))
}

#[wasm_bindgen]
pub fn canonical(state: &str) -> Outcome {
    Ok(describe(restore(state)?.canonical().0).to_string())
}

#[wasm_bindgen]
pub fn diagram(state: &str) -> Outcome {
    Ok(Game::new(restore(state)?).to_text(Format::Diagram)?)
}

#[wasm_bindgen(js_name = readPosition)]
pub fn read_position(text: Option<String>, rules: Option<String>) -> Outcome {
    Ok(describe(crate::game::read(text, rules)?.position()).to_string())
}
