//! Gathering the lines of a picture, and putting their cells in the order of the board.

use super::captions::Captions;
use super::row::{self, Cell, Header, Row};
use crate::game::Rules;
use crate::record::RecordError;
use crate::record::error::refuse;
use crate::record::lines::{Line, Lines};
use crate::record::plain::words;
use crate::record::setup::StatedRules;

pub(super) struct Picture {
    pub(super) rules: Rules,
    /// Row by row from a1.
    pub(super) cells: Vec<Cell>,
    /// What stands beside each row.
    pub(super) margins: Vec<String>,
    pub(super) captions: Captions,
}

pub(super) fn is_full_row(row: &Row, line: &str, width: usize) -> bool {
    // A board on one line has more cells than any row with its margin.
    (width..3 * width).contains(&row.len()) && (row.len() == width || !row::is_border(line))
}

/// The lines of a picture.
pub(super) struct Frame {
    pub(super) lines: Vec<Line>,
    header: Option<Header>,
    rows: Vec<Row>,
    /// The width and the height.
    size: (usize, usize),
}

impl Frame {
    pub(super) fn gather(first: Line, lines: &mut Lines) -> Frame {
        let header = Header::parse(&row::normalize(&first.text));
        let stated = header.as_ref().and_then(|header| rules_of(header, lines.options.rules).ok());
        let rules = stated.unwrap_or(lines.rules());
        let size = (rules.width().into(), rules.height().into());
        let mut frame = Frame { lines: Vec::new(), header, rows: Vec::new(), size };
        let mut next = Some(first);
        while let Some(line) = next {
            let text = row::normalize(&line.text);
            if !frame.lines.is_empty()
                && let Some(footer) = Header::parse(&text)
                && (!footer.is_numbered || frame.rows.len() >= size.1)
            {
                let after = lines.next_readable();
                let starts_rows = |after: &Line| {
                    let text = row::normalize(&after.text);
                    is_full_row(&Row::parse(&text, size.0, false), &text, size.0)
                };
                let heads_another = after.as_ref().is_some_and(starts_rows);
                lines.put_all_back(after);
                if heads_another {
                    lines.put_back(line);
                } else {
                    frame.header.get_or_insert(footer);
                    frame.lines.push(line);
                }
                break;
            }
            let is_header = frame.lines.is_empty() && frame.header.is_some();
            if !is_header && !frame.take(&text) {
                lines.put_back(line);
                break;
            }
            frame.lines.push(line);
            // A side beside the last row ends a board, though the next may follow at once.
            let has_side = |row: &Row| {
                row.in_order(size.0, row.number().is_some())
                    .is_some_and(|(_, margin)| words::side(&margin).is_some())
            };
            if frame.rows.len() >= size.1
                && (frame.rows.last().is_some_and(has_side) || lines.pauses())
            {
                break;
            }
            next = lines.next_readable();
        }
        frame
    }

    /// Whether the line is a row, or stands between rows.
    fn take(&mut self, line: &str) -> bool {
        let (width, height) = self.size;
        let lettered = self.header.as_ref().is_some_and(|header| header.is_numbered);
        let mut row = Row::parse(line, width, lettered);
        if self.lacks_centre(&row) {
            row.open_gap(usize::from(self.rows[0].len() > width) + width / 2 - 1);
        }
        let wants_more = self.rows.len() < height;
        if self.lines.len() > 4 * height {
            false
        } else if is_full_row(&row, line, width)
            || wants_more && self.header.is_some() && row.number().is_some()
        {
            self.rows.push(row);
            true
        } else {
            // What stands beside a small board may go on below it.
            let indent = line.find(|c: char| !c.is_whitespace());
            let is_beside =
                indent > self.header.as_ref().map_or(indent, |it| it.places.last().copied());
            is_beside || row::is_border(line) && (wants_more || indent.is_some())
        }
    }

    /// Whether the next row is one of a score sheet that leaves out the four discs of the start.
    fn lacks_centre(&self, row: &Row) -> bool {
        let (width, height) = self.size;
        (height / 2 - 1..=height / 2).contains(&self.rows.len())
            && row.len() + 2 >= width
            && self.rows.iter().all(|above| above.len() == row.len() + 2)
            && !row.has_disc()
            && self.rows.iter().chain([row]).any(Row::has_move)
    }

    /// Without labels or discs, lines of dashes or numbers are no picture that has gone wrong.
    pub(super) fn is_meant_as_picture(&self) -> bool {
        let is_labelled = self.header.as_ref().is_some_and(|header| !header.is_numbered);
        let is_whole =
            self.rows.len() == self.size.1 && self.rows.iter().all(|row| row.number().is_some());
        is_whole || is_labelled && self.rows.len() > 1 || self.rows.iter().any(Row::has_disc)
    }

    /// Whether a `#` stands before every line, and is no column of holes.
    pub(super) fn is_comment(&self) -> bool {
        self.lines.iter().all(|line| line.text.trim_start().starts_with('#'))
            && (self.header.is_some()
                || self.rows.iter().any(|row| row.len() != self.size.0)
                || self.rows.len() != self.size.1)
    }

