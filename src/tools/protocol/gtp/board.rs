//! The game as GTP sees it: each move names its colour, and a pass may go unsaid.

use std::path::Path;

use crate::game::{Color, Move, Outline, Position, Rules, Square, quoted};
use crate::tools::protocol::{Answer, NO_POSITION, Refusal, first_game, is_plain_square, refuse};

pub(super) struct Board {
    pub(super) position: Position,
    /// The position before each `play` or `genmove`, for `undo`.
    earlier: Vec<Position>,
    /// Discs were set up, and nobody has said who moves first.
    either_may_start: bool,
    /// The client has since set up a position that was refused, so no move is made on this one.
    pub(super) is_refused: bool,
}

impl Board {
    pub(super) fn new(position: Position) -> Board {
        Board { position, earlier: Vec::new(), either_may_start: false, is_refused: false }
    }

    /// The start under `rules`, on a board with this many squares a side.
    pub(super) fn start(rules: Rules, size: &str) -> Answer<Board> {
        let resize = || -> Answer<Rules> {
            match size.parse::<u8>() {
                Ok(side) if side == rules.width() => Ok(rules),
                _ if rules.outline != Outline::Rectangle => {
                    refuse(format!("the rules {rules} need {}", rules.width()))
                }
                Ok(side @ 4..=Square::MAX_SIDE) => {
                    Ok(Rules { width: side, height: side, ..rules }.checked()?)
                }
                _ => refuse(format!("expected 4 to {}", Square::MAX_SIDE)),
            }
        };
        let rules = resize()
            .or_else(|cause| refuse(format!("unacceptable size {}: {cause}", quoted(size))))?;
        Ok(Board::new(Position::start(rules)))
    }

    /// The first game of a file, before move `number` or at its end. Moves count from 1, without
    /// passes, which only some writers of SGF record.
    pub(super) fn load(path: &Path, number: Option<u32>, rules: Option<Rules>) -> Answer<Board> {
        let game = first_game(path, rules)?;
        if !is_plain_square(game.rules()) {
            return refuse(format!("GTP cannot express the rules {}", game.rules()));
        }
        let mut board = Board::new(game.start());
        let mut to_place = number.unwrap_or(u32::MAX).saturating_sub(1);
        for (color, turn) in game.colored_turns() {
            let Some(left) = to_place.checked_sub(turn.played.square().is_some().into()) else {
                break;
            };
            to_place = left;
            board.play(color, turn.played)?;
        }
        Ok(board)
    }

    /// The position in which `color` moves, after the other side's pass if that is forced.
    pub(super) fn turn_of(&self, color: Color) -> Answer<Position> {
        let position = self.position;
        match position.side_to_move() {
            _ if self.is_refused => refuse(NO_POSITION),
            side if side == color || position.is_over() && !self.is_unstarted() => Ok(position),
            _ if self.is_unstarted() => Ok(self.with_discs(&[], color)),
            _ if position.must_pass() => Ok(position.play(Move::Pass)?),
            side => refuse(format!("illegal move: {side} is to move")),
        }
    }

    fn is_unstarted(&self) -> bool {
        self.either_may_start && self.earlier.is_empty()
    }

    /// Clients that know no rules end a game with two passes, so a finished game takes them.
    pub(super) fn play(&mut self, color: Color, played: Move) -> Answer {
        let before = self.turn_of(color)?;
        let idle = played == Move::Pass && before.is_over();
        let after = if idle { before } else { before.play(played)? };
        self.earlier.push(std::mem::replace(&mut self.position, after));
        Ok(())
    }

    pub(super) fn undo(&mut self) -> Answer {
        self.position = self.earlier.pop().ok_or_else(|| Refusal("cannot undo".into()))?;
        Ok(())
    }

    fn with_discs(&self, added: &[(Color, Square)], mover: Color) -> Position {
        let mut discs = [Color::Black, Color::White].map(|color| self.position.disc_bits(color));
        for (color, square) in added {
            discs[color.index()] |= square.bit::<u128>();
            discs[color.opponent().index()] &= !square.bit::<u128>();
        }
        Position::set_up(self.position.rules(), discs, mover)
    }

    /// Puts discs on the board without flipping, and starts the game from there.
    pub(super) fn set_up(&mut self, added: &[(Color, Square)]) -> Answer {
        let rules = self.position.rules();
        if let Some((_, square)) = added.iter().find(|(_, square)| !rules.contains(*square)) {
            return refuse(format!("the board has no square {square}"));
        }
        let position = self.with_discs(added, self.position.side_to_move());
        *self = Board { either_may_start: true, ..Board::new(position) };
        Ok(())
    }

    pub(super) fn set_mover(&mut self, mover: Color) {
        *self = Board { is_refused: self.is_refused, ..Board::new(self.with_discs(&[], mover)) };
    }
}
