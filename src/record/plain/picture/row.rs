//! The lines of a picture: its row of column labels, and its rows of cells.

use std::ops::Range;

use crate::game::Color;
use crate::record::text;

/// No row of cells is longer, even with its number at both ends.
const LONGEST_WORD: usize = 14;
/// A wider gap parts the board from what stands beside it.
const WIDEST_GAP: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Cell {
    Blank,
    Sign(char),
    Number(u32),
}

/// The colour that a sign has unless the picture shows otherwise.
pub(super) fn color_of(sign: char) -> Option<Color> {
    match sign {
        '@' | '●' | '⚫' | '⬤' | '×' | '黒' => Some(Color::Black),
        '0' | '○' | '⚪' | '◯' | '〇' | '白' => Some(Color::White),
        _ => Color::from_symbol(sign),
    }
}

/// The colour of a sign that Japanese diagrams give the disc which was played last.
pub(super) fn last_move_color(sign: char) -> Option<Color> {
    "★◆▲".contains(sign).then_some(Color::Black).or("☆◇△".contains(sign).then_some(Color::White))
}

fn is_sign(c: char) -> bool {
    color_of(c).or(last_move_color(c)).is_some() || "-.#+_?!·・⋅∙□🟩".contains(c)
}

fn is_gap(c: char) -> bool {
    c.is_whitespace() || "|,;[]()<'\"\u{FE0F}\u{20E3}".contains(c)
}

/// The line in ASCII as far as it can be, with each character in its column.
pub(super) fn normalize(line: &str) -> String {
    // An applet's page has each row as the value of a tag.
    let value =
        line.to_ascii_lowercase().find("value=").filter(|_| line.trim_start().starts_with('<'));
    let line = value.and_then(|at| line[at..].split(['"', '\'']).nth(1)).unwrap_or(line);
    let line = text::to_ascii(line).replace(['│', '┃', '║'], "|").replace("()", "○ ");
    // A terminal's log keeps the codes of its colours, and a reply to a mail quotes with `>`.
    let indent = line.len() - line.trim_start_matches(['>', ' ']).len();
    let quotes = line[..indent].rfind('>').filter(|_| line.starts_with('>'));
    let mut parts = line[quotes.map_or(0, |last| last + 1)..].split("\u{1B}[");
    let first = parts.next().unwrap_or("");
    let codes =
        parts.map(|part| part.split_once(char::is_alphabetic).map_or(part, |(_, rest)| rest));
    std::iter::once(first).chain(codes).collect()
}

/// Whether the line is part of a frame.
pub(super) fn is_border(line: &str) -> bool {
    line.chars().all(|c| "-+=|:_ \t".contains(c) || ('\u{2500}'..='\u{257F}').contains(&c))
}

/// The labels of the columns, above or below the board.
pub(super) struct Header {
    /// Where each label stands in the line.
    pub(super) places: Vec<usize>,
    pub(super) is_reversed: bool,
    pub(super) is_numbered: bool,
    pub(super) margin: String,
}

impl Header {
    pub(super) fn parse(line: &str) -> Option<Header> {
        const FEWEST: usize = 4;
        let mut labels = line.char_indices().enumerate().filter(|(_, (_, c))| !is_gap(*c));
        let first = labels.find(|(_, (_, c))| !"\\/#+".contains(*c))?;
        let (mut places, mut last, mut step) = (vec![first.0], first.1, 0);
        for (place, (offset, label)) in labels.take(9) {
            // Labels stand evenly, so `1 23 45` is a row of moves.
            let is_uneven = match places[..] {
                [.., before, last] => {
                    place - last > (last - before).max(WIDEST_GAP + 1)
                        || (place - last == 1) != (last - before == 1)
                }
                _ => false,
            };
            // Go's columns, which GTP uses, leave out the letter I.
            step = match (label as i32 - last.1 as i32, step) {
                (2, 1) if last.1.eq_ignore_ascii_case(&'h') => 1,
                (rise @ (1 | -1), _) if (step == 0 || step == rise) && !is_uneven => rise,
                _ => break,
            };
            places.push(place);
            last = (offset, label);
        }
        let lowest = if step < 0 { last.1 } else { first.1.1 };
        let margin = &line[last.0 + last.1.len_utf8()..];
        let is_whole = margin.chars().next().is_none_or(is_gap);
        (places.len() >= FEWEST && is_whole && "aA01".contains(lowest)).then(|| Header {
            places,
            is_reversed: step < 0,
            is_numbered: lowest.is_ascii_digit(),
            margin: margin.trim_matches(is_gap).into(),
        })
    }
}

struct Token {
    cell: Cell,
    /// In characters.
    span: Range<usize>,
}

