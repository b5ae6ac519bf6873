//! Reading SGF.

use super::{COMMAND, STRUCTURE, TAG, tag_of};
use crate::game::{Color, Move, NotationError, Position, Rules, Square, quoted};
use crate::record::builder::Builder;
use crate::record::error::refuse;
use crate::record::properties::Properties;
use crate::record::setup::{self, StatedRules};
use crate::record::{Ending, Game, GameResult, RecordError, Tags, notes, tags, text};

pub(in crate::record) fn read(
    properties: &Properties,
    given: Option<Rules>,
) -> Result<Game, RecordError> {
    if let Some(number) = properties.get("GM").filter(|&number| number != "2") {
        refuse!("the game is GM[{}], and Othello is GM[2]", text::plain_text(number));
    }
    // GoGui names no game, and letters the rows from the bottom as Go does.
    let is_gogui =
        properties.get("AP").is_some_and(|name| name.to_lowercase().starts_with("gogui"));
    let written = text::to_ascii(properties.get("RU").unwrap_or(""));
    let shape = properties.get("SZ").map(|size| {
        let (width, height) = size.split_once(':').unwrap_or((size, size));
        format!("{width}x{height}")
    });
    let stated = stated_rules(&written, properties.get("AB").is_some());
    let has_our_words = stated.words.is_some();
    let stated = StatedRules { shape, ..stated };
    let rules = playstrategy_variant(properties).unwrap_or(stated).settle(given)?;
    let rows = if is_gogui { Rows::Upward(rules.height()) } else { Rows::Downward };
    let (mut game, mut tags) =
        replay(properties, rules, rows).or_else(|fault| match properties.get("GM") {
            None if fault.move_number == Some(1) => {
                replay(properties, rules, Rows::Upward(rules.height())).or(Err(fault))
            }
            _ => Err(fault),
        })?;
    tags.take("RU", |_| has_our_words.then_some(()));
    // GoGui writes Go's komi, which no Othello engine counts.
    tags.take("Komi", |komi| (is_gogui || text::number(komi) == Some(0.0)).then_some(()));
    tags.unpack(TAG);
    tags::describe(&mut game, tags, |tags, ending, komi| {
        tags.take("RE", |written| {
            let as_in_pgn = || GameResult::parse(written, rules, ending.unwrap_or(Ending::Normal));
            GameResult::parse_sgf(written, ending, komi).or_else(as_in_pgn)
        })
    });
    Ok(game)
}

/// PlayStrategy names a variant only in the event. Where that is a tournament's name, a game that
/// was played out tells it, by ending as recorded under the variant alone.
fn playstrategy_variant(properties: &Properties) -> Option<StatedRules<'static>> {
    let lowered = |key| properties.get(key).unwrap_or("").to_lowercase();
    let variant = match properties.get("SZ") {
        _ if !lowered("PC").contains("playstrategy") || properties.get("RU").is_some() => {
            return None;
        }
        Some("10") => ["octagon", "10x10"],
        _ => ["anti", "othello"],
    };
    let [ends_as_variant, ends_as_usual] = variant.map(|words| {
        let rules = words.parse().ok()?;
        let (game, _) = replay(properties, rules, Rows::Downward).ok()?;
        let recorded = GameResult::parse(properties.get("RE")?, rules, Ending::Normal)?;
        (game.result()?.winner == recorded.winner).then_some(())
    });
    let event = lowered("EV").replace("antio", "anti o").replace("antif", "anti f");
    let is_named = event.split([' ', '-']).any(|word| word == variant[0]);
    (is_named || ends_as_variant.is_some() && ends_as_usual.is_none())
        .then(|| StatedRules { words: Some(variant[0]), ..StatedRules::default() })
}

/// `RU` is free text. To others Reversi is Othello; our own has a set-up, with the empty centre.
pub(super) fn stated_rules(written: &str, is_set_up: bool) -> StatedRules<'_> {
    let is_ours = match written.eq_ignore_ascii_case("reversi") {
        true => written == "reversi" && is_set_up,
        false => {
            written.split(',').any(|word| word.parse::<Rules>().is_ok()) || written.contains('=')
        }
    };
    let anti = (!is_ours && written.to_lowercase().starts_with("anti")).then_some(true);
    StatedRules { words: is_ours.then_some(written), shape: None, anti }
}

/// Which way the second letter of a square such as `fe` counts.
#[derive(Clone, Copy)]
enum Rows {
    Downward,
    /// From the last of so many rows.
    Upward(u8),
}

