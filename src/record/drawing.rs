//! Drawings that carry their game: Cassio's EPS, which is read, and our own SVG.

use super::error::refuse;
use super::lines::{Line, Lines};
use super::{Game, RecordError, ggf, syntax};
use crate::game::{Color, Move, Position, Square};

const ESCAPES: [(&str, &str); 3] = [("&", "&amp;"), ("<", "&lt;"), (">", "&gt;")];
/// The side of a square, and the width of the margin with the labels.
const CELL: u32 = 40;

/// Reads the drawing that begins on `first`, and leaves what follows it in `lines`.
pub(super) fn read(first: &Line, lines: &mut Lines) -> Result<Game, RecordError> {
    lines.has_skipped |= !first.text.starts_with("<svg");
    let (mut board, mut moves) = (String::new(), String::new());
    while let Some(line) = lines.next_if(|next| !syntax::begins_drawing(next))? {
        let text = line.text.trim();
        if text == "%%EOF" || text.ends_with("</svg>") {
            break;
        } else if let Some(written) = text.strip_prefix("%%Othello-initial-position:") {
            board = written.into();
        } else if let Some(written) = text.strip_prefix("%%Othello-moves:") {
            moves = written.into();
        } else if let Some(game) = text.strip_prefix("<metadata>(;") {
            let game = format!("(;{}", game.trim_end_matches("</metadata>"));
            moves = ESCAPES.iter().rev().fold(game, |game, (c, code)| game.replace(code, c));
        }
    }
    if board.trim().is_empty() && moves.trim().is_empty() {
        refuse!("the drawing carries no game; only Cassio's EPS and Outflank's SVG do");
    }
    // After a space, no text is the beginning of another drawing.
    Game::parse(&format!(" {board} {moves}"), lines.options.rules)
}

impl Game {
    /// A drawing of the last position, for a page or a notebook. Unlike [`Format::Svg`](super::Format),
    /// which must read back as the game, it refuses no game.
    pub fn to_svg(&self) -> String {
        let mut svg = String::new();
        write_svg(self, &mut svg);
        svg
    }
}

/// The last position, with a dot on the last move. The whole game goes in the metadata, as GGF.
pub(super) fn write_svg(game: &Game, out: &mut String) {
    let escape = |text: &str| {
        let text = text.replace(['\u{FFFE}', '\u{FFFF}'], " ");
        ESCAPES.iter().fold(text, |text, (c, code)| text.replace(c, code))
    };
    let (position, rules) = (game.position(), game.rules());
    let width = (u32::from(rules.width()) + 2) * CELL;
    let height = (u32::from(rules.height()) + 2) * CELL;
    let mut record = String::new();
    ggf::write(game, &mut record);
    out.push_str(&format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 {width} {height}\" \
         width=\"{width}\" font-family=\"sans-serif\" font-size=\"16\" text-anchor=\"middle\">\n\
         <metadata>{}</metadata>\n<rect width=\"{width}\" height=\"{height}\" fill=\"#fff\"/>\n",
        escape(record.trim_end())
    ));
    let last = game.moves().filter_map(Move::square).last();
    rules.grid().for_each(|square| draw_square(&position, square, last == Some(square), out));
    let [black, white] = [Color::Black, Color::White].map(|color| position.count(color));
    let side = position.side_to_move();
    let state = if position.is_over() { "game over".into() } else { format!("{side} to move") };
    let caption = format!("{black}\u{2013}{white}, {state}");
    out.extend([&label(width / 2, height - CELL / 2, &caption), "</svg>\n"]);
}

fn label(x: u32, y: u32, words: &str) -> String {
    format!("<text x=\"{x}\" y=\"{}\">{words}</text>\n", y + 6)
}

fn draw_square(position: &Position, square: Square, is_last: bool, out: &mut String) {
    let [left, top] = [square.column(), square.row()].map(|index| (u32::from(index) + 1) * CELL);
    let (x, y, name) = (left + CELL / 2, top + CELL / 2, square.to_string());
    out.extend((square.row() == 0).then(|| label(x, CELL * 2 / 3, &name[..1])));
    out.extend((square.column() == 0).then(|| label(CELL * 2 / 3, y, &name[1..])));
    if position.rules().contains(square) {
        out.push_str(&format!(
            "<rect x=\"{left}\" y=\"{top}\" width=\"{CELL}\" height=\"{CELL}\" \
             fill=\"#2e8b57\" stroke=\"#14321f\"/>\n"
        ));
    }
    let circle = |radius: u32, fill: &str| {
        format!("<circle cx=\"{x}\" cy=\"{y}\" r=\"{radius}\" fill=\"{fill}\"/>\n")
    };
    let ink = |color| if color == Color::Black { "#111" } else { "#fafafa" };
    out.extend(position.disc_at(square).map(|color| circle(17, ink(color))));
    out.extend(is_last.then(|| circle(4, "#e0392b")));
}
