//! A UCI engine that plays legal 8x8 moves without thinking.

use outflank::{Game, Move, Position};

/// Plays the first legal move, or at `Level` 2 the last, and expects the first in reply.
#[derive(Default)]
pub struct InstantEngine {
    position: Position,
    plays_last: bool,
    /// What it says of every position, in hundredths of a disc.
    pub score: i32,
}

impl InstantEngine {
    /// The answer to a command, if it has one.
    pub fn answer(&mut self, command: &str) -> Option<String> {
        match command.split_whitespace().collect::<Vec<_>>()[..] {
            ["uci"] => {
                let options = "option name Level type spin\noption name Ponder type check";
                return Some(format!("{options}\nuciok"));
            }
            ["isready"] => return Some("readyok".into()),
            ["setoption", "name", "Level", "value", level] => self.plays_last = level == "2",
            ["position", "startpos", ref moves @ ..] => self.set_up(Position::default(), moves),
            ["position", "board", squares, side, ref moves @ ..] => {
                self.set_up(format!("{squares} {side}").parse::<Game>().unwrap().start(), moves);
            }
            ["go", "ponder", ..] => {}
            ["go" | "ponderhit" | "stop", ..] => return Some(self.best_move()),
            _ => {}
        }
        None
    }

    /// `moves` begins with the word `moves`. Passes must be written out.
    fn set_up(&mut self, start: Position, moves: &[&str]) {
        let play = |position: Position, word: &&str| position.play(word.parse().unwrap()).unwrap();
        self.position = moves.iter().skip(1).fold(start, play);
    }

    fn best_move(&self) -> String {
        let moves = self.position.legal_moves();
        let best = moves[if self.plays_last { moves.len() - 1 } else { 0 }];
        assert_ne!(best, Move::Pass, "a blocked side was asked to move");
        let replies = self.position.play(best).unwrap().legal_moves();
        let ponder = replies.first().map(|reply| format!(" ponder {reply}")).unwrap_or_default();
        format!("info depth 3 nodes 77 score cp {}\nbestmove {best}{ponder}", self.score)
    }
}