/// The tree, and the tags of the game.
fn replay(properties: &Properties, rules: Rules, rows: Rows) -> Result<(Game, Tags), RecordError> {
    let mut builder = Builder::new(Game::new(start(properties, rules, rows)?));
    let (mut tags, mut nodes, mut has_moved) = (Tags::default(), 0, false);
    // A node's notes may stand before its move, so they wait for the end of the node.
    let (mut waiting, mut node_has_move) = (Vec::new(), false);
    for (key, value) in properties.all().chain([(";", "")]) {
        let is_move = matches!(key, "B" | "W");
        // Edax puts the first move in the root.
        if matches!(key, ";" | "(" | ")") || is_move && (node_has_move || nodes <= 1) {
            for (key, value) in waiting.drain(..) {
                builder.note(key, value, |square| read_square(square, rows).ok());
            }
            (nodes, node_has_move) = (nodes + 1, false);
        }
        match key {
            ";" => {}
            "(" => builder.open(false)?,
            ")" => builder.close(),
            "B" | "W" => {
                let color = if key == "B" { Color::Black } else { Color::White };
                builder.play(Some(color), read_move(value, rows))?;
                (has_moved, node_has_move) = (true, true);
            }
            "AB" | "AW" | "AE" if has_moved && builder.is_on_main_line() => {
                refuse!("discs are set up after the first move")
            }
            "AB" | "AW" | "AE" if has_moved => builder.cut_short(),
            _ if STRUCTURE.contains(&key) => {}
            COMMAND => waiting.push(value.split_once(':').unwrap_or((key, value))),
            _ if notes::is_key(key) => waiting.push((key, value)),
            _ => match tag_of(key).filter(|_| builder.is_on_main_line()) {
                Some(name) => tags.push(name, value),
                None if nodes <= 1 => tags.push(key, value),
                None => waiting.push((key, value)),
            },
        }
    }
    Ok((builder.finish(), tags))
}

/// A square as `f5` or as `fe`.
pub(in crate::record) fn square(written: &str) -> Option<Square> {
    read_square(written, Rows::Downward).ok()
}

fn read_square(written: &str, rows: Rows) -> Result<Square, NotationError> {
    let written = text::to_ascii(written.trim());
    let index = |letter: &u8| letter.to_ascii_lowercase() - b'a';
    match written.as_bytes() {
        [column, row] if column.is_ascii_alphabetic() && row.is_ascii_alphabetic() => {
            let row = match rows {
                Rows::Downward => index(row),
                Rows::Upward(height) => (height - 1).wrapping_sub(index(row)),
            };
            Square::new(index(column), row).ok_or(NotationError::Square(written.to_string()))
        }
        _ => written.parse(),
    }
}

fn read_move(written: &str, rows: Rows) -> Result<Move, NotationError> {
    match written.trim() {
        "" | "tt" => Ok(Move::Pass),
        written => {
            read_square(written, rows).map(Move::Place).or_else(|_| text::to_ascii(written).parse())
        }
    }
}

fn start(properties: &Properties, rules: Rules, rows: Rows) -> Result<Position, RecordError> {
    let is_move = |key| matches!(key, "B" | "W");
    let before_moves = || properties.main_line().take_while(|&(key, _)| !is_move(key));
    let side = match before_moves().find(|&(key, _)| key == "PL") {
        Some((_, side)) => Some(side),
        None => properties.main_line().map(|(key, _)| key).find(|&key| is_move(key)),
    };
    let is_set_up = before_moves().any(|(key, _)| matches!(key, "AB" | "AW"));
    let start = Position::start(rules);
    let mut symbols: Vec<(Square, char)> = rules
        .grid()
        .map(|square| (square, if is_set_up { '-' } else { start.symbol_at(square) }))
        .collect();
    for (key, area) in before_moves().filter(|(_, area)| !area.trim().is_empty()) {
        let symbol = match key {
            "AB" => 'X',
            "AW" => 'O',
            "AE" => '-',
            _ => continue,
        };
        let (first, last) = area.split_once(':').unwrap_or((area, area));
        let (first, last) = (read_square(first, rows)?, read_square(last, rows)?);
        for square in notes::rectangle(first, last) {
            let Some((_, shown)) = symbols.iter_mut().find(|(at, _)| *at == square) else {
                refuse!("{key} names {}, which is not on the board", quoted(area));
            };
            *shown = symbol;
        }
    }
    // Without set-up stones or `PL`, a first move by White is a fault and not a start.
    let side = side.filter(|_| is_set_up || properties.get("PL").is_some()).unwrap_or("B");
    let squares: String = symbols.into_iter().map(|(_, symbol)| symbol).collect();
    setup::board(&format!("{squares} {side}"), rules)
}
