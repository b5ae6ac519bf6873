//! The console's boards and tables. Scripts cut them by column, so every space counts.

use std::time::Duration;

use super::settings::Settings;
use crate::engine::{Line, Report};
use crate::game::{Basis, Color, Move, Position, Square};
use crate::record::Game;
use crate::tools::protocol::diagram::rows;
use crate::tools::protocol::wire::edax::spell_time;

pub(super) const HEADING: &str =
    " depth|score|       time   |  nodes (N)  |   N/s    | principal variation";
pub(super) const RULE: &str =
    "------+-----+--------------+-------------+----------+---------------------";
const LETTERS: &str = "  A B C D E F G H";
/// Where the moves of a row start.
const MOVES_COLUMN: usize = 53;
/// Edax marks a midgame search beyond this depth with its lowest confidence.
const DEEPEST_UNMARKED: u32 = 10;

/// A row of the table, for a `line` from `position`.
pub(super) fn row(position: &Position, line: &Line, report: &Report, settings: Settings) -> String {
    let (score, empties) = (line.score.rounded(), position.empties());
    let numbers = |depth: String| {
        let (time, speed) = (spell_time(report.elapsed), report.speed().min(9_999_999_999));
        format!("{depth} {score:+03} {time:>15} {:13} {speed:10} ", report.nodes)
    };
    let start = match line.basis {
        Basis::Book => format!("book    {score:<+width$}", width = MOVES_COLUMN - 8),
        Basis::Exact => numbers(format!("   {empties:2}  ")),
        Basis::Wld | Basis::Bound => numbers(format!("{empties:2}@99% ")),
        Basis::Selective(percent) => numbers(format!("{empties:2}@{percent}% ")),
        // An unmarked depth that equals the empty squares would pass for a proof.
        Basis::Estimate if line.depth > DEEPEST_UNMARKED || line.depth >= empties => {
            numbers(format!("{:2}@73% ", line.depth))
        }
        Basis::Estimate => numbers(format!("   {:2}  ", line.depth)),
    };
    let room = (settings.width.saturating_sub(MOVES_COLUMN) / 3).max(1);
    let shown = &line.moves[..room.min(line.moves.len())];
    let moves = settings.pass.spell_line(shown, position.side_to_move(), Color::White);
    format!("{start}{:width$}", moves.join(" "), width = 3 * room - 1)
}

fn symbol(color: Color) -> char {
    if color == Color::Black { '*' } else { 'O' }
}

/// The moves that `color` would have if it were to move.
fn mobility(position: &Position, color: Color) -> usize {
    let discs = [Color::Black, Color::White].map(|side| position.disc_bits(side));
    let moves = Position::set_up(position.rules(), discs, color).legal_moves();
    moves.into_iter().filter(|&legal| legal != Move::Pass).count()
}

/// Each row of the board between its numbers, with `.` on the mover's legal squares.
fn board_rows(position: &Position) -> Vec<String> {
    let moves = position.legal_moves();
    let cell = |&square: &Square| match position.disc_at(square) {
        Some(color) => format!("{} ", symbol(color)),
        None if moves.contains(&Move::Place(square)) => ". ".into(),
        None => "- ".into(),
    };
    let row = |(squares, number): (Vec<Square>, u8)| {
        format!("{number} {}{number}", squares.iter().map(cell).collect::<String>())
    };
    rows(position).into_iter().zip(1..).map(row).collect()
}

/// The board of a problem.
pub(super) fn problem(position: &Position) -> String {
    let (mover, empties) = (position.side_to_move(), position.empties());
    let state = |color| {
        let (discs, moves) = (position.count(color), mobility(position, color));
        format!(" {}: discs = {discs:2}    moves = {moves:2}", symbol(color))
    };
    let mut lines = board_rows(position);
    lines[1] += &format!(" {} to move", symbol(mover));
    lines[3] += &state(mover);
    lines[4] += &state(mover.opponent());
    lines[5] += &format!("  empties = {empties:2}      ply = {:2}", 61 - empties as i32);
    format!("{LETTERS}\n{}\n{LETTERS}", lines.join("\n"))
}

/// The board, the state of the game with each side's time `spent`, and the numbered moves.
pub(super) fn game(game: &Game, spent: [Duration; 2]) -> String {
    let (position, start) = (game.position(), game.start());
    let mover = position.side_to_move();
    let clock = |color: Color| format!("  {:>15}", spell_time(spent[color.index()]));
    let count = |color| {
        format!("   {:2} discs  {:2} moves", position.count(color), mobility(&position, color))
    };
    let [black, white] = [Color::Black, Color::White].map(|color| position.count(color));
    let [stage, turn] = match position.is_over() {
        true if black == white => ["       Game over".into(), "          draw".into()],
        true => {
            let winner = if black > white { Color::Black } else { Color::White };
            ["       Game over".into(), format!("       {winner} won")]
        }
        false => [
            format!("  ply {:2} ({:2} empties)", game.turns().len() + 1, position.empties()),
            format!("    {mover}'s turn ({})", symbol(mover)),
        ],
    };
    let [top, bottom] = [Color::Black, Color::White];
    let gap = String::new;
    let notes = [clock(top), count(top), gap(), stage, turn, gap(), count(bottom), clock(bottom)];

    let placed: Vec<Square> = game.moves().filter_map(Move::square).collect();
    let cell = |&square: &Square| match placed.iter().position(|&at| at == square) {
        Some(index) => format!("|{:2}", index + 1),
        None if start.disc_at(square) == Some(Color::Black) => "|##".into(),
        None if start.disc_at(square) == Some(Color::White) => "|()".into(),
        None => "|  ".into(),
    };
    let edge = |side| format!("{LETTERS}            {side}            A  B  C  D  E  F  G  H\n");
    let mut text = edge("BLACK");
    for (index, (board, squares)) in board_rows(&position).iter().zip(rows(&position)).enumerate() {
        let (number, record) = (index + 1, squares.iter().map(cell).collect::<String>());
        text += &format!("{board}{:24}{number} {record}| {number}\n", notes[index]);
    }
    text + &edge("WHITE")
}
