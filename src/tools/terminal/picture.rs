//! The board, with the players, the clocks and the latest moves beside it.

use std::time::Duration;

use crossterm::style::Stylize;

use super::saved::player_name;
use super::session::{Session, numbered};
use super::theme::{BLACK_DISC, Theme, WHITE_DISC};
use crate::engine::Line;
use crate::game::{Color, Move, NamedOpening, Rules, Square};
use crate::record::Game;
use crate::tools::output::result_text;

/// The width of a square, and of the row numbers before the first.
const CELL: usize = 3;
/// The least height of the panel, so that a small board still has moves beside it.
const PANEL_ROWS: usize = 9;

/// All that is shown of a game at one moment.
pub(crate) struct View<'a> {
    pub(crate) session: &'a Session,
    pub(crate) theme: Theme,
    /// How long the side to move has thought.
    pub(crate) thought: Duration,
    pub(crate) hints: &'a [Line],
}

/// The square that is drawn at a column and row of the picture.
pub(crate) fn square_at(column: u16, row: u16) -> Option<Square> {
    let column = (usize::from(column) / CELL).checked_sub(1)?;
    Square::new(column.try_into().ok()?, row.checked_sub(1)?.try_into().ok()?)
}

/// A line for each pair of turns, such as `1. f5    2. d6`.
pub(crate) fn history(game: &Game) -> Vec<String> {
    let width = if game.rules().one_way { 6 } else { 4 };
    let turn = |(number, played): (Option<u32>, Move)| {
        format!("{:>3} {played:width$}", number.map_or(String::new(), |it| format!("{it}.")))
    };
    let skipped = (game.start().side_to_move() == Color::White).then(|| " ".repeat(4 + width));
    let turns: Vec<String> = skipped.into_iter().chain(numbered(game).map(turn)).collect();
    turns.chunks(2).map(|pair| pair.join(" ")).collect()
}

/// Rounded up, so that it shows zero only when the time is gone.
fn clock_face(time: Duration) -> String {
    let seconds = time.as_millis().div_ceil(1000);
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

impl View<'_> {
    /// `pointer` is the square that the arrow keys have reached.
    pub(crate) fn picture(&self, pointer: Option<Square>) -> Vec<String> {
        let rules = self.session.game.position().rules();
        let letters: String =
            ('a'..).take(rules.width().into()).map(|c| format!(" {c} ")).collect();
        let mut board = vec![format!("{:CELL$}{letters}", "")];
        board.extend((0..rules.height()).map(|row| {
            let squares = (0..rules.width()).filter_map(|column| Square::new(column, row));
            let cells: String = squares.map(|at| self.cell(at, pointer == Some(at))).collect();
            format!("{:>2} {cells}", row + 1)
        }));
        board.resize(board.len().max(PANEL_ROWS), " ".repeat(board[0].len()));
        let panel = self.panel(board.len()).into_iter().chain(std::iter::repeat(String::new()));
        let beside = |(left, right)| format!("{left}   {right}").trim_end().to_owned();
        board.into_iter().zip(panel).map(beside).collect()
    }

    pub(crate) fn status(&self) -> String {
        match self.session.game.mover() {
            None => format!("{}.", result_text(self.session.game.so_far())),
            Some(side) if self.session.awaits_engine() => format!("{side} is thinking."),
            Some(side) if self.session.is_paused => {
                format!("{side} to move: type go, or side both.")
            }
            Some(side) => format!("{side} to move."),
        }
    }

    fn panel(&self, rows: usize) -> Vec<String> {
        let game = self.session.game.so_far();
        let title = match game.rules() {
            Rules::OTHELLO => game.opening().map_or("", NamedOpening::name).into(),
            rules => rules.to_string(),
        };
        let mut panel =
            vec![title, self.player(Color::Black), self.player(Color::White), String::new()];
        let history = history(game);
        panel.extend_from_slice(&history[history.len().saturating_sub(rows - panel.len())..]);
        panel
    }

    fn player(&self, side: Color) -> String {
        let (session, position) = (self.session, self.session.game.position());
        let is_moving = session.game.mover() == Some(side);
        let thought = if is_moving && !session.game.is_looking_back() {
            self.thought
        } else {
            Duration::ZERO
        };
        let disc = match self.theme.palette() {
            Some(palette) => " ● ".with(disc_ink(side)).on(palette.squares[0]).to_string(),
            None => side.symbol().to_string(),
        };
        let parts = [
            Some(format!("{} {disc} {side}", if is_moving { '>' } else { ' ' })),
            Some(format!("{:>2}", position.count(side))),
            session
                .game
                .clock(side)
                .map(|clock| format!("{:>5}", clock_face(clock.remaining.saturating_sub(thought)))),
            position.supply(side).map(|discs| format!("{discs:>2} in hand")),
            Some(player_name(session, side)),
        ];
        parts.into_iter().flatten().collect::<Vec<_>>().join("  ")
    }

    fn cell(&self, square: Square, is_pointed_at: bool) -> String {
        let (session, position) = (self.session, self.session.game.position());
        let is_here = |played: &Move| played.square() == Some(square);
        let is_choosing = session.awaits_person();
        let is_legal = is_choosing && position.legal_moves().iter().any(is_here);
        let is_last = session.game.so_far().moves().filter_map(Move::square).last() == Some(square);
        let hint = self.hints.iter().find(|line| line.moves.first().is_some_and(is_here));
        let (palette, disc) = (self.theme.palette(), position.disc_at(square));
        let symbol = match (palette, disc) {
            _ if !position.rules().contains(square) => ' ',
            (None, _) if is_legal => '.',
            (None, _) => position.symbol_at(square),
            (_, Some(_)) => '●',
            _ if is_legal => '·',
            _ => ' ',
        };
        let text = match hint {
            _ if is_pointed_at => format!("[{symbol}]"),
            Some(line) => format!("{:^+CELL$}", line.score.rounded().clamp(-99, 99)),
            None if is_last && palette.is_none() => format!("({symbol})"),
            None => format!(" {symbol} "),
        };
        let Some(palette) = palette.filter(|_| position.rules().contains(square)) else {
            return text;
        };
        let shade = palette.squares[usize::from(square.column() + square.row()) % 2];
        let ground = if is_last { palette.last_move } else { shade };
        text.with(disc.map_or(palette.marks, disc_ink)).on(ground).bold().to_string()
    }
}

fn disc_ink(side: Color) -> crossterm::style::Color {
    if side == Color::Black { BLACK_DISC } else { WHITE_DISC }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tools::terminal::session::Seat;

    #[test]
    fn a_click_lands_on_the_square_that_is_drawn_there() {
        let session = Session::new(Game::default(), Seat::Black, 1);
        let view =
            View { session: &session, theme: Theme::Plain, thought: Duration::ZERO, hints: &[] };
        for square in Rules::OTHELLO.grid() {
            let picture = view.picture(Some(square));
            let row = picture.iter().position(|line| line.contains('[')).unwrap();
            for bracket in ['[', ']'] {
                let column = picture[row].find(bracket).unwrap();
                assert_eq!(square_at(column as u16, row as u16), Some(square));
            }
        }
        assert_eq!([square_at(2, 1), square_at(3, 0)], [None, None]);
    }
}
