//! Text without markup: transcripts however they were pasted, boards, pictures and tables.

mod board;
mod joining;
mod link;
mod notes;
mod numbers;
mod picture;
mod table;
mod words;
mod write;

use std::collections::VecDeque;

use joining::Joiner;
use notes::Notes;
use numbers::NumberLists;
use picture::Captions;
pub(super) use picture::{write_diagram, write_sheet};
use table::Table;
pub(super) use table::game_of_row;
use words::{Content, MoveList};
pub(super) use write::{write_obf, write_transcript};

use super::error::{Located, malformed, refuse};
use super::fields::{self, Field};
use super::lines::{Line, Lines};
use super::pgn::{Untagged, read_untagged};
use super::{Game, Location, ReadOptions, RecordError, text};
use crate::game::{Color, Position, Rules, quoted};

/// The most lines that a table's row may span.
const TALLEST_ROW: u64 = 50;
/// How many characters of a line are tried as the start of a comment: more than a board has holes.
const MOST_MARKS: usize = 200;

/// What the line before held.
#[derive(Clone, Copy, Default, PartialEq)]
enum Previous {
    #[default]
    Blank,
    Prose,
    Record,
    /// A move after its side's name, as in `Black: f5`.
    LabelledMove,
}

/// Takes in lines, and hands over each game once no later line can belong to it.
#[derive(Default)]
pub(super) struct PlainText {
    joiner: Joiner,
    notes: Notes,
    numbers: NumberLists,
    table: Option<Table>,
    open_row: Option<Line>,
    previous: Previous,
    /// The last few lines since a record, which may be the captions of a picture.
    above: Vec<String>,
    /// Whether games have had titles or notes, so that more of those are no surprise.
    has_notes: bool,
    /// Prose just after a record: a fault if the list of records goes on just after it.
    stray: Option<RecordError>,
}

impl PlainText {
    /// Takes in `line`, and from `lines` the rest of a picture that begins there.
    pub(super) fn take(&mut self, line: Line, lines: &mut Lines) {
        let Some(line) = self.take_row(line, lines) else { return };
        // Most lines are nothing but squares, and no other reading needs to be tried.
        match MoveList::of_squares(&line.text) {
            Some(list) => self.take_moves(&list, line.location(), lines),
            None => self.take_any(line, lines),
        }
        if std::mem::take(&mut self.joiner.has_begun) {
            self.notes.begin(self.joiner.last());
        }
    }

    fn take_any(&mut self, line: Line, lines: &mut Lines) {
        let (number, location, rules) = (line.number, line.location(), lines.rules());
        let text = text::to_ascii(without_comment(line.text.trim(), rules));
        let (start, last) = (Position::start(rules), self.joiner.last().map(|it| it.position()));
        match self.numbers.read(&text, [start, last.unwrap_or(start)], lines.options.numbering) {
            Some(Ok(list)) => {
                lines.has_skipped |= line.text.contains(char::is_alphabetic);
                // Only now is it clear that a short list above was meant as a game.
                if self.above.last().is_some_and(|above| numbers::is_list(above)) {
                    let fault = malformed("these numbers are no legal moves");
                    self.stray = Some(fault.at(Location::Line(number - 1)));
                }
                self.take_moves(&list, location, lines);
            }
            Some(Err(fault)) => self.begin(Err(fault), location),
            None => match picture::read(line, lines, &self.above) {
                Ok(Ok(game)) if lines.rewind_after_pause(number) => {
                    self.joiner.close();
                    self.joiner.answer_early(Some((game, location)));
                }
                Ok(read) => {
                    (self.has_notes, self.stray) = (true, None);
                    self.begin(read, location);
                }
                Err(line) if self.take_note(&line, lines) => {}
                Err(line) => self.take_text(&line, lines),
            },
        }
    }

