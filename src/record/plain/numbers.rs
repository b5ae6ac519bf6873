//! Moves as lists of numbers, and boards as two bitboards.

use super::board;
use super::words::{self, MoveList};
use crate::game::{Color, Move, Position, Rules, Square};
use crate::record::{Game, ReadOptions, RecordError, RecordErrorKind};

/// The first and the last number of a square on the usual board.
#[derive(Clone, Copy, PartialEq)]
#[cfg_attr(feature = "tools", derive(clap::ValueEnum))]
pub(crate) enum Numbering {
    /// a1 is 0 and b1 is 1, as in OpenSpiel
    #[cfg_attr(feature = "tools", value(name = "0-63"))]
    FromZero,
    /// a1 is 1 and b1 is 2
    #[cfg_attr(feature = "tools", value(name = "1-64"))]
    FromOne,
    /// a1 is 11 and b1 is 12, as in WTHOR
    #[cfg_attr(feature = "tools", value(name = "11-88"))]
    RowAndColumn,
    /// a1 is 1 and the centre has no numbers, as in Othello-GPT's tokens
    #[cfg_attr(feature = "tools", value(name = "1-60"))]
    PlayableFromOne,
    /// The same from 0
    #[cfg_attr(feature = "tools", value(name = "0-59"))]
    PlayableFromZero,
    /// h8 is 0, as in Egaroucid. It is never guessed, since a turned game is as legal
    #[cfg_attr(feature = "tools", value(name = "63-0"))]
    Backward,
}

#[derive(Clone, Copy, PartialEq)]
#[cfg_attr(feature = "tools", derive(clap::ValueEnum))]
pub(crate) enum Bitboards {
    BlackWhite,
    WhiteBlack,
    /// The side to move comes first, and is Black unless the line names it
    MoverOpponent,
}

impl Numbering {
    fn square(self, number: i32, start: Position) -> Option<Square> {
        let (number, mut grid) = (u8::try_from(number).ok()?, start.rules().grid());
        let (index, is_open) = (usize::from(number), |at: &Square| start.symbol_at(*at) == '-');
        match self {
            Self::FromZero => grid.nth(index),
            Self::FromOne => grid.nth(index.checked_sub(1)?),
            Self::RowAndColumn => grid.find(|at| 10 * at.row() + at.column() + 11 == number),
            Self::PlayableFromOne => grid.filter(is_open).nth(index.checked_sub(1)?),
            Self::PlayableFromZero => grid.filter(is_open).nth(index),
            Self::Backward => grid.nth(start.rules().grid().count().checked_sub(index + 1)?),
        }
    }

    fn moves(self, numbers: &[i32], start: Position) -> MoveList {
        let is_padding = |number: &&i32| **number <= 0 && self.square(**number, start).is_none();
        let end = numbers.len() - numbers.iter().rev().take_while(is_padding).count();
        let step = |number: &i32| {
            self.square(*number, start).map(Move::Place).ok_or_else(|| number.to_string())
        };
        MoveList { steps: numbers[..end].iter().map(step).collect(), ..MoveList::default() }
    }
}

/// Reads lists of numbers, in the one numbering under which their moves are legal.
#[derive(Default)]
pub(super) struct NumberLists {
    /// The numberings that fit the lists so far; none before the first.
    fitting: Vec<Numbering>,
    /// Whether a bare list is known to be moves, however short or illegal it is.
    pub(super) are_expected: bool,
}

