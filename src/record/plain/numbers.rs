//! Moves as lists of numbers, and boards as two bitboards.

use super::board;
use super::words::{self, MoveList};
use crate::game::{Color, Move, Position, Square};
use crate::record::error::ambiguous;
use crate::record::{Bitboards, Game, Numbering, ReadOptions, RecordError, text};

/// So many legal moves are no accident; two fewer will do if they are the whole list.
const CONVINCING_MOVES: usize = 6;
/// So many numbers are no row of a score sheet.
const LONG_LIST: usize = 24;

impl Numbering {
    fn square(self, number: f64, start: Position) -> Option<Square> {
        let number = Some(number as u8).filter(|&whole| f64::from(whole) == number)?;
        let (grid, is_open) = (|| start.rules().grid(), |at: &Square| start.symbol_at(*at) == '-');
        let index = |first: u8| number.checked_sub(first).map(usize::from);
        match self {
            Self::From(first) => grid().nth(index(first)?),
            Self::PlayableFrom(first) => grid().filter(is_open).nth(index(first)?),
            Self::RowAndColumn => grid().find(|at| 10 * at.row() + at.column() + 11 == number),
            Self::Backward => grid().nth(grid().count().checked_sub(usize::from(number) + 1)?),
        }
    }

    fn moves(self, cells: &[&str], start: Position) -> MoveList {
        let square = |cell: &str| self.square(text::number(cell)?, start);
        let is_padding =
            |cell: &&&str| text::number(cell).is_some_and(|it| it <= 0.0) && square(cell).is_none();
        let cells = &cells[..cells.len() - cells.iter().rev().take_while(is_padding).count()];
        let step = |&cell: &&str| square(cell).map(Move::Place).ok_or_else(|| cell.into());
        MoveList { steps: cells.iter().map(step).collect(), ..MoveList::default() }
    }
}

/// A list's label and its numbers, of which one or two may be damaged.
fn cells_of(line: &str) -> Option<(&str, Vec<&str>)> {
    let (label, list) = line.rsplit_once(['[', '(', ':', '=']).unwrap_or(("", line));
    let cells = list.split([']', ')']).next()?.split([' ', '\t', ',', ';', '"']);
    let cells = cells.filter(|cell| !cell.is_empty() && !cell.eq_ignore_ascii_case("nan"));
    let others = cells.clone().filter(|cell| text::number(cell).is_none()).take(3).count();
    let cells = Vec::from_iter((others < 3).then_some(cells)?);
    let counts_from =
        |first: usize| cells.iter().zip(first..).all(|(cell, at)| cell.parse() == Ok(at));
    let is_header = cells.len() > 3 && (counts_from(0) || counts_from(1));
    (cells.len() > 4 * others && !is_header).then_some((label, cells))
}

/// Whether the line is a bare list of several numbers.
pub(super) fn is_list(line: &str) -> bool {
    cells_of(line).is_some_and(|(label, cells)| label.is_empty() && cells.len() > 3)
}

/// Reads lists of numbers, in the one numbering under which their moves are legal.
#[derive(Default)]
pub(super) struct NumberLists {
    /// The numberings that fit the lists so far; none before the first.
    pub(super) fitting: Vec<Numbering>,
    /// Whether a bare list is known to be moves, however short or illegal it is.
    pub(super) are_expected: bool,
}

impl NumberLists {
    /// The moves may be played from either of two `positions`.
    pub(super) fn read(
        &mut self,
        line: &str,
        positions: [Position; 2],
        given: Option<Numbering>,
    ) -> Option<Result<MoveList, RecordError>> {
        let (rules, (label, cells)) = (positions[0].rules(), cells_of(line)?);
        let ways = match given {
            _ if board::find(line, rules).is_some() || words::moves_in(line).is_some() => {
                return None;
            }
            Some(way) => vec![way],
            None if !self.fitting.is_empty() => self.fitting.clone(),
            None => Numbering::NAMED[..5].iter().map(|named| named.1).collect(),
        };
        let mut readings = Vec::from_iter(ways.iter().map(|&way| {
            let list = way.moves(&cells, Position::start(rules));
            (list.reach(positions[0]).max(list.reach(positions[1])), way, list)
        }));
        let (is_legal, count) = readings.iter().map(|reading| reading.0).max()?;
        readings.retain(|reading| reading.0 == (is_legal, count));
        let is_convincing = count + 2 * usize::from(is_legal) >= CONVINCING_MOVES;
        let is_expected =
            (self.are_expected || given.is_some()) && (line.contains('[') || label.is_empty());
        let is_clear = (is_legal || is_convincing || ways.len() == 1)
            && readings.iter().all(|reading| reading.2 == readings[0].2);
        if !is_expected && !is_convincing && cells.len() < LONG_LIST {
            return None;
        } else if !is_clear {
            let ways = if is_legal { "more than one numbering" } else { "no usual numbering" };
            let cause =
                format!("these numbers are legal moves in {ways} of the squares; give --numbering");
            return Some(Err(ambiguous(cause)));
        }
        (self.fitting, self.are_expected) = (readings.iter().map(|it| it.1).collect(), true);
        readings.pop().map(|reading| Ok(reading.2))
    }
}

/// Reads two bitboards, with the side to move after them.
pub(super) fn read_bitboards(
    line: &str,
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
    let (side, rest) = words::side(line.rsplit_once(pair[1])?.1).unzip();
    let refusal = |cause| Some(Err(ambiguous(cause)));
    let (owner, side) = match (options.bitboards, side) {
        _ if first & second != 0 => return refusal("a square is in both bitboards"),
        (None, _) => return refusal("two bitboards could be either side's; give --bitboards"),
        (Some(Bitboards::Mover), side) => [side.unwrap_or(Color::Black); 2].into(),
        (Some(Bitboards::Of(owner)), Some(side)) => (owner, side),
        (_, None) => return refusal("the bitboards need the side to move after them, X or O"),
    };
    let turn = if options.numbering == Some(Numbering::Backward) { 63 } else { 0 };
    let symbol = |index: u32| match [first, second].map(|bits| bits >> (index ^ turn) & 1) {
        [1, _] => owner.symbol(),
        [_, 1] => owner.opponent().symbol(),
        _ => '-',
    };
    let squares: String = (0..64).map(symbol).collect();
    Some(board::read_after(&squares, side, rest.unwrap_or(""), options.rules.unwrap_or_default()))
}
