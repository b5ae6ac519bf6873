//! NBoard's moves and hint lines.

use super::join;
use crate::engine::Line;
use crate::game::{Basis, Move};

pub(crate) fn spell(played: Move) -> String {
    played.square().map_or("PA".into(), |square| square.to_string().to_uppercase())
}

pub(crate) fn hint_line(line: &Line) -> String {
    let depth = match line.basis {
        Basis::Exact => "100%".into(),
        Basis::Wld | Basis::Bound => "100%W".into(),
        Basis::Selective(percent) => format!("{}@{percent}%", line.depth),
        Basis::Estimate | Basis::Book => line.depth.to_string(),
    };
    let source = if line.basis == Basis::Book { "book" } else { "search" };
    let moves = join(line.moves.iter().copied().map(spell), "-");
    format!("{source} {moves} {:.2} 0 {depth}", line.score.discs())
}
