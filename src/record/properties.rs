//! The syntax that GGF and SGF share: `(;`, then `KEY[value]` pairs, then `)`.

use std::ops::Range;

use super::error::{malformed, refuse};
use super::lines::{LONGEST_RECORD, Line, Lines};
use super::syntax::begins_another_game;
use super::{RecordError, text};
use crate::game::Color;

/// The keys and values of a game, in order. A key with several values is repeated, and each `;`,
/// `(` and `)` inside the game is a key without a value.
#[derive(Default)]
pub(super) struct Properties {
    text: String,
    pairs: Vec<(Range<usize>, Range<usize>)>,
}

impl Properties {
    pub(super) fn all(&self) -> impl Iterator<Item = (&str, &str)> {
        self.pairs.iter().map(|(key, value)| (&self.text[key.clone()], &self.text[value.clone()]))
    }

    /// The main line ends where the first variation does.
    pub(super) fn main_line(&self) -> impl Iterator<Item = (&str, &str)> {
        self.all().take_while(|&(key, _)| key != ")").filter(|(key, _)| !matches!(*key, ";" | "("))
    }

    pub(super) fn get(&self, wanted: &str) -> Option<&str> {
        self.main_line().find_map(|(key, value)| (key == wanted).then_some(value.trim()))
    }

    /// GGF names its game where SGF numbers it, and it alone has a `BO` board.
    pub(super) fn is_ggf(&self) -> bool {
        match self.get("GM") {
            Some(name) => text::number(name).is_none(),
            None => self.get("BO").is_some(),
        }
    }

    /// Reads the game that begins on `first`, and leaves what follows it in `lines`.
    pub(super) fn read(mut line: Line, lines: &mut Lines) -> Result<Properties, RecordError> {
        let before = line.text.drain(..line.text.find('(').unwrap_or(0)).any(char::is_alphabetic);
        let mut scanner = Scanner { has_stray_text: before, ..Scanner::default() };
        loop {
            if let Some(rest) = scanner.scan(&line.text) {
                lines.put_rest_back(&line, rest);
                lines.has_skipped |= scanner.has_stray_text;
                if scanner.properties.pairs.iter().any(|(key, _)| key.len() > LONGEST_KEY) {
                    refuse!("a property has a name of more than {LONGEST_KEY} letters");
                }
                return Ok(scanner.properties);
            }
            let Properties { text, pairs } = &scanner.properties;
            lines.check_length(text.len().max(pairs.len()), LONGEST_RECORD)?;
            let next =
                lines.next_if(|next| !begins_another_game(next) || scanner.is_quoting(next))?;
            line = next.ok_or_else(|| malformed("the game is cut short: it has no closing ')'"))?;
        }
    }
}

#[derive(Default)]
struct Scanner {
    properties: Properties,
    key: Range<usize>,
    in_key: bool,
    /// Whether `key` has had no value yet.
    is_new_key: bool,
    value_start: Option<usize>,
    escaped: bool,
    depth: usize,
    /// GGF, whose first property is the game's name, has no escapes. `None` before that property.
    is_ggf: Option<bool>,
    /// Whether anything but keys and blanks has stood between the values.
    has_stray_text: bool,
}

impl Scanner {
    /// Takes in a line; returns the rest of it if the game ends there.
    fn scan<'a>(&mut self, line: &'a str) -> Option<&'a str> {
        for (index, c) in line.char_indices() {
            if let Some(start) = self.value_start {
                self.scan_value(start, c);
                continue;
            }
            let Properties { text, pairs } = &mut self.properties;
            match c {
                '[' => {
                    // Before FF[4] only the capitals of a name count: `PlayerBlack` is `PB`.
                    if std::mem::take(&mut self.is_new_key)
                        && self.key.end == text.len()
                        && text[self.key.clone()].contains(char::is_lowercase)
                    {
                        let mut key = text.split_off(self.key.start);
                        if key.contains(char::is_uppercase) {
                            key.retain(char::is_uppercase);
                        }
                        text.push_str(&key.to_ascii_uppercase());
                        self.key.end = text.len();
                    }
                    self.value_start = Some(text.len());
                }
                '(' if self.depth == 0 => self.depth = 1,
                ')' if self.depth <= 1 => {
                    self.has_stray_text |= self.is_new_key;
                    return Some(&line[index + 1..]);
                }
                '(' | ')' | ';' => {
                    self.depth = self.depth + usize::from(c == '(') - usize::from(c == ')');
                    text.push(c);
                    pairs.push((text.len() - 1..text.len(), 0..0));
                }
                _ if c.is_ascii_alphabetic() => {
                    self.has_stray_text |= self.is_new_key && !self.in_key;
                    let start = if self.in_key { self.key.start } else { text.len() };
                    text.push(c);
                    (self.key, self.is_new_key) = (start..text.len(), true);
                }
                _ => self.has_stray_text |= !c.is_whitespace(),
            }
            self.in_key = c.is_ascii_alphabetic();
        }
        if self.value_start.is_some() && !std::mem::take(&mut self.escaped) {
            self.properties.text.push(if self.is_ggf == Some(true) { ' ' } else { '\n' });
        }
        None
    }

    /// Whether a line that looks like the start of a game goes on with a text, which escapes its `]`.
    fn is_quoting(&self, line: &str) -> bool {
        self.value_start.is_some()
            && self.is_ggf != Some(true)
            && line.split_once(']').is_none_or(|(text, _)| text.ends_with('\\'))
    }

    fn scan_value(&mut self, start: usize, c: char) {
        let Properties { text, pairs } = &mut self.properties;
        match c {
            _ if std::mem::take(&mut self.escaped) => text.push(c),
            '\\' if self.is_ggf != Some(true) => self.escaped = true,
            ']' => {
                self.value_start = None;
                pairs.push((self.key.clone(), start..text.len()));
                self.is_ggf.get_or_insert_with(|| {
                    &text[self.key.clone()] == "GM" && text::number(&text[start..]).is_none()
                });
            }
            _ => text.push(c),
        }
    }
}

/// Each value of a property has a copy of its key, so a long one would cost its square.
pub(super) const LONGEST_KEY: usize = 64;

pub(super) fn letter(color: Color) -> &'static str {
    if color == Color::Black { "B" } else { "W" }
}

/// Appends `KEY[value]`, for a value that needs no escapes.
pub(super) fn push(out: &mut String, key: &str, value: &str) {
    out.extend([key, "[", value, "]"]);
}
