//! The console's game: the moves played, those taken back, and each side's time.

use std::path::Path;
use std::time::{Duration, Instant};

use crate::game::{Move, NotationError, Position, Rules, quoted};
use crate::platform::storage;
use crate::record::{Format, Game};
use crate::tools::protocol::{Answer, first_game, refuse};

pub(super) struct History {
    pub(super) game: Game,
    /// The moves that `redo` brings back, the next one last.
    undone: Vec<Move>,
    /// The time that each side has taken over its moves.
    pub(super) spent: [Duration; 2],
    /// The part of that which the engine searched. Only this counts against its clock, since a
    /// script may leave it waiting.
    pub(super) searched: [Duration; 2],
    last_move: Instant,
}

impl History {
    pub(super) fn new(start: Position) -> History {
        History {
            game: Game::new(start),
            undone: Vec::new(),
            spent: Default::default(),
            searched: Default::default(),
            last_move: Instant::now(),
        }
    }

    /// The first game of a file in any format.
    pub(super) fn load(path: &Path) -> Answer<History> {
        let game = first_game(path, Some(Rules::OTHELLO))?;
        if game.rules() != Rules::OTHELLO {
            return refuse(format!("the console cannot express the rules {}", game.rules()));
        }
        Ok(History { game, ..History::new(Position::default()) })
    }

    pub(super) fn save(&self, path: &Path) -> Answer {
        let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        let format = match extension.as_str() {
            "txt" => Format::Transcript,
            "ggf" => Format::Ggf,
            "sgf" => Format::Sgf,
            "pgn" => Format::Pgn,
            _ => return refuse(format!("{} is not txt, ggf, sgf or pgn", quoted(&extension))),
        };
        let mut whole = self.game.clone();
        self.undone.iter().rev().try_for_each(|&undone| whole.play(undone))?;
        Ok(storage::replace(path, (whole.to_text(format)? + "\n").as_bytes())?)
    }

    pub(super) fn position(&self) -> Position {
        self.game.position()
    }

    pub(super) fn play(&mut self, played: Move) -> Answer {
        let mover = self.position().side_to_move();
        self.game.play(played)?;
        self.undone.clear();
        self.spent[mover.index()] += self.last_move.elapsed();
        self.last_move = Instant::now();
        Ok(())
    }

    /// Plays the moves with every forced pass, the one after the last move included.
    pub(super) fn play_all(&mut self, moves: &[Move]) -> Answer {
        for (&next, number) in moves.iter().zip(1..) {
            self.game.play(next).map_err(|cause| NotationError::Illegal { number, cause })?;
            self.undone.clear();
        }
        if self.position().must_pass() { self.play(Move::Pass) } else { Ok(()) }
    }

    /// At the start it does nothing.
    pub(super) fn undo(&mut self) {
        if let Some(last) = self.game.move_at(self.game.end()) {
            self.undone.push(last);
            self.game.remove(self.game.end());
        }
    }

    pub(super) fn redo(&mut self) -> Answer {
        Ok(self.undone.pop().map_or(Ok(()), |next| self.game.play(next))?)
    }
}