/// A line as far as it consists of cells, with its label as the first if it has one.
pub(super) struct Row {
    text: Vec<char>,
    tokens: Vec<Token>,
}

impl Row {
    /// Rows are `lettered` where the columns are numbered; their letters count from 1.
    pub(super) fn parse(line: &str, width: usize, lettered: bool) -> Row {
        let text: Vec<char> = line.chars().collect();
        let delimits = |mark: &char| text.iter().filter(|&c| c == mark).count() + 1 >= width;
        let delimiter = ['|', '\t', ',', ';'].into_iter().find(delimits);
        // Bars stand around the cells, and the others between them.
        let (mut is_filled, mut place) = (delimiter == Some('|'), 0);
        let mut tokens: Vec<Token> = Vec::new();
        while let Some(&c) = text.get(place) {
            let length = text[place..].iter().take_while(|&&c| !is_gap(c)).count();
            if Some(c) == delimiter && !std::mem::take(&mut is_filled) {
                tokens.push(Token { cell: Cell::Blank, span: place..place });
            } else if lettered && length == 1 && is_row_letter(c) && tokens.is_empty() {
                let number = c.to_ascii_lowercase() as u32 - 'a' as u32 + 1;
                tokens.push(Token { cell: Cell::Number(number), span: place..place + 1 });
                is_filled = true;
            } else if length > 0 {
                if !split_word(&text[place..place + length], place, &mut tokens) {
                    return Row { text, tokens };
                }
                is_filled = true;
            }
            place += length.max(1);
        }
        if !is_filled && delimiter.is_some_and(|delimiter| delimiter != '|') {
            tokens.push(Token { cell: Cell::Blank, span: place..place });
        }
        Row { text, tokens }
    }

    pub(super) fn len(&self) -> usize {
        self.tokens.len()
    }

    /// The number that the row begins with, which may be its label.
    pub(super) fn number(&self) -> Option<u32> {
        match self.tokens.first()?.cell {
            Cell::Number(number) => Some(number),
            _ => None,
        }
    }

    /// Whether the label stands again after `width` cells.
    pub(super) fn repeats_label(&self, width: usize) -> bool {
        self.tokens.get(width + 1).is_some_and(|token| token.cell == self.tokens[0].cell)
    }

    /// As [`Row::repeats_label`], where one of the cells may be a blank.
    pub(super) fn ends_with_label(&self, width: usize) -> bool {
        self.tokens.iter().skip(width).take(2).any(|token| token.cell == self.tokens[0].cell)
    }

    pub(super) fn is_lettered(&self) -> bool {
        self.number().is_some() && is_row_letter(self.text[self.tokens[0].span.start])
    }

    pub(super) fn has_disc(&self) -> bool {
        let is_disc = |sign| sign != '*' && sign != '0' && color_of(sign).is_some();
        self.tokens.iter().any(|token| matches!(token.cell, Cell::Sign(sign) if is_disc(sign)))
    }

    /// The sign at which the cells of a short row end, if it is neither a letter nor a frame.
    pub(super) fn unknown_sign(&self, width: usize) -> Option<char> {
        let rest = &self.text[self.tokens.last().map_or(0, |token| token.span.end)..];
        let sign = rest.iter().copied().find(|&c| !is_gap(c) && !is_sign(c));
        sign.filter(|sign| self.len() <= width && !sign.is_alphanumeric() && !sign.is_control())
    }

    /// Whether a number stands between its ends, where no label does.
    pub(super) fn has_move(&self) -> bool {
        let inner = self.tokens.iter().take(self.len().saturating_sub(1)).skip(1);
        inner.map(|token| token.cell).any(|cell| matches!(cell, Cell::Number(1..)))
    }

    /// Puts two empty squares before the token at `index`, which is not the first.
    pub(super) fn open_gap(&mut self, index: usize) {
        let (start, end) = (self.tokens[index - 1].span.end, self.tokens[index].span.start);
        let blanks = [start..start, start..end].map(|span| Token { cell: Cell::Blank, span });
        self.tokens.splice(index..index, blanks);
    }

    /// The cells one after another, and the text beside them.
    pub(super) fn in_order(&self, width: usize, labelled: bool) -> Option<(Vec<Cell>, String)> {
        let tokens = self.tokens.get(usize::from(labelled)..)?;
        let (cells, rest) = tokens.split_at_checked(width)?;
        let is_delimited = |gap: &[char]| gap.iter().any(|c| "|\t,;".contains(*c));
        let gaps = || cells.windows(2).map(|pair| &self.text[pair[0].span.end..pair[1].span.start]);
        let widest = gaps().map(<[char]>::len).min().map_or(0, |least| least + 1).max(WIDEST_GAP);
        let is_even = gaps().all(|gap| gap.len() <= widest || is_delimited(gap));
        let end = cells[width - 1].span.end;
        // One more disc may be the side to move.
        let is_cell = |next: &Token| {
            let is_near = next.span.start <= end + 2;
            matches!(next.cell, Cell::Sign(sign) if next.span.start == end || is_near && color_of(sign).is_none())
        };
        let cells = cells.iter().map(|token| token.cell).collect();
        (is_even && !rest.first().is_some_and(is_cell)).then(|| (cells, self.margin(end, labelled)))
    }

