//! Moves, boards and times as Edax has them, in its console and in Cassio's protocol.

use std::time::Duration;

use super::{Answer, cecp, parse_seconds, refuse};
use crate::game::{Color, Move, Position, Rules, quoted};

const SQUARES: usize = 64;

/// The two letters of a pass.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum PassWord {
    /// The console's up to Edax 4.4.
    Ps,
    /// Cassio's, and the console's in Edax 4.6.
    Pa,
}

impl PassWord {
    pub(crate) fn spell(self, played: Move) -> String {
        let pass = if self == PassWord::Ps { "ps" } else { "pa" };
        played.square().map_or(pass.into(), |square| square.to_string())
    }

    /// A line of play whose moves are in upper case for `upper`, and in lower case for the other side.
    pub(crate) fn spell_line(self, moves: &[Move], mover: Color, upper: Color) -> Vec<String> {
        let sides = [mover, mover.opponent()].into_iter().cycle();
        let spell = |(&played, side)| match self.spell(played) {
            word if side == upper => word.to_uppercase(),
            word => word,
        };
        moves.iter().zip(sides).map(spell).collect()
    }
}

/// Reads `f5` or `P@f5`, or a pass: `ps`, `pa`, `pass` or `@@@@`.
pub(crate) fn parse_move(word: &str) -> Answer<Move> {
    if word.eq_ignore_ascii_case("ps") { Ok(Move::Pass) } else { cecp::parse_move(word) }
}

/// Reads the 64 squares and the mover that `text` starts with, and returns the rest. Spaces and
/// slashes may part them, and the mover may be a whole word such as `black`.
pub(crate) fn split_board(text: &str) -> Answer<(Position, &str)> {
    let mut board = String::new();
    for (index, letter) in text.char_indices() {
        board.push(match letter.to_ascii_lowercase() {
            'x' | 'b' | '*' => 'X',
            'o' | 'w' => 'O',
            '-' | '.' => '-',
            '/' | ',' | '|' | ' ' | '\t' => continue,
            _ => break,
        });
        if board.len() > SQUARES {
            let (mover, rest) = text[index..].split_at(1);
            let tail = if mover.eq_ignore_ascii_case("b") { "lack" } else { "hite" };
            let word = rest.split_at_checked(tail.len());
            let rest = word.filter(|word| word.0.eq_ignore_ascii_case(tail)).map_or(rest, |w| w.1);
            // A board that is too long would otherwise give one of its squares as the mover.
            if rest.starts_with(|c: char| c.is_alphabetic() || c == '*')
                || rest.trim_start().starts_with(['X', 'x', 'O', 'o', 'B', 'b', 'W', 'w', '*'])
            {
                break;
            }
            return Ok((Position::parse(&board, Rules::OTHELLO)?, rest));
        }
    }
    refuse(format!("malformed board: {} is not 64 squares and the side to move", quoted(text)))
}

/// Reads `[[[DAYS:]HOURS:]MINUTES:]SECONDS`.
pub(crate) fn parse_time(text: &str) -> Answer<Duration> {
    const SECONDS_IN: [u32; 4] = [1, 60, 3_600, 86_400];
    if text.split(':').count() > SECONDS_IN.len() || text.contains('-') {
        return refuse(format!("{} is not a time", quoted(text)));
    }
    text.rsplit(':').zip(SECONDS_IN).map(|(field, unit)| Ok(parse_seconds(field)? * unit)).sum()
}

/// `0:03.958`, with hours and days in front if there are any.
pub(crate) fn spell_time(time: Duration) -> String {
    let (seconds, fraction) = (time.as_secs(), time.subsec_millis());
    let (days, hours, minutes) = (seconds / 86_400, seconds / 3_600 % 24, seconds / 60 % 60);
    let start = match (days, hours) {
        (0, 0) => format!("{minutes:2}"),
        (0, _) => format!("{hours:2}:{minutes:02}"),
        _ => format!("{days:2}:{hours:02}:{minutes:02}"),
    };
    format!("{start}:{:02}.{fraction:03}", seconds % 60)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_board_is_read_in_each_spelling_and_never_with_a_square_too_few_or_many() {
        let position = Position::default().play_line("f5").unwrap();
        let squares = &position.to_string()[..SQUARES];
        let rows: Vec<String> =
            squares.as_bytes().chunks(8).map(|row| String::from_utf8_lossy(row).into()).collect();
        let spellings = [
            format!("{squares}O -1 1"),
            format!("{squares} o -1 1"),
            format!("{} White -1 1", rows.join("/").replace('-', ".")),
            format!("{} w -1 1", rows.join(" ").replace('X', "b").replace('O', "w")),
        ];
        for text in spellings {
            assert_eq!(split_board(&text).unwrap(), (position, " -1 1"), "{text}");
        }
        for end in ["", "X O", "XO", "- O", "q"] {
            assert!(split_board(&format!("{squares}{end}")).is_err(), "{end}");
        }
        assert!(split_board(&format!("{} O -1 1", &squares[1..])).is_err());
    }

    #[test]
    fn a_time_is_read_back() {
        for (seconds, text) in
            [(3.958, " 0:03.958"), (3_725.0, " 1:02:05.000"), (90_000.5, " 1:01:00:00.500")]
        {
            let time = Duration::from_secs_f64(seconds);
            assert_eq!(spell_time(time), text);
            assert_eq!(parse_time(text.trim()).unwrap(), time);
        }
    }
}
