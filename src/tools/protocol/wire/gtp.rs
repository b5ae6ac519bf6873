//! GTP's words for colours, squares and results.

use std::cmp::Ordering;

use super::{Answer, refuse};
use crate::game::{Color, Move, Position, Score, Square, quoted};

/// The letter of each column.
#[derive(Clone, Copy)]
pub(crate) struct Columns(pub(crate) &'static str);

impl Columns {
    pub(crate) const WITH_I: Columns = Columns("abcdefghij");
    /// As in Go.
    pub(crate) const WITHOUT_I: Columns = Columns("abcdefghjk");

    pub(crate) fn square(self, vertex: &str) -> Answer<Square> {
        let lower = vertex.to_ascii_lowercase();
        let read = || {
            let column = self.0.find(lower.chars().next()?)?;
            Square::new(column as u8, lower[1..].parse::<u8>().ok()?.checked_sub(1)?)
        };
        read().map(Ok).unwrap_or_else(|| {
            refuse(format!(
                "syntax error: {} is no vertex; the columns are {}",
                quoted(vertex),
                self.0
            ))
        })
    }

    pub(crate) fn parse(self, vertex: &str) -> Answer<Move> {
        if vertex.eq_ignore_ascii_case("pass") {
            return Ok(Move::Pass);
        }
        Ok(Move::Place(self.square(vertex)?))
    }

    pub(crate) fn spell(self, played: Move) -> String {
        played.square().map_or("pass".into(), |square| {
            let letter = char::from(self.0.as_bytes()[usize::from(square.column())]);
            format!("{letter}{}", square.row() + 1)
        })
    }
}

pub(crate) fn parse_color(word: &str) -> Answer<Color> {
    match word.to_ascii_lowercase().as_str() {
        "b" | "black" => Ok(Color::Black),
        "w" | "white" => Ok(Color::White),
        _ => refuse(format!("syntax error: {} is no colour", quoted(word))),
    }
}

pub(crate) fn spell_color(color: Color) -> String {
    color.to_string().to_lowercase()
}

/// `B+26`, `W+26` or `0`.
pub(crate) fn final_score(position: &Position) -> Answer<String> {
    let score = position.final_score_for(Color::Black);
    match score.cmp(&Score::ZERO) {
        _ if !position.is_over() => refuse("cannot score: the game is not over"),
        Ordering::Greater => Ok(format!("B{score}")),
        Ordering::Less => Ok(format!("W{}", -score)),
        Ordering::Equal => Ok("0".into()),
    }
}