impl NumberLists {
    /// The moves may be played from the start, or `from` that position.
    pub(super) fn read(
        &mut self,
        line: &str,
        rules: Rules,
        from: Option<Position>,
        given: Option<Numbering>,
    ) -> Option<Result<MoveList, RecordError>> {
        use Numbering::*;
        /// So many legal moves are no accident, and so many numbers are no row of a score sheet.
        const CONVINCING: [usize; 2] = [6, 24];
        let (label, list) = line.rsplit_once(['[', '(', ':', '=']).unwrap_or(("", line));
        let cells = list.split([']', ')']).next()?.split([' ', '\t', ',', ';', '"']);
        let numbers: Vec<i32> =
            cells.filter(|it| !it.is_empty()).map(|it| it.parse().ok()).collect::<Option<_>>()?;
        let is_expected = (self.are_expected || given.is_some())
            && (line.contains('[') || label.trim().is_empty());
        let ways = match given {
            _ if numbers.is_empty()
                || board::find(label, rules).is_some()
                || words::moves_in(label).is_some() =>
            {
                return None;
            }
            Some(way) => vec![way],
            None if !self.fitting.is_empty() => self.fitting.clone(),
            None => vec![FromZero, FromOne, RowAndColumn, PlayableFromOne, PlayableFromZero],
        };
        let start = Position::start(rules);
        let reach = |list: &MoveList, position: Position| {
            let mut game = Game::new(position);
            (list.play_on(&mut game).is_ok(), game.moves().count())
        };
        let mut readings = Vec::from_iter(ways.into_iter().map(|way| {
            let list = way.moves(&numbers, start);
            (reach(&list, start).max(from.map_or((false, 0), |from| reach(&list, from))), way, list)
        }));
        let (is_legal, count) = readings.iter().map(|reading| reading.0).max()?;
        readings.retain(|reading| reading.0 == (is_legal, count));
        let least = if is_legal { CONVINCING[0] - 2 } else { CONVINCING[0] };
        if !is_expected && count < least && numbers.len() < CONVINCING[1] {
            return None;
        }
        let is_clear = is_legal || count >= least || given.is_some() || self.fitting.len() == 1;
        if !is_clear || readings.iter().any(|reading| reading.2 != readings[0].2) {
            let ways = if is_legal { "more than one numbering" } else { "no usual numbering" };
            let cause =
                format!("these numbers are legal moves in {ways} of the squares; give --numbering");
            return Some(Err(RecordErrorKind::Ambiguous.because(cause)));
        }
        (self.fitting, self.are_expected) = (readings.iter().map(|it| it.1).collect(), true);
        readings.pop().map(|reading| Ok(reading.2))
    }
}

/// Reads two bitboards, with the side to move after them.
pub(super) fn read_bitboards(
    line: &str,
    rules: Rules,
    options: ReadOptions,
) -> Option<Result<Game, RecordError>> {
    const CENTRE: u64 = 0x18_1800_0000;
    let words = line.split(|c: char| !c.is_ascii_alphanumeric());
    let mut words = words.filter(|word| word.len() >= 9 || word.starts_with("0x"));
    let pair = [words.next()?, words.next()?];
    let value = |word: &str, radix| {
        let digits = word.trim_start_matches("0x").trim_end_matches(['U', 'L', 'u', 'l']);
        u64::from_str_radix(digits, radix).ok()
    };
    let is_marked = pair.iter().all(|word| word.starts_with("0x"));
    let [first, second] = [16, 10].into_iter().find_map(|radix| {
        let [one, other] = [value(pair[0], radix)?, value(pair[1], radix)?];
        (is_marked || one & other == 0 && (one | other) & CENTRE == CENTRE).then_some([one, other])
    })?;
    let (side, rest) = board::side(line.rsplit_once(pair[1])?.1).unzip();
    let refusal = |cause| Some(Err(RecordErrorKind::Ambiguous.because(cause)));
    let (owner, side) = match (options.bitboards, side) {
        _ if first & second != 0 => return refusal("a square is in both bitboards"),
        (None, _) => {
            return refusal(
                "two bitboards do not say whose discs each one holds; give --bitboards",
            );
        }
        (Some(Bitboards::MoverOpponent), side) => {
            (side.unwrap_or(Color::Black), side.unwrap_or(Color::Black))
        }
        (_, None) => return refusal("the bitboards need the side to move after them, X or O"),
        (Some(Bitboards::BlackWhite), Some(side)) => (Color::Black, side),
        (Some(Bitboards::WhiteBlack), Some(side)) => (Color::White, side),
    };
    let turn = if options.numbering == Some(Numbering::Backward) { 63 } else { 0 };
    let symbol = |index: u32| match [first, second].map(|bits| bits >> (index ^ turn) & 1) {
        [1, _] => owner.symbol(),
        [_, 1] => owner.opponent().symbol(),
        _ => '-',
    };
    let squares: String = (0..64).map(symbol).collect();
    Some(board::read(&format!("{squares} {}{}", side.symbol(), rest.unwrap_or("")), rules))
}
