//! Choosing the network's patterns for a board and a file size.

use super::TrainError;
use crate::eval::layers::Row;
use crate::eval::layout::{Layout, Patterns};
use crate::eval::network::Network;
use crate::game::{Rules, Square};

/// A pattern of discs with one more square would be larger than all the others together.
const MOST_SQUARES: usize = 9;
/// Networks of format version 1 have only the first of the patterns.
const FIRST_PATTERNS: usize = 8;

/// The largest patterns. The most important squares come first, since a small network drops the last.
fn wishes(rules: &Rules) -> Patterns {
    let [right, bottom] = [rules.width(), rules.height()].map(|size| i16::from(size) - 1);
    let row = |row| Vec::from_iter((0..8).map(|column| (column, row)));
    let diagonal = |offset| Vec::from_iter((0..8).map(|step| (step + offset, step)));
    let short = |length| diagonal(right + 1 - length);
    let discs = [
        // The corner, the edge, the middle of the edge, and the long lines.
        vec![(0, 0), (1, 0), (0, 1), (1, 1), (2, 0), (0, 2), (2, 1), (1, 2), (2, 2)],
        row(0),
        vec![(2, 0), (3, 0), (4, 0), (5, 0), (2, 1), (3, 1), (4, 1), (5, 1), (1, 0)],
        diagonal(0),
        row(1),
        row(2),
        row(3),
        diagonal(1),
        // The short diagonals, with the edge squares that decide who can play at their ends.
        [short(6), vec![(right - 6, 0), (right, 6.min(bottom))]].concat(),
        [short(5), vec![(right, 0), (right - 5, 0), (right, 5.min(bottom))]].concat(),
        [short(4), short(3), vec![(right, 0)]].concat(),
        // Both ends of an edge.
        [(0, 0), (1, 0), (1, 1), (2, 0)]
            .into_iter()
            .flat_map(|(column, row)| [(column, row), (right - column, row)])
            .collect(),
    ];
    let inner = (0..9).map(|at| (1 + at % 3, 1 + at / 3)).collect();
    let moves = [[row(0), vec![(1, 1), (right - 1, 1)]].concat(), inner];
    let on_board = |places: Vec<(i16, i16)>| {
        let mut squares = Vec::new();
        for (column, row) in places {
            let fits = (0..=right).contains(&column) && (0..=bottom).contains(&row);
            let square = Square::new(column as u8, row as u8).filter(|_| fits);
            squares.extend(square.filter(|square| !squares.contains(square)));
        }
        squares
    };
    let mut discs = discs.map(on_board).to_vec();
    discs.iter_mut().for_each(|squares| squares.truncate(MOST_SQUARES));
    // Turned four ways, the patterns of moves cover only a square board up to 8x8.
    let move_chunks = right != bottom || !rules.fits_u64();
    let moves = if move_chunks { Vec::new() } else { moves.map(on_board).to_vec() };
    Patterns { discs, moves, move_chunks }
}

/// The layout of `patterns`, and then ever smaller ones: each drops a square of the largest pattern.
fn shrinking(rules: &Rules, patterns: Patterns) -> impl Iterator<Item = Layout> {
    let smaller = |patterns: &Patterns| {
        let mut smaller = patterns.clone();
        let discs =
            smaller.discs.iter_mut().map(|squares| (3u32.pow(squares.len() as u32), squares));
        let moves = smaller.moves.iter_mut().map(|squares| ((2 << squares.len()) - 1, squares));
        moves.chain(discs).max_by_key(|(rows, _)| *rows)?.1.pop()?;
        Some(smaller)
    };
    std::iter::successors(Some(patterns), smaller)
        .map_while(|patterns| Layout::new(rules, patterns))
}

/// The largest layout whose weights file stays within `kilobytes`.
pub(super) fn layout(rules: &Rules, kilobytes: u32) -> Result<Layout, TrainError> {
    let mut least = 0;
    for layout in shrinking(rules, wishes(rules)) {
        let bytes =
            layout.rows() * size_of::<Row>() + Network::bytes_beside_rows(rules.grid().count());
        least = bytes.div_ceil(1000) as u32;
        if least <= kilobytes {
            return Ok(layout);
        }
    }
    Err(TrainError::TooSmall { kilobytes, least })
}

/// The layouts that a checkpoint of version 1 can have, since it does not state its own.
pub(super) fn first_layouts(rules: &Rules) -> impl Iterator<Item = Layout> {
    let mut discs = wishes(rules).discs;
    discs.truncate(FIRST_PATTERNS);
    shrinking(rules, Patterns { discs, moves: Vec::new(), move_chunks: true })
}
