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

use joining::Joiner;
use notes::Notes;
use numbers::NumberLists;
pub(crate) use numbers::{Bitboards, Numbering};
use picture::Captions;
pub(super) use picture::{write_diagram, write_sheet};
use table::Table;
pub(super) use table::game_of_row;
use words::{Content, MoveList};
pub(super) use write::{write_obf, write_transcript};

use super::error::{malformed, refuse};
use super::fields::{self, Field};
use super::found::Found;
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
    /// The rules for games that state none.
    given: Option<Rules>,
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
    pub(super) fn take(
        &mut self,
        line: Line,
        lines: &mut Lines,
        given: Option<Rules>,
        found: &mut Found,
    ) {
        let (number, location, rules) = (line.number, line.location(), given.unwrap_or_default());
        self.given = given;
        let Some(line) = self.take_row(line, lines.options, found) else { return };
        let start = Position::start(rules);
        let positions = [start, self.joiner.last().map_or(start, |game| game.position())];
        let text = text::to_ascii(without_comment(line.text.trim(), rules));
        match self.numbers.read(&text, positions, lines.options.numbering) {
            Some(Ok(list)) => {
                lines.has_skipped |= line.text.contains(char::is_alphabetic);
                // Only now is it clear that a short list above was meant as a game.
                if self.above.last().is_some_and(|above| numbers::is_list(above)) {
                    let fault = malformed("these numbers are no legal moves");
                    self.stray = Some(fault.at(Location::Line(number - 1)));
                }
                self.take_moves(&list, location, found);
            }
            Some(Err(fault)) => self.begin(Err(fault), location, found),
            None => match picture::read(line, lines, &self.above, given) {
                Ok(Ok(game)) if lines.rewind_after_pause(number) => {
                    self.joiner.close(found);
                    self.joiner.answer_early(Some((game, location)), found);
                }
                Ok(read) => {
                    (self.has_notes, self.stray) = (true, None);
                    self.begin(read, location, found);
                }
                Err(line) if self.take_note(&line, found) => {}
                Err(line) => self.take_text(&line, lines, found),
            },
        }
        if std::mem::take(&mut self.joiner.has_begun) {
            self.notes.begin(self.joiner.last());
        }
    }

    fn take_text(&mut self, line: &Line, lines: &mut Lines, found: &mut Found) {
        let (rules, location) = (self.rules(), line.location());
        match read_untagged(line, lines, self.joiner.last(), rules) {
            Some(Untagged::Begun(read)) => return self.begin(read.map(|it| *it), location, found),
            Some(Untagged::Continued(Ok(()))) => return self.note_record(found),
            Some(Untagged::Continued(Err(fault))) => {
                self.joiner.give_up();
                return found.push_back(Err(fault.at(location)));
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
        } else if let Some(read) = read_notation(text, self.given, lines.options) {
            // Only a FEN holds nothing but its game.
            lines.has_skipped |= link::find(text).is_some() || !text.contains('/');
            return self.begin(read, location, found);
        }
        // A link without a game is a word like any other, whatever squares it may seem to hold.
        let link = link::find(text).and_then(|link| link.split([',', ';', '|']).next());
        let spelled = board::respell(text, rules).or_else(|| Some(text.replace(link?, " link ")));
        let (written, text) = (text, spelled.as_deref().unwrap_or(text));
        if let Some(board) = board::find(text, rules) {
            lines.has_skipped |= board::has_remark(written);
            let read = self.with_side_nearby(board, lines);
            self.begin(read, location, found);
            // An OBF line is complete.
            if board.contains(';') {
                self.joiner.close(found);
            }
            return;
        } else if let Some(table) = Table::with_header(&line.text).filter(|_| !text.is_empty()) {
            self.take_prose(line, found);
            (self.table, self.stray) = (Some(table), None);
            return;
        } else if let Some(read) = named_game(text, rules) {
            return self.begin(read, location, found);
        }
        match words::scan(text) {
            Content::Moves(list) => {
                lines.has_skipped |= list.has_words_beside;
                return self.take_moves(&list, location, found);
            }
            Content::Prose => {
                lines.has_skipped = true;
                self.take_prose(line, found);
            }
            Content::Nothing => {
                self.notes.pause(self.joiner.last());
                (self.previous, self.stray) = (Previous::Blank, None);
            }
        }
        self.keep_above(text);
    }

    fn rules(&self) -> Rules {
        self.given.unwrap_or_default()
    }

    fn keep_above(&mut self, text: &str) {
        self.above.drain(..self.above.len().saturating_sub(picture::CAPTION_LINES - 1));
        self.above.push(text.into());
    }

    /// Whether the line is a row of the table, whatever markup its names may look like.
    pub(super) fn has_row(&self, line: &str) -> bool {
        self.table.as_ref().is_some_and(|table| table.fits(line))
    }

    /// Whether a game is held back only because the next line might continue or describe it.
    pub(super) fn waits_in_doubt(&self) -> bool {
        self.joiner.waits_in_doubt()
    }

    /// Hands over such a game during a pause in the input.
    pub(super) fn answer_early(&mut self, found: &mut Found) {
        self.joiner.answer_early(None, found);
    }

    /// Hands over all that is held back: the input has ended, or something else begins.
    pub(super) fn close(&mut self, found: &mut Found) {
        self.notes.end(self.joiner.last());
        self.joiner.close(found);
        if let Some(row) = self.open_row.take() {
            found.push_back(Err(malformed("a quoted cell is never closed").at(row.location())));
        }
        self.above.clear();
        (self.previous, self.stray) = (Previous::Blank, None);
    }

    fn note_record(&mut self, found: &mut Found) {
        match self.stray.take() {
            Some(stray) => found.push_back(Err(stray)),
            None => self.has_notes |= self.previous == Previous::Prose && self.table.is_none(),
        }
        self.above.clear();
        self.previous = Previous::Record;
    }

    fn take_moves(&mut self, list: &MoveList, location: Location, found: &mut Found) {
        let previous = self.previous;
        if !list.has_only_passes() {
            self.note_record(found);
        }
        self.joiner.take(list, location, previous == Previous::Blank, self.rules(), found);
    }

    fn take_prose(&mut self, line: &Line, found: &mut Found) {
        self.notes.pause(self.joiner.last());
        self.joiner.close(found);
        if matches!(self.previous, Previous::Record | Previous::LabelledMove) && !self.has_notes {
            let cause = format!("{} is neither a game nor a position", quoted(line.text.trim()));
            self.stray = Some(malformed(cause).at(line.location()));
        }
        self.previous = Previous::Prose;
    }

    /// Whether the line is a note about a game, or a move after its side's name.
    fn take_note(&mut self, line: &Line, found: &mut Found) -> bool {
        if let Some(players) = notes::players(&line.text) {
            self.joiner.seal(found);
            self.joiner.last().into_iter().for_each(|game| drop(players.describe(game)));
        } else if let Some((field, value)) = fields::note(&line.text) {
            // A player may be called f5, so that is a move only where the game is given in this way.
            let moves =
                matches!(field, Field::Player(_)).then(|| words::only_moves(value)).flatten();
            let begins_game = |list: &MoveList| {
                matches!(self.previous, Previous::Blank | Previous::Prose)
                    && field == Field::Player(Color::Black)
                    && !self.notes.name_a_player()
                    && list.reach(Position::start(self.rules())).0
            };
            if let Some(list) =
                moves.filter(|list| self.previous == Previous::LabelledMove || begins_game(list))
            {
                self.take_moves(&list, line.location(), found);
                self.previous = Previous::LabelledMove;
                return true;
            }
            self.joiner.seal(found);
            let adjoining = self.joiner.last().filter(|_| self.previous != Previous::Blank);
            self.notes.take((field, value), adjoining);
        } else {
            return false;
        }
        (self.previous, self.stray, self.has_notes) = (Previous::Prose, None, true);
        true
    }

    /// Reads a row of the table; gives back a line that is none.
    fn take_row(&mut self, line: Line, options: ReadOptions, found: &mut Found) -> Option<Line> {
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
                self.close(found);
            }
            return None;
        } else if table.is_rule(&row.text) {
            return None;
        }
        let Some(read) = table.read(&row.text, self.given, options) else { return Some(row) };
        self.begin(read, row.location(), found);
        self.joiner.close(found);
        self.joiner.has_begun = false;
        None
    }

    /// Takes a record that later lines may continue.
    fn begin(&mut self, read: Result<Game, RecordError>, location: Location, found: &mut Found) {
        self.joiner.close(found);
        self.note_record(found);
        self.joiner.has_begun = true;
        match read {
            Ok(game) => self.joiner.begin(game, location, found),
            Err(fault) => found.push_back(Err(fault.at(location))),
        }
    }

    /// Reads a board. If it is squares alone, its side to move is in the next line, or in one above.
    fn with_side_nearby(&self, squares: &str, lines: &mut Lines) -> Result<Game, RecordError> {
        let rules = self.rules();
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
fn read_notation(
    text: &str,
    given: Option<Rules>,
    options: ReadOptions,
) -> Option<Result<Game, RecordError>> {
    link::read(text, given)
        .or_else(|| text.contains('/').then(|| board::read_fen(text, given))?)
        .or_else(|| numbers::read_bitboards(text, given.unwrap_or_default(), options))
}

/// Whether its slashes make the text no file's name.
pub(super) fn is_link_or_fen(text: &str) -> bool {
    link::find(text).is_some() || board::read_fen(text, None).is_some()
}

/// The game of a line such as `Tiger = f5d6c3d3c4`. A lone illegal square is no game, but prose.
fn named_game(line: &str, rules: Rules) -> Option<Result<Game, RecordError>> {
    let (name, list) = words::named_line(line).or_else(|| words::named_run(line))?;
    let mut game = Game::new(Position::start(rules));
    game.comment = text::field(name);
    let read = list.play_on(&mut game).map(|()| game);
    (read.is_ok() || list.len() > 1 && line.contains('=')).then_some(read)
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
