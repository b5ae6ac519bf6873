//! Squares, moves, move lists and boards as text.

use std::fmt::{self, Write};
use std::str::FromStr;

use super::{Color, Direction, Move, NotationError, Position, Rules, Square, quoted};

pub(crate) fn strip_word<'a>(text: &'a str, word: &str) -> Option<&'a str> {
    let (start, rest) = text.split_at_checked(word.len())?;
    start.eq_ignore_ascii_case(word).then_some(rest)
}

impl Square {
    /// Reads the square that `text` starts with, and returns the rest.
    pub(crate) fn split_off(text: &str) -> Option<(Square, &str)> {
        let (letter, row, length) = match text.as_bytes() {
            [letter, b'1', b'0', ..] => (letter, 9, 3),
            [letter, digit @ b'1'..=b'9', ..] => (letter, digit - b'1', 2),
            _ => return None,
        };
        let square = Square::new(letter.to_ascii_lowercase().checked_sub(b'a')?, row)?;
        Some((square, &text[length..]))
    }
}

impl FromStr for Square {
    type Err = NotationError;

    fn from_str(text: &str) -> Result<Square, NotationError> {
        match Square::split_off(text) {
            Some((square, "")) => Ok(square),
            _ => Err(NotationError::Square(text.into())),
        }
    }
}

impl Move {
    /// Reads the move that `text` starts with, and returns the rest. A pass is `pass`, `pa` or `--`.
    pub(crate) fn split_off(text: &str) -> Option<(Move, &str)> {
        let Some((square, rest)) = Square::split_off(text) else {
            return ["pass", "pa", "--"]
                .iter()
                .find_map(|word| Some((Move::Pass, strip_word(text, word)?)));
        };
        let Some(rest) = rest.strip_prefix(':') else { return Some((Move::Place(square), rest)) };
        // In `f5:se6` the e starts the next move, so a direction never ends before a digit.
        let read = |direction: Direction| {
            let rest = strip_word(rest, direction.name())?;
            (!rest.starts_with(|c: char| c.is_ascii_digit()))
                .then_some((Move::Line(square, direction), rest))
        };
        Direction::ALL.into_iter().filter_map(read).min_by_key(|(_, rest)| rest.len())
    }

    /// Reads moves that are separated by spaces or run together.
    pub fn parse_list(text: &str) -> Result<Vec<Move>, NotationError> {
        let mut moves = Vec::new();
        for mut rest in text.split_whitespace() {
            while !rest.is_empty() {
                let (next, after) =
                    Move::split_off(rest).ok_or_else(|| NotationError::Move(rest.into()))?;
                moves.push(next);
                rest = after;
            }
        }
        Ok(moves)
    }
}

impl FromStr for Move {
    type Err = NotationError;

    fn from_str(text: &str) -> Result<Move, NotationError> {
        match Move::split_off(text) {
            Some((parsed, "")) => Ok(parsed),
            _ => Err(NotationError::Move(text.into())),
        }
    }
}

impl Position {
    /// Reads a board: the squares row by row (`X`, `O`, `-`, `#`), then the side to move.
    ///
    /// Spaces are ignored. A `#` on a square of `rules` adds a hole there.
    pub fn parse(text: &str, mut rules: Rules) -> Result<Position, NotationError> {
        let refuse = |reason: String| Err(NotationError::Board(reason));
        let symbols: Vec<char> = text.chars().filter(|c| !c.is_whitespace()).collect();
        let size = rules.grid().count();
        if symbols.len() != size + 1 {
            return refuse(format!(
                "{}x{} needs {size} squares and the side to move, but there are {} characters",
                rules.width(),
                rules.height(),
                symbols.len()
            ));
        }
        let mut discs = [0u128; 2];
        for (square, &symbol) in rules.grid().zip(&symbols) {
            match (symbol, Color::from_symbol(symbol)) {
                ('#', _) => rules.holes |= square.bit::<u128>() & rules.outlined(),
                ('-' | '.', _) => {}
                (_, Some(color)) if rules.contains(square) => {
                    discs[color.index()] |= square.bit::<u128>()
                }
                (_, Some(_)) => {
                    return refuse(format!("a disc on {square}, which is no square under {rules}"));
                }
                _ => {
                    return refuse(format!(
                        "{} on {square}: expected X, O, - or #",
                        quoted(&symbol.to_string())
                    ));
                }
            }
        }
        let Some(side) = Color::from_symbol(symbols[size]) else {
            return refuse(format!(
                "the side to move is {}: expected X or O",
                quoted(&symbols[size].to_string())
            ));
        };
        let rules = rules.checked().map_err(|error| NotationError::Board(error.to_string()))?;
        Ok(Position::set_up(rules, discs, side))
    }

    /// Plays a move list such as `f5 d6` or `f5d6`, in which forced passes may be left out.
    pub fn play_line(&self, text: &str) -> Result<Position, NotationError> {
        let mut played = Vec::new();
        Move::parse_list(text)?.into_iter().zip(1..).try_fold(*self, |position, (next, number)| {
            position
                .play_listed(next, &mut played)
                .map_err(|cause| NotationError::Illegal { number, cause })
        })
    }

    /// `X`, `O`, `-` or `#`.
    pub(crate) fn symbol_at(&self, square: Square) -> char {
        match self.disc_at(square) {
            Some(color) => color.symbol(),
            None if self.rules().contains(square) => '-',
            None => '#',
        }
    }
}

/// The board string that [`Position::parse`] reads.
impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.rules().grid().try_for_each(|square| f.write_char(self.symbol_at(square)))?;
        write!(f, " {}", self.side_to_move().symbol())
    }
}

impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{self} ({})", self.rules())
    }
}
