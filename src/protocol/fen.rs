//! The chess programs' notation: FEN, and moves written as drops.
//!
//! Both are read literally: `P` and `w` are White, `p` and `b` Black, and either may move first.

use super::diagram::rows;
use super::{Answer, join, refuse};
use crate::game::{Color, Move, Position, Rules, Square, quoted};

pub(super) const NULL_MOVE: &str = "@@@@";

/// Reads a FEN. Discs in hand count only under a `discs=N` rule; the move counters never do.
pub(super) fn parse(text: &str, rules: Rules) -> Answer<Position> {
    let malformed = |cause: String| refuse(format!("malformed FEN {}: {cause}", quoted(text)));
    let mut fields = text.split_whitespace();
    let placement = fields.next().unwrap_or("");
    let (ranks, hand) = match placement.split_once('[') {
        Some((ranks, hand)) => (ranks, Some(hand)),
        None => (placement, None),
    };
    let Some(side @ ("w" | "b")) = fields.next() else {
        return malformed("expected w or b after the board".into());
    };
    if let Some(extra) = fields.find(|field| *field != "-" && field.parse::<u32>().is_err()) {
        return malformed(format!("{} is not a move counter", quoted(extra)));
    }
    let (width, height) = (usize::from(rules.width()), usize::from(rules.height()));
    if ranks.split('/').count() != height {
        return malformed(format!("expected {height} ranks"));
    }
    let mut board = String::new();
    for rank in ranks.rsplit('/') {
        match expand(rank).filter(|squares| squares.len() == width) {
            Some(squares) => board += &squares,
            None => return malformed(format!("{} is not a rank of {width} squares", quoted(rank))),
        }
    }
    let position = Position::parse(&(board + side), rules)?;
    let Some(hand) = hand else { return Ok(position) };
    if hand.trim_start_matches(['P', 'p', '-']) != "]" {
        return malformed("expected only P and p between [ and ]".into());
    }
    let held = |letter| u8::try_from(hand.matches(letter).count()).unwrap_or(u8::MAX);
    Ok(position.with_supplies(['p', 'P'].map(held)))
}

/// A rank in the letters of a board string.
fn expand(rank: &str) -> Option<String> {
    let mut squares = String::new();
    let mut letters = rank.chars().peekable();
    while let Some(letter) = letters.next() {
        squares += &match letter {
            'P' => "O".into(),
            'p' => "X".into(),
            '*' => "#".into(),
            '1' if letters.next_if_eq(&'0').is_some() => "-".repeat(10),
            _ => "-".repeat(letter.to_digit(10).filter(|&count| count > 0)? as usize),
        };
    }
    Some(squares)
}

/// The FEN of `position`, with `hand` discs in each side's hand if that is given.
pub(super) fn write(position: &Position, hand: Option<usize>) -> String {
    let rank = |row: &Vec<Square>| {
        let symbols: Vec<char> = row.iter().map(|&square| position.symbol_at(square)).collect();
        let run = |run: &[char]| match run[0] {
            'O' => "P".repeat(run.len()),
            'X' => "p".repeat(run.len()),
            '#' => "*".repeat(run.len()),
            _ => run.len().to_string(),
        };
        join(symbols.chunk_by(char::eq).map(run), "")
    };
    let hand = hand.map(|count| format!("[{}{}]", "P".repeat(count), "p".repeat(count)));
    let side = if position.side_to_move() == Color::White { 'w' } else { 'b' };
    let ranks = join(rows(position).iter().rev().map(rank), "/");
    format!("{ranks}{} {side} - - 0 1", hand.unwrap_or_default())
}

/// Reads `P@f5` or `f5`, or a pass: `@@@@`, `0000`, `pass`, or a square written twice.
pub(super) fn parse_move(word: &str) -> Answer<Move> {
    let stays = Square::split_off(word).is_some_and(|(from, to)| to.parse() == Ok(from));
    if stays || [NULL_MOVE, "0000"].contains(&word) {
        return Ok(Move::Pass);
    }
    Ok(["P@", "p@"].iter().find_map(|drop| word.strip_prefix(drop)).unwrap_or(word).parse()?)
}

/// `P@f5`, or `@@@@` for a pass.
pub(super) fn write_move(played: Move) -> String {
    played.square().map_or(NULL_MOVE.into(), |square| format!("P@{square}"))
}