    fn take_text(&mut self, line: &Line, lines: &mut Lines) {
        let (rules, location) = (lines.rules(), line.location());
        match read_untagged(line, lines, self.joiner.last()) {
            Some(Untagged::Begun(read)) => return self.begin(read.map(|it| *it), location),
            Some(Untagged::Continued(Ok(()))) => return self.note_record(),
            Some(Untagged::Continued(Err(fault))) => {
                return self.joiner.give_up(fault.at(location));
            }
            None => {}
        }
        let text = text::to_ascii(&line.text);
        let (whole, text) = (text.trim(), without_comment(text.trim(), rules));
        lines.has_skipped |= text.len() < whole.len();
        let follows_board = self.joiner.last().is_some_and(|game| !game.has_moves());
        let is_answer = || notes::is_answer(text) && board::find(text, rules).is_none();
        if notes::is_remark(text) || follows_board && is_answer() {
            lines.has_skipped = true;
            return self.keep_above(text);
        } else if let Some(read) = read_notation(text, lines.options) {
            // Only a FEN holds nothing but its game.
            lines.has_skipped |= words::link_in(text).is_some() || !text.contains('/');
            return self.begin(read, location);
        }
        // A link without a game is a word like any other, whatever squares it may seem to hold.
        let link = words::link_in(text).and_then(|link| link.split([',', ';', '|']).next());
        let spelled = board::respell(text, rules).or_else(|| Some(text.replace(link?, " link ")));
        let (written, text) = (text, spelled.as_deref().unwrap_or(text));
        if let Some(board) = board::find(text, rules) {
            lines.has_skipped |= board::has_remark(written);
            let read = self.with_side_nearby(board, lines);
            self.begin(read, location);
            // An OBF line is complete.
            if board.contains(';') {
                self.joiner.close();
            }
            return;
        } else if let Some(table) = Table::with_header(&line.text).filter(|_| !text.is_empty()) {
            self.take_prose(line);
            (self.table, self.stray) = (Some(table), None);
            return;
        } else if let Some(read) = named_game(text, rules) {
            return self.begin(read, location);
        }
        match words::scan(text) {
            Content::Moves(list) => {
                lines.has_skipped |= list.has_words_beside;
                return self.take_moves(&list, location, lines);
            }
            Content::Prose => {
                lines.has_skipped = true;
                self.take_prose(line);
            }
            Content::Nothing => {
                lines.has_skipped |= text.contains(char::is_alphanumeric);
                self.notes.pause(self.joiner.last());
                (self.previous, self.stray) = (Previous::Blank, None);
            }
        }
        self.keep_above(text);
    }

    fn keep_above(&mut self, text: &str) {
        self.above.drain(..self.above.len().saturating_sub(picture::CAPTION_LINES - 1));
        self.above.push(text.into());
    }

    /// Whether the line is a row of the table, whatever markup its names may look like.
    pub(super) fn has_row(&self, line: &str) -> bool {
        self.table.as_ref().is_some_and(|table| table.fits(line))
    }

    /// The games and faults that have been handed over, in their order.
    pub(super) fn found(&mut self) -> &mut VecDeque<Located> {
        &mut self.joiner.found
    }

    /// If the input pauses, hands over what waits only for a line that might continue it.
    pub(super) fn answers_in_pause(&mut self, lines: &mut Lines) -> bool {
        let is_due = self.joiner.waits_in_doubt() && lines.pauses();
        if is_due {
            self.joiner.answer_early(None);
        }
        is_due
    }

    /// Hands over all that is held back: the input has ended, or something else begins.
    pub(super) fn close(&mut self, lines: &mut Lines) {
        lines.has_skipped |= self.notes.close(self.joiner.last());
        self.joiner.close();
        let fault = |row: Line| Err(malformed("a quoted cell is never closed").at(row.location()));
        self.joiner.found.extend(self.open_row.take().map(fault));
        self.above.clear();
        (self.previous, self.stray) = (Previous::Blank, None);
    }

    fn note_record(&mut self) {
        match self.stray.take() {
            Some(stray) => self.joiner.found.push_back(Err(stray)),
            None => self.has_notes |= self.previous == Previous::Prose && self.table.is_none(),
        }
        self.above.clear();
        self.previous = Previous::Record;
    }

    fn take_moves(&mut self, list: &MoveList, location: Location, lines: &Lines) {
        let previous = self.previous;
        if !list.has_only_passes() {
            self.note_record();
        }
        self.joiner.take(list, location, previous == Previous::Blank, lines.rules());
    }

    fn take_prose(&mut self, line: &Line) {
        self.notes.pause(self.joiner.last());
        self.joiner.close();
        if matches!(self.previous, Previous::Record | Previous::LabelledMove) && !self.has_notes {
            let cause = format!("{} is neither a game nor a position", quoted(line.text.trim()));
            self.stray = Some(malformed(cause).at(line.location()));
        }
        self.previous = Previous::Prose;
    }

