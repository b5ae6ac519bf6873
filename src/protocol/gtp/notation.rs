//! GTP's words for colours, squares and results.

use std::cmp::Ordering;

use crate::game::{Color, Move, Position, Score, Square, quoted};
use crate::protocol::diagram::COLUMNS;
use crate::protocol::{Answer, refuse};

/// Whether the ninth column is I, as in Quarry, or J, as in Go.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum ColumnI {
    /// Used once the client has sent set_game, as Quarry does; skipped until then
    Auto,
    /// The columns are A to J
    Use,
    /// The columns are A to H, J and K
    Skip,
}

/// The letter of each column.
#[derive(Clone, Copy)]
pub(super) struct Columns(pub(super) &'static str);

impl Columns {
    pub(super) fn new(choice: ColumnI, game_was_named: bool) -> Columns {
        let uses_i = choice == ColumnI::Use || choice == ColumnI::Auto && game_was_named;
        Columns(if uses_i { COLUMNS } else { "abcdefghjk" })
    }

    pub(super) fn square(self, vertex: &str) -> Answer<Square> {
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

    pub(super) fn parse(self, vertex: &str) -> Answer<Move> {
        if vertex.eq_ignore_ascii_case("pass") {
            return Ok(Move::Pass);
        }
        Ok(Move::Place(self.square(vertex)?))
    }

    pub(super) fn spell(self, played: Move) -> String {
        played.square().map_or("pass".into(), |square| {
            let letter = char::from(self.0.as_bytes()[usize::from(square.column())]);
            format!("{letter}{}", square.row() + 1)
        })
    }
}

pub(super) fn parse_color(word: &str) -> Answer<Color> {
    match word.to_ascii_lowercase().as_str() {
        "b" | "black" => Ok(Color::Black),
        "w" | "white" => Ok(Color::White),
        _ => refuse(format!("syntax error: {} is no colour", quoted(word))),
    }
}

/// `B+26`, `W+26` or `0`.
pub(super) fn final_score(position: &Position) -> Answer<String> {
    let score = position.final_score_for(Color::Black);
    match score.cmp(&Score::ZERO) {
        _ if !position.is_over() => refuse("cannot score: the game is not over"),
        Ordering::Greater => Ok(format!("B{score}")),
        Ordering::Less => Ok(format!("W{}", -score)),
        Ordering::Equal => Ok("0".into()),
    }
}
