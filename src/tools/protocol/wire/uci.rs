//! UCI's moves and scores: the native ones, or Fairy-Stockfish's under `UCI_Variant`.

use super::{Answer, cecp, join, parse_centidiscs, refuse};
use crate::engine::Line;
use crate::game::{Basis, Color, Move, Passing, Position, Rules, Score, fen, quoted};

const NULL_MOVE: &str = "0000";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Dialect {
    pub(crate) name: &'static str,
    /// `None` in the native dialect, which plays by the `Rules` option.
    fairy: Option<Fairy>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Fairy {
    rules: Rules,
    /// The discs that each side holds in the start FEN.
    hand: usize,
}

const fn fairy(name: &'static str, rules: Rules, hand: usize) -> Dialect {
    Dialect { name, fairy: Some(Fairy { rules, hand }) }
}

impl Dialect {
    pub(crate) const OPTION: &str = "UCI_Variant";
    pub(crate) const NATIVE: Dialect = Dialect { name: "othello", fairy: None };
    pub(crate) const ALL: [Dialect; 4] = [
        Dialect::NATIVE,
        fairy("flipello", Rules::OTHELLO, 60),
        fairy("flipello10", Rules { width: 10, height: 10, ..Rules::OTHELLO }, 96),
        fairy(
            "flipersi",
            Rules { free_start: true, discs: Some(32), passing: Passing::Never, ..Rules::OTHELLO },
            32,
        ),
    ];

    pub(crate) fn named(name: &str) -> Answer<Dialect> {
        match Dialect::ALL.into_iter().find(|dialect| dialect.name.eq_ignore_ascii_case(name)) {
            Some(dialect) => Ok(dialect),
            None => refuse(format!(
                "{} cannot be {}: expected one of {}",
                Self::OPTION,
                quoted(name),
                join(Dialect::ALL.map(|dialect| dialect.name), ", ")
            )),
        }
    }

    /// Refuses a `Rules` option that asks for another game than this dialect's.
    pub(crate) fn check(self, option: Rules) -> Answer {
        if option == Rules::OTHELLO || option == self.rules(option) {
            return Ok(());
        }
        refuse(format!("{} {} cannot express the rules {option}", Self::OPTION, self.name))
    }

    pub(crate) fn rules(self, option: Rules) -> Rules {
        self.fairy.map_or(option, |fairy| fairy.rules)
    }

    pub(crate) fn first_mover(self) -> Color {
        if self.fairy.is_some() { Color::White } else { Color::Black }
    }

    /// Fairy-Stockfish starts from the usual discs with White to move, which mirrors the game.
    pub(crate) fn start(self, option: Rules) -> Position {
        let usual = Position::start(self.rules(option));
        if self.fairy.is_none() {
            return usual;
        }
        let discs = [Color::Black, Color::White].map(|color| usual.disc_bits(color));
        Position::set_up(usual.rules(), discs, self.first_mover())
    }

    /// The line from which adapters learn the board and the start.
    pub(crate) fn announcement(self) -> Option<String> {
        let Fairy { rules, hand } = self.fairy?;
        Some(format!(
            "info string variant {} files {} ranks {} pocket 1 template fairy startpos {}",
            self.name,
            rules.width(),
            rules.height(),
            fen::write(&self.start(rules), Some(hand))
        ))
    }

    pub(crate) fn parse_moves(self, text: &str) -> Answer<Vec<Move>> {
        match self.fairy {
            None => {
                let words = text.split_whitespace();
                let words = words.map(|word| if word == NULL_MOVE { "pass" } else { word });
                Ok(Move::parse_list(&join(words, " "))?)
            }
            Some(_) => text.split_whitespace().map(cecp::parse_move).collect(),
        }
    }

    /// The words for `moves`, played from `position`.
    pub(crate) fn spell(self, mut position: Position, moves: &[Move]) -> Vec<String> {
        let spell = |&played: &Move| {
            let lowest_disc = || {
                let mover = Some(position.side_to_move());
                position.rules().grid().find(|&square| position.disc_at(square) == mover)
            };
            let word = match (self.fairy, played) {
                (None, _) => played.to_string(),
                (_, Move::Pass) => lowest_disc().map_or(NULL_MOVE.into(), |at| format!("{at}{at}")),
                _ => cecp::spell(played),
            };
            position = position.play(played).unwrap_or(position);
            word
        };
        moves.iter().map(spell).collect()
    }

    /// The score of an `info` line.
    ///
    /// variantfishtest knows no rules, and ends a game on `mate 1`, on `mate 0`, and on `cp 0` with
    /// a one-move line. It cannot be told of a finished game that the mover has won, so the win is
    /// announced with the winner's last move.
    pub(crate) fn score(self, position: Position, line: &Line) -> String {
        if self.fairy.is_some() {
            let proved = matches!(line.basis, Basis::Exact | Basis::Wld);
            let ends = || {
                let end = line.moves.iter().try_fold(position, |at, &next| at.play(next));
                proved && end.is_ok_and(|end| end.is_over())
            };
            match line.moves.len() {
                0 if line.score < Score::ZERO => return "mate 0".into(),
                1 | 2 if line.score > Score::ZERO && ends() => return "mate 1".into(),
                1 if line.score == Score::ZERO && !proved => return "cp 1".into(),
                _ => {}
            }
        }
        format!("cp {}", line.score.centidiscs())
    }
}

pub(crate) fn word_after<'a>(key: &str, text: &'a str) -> Option<&'a str> {
    let words = text.split_whitespace().take_while(|&word| word != "string");
    words.skip_while(|&word| word != key).nth(1)
}

/// The score in an `info` line about the best move.
pub(crate) fn best_score(info: &str) -> Option<Score> {
    let score = parse_centidiscs(word_after("cp", info)?)?;
    word_after("multipv", info).is_none_or(|rank| rank == "1").then_some(score)
}
