//! What the signs of a diagram stand for, and whose move it is.

use super::frame::Picture;
use super::row::{Cell, color_of, last_move_color};
use crate::game::bits::Bits;
use crate::game::{Color, Position, Square};
use crate::record::error::{self, refuse};
use crate::record::plain::board;
use crate::record::{Game, RecordError, setup};

fn ambiguous<T>(cause: &str) -> Result<T, RecordError> {
    Err(error::ambiguous(cause))
}

fn legal_squares(position: &Position) -> u128 {
    u128::from_squares(position.legal_squares().iter())
}

struct Diagram<'a> {
    picture: &'a Picture,
    /// The sign on each square, in board order; a blank is a space.
    signs: Vec<(Square, char)>,
    /// Signs of discs that here stand for empty squares.
    empty_signs: Vec<char>,
    /// The discs that are marked as the last move.
    last_moves: Vec<Square>,
}

pub(super) fn read(picture: &Picture) -> Result<Game, RecordError> {
    let sign = |(square, cell): (Square, &Cell)| match *cell {
        Cell::Blank if !picture.rules.contains(square) => (square, '#'),
        Cell::Blank => (square, ' '),
        Cell::Sign(sign) => (square, sign),
        Cell::Number(_) => (square, '0'),
    };
    let mut signs: Vec<_> = picture.rules.grid().zip(&picture.cells).map(sign).collect();
    let mut last_moves = Vec::new();
    for (square, sign) in &mut signs {
        if let Some(color) = last_move_color(*sign) {
            *sign = ['●', '○'][color.index()];
            last_moves.push(*square);
        }
    }
    let mut diagram = Diagram { picture, signs, empty_signs: Vec::new(), last_moves };
    diagram.settle_signs()?;
    let position = diagram.position(diagram.side()?)?;
    diagram.check(&position)?;
    board::read(&format!("{position}{}", picture.captions.sequel), picture.rules)
}

impl Diagram<'_> {
    fn squares(&self, has: impl Fn(char) -> bool) -> u128 {
        u128::from_squares(self.signs.iter().filter(|(_, sign)| has(*sign)).map(|it| it.0))
    }

    fn is_empty(&self, sign: char) -> bool {
        sign != '#' && color_of(sign).is_none() || self.empty_signs.contains(&sign)
    }

    /// Whether `sign` occurs, and so does another for its colour.
    fn is_second_sign(&self, sign: char) -> bool {
        self.squares(|c| c == sign) != 0
            && self.squares(|c| c != sign && color_of(c) == color_of(sign)) != 0
    }

    fn settle_signs(&mut self) -> Result<(), RecordError> {
        let has_empty_sign = self.squares(|c| self.is_empty(c)) != 0;
        match (self.squares(|c| c == '0') != 0, self.is_second_sign('0'), has_empty_sign) {
            (true, true, false) => self.empty_signs.push('0'),
            (true, true, true) | (true, false, false) => {
                return ambiguous("0 could be a white disc or an empty square; write O or -");
            }
            _ => {}
        }
        let holes = self.squares(|c| c == '#') & self.picture.rules.playable();
        let has_black = self.squares(|c| color_of(c) == Some(Color::Black)) != 0;
        match self.picture.captions.counts[0] {
            _ if holes == 0 || has_black => {}
            Some(0) => {}
            Some(count) if count == holes.count_ones() => {
                let discs = self.signs.iter_mut().filter(|(at, _)| holes & at.bit::<u128>() != 0);
                discs.for_each(|(_, sign)| *sign = 'X');
            }
            _ => return ambiguous("# could be a black disc or a hole; write X for Black"),
        }
        // Beside another sign for Black a star marks a move. A small letter does if it marks all.
        for sign in ['*', 'x', 'o', 'b', 'w'] {
            if self.is_second_sign(sign) {
                self.empty_signs.push(sign);
                if sign != '*' && self.sides_marked_by(sign).is_empty() {
                    self.empty_signs.pop();
                }
            }
        }
        Ok(())
    }

    fn position(&self, side: Color) -> Result<Position, RecordError> {
        let symbol = |&(_, sign): &(Square, char)| match color_of(sign) {
            _ if self.is_empty(sign) => '-',
            Some(color) if self.picture.captions.swaps_signs => color.opponent().symbol(),
            Some(color) => color.symbol(),
            None => '#',
        };
        let squares: String = self.signs.iter().map(symbol).collect();
        setup::board(&format!("{squares} {}", side.symbol()), self.picture.rules)
    }

    /// The sides whose legal moves are just the squares with `sign`.
    fn sides_marked_by(&self, sign: char) -> Vec<Color> {
        let marked = self.squares(|c| c == sign);
        let is_marked =
            |side: &Color| self.position(*side).is_ok_and(|at| legal_squares(&at) == marked);
        [Color::Black, Color::White].into_iter().filter(is_marked).collect()
    }

    fn side(&self) -> Result<Color, RecordError> {
        let (named, shown) = (self.picture.captions.side()?, self.position(Color::Black)?);
        let next = self.last_moves.first().and_then(|&at| shown.disc_at(at)).map(Color::opponent);
        let follows = |next| {
            named.is_none_or(|it| it == next) || self.position(next).is_ok_and(|it| it.must_pass())
        };
        if self.last_moves.len() > 1 || !next.is_none_or(follows) {
            return ambiguous("a star could be the last move or an empty square; write X, O or -");
        } else if let Some(side) = named.or(next) {
            return Ok(side);
        }
        let mut marks: Vec<char> = self.signs.iter().map(|(_, sign)| *sign).collect();
        marks.sort_unstable();
        marks.dedup();
        marks.retain(|&sign| self.is_empty(sign));
        // With a single sign for empty squares, nothing is marked.
        let marks = marks.iter().filter(|&&sign| marks.len() > 1 && sign != '-' && sign != ' ');
        let [black, white] = [self.position(Color::Black)?, self.position(Color::White)?];
        // Where passing is not allowed, a game is over as soon as one side is stuck.
        let says_over = self.picture.captions.says_game_over;
        match marks.flat_map(|&sign| self.sides_marked_by(sign)).collect::<Vec<_>>()[..] {
            [side] => Ok(side),
            _ if black.is_over() && (white.is_over() || says_over) => Ok(Color::Black),
            _ if white.is_over() && says_over => Ok(Color::White),
            _ => refuse!(
                "malformed board: it ends without the side to move; add a line such as 'Black to move'"
            ),
        }
    }

    /// Refuses a reading that the diagram's own marks or counts speak against.
    fn check(&self, position: &Position) -> Result<(), RecordError> {
        let illegal = !legal_squares(position);
        if self.empty_signs.contains(&'*') && self.squares(|c| c == '*') & illegal != 0 {
            return ambiguous("* could be a black disc or a mark, but not every * is a legal move");
        }
        let marks = self.squares(|c| c != ' ' && self.is_empty(c));
        if self.squares(|c| c == ' ') != 0 && marks & illegal != 0 {
            return ambiguous(
                "a blank could be an empty square, a hole, or a square that was lost",
            );
        }
        let [black, white] = [Color::Black, Color::White].map(|color| position.count(color));
        // Numbers with another sum are not the counts of this board.
        if let [Some(said_black), Some(said_white)] = self.picture.captions.counts
            && said_black.checked_add(said_white) == Some(black + white)
            && said_black != black
        {
            return ambiguous(&format!(
                "the text counts {said_black} black discs, but the signs show {black}; \
                 write X for Black and O for White"
            ));
        }
        Ok(())
    }
}