    /// The cells under the labels at `places`, and the text beside them.
    pub(super) fn in_columns(
        &self,
        places: &[usize],
        labelled: bool,
    ) -> Option<(Vec<Cell>, String)> {
        let (label, tokens) = self.tokens.split_at_checked(usize::from(labelled))?;
        let mut end = places.last()? + 1;
        let mut cells = vec![Cell::Blank; places.len()];
        let drawn = tokens.iter().filter(|token| token.cell != Cell::Blank);
        for token in drawn.take_while(|token| token.span.start <= places[places.len() - 1]) {
            cells[places.iter().position(|place| token.span.contains(place))?] = token.cell;
            end = end.max(token.span.end);
        }
        // Nothing but cells may stand under the labels.
        let read = self.tokens.last().map_or(0, |token| token.span.end);
        let is_whole = self.text.iter().take(end).skip(read).all(|&c| is_gap(c));
        let is_clear = label.iter().all(|label| label.span.end <= places[0]);
        (is_whole && is_clear).then(|| (cells, self.margin(end, labelled)))
    }

    /// The text from `start` on, less a second label.
    fn margin(&self, start: usize, labelled: bool) -> String {
        let next = self.tokens.iter().find(|token| token.span.start >= start);
        let label = next.filter(|next| labelled && next.cell == self.tokens[0].cell);
        let start = label.map_or(start, |label| label.span.end);
        let margin: String = self.text.iter().skip(start).collect();
        margin
            .trim_start_matches(|c| is_gap(c) && c != '(')
            .trim_end_matches([' ', '\t', '|', ','])
            .into()
    }
}

fn is_row_letter(c: char) -> bool {
    ('a'..='j').contains(&c.to_ascii_lowercase())
}

/// Adds the cells of a word that begins at `place`; false if it is no run of cells.
fn split_word(word: &[char], place: usize, tokens: &mut Vec<Token>) -> bool {
    let number = |digits: &[char]| {
        let digits = Some(digits).filter(|digits| (1..=3).contains(&digits.len()))?;
        digits.iter().try_fold(0, |sum, c| Some(sum * 10 + c.to_digit(10)?))
    };
    let whole = match word {
        _ if word.len() > LONGEST_WORD => return false,
        [digits @ .., '.' | ':'] if number(digits).is_some() => number(digits).map(Cell::Number),
        // A hint: the score of a move on this square.
        ['+' | '-', digits @ ..] if number(digits).is_some() => Some(Cell::Sign('?')),
        // Cassio and Logistello draw discs as ## and ().
        ['#', '#'] => Some(Cell::Sign('●')),
        ['-', '-'] | ['.', '.'] => Some(Cell::Sign(word[0])),
        _ => number(word).map(Cell::Number),
    };
    if let Some(cell) = whole {
        tokens.push(Token { cell, span: place..place + word.len() });
        return true;
    }
    let label = match word {
        ['1', '0', ..] if word.len() >= 12 => &word[..2],
        ['1'..='9', _, _, _, _, ..] => &word[..1],
        _ => &[],
    };
    let signs = &word[label.len()..];
    let signs = signs.strip_suffix(label).unwrap_or(signs);
    if !signs.iter().all(|&c| is_sign(c)) {
        return false;
    }
    let (start, end) = (place + label.len(), place + label.len() + signs.len());
    let label_at = |span: Range<usize>| {
        Some(Token { cell: Cell::Number(number(label).filter(|_| !span.is_empty())?), span })
    };
    let sign = |(&c, at): (&char, usize)| Token { cell: Cell::Sign(c), span: at..at + 1 };
    tokens.extend(label_at(place..start).into_iter().chain(signs.iter().zip(start..).map(sign)));
    tokens.extend(label_at(end..place + word.len()));
    true
}

#[cfg(test)]
mod tests {
    use super::Header;

    #[test]
    fn a_row_of_moves_is_not_taken_for_numbered_columns() {
        assert!(Header::parse(" 1 23 45 46 35").is_none());
        assert_eq!(Header::parse(" 1 2 3 4 5").unwrap().places, [1, 3, 5, 7, 9]);
    }
}
