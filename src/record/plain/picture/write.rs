//! Writing diagrams and score sheets.

use crate::game::{Color, Move, Position, Rules, Square};
use crate::record::{Game, text};

const LETTERS: &str = "abcdefghij";

/// The labels and the rows, with `beside` after the labels of the columns.
fn grid(
    rules: Rules,
    letters: &str,
    beside: &str,
    width: usize,
    cell: impl Fn(Square) -> String,
) -> String {
    let labels = letters.chars().take(rules.width().into()).map(|it| format!(" {it:>width$}"));
    let mut text = format!("  {}{beside}", String::from_iter(labels));
    for square in rules.grid() {
        if square.column() == 0 {
            text.push_str(&format!("\n{:2}", square.row() + 1));
        }
        text.push_str(&format!(" {:>width$}", cell(square)));
    }
    text + "\n"
}

fn rules_beside(rules: Rules) -> String {
    if rules == Rules::OTHELLO { String::new() } else { format!("   {rules}") }
}

impl Position {
    /// The board under the column `letters`, with `.` on the mover's legal squares, and a line on
    /// the state of the game.
    #[cfg(feature = "tools")]
    pub(crate) fn diagram(&self, letters: &str) -> String {
        self.diagram_with(letters, "")
    }

    fn diagram_with(&self, letters: &str, beside: &str) -> String {
        let moves = self.legal_moves();
        let symbol = |square: Square| {
            let playable = moves.iter().any(|legal| legal.square() == Some(square));
            if playable { '.' } else { self.symbol_at(square) }.into()
        };
        let side = self.side_to_move();
        let state = match (self.is_over(), self.must_pass()) {
            (true, _) => "game over".into(),
            (_, true) => format!("{side} must pass"),
            _ => format!("{side} to move"),
        };
        let [black, white] = [Color::Black, Color::White].map(|color| self.count(color));
        let board = grid(self.rules(), letters, beside, 1, symbol);
        format!("{board}Black (X) {black}, White (O) {white}, {state}")
    }
}

pub(in crate::record) fn write_diagram(game: &Game, out: &mut String) {
    out.extend([&game.position().diagram_with(LETTERS, &rules_beside(game.rules())), "\n\n"]);
}

pub(in crate::record) fn write_sheet(game: &Game, out: &mut String) {
    let (rules, start) = (game.rules(), game.start());
    let squares: Vec<Square> = game.moves().filter_map(Move::square).collect();
    let cell = |square| match squares.iter().position(|&played| played == square) {
        Some(index) => (index + 1).to_string(),
        None => start.symbol_at(square).to_string().replace('-', "."),
    };
    out.push_str(&grid(rules, LETTERS, &rules_beside(rules), 2, cell));
    if start != Position::start(rules) || squares.is_empty() {
        out.push_str(&format!("{} to move\n", start.side_to_move()));
    }
    let (date, result) = (game.date(), game.result());
    let ending = result.and_then(|result| result.ending.unusual_name());
    let result = result.map(|result| result.to_text(rules));
    for (key, value) in [
        ("Black", game.player_name(Color::Black)),
        ("White", game.player_name(Color::White)),
        ("Event", game.event()),
        ("Round", game.round.as_deref()),
        ("Date", date.as_deref()),
        ("Result", result.as_deref()),
        ("Ending", ending),
    ] {
        let Some(value) = value else { continue };
        // `Black: 30` would be a count of discs.
        let is_like_count =
            ["Black", "White"].contains(&key) && value.starts_with(char::is_numeric);
        let player = if is_like_count { " player" } else { "" };
        out.push_str(&format!("{key}{player}: {}\n", text::plain_text(value)));
    }
    out.push('\n');
}