    /// Whether the line is a note about a game, or a move after its side's name.
    fn take_note(&mut self, line: &Line, lines: &mut Lines) -> bool {
        if let Some(players) = notes::players(&line.text) {
            self.joiner.seal();
            match self.joiner.last() {
                Some(game) => drop(players.describe(game)),
                None => lines.has_skipped = true,
            }
        } else if let Some((field, value)) = fields::note(&line.text) {
            // A player may be called f5, so that is a move only where the game is given in this way.
            let moves =
                matches!(field, Field::Player(_)).then(|| words::only_moves(value)).flatten();
            let begins_game = |list: &MoveList| {
                matches!(self.previous, Previous::Blank | Previous::Prose)
                    && field == Field::Player(Color::Black)
                    && !self.notes.name_a_player()
                    && list.reach(Position::start(lines.rules())).0
            };
            if let Some(list) =
                moves.filter(|list| self.previous == Previous::LabelledMove || begins_game(list))
            {
                self.take_moves(&list, line.location(), lines);
                self.previous = Previous::LabelledMove;
                return true;
            }
            self.joiner.seal();
            let adjoining = self.joiner.last().filter(|_| self.previous != Previous::Blank);
            lines.has_skipped |= self.notes.take((field, value), adjoining);
        } else {
            return false;
        }
        (self.previous, self.stray, self.has_notes) = (Previous::Prose, None, true);
        true
    }

    /// Reads a row of the table; gives back a line that is none.
    fn take_row(&mut self, line: Line, lines: &mut Lines) -> Option<Line> {
        let Some(table) = &self.table else { return Some(line) };
        let last = line.number;
        let row = match self.open_row.take() {
            Some(row) => Line { text: format!("{} {}", row.text, line.text), ..row },
            None => line,
        };
        if table.is_open(&row.text) {
            let is_too_tall = last - row.number >= TALLEST_ROW;
            self.open_row = Some(row);
            if is_too_tall {
                self.close(lines);
            }
            return None;
        } else if table.is_rule(&row.text) {
            return None;
        }
        let Some(read) = table.read(&row.text, lines.options) else { return Some(row) };
        self.begin(read, row.location());
        self.joiner.close();
        self.joiner.has_begun = false;
        None
    }

    /// Takes a record that later lines may continue.
    fn begin(&mut self, read: Result<Game, RecordError>, location: Location) {
        self.joiner.close();
        self.note_record();
        self.joiner.begin(read, location);
    }

    /// Reads a board. If it is squares alone, its side to move is in the next line, or in one above.
    fn with_side_nearby(&self, squares: &str, lines: &mut Lines) -> Result<Game, RecordError> {
        let rules = lines.rules();
        if squares.len() != rules.grid().count() || squares.contains(' ') {
            return board::read(squares, rules);
        }
        let mut captions = Captions::default();
        self.above.iter().for_each(|line| _ = captions.read(line));
        while !captions.names_side()
            && let Some(line) = lines.next_readable()
        {
            let text = text::to_ascii(&line.text);
            if board::find(&text, rules).is_some()
                || !text.trim().is_empty() && !captions.read_last(&text)
            {
                lines.put_back(line);
                break;
            }
        }
        let Some(side) = captions.side()? else {
            let count = squares.len();
            refuse!("malformed board: it ends after {count} squares, without the side to move");
        };
        board::read(&format!("{squares} {}{}", side.symbol(), captions.sequel), rules)
    }
}

/// Reads a link, a FEN or two bitboards.
fn read_notation(text: &str, options: ReadOptions) -> Option<Result<Game, RecordError>> {
    link::read(text, options)
        .or_else(|| text.contains('/').then(|| board::read_fen(text, options.rules))?)
        .or_else(|| numbers::read_bitboards(text, options))
}

/// Whether its slashes make the text no file's name.
pub(super) fn is_link_or_fen(text: &str) -> bool {
    words::link_in(text).is_some() || board::read_fen(text, None).is_some()
}

/// The game of a line such as `Tiger = f5d6c3d3c4`. A lone illegal square is no game, but prose.
fn named_game(line: &str, rules: Rules) -> Option<Result<Game, RecordError>> {
    let (name, list) = words::named_line(line).or_else(|| words::named_run(line))?;
    let (mut game, played) = list.game(rules);
    game.comment = text::field(name);
    (played.is_ok() || list.len() > 1 && line.contains('=')).then(|| played.map(|()| game))
}

/// Comments run from `%`, `//` or `#`.
fn without_comment(line: &str, rules: Rules) -> &str {
    let begins_comment = |&(index, mark): &(usize, &str)| {
        let (before, after) = (&line[..index], &line[index + 1..]);
        let starts_word = before.is_empty() || before.ends_with([' ', '\t', ';']);
        starts_word
            && match mark {
                "%" => true,
                "/" => after.starts_with('/'),
                // In a board `#` is a hole, and `#12` numbers a game.
                _ if after.starts_with(|c: char| c.is_ascii_digit()) => false,
                _ => !board::has_hole_at(line, index, rules),
            }
    };
    let mut marks = line.match_indices(['%', '/', '#']).take(MOST_MARKS);
    marks.find(begins_comment).map_or(line, |(index, _)| line[..index].trim_end())
}
