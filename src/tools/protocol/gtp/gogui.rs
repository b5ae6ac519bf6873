//! GoGui's rules extension, through which a GUI that knows only Go asks about the board.

use crate::game::{Color, Move, Position, Square};
use crate::tools::protocol::diagram::rows;
use crate::tools::protocol::wire::gtp::{Columns, spell_color};
use crate::tools::protocol::{join, outcome};

/// The answer to `gogui-rules_QUESTION`.
pub(super) fn answer(question: &str, position: &Position, columns: Columns) -> Option<String> {
    Some(match question {
        "game_id" => super::GAME.into(),
        "board_size" => position.rules().width().to_string(),
        "board" => {
            let symbol = |&square: &Square| position.disc_at(square).map_or('.', Color::symbol);
            join(rows(position).iter().rev().map(|row| join(row.iter().map(symbol), " ")), "\n")
        }
        "side_to_move" => spell_color(position.side_to_move()),
        "legal_moves" => {
            let spell = |legal| match legal {
                Move::Pass => columns.spell(legal),
                _ => columns.spell(legal).to_uppercase(),
            };
            join(position.legal_moves().into_iter().map(spell), " ")
        }
        "final_result" if position.is_over() => outcome(position),
        "final_result" => "The game is not over".into(),
        _ => return None,
    })
}
