//! A position drawn in plain text.

use crate::game::{Position, Square};
use crate::tools::protocol::wire::gtp::Columns;

/// The squares of the board, a row at a time from row 1.
pub(super) fn rows(position: &Position) -> Vec<Vec<Square>> {
    let squares: Vec<Square> = position.rules().grid().collect();
    squares.chunks(position.rules().width().into()).map(<[Square]>::to_vec).collect()
}

/// The board, with `.` on the mover's legal squares, and a line on the state of the game.
pub(crate) fn diagram(position: &Position, columns: Columns) -> String {
    position.diagram(columns.0)
}
