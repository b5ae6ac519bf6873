//! Edax's FEN: the last row first, `p` for Black, `P` for White, numbers for empty runs.

use crate::game::{Color, Position, Rules, Square, quoted};
use crate::record::error::{Fault, refuse};
use crate::record::setup;

pub(super) fn read(fen: &str, rules: Rules) -> Result<Position, Fault> {
    let (rows, side) = fen.trim().split_once(' ').unwrap_or((fen, ""));
    let mut board = String::new();
    for row in rows.rsplit('/') {
        let start = board.len();
        for c in row.replace("10", "55").chars() {
            match (c, c.to_digit(10)) {
                (_, Some(run)) => board.push_str(&"-".repeat(run as usize)),
                ('p', _) => board.push('X'),
                ('P', _) => board.push('O'),
                ('*', _) => board.push('#'),
                _ => refuse!("the FEN row {} may hold only p, P, * and numbers", quoted(row)),
            }
        }
        if board.len() - start != usize::from(rules.width()) {
            refuse!("the FEN row {} does not have {} squares", quoted(row), rules.width());
        }
    }
    board.extend(side.trim_start().chars().next());
    setup::board(&board, rules)
}

pub(super) fn write(position: &Position) -> String {
    let rules = position.rules();
    let row = |row| {
        let squares = (0..rules.width()).filter_map(|column| Square::new(column, row));
        let symbols: Vec<char> = squares.map(|square| position.symbol_at(square)).collect();
        let spell = |run: &[char]| match run[0] {
            'X' => "p".repeat(run.len()),
            'O' => "P".repeat(run.len()),
            '#' => "*".repeat(run.len()),
            _ => run.len().to_string(),
        };
        symbols.chunk_by(PartialEq::eq).map(spell).collect()
    };
    let rows: Vec<String> = (0..rules.height()).rev().map(row).collect();
    let side = if position.side_to_move() == Color::Black { 'b' } else { 'w' };
    format!("{} {side} - - 0 1", rows.join("/"))
}
