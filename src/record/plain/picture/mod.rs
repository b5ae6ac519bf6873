//! Pictures in text: diagrams of a position, and the numbered grids of score sheets.
//!
//! No program is known by name. The labels tell the size and which way up the board is, the cells
//! are taken in order or by the columns they stand in, and the words around tell whose move it is.

mod captions;
mod diagram;
mod frame;
mod row;
mod sheet;
mod write;

pub(super) use captions::Captions;
use frame::{Frame, Picture, is_full_row};
use row::{Cell, Header, Row};
pub(in crate::record) use write::{write_diagram, write_sheet};

use super::words::{self, Content};
use super::{board, notes};
use crate::game::Rules;
use crate::record::lines::{Line, Lines};
use crate::record::{Game, RecordError, setup, syntax};

/// How many lines above a picture, and how many below, may be its captions.
pub(super) const CAPTION_LINES: usize = 6;

impl Picture {
    fn game(&self) -> Result<Game, RecordError> {
        let is_sheet = self.cells.iter().any(|cell| matches!(cell, Cell::Number(1..)));
        if is_sheet { sheet::read(self) } else { diagram::read(self) }
    }

    /// Takes the lines in which the engine's `d` repeats the board and names the rules, and in
    /// which `play` tells how to go on.
    fn read_footnotes(&mut self, lines: &mut Lines) -> Result<(), RecordError> {
        let mut between = Vec::new();
        while !lines.pauses()
            && let Some(line) = lines.next_readable()
        {
            let shows = |written: &str| {
                self.game().is_ok_and(|game| game.position().to_string() == written)
            };
            let fits =
                |words: &str| words.parse().is_ok_and(|it: Rules| it.grid().eq(self.rules.grid()));
            match line.text.trim().split_once(": ") {
                Some(("To go on", _)) => {}
                None if between.len() < 2 => between.push(line),
                Some(("Board", written)) if between.is_empty() && shows(written) => {}
                Some(("Rules", words)) if between.is_empty() && fits(words) => {
                    self.rules = setup::rules(Some(words), lines.options.rules)?;
                }
                _ => {
                    lines.put_back(line);
                    break;
                }
            }
        }
        lines.put_all_back(between);
        Ok(())
    }

    /// Takes the captions among the next lines, and leaves the others in `lines`.
    fn read_below(&mut self, lines: &mut Lines) {
        let has_side = self.captions.names_side();
        let (mut captions, mut taken) = (self.captions.clone(), Vec::new());
        // Whoever pastes a picture into a pipe waits for the answer.
        while taken.len() < CAPTION_LINES && captions.sequel.is_empty() {
            let is_complete = |captions: &Captions| captions.names_side() || self.game().is_ok();
            if lines.pauses() && is_complete(&captions) {
                break;
            }
            let Some(line) = lines.next_readable() else { break };
            let text = row::normalize(&line.text);
            let is_next_picture = begins(&text, self.rules);
            if is_next_picture && has_side {
                // Then these lines are the captions above that one.
                captions = self.captions.clone();
                taken.iter_mut().for_each(|(_, is_caption)| *is_caption = false);
            }
            let is_record = is_next_picture
                || notes::is_name(&line.text) && is_complete(&captions)
                || syntax::of(&line.text).is_some()
                || board::find(&text, self.rules).is_some()
                || text.trim().is_empty() && is_complete(&captions);
            let is_caption = !is_record && captions.read_last(&text) && !notes::is_name(&line.text);
            taken.push((line, is_caption));
            if is_record || !is_caption && matches!(words::scan(&text), Content::Moves(_)) {
                break;
            }
        }
        self.captions = captions;
        let is_plain = |text: &str| {
            let text = text.trim_end();
            text.len() <= "white".len()
                || ["to move", "must pass", "game over"].iter().any(|it| text.ends_with(it))
        };
        lines.has_skipped |=
            taken.iter().any(|(line, is_caption)| *is_caption && !is_plain(&line.text));
        lines.put_all_back(
            taken.into_iter().filter(|(_, is_caption)| !is_caption).map(|(line, _)| line),
        );
    }
}

/// Whether a picture may begin with this line.
fn begins(line: &str, rules: Rules) -> bool {
    let width = rules.width().into();
    Header::parse(line).is_some() || is_full_row(&Row::parse(line, width, false), line, width)
}

/// Reads the picture that begins on `first`, or gives that line back. `above` came before it.
pub(super) fn read(
    first: Line,
    lines: &mut Lines,
    above: &[String],
) -> Result<Result<Game, RecordError>, Line> {
    // Most lines are moves, which are told from a picture at a glance.
    if matches!(first.text.as_bytes(), [b'a'..=b'j' | b'A'..=b'J', b'1'..=b'9', ..])
        || first.text.len() > 60
            && !first.text.as_bytes()[..60].iter().any(|c| b" \t|,;".contains(c))
        || !begins(&row::normalize(&first.text), lines.rules())
    {
        return Err(first);
    }
    let mut frame = Frame::gather(first, lines);
    let read = (!frame.is_comment()).then(|| {
        frame.picture(lines.options.rules).and_then(|mut picture| {
            above.iter().for_each(|line| _ = picture.captions.read(&row::normalize(line)));
            picture.read_below(lines);
            picture.read_footnotes(lines)?;
            picture.game()
        })
    });
    if let Some(read) = read.filter(|read| read.is_ok() || frame.is_meant_as_picture()) {
        let has_word = |text: &str| {
            text.split(' ').any(|it| it.len() > 2 && it.chars().all(char::is_lowercase))
        };
        lines.has_skipped |= frame.lines.iter().skip(1).any(|line| has_word(&line.text));
        return Ok(read);
    }
    lines.put_all_back(frame.lines.drain(1..));
    Err(frame.lines.remove(0))
}
