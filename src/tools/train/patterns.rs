//! Choosing the network's patterns for a board and a file size.

use super::TrainError;
use crate::eval::layout::Layout;
use crate::eval::network::Network;
use crate::eval::patterns::{MOST_SQUARES, PATTERNS, Patterns, rows_in};
use crate::game::{Rules, Square};

/// Columns and rows, which may be off the board.
pub(super) type Places = Vec<(i16, i16)>;

pub(super) fn row(row: i16) -> Places {
    (0..8).map(|column| (column, row)).collect()
}

pub(super) fn diagonal(offset: i16) -> Places {
    (0..8).map(|step| (step + offset, step)).collect()
}

/// Those of `places` that are on the board, once each.
pub(super) fn on_board(rules: &Rules, places: &Places) -> Vec<Square> {
    let mut squares = Vec::new();
    for &(column, row) in places {
        let square = Square::new(column as u8, row as u8).filter(|&it| rules.is_on_grid(it));
        squares.extend(square.filter(|square| !squares.contains(square)));
    }
    squares
}

pub(super) const CORNER: [(i16, i16); 9] =
    [(0, 0), (1, 0), (0, 1), (1, 1), (2, 0), (0, 2), (2, 1), (1, 2), (2, 2)];
pub(super) const MIDDLE_OF_EDGE: [(i16, i16); 9] =
    [(2, 0), (3, 0), (4, 0), (5, 0), (2, 1), (3, 1), (4, 1), (5, 1), (1, 0)];

/// The largest patterns. The most important squares come first, since a small network drops the last.
fn wishes(rules: &Rules) -> Patterns {
    let [right, bottom] = [rules.width(), rules.height()].map(|size| i16::from(size) - 1);
    let short = |length| diagonal(right + 1 - length);
    let [half, centre] = [right / 2, bottom / 2];
    let places: [Places; PATTERNS] = [
        // The discs: by the corner and the edge, and on the long lines.
        CORNER.into(),
        [&row(0)[..2], &[(1, 1)], &row(0)[2..]].concat(),
        MIDDLE_OF_EDGE.into(),
        (0..8).map(|at| (at / 2, at % 2)).collect(),
        row(1),
        row(2),
        row(3),
        diagonal(0),
        diagonal(1),
        // The short diagonals, with the edge squares that decide who can play at their ends.
        [short(6), vec![(right - 6, 0), (right, 6.min(bottom))]].concat(),
        [short(5), vec![(right, 0), (right - 5, 0), (right, 5.min(bottom))]].concat(),
        [short(4), short(3), vec![(right, 0)]].concat(),
        // The moves: by the corner, on the edge, beside it, and in the centre.
        vec![(0, 0), (1, 0), (1, 1), (0, 1), (2, 0), (2, 1)],
        vec![(2, 0), (3, 0), (4, 0), (1, 0), (5, 0), (6, 0)],
        vec![(2, 1), (3, 1), (4, 1), (1, 1), (3, 0), (2, 0)],
        vec![(2, 2), (3, 2), (4, 2), (half, centre.min(3)), (3, 1), (2, 1)],
    ];
    std::array::from_fn(|at| {
        on_board(rules, &places[at]).into_iter().take(MOST_SQUARES[at]).collect()
    })
}

/// The largest layout whose weights file stays within `kilobytes`. Each step toward it drops a square
/// of the pattern with the most rows.
pub(super) fn layout(rules: &Rules, kilobytes: u32) -> Result<Layout, TrainError> {
    let smaller = |patterns: &Patterns| {
        let mut smaller = patterns.clone();
        let largest = (0..PATTERNS).max_by_key(|&at| rows_in(patterns, at))?;
        smaller[largest].pop().map(|_| smaller)
    };
    let size = |patterns: &Patterns| {
        let rows = (0..PATTERNS).map(|at| rows_in(patterns, at)).sum();
        <Network>::file_bytes(rows, rules.grid().count()).div_ceil(1000) as u32
    };
    std::iter::successors(Some(wishes(rules)), smaller)
        .find(|patterns| size(patterns) <= kilobytes)
        .and_then(|patterns| Layout::new(rules, patterns))
        .ok_or(TrainError::TooSmall { kilobytes, least: size(&Patterns::default()) })
}