    pub(super) fn picture(&self, given: Option<Rules>) -> Result<Picture, RecordError> {
        let header = self.header.as_ref();
        let rules =
            header.map_or(Ok(given.unwrap_or_default()), |header| rules_of(header, given))?;
        let (width, height) = (usize::from(rules.width()), usize::from(rules.height()));
        // Among labelled rows, one of dashes is a border.
        let mut rows: Vec<&Row> = self.rows.iter().collect();
        if rows.len() > height {
            rows.retain(|row| row.number().is_some() || row.has_disc());
        }
        let labels: Vec<u32> = rows.iter().filter_map(|row| row.number()).collect();
        let left_order = RowOrder::of(&labels, height);
        let labelled = left_order.is_some();
        if rows.len() != height || self.rows.len() != height && !labelled {
            refuse!(
                "malformed board: it has {} rows, and {width}x{height} needs {height}",
                self.rows.len()
            );
        }
        // Or else a short row would take its second label for a move's number.
        let is_framed = 2 * rows.iter().filter(|row| row.ends_with_label(width)).count() > height;
        let in_order = rows.iter().map(|row| {
            row.in_order(width, labelled).filter(|_| !is_framed || row.repeats_label(width))
        });
        let in_order: Vec<_> = in_order.collect();
        let in_columns =
            || rows.iter().map(|row| row.in_columns(&header?.places, labelled)).collect();
        let uneven = in_order.iter().position(Option::is_none).unwrap_or(0) + 1;
        let Some(read): Option<Vec<_>> =
            in_order.into_iter().collect::<Option<_>>().or_else(in_columns)
        else {
            if let Some(sign) = rows[uneven - 1].unknown_sign(width) {
                refuse!("malformed board: what '{sign}' stands for is unknown; write X, O or -");
            }
            refuse!("malformed board: its row {uneven} from the top does not have {width} squares");
        };
        let (mut cells, mut margins): (Vec<Vec<Cell>>, Vec<String>) = read.into_iter().unzip();
        let order = left_order.or_else(|| take_right_labels(&mut margins));
        let mut captions = Captions::default();
        for (margin, number) in margins.iter().zip(1..) {
            if number == height {
                captions.read_last(margin);
            } else if !captions.read(margin)
                && margin.parse().is_ok_and(|c| row::color_of(c).is_some())
            {
                refuse!(
                    "malformed board: its row {number} from the top has more than {width} squares"
                );
            }
        }
        header.iter().for_each(|header| _ = captions.read(&header.margin));
        if order == Some(RowOrder::Upward) {
            cells.reverse();
        }
        if header.is_some_and(|header| header.is_reversed) {
            cells.iter_mut().for_each(|row| row.reverse());
        }
        // A square's letter is its column, on whichever edge the letters stand.
        if rows[0].is_lettered() && labelled && width == height {
            cells = (0..width).map(|index| cells.iter().map(|row| row[index]).collect()).collect();
        }
        Ok(Picture { rules, cells: cells.concat(), margins, captions })
    }
}

#[derive(Clone, Copy, PartialEq)]
enum RowOrder {
    Downward,
    /// As on a chess board.
    Upward,
}

impl RowOrder {
    /// `None` unless the numbers label all of `height` rows.
    fn of(labels: &[u32], height: usize) -> Option<RowOrder> {
        let counting = |first: u32| (first..).take(height);
        let is_down = |first| labels.iter().copied().eq(counting(first));
        let is_up = |first| labels.iter().rev().copied().eq(counting(first));
        let downward = [0, 1].into_iter().any(is_down).then_some(RowOrder::Downward);
        downward.or([0, 1].into_iter().any(is_up).then_some(RowOrder::Upward))
    }
}

/// Takes the labels of the rows out of the text beside them, if that is where they are.
fn take_right_labels(margins: &mut [String]) -> Option<RowOrder> {
    let rest = |margin: &str| margin.trim_start_matches(|c: char| c.is_ascii_digit()).to_owned();
    let label = |margin: &String| margin[..margin.len() - rest(margin).len()].parse().ok();
    let order = RowOrder::of(&Vec::from_iter(margins.iter().filter_map(label)), margins.len())?;
    margins
        .iter_mut()
        .for_each(|margin| *margin = rest(margin).trim_start_matches([' ', '\t', '|', ',']).into());
    Some(order)
}

/// The rules beside the labels, or else those of a square board as wide as the labels.
fn rules_of(header: &Header, given: Option<Rules>) -> Result<Rules, RecordError> {
    let width = header.places.len();
    let words = Some(header.margin.as_str()).filter(|words| words.parse::<Rules>().is_ok());
    let is_as_given = given.is_some_and(|given| usize::from(given.width()) == width);
    let shape = (!is_as_given).then(|| format!("{width}x{width}"));
    let rules = StatedRules { words, shape, anti: None }.settle(given)?;
    if usize::from(rules.width()) != width {
        refuse!("malformed board: it has {width} columns, and {rules} needs {}", rules.width());
    }
    Ok(rules)
}
