//! Small pieces of text that the formats share: names, numbers, times and moves.

use std::borrow::Cow;
use std::time::Duration;

use crate::game::{Color, Move, Score};

/// No board has more squares, so a larger score is a placeholder.
const LARGEST_SCORE: f64 = 100.0;

/// Whether a terminal would act on it, or a reader would drop it as a byte-order mark.
fn acts(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}'..='\u{202E}' | '\u{2066}'..='\u{2069}' | '\u{FEFF}')
}

fn is_printable_ascii(text: &str) -> bool {
    text.bytes().all(|byte| matches!(byte, b' '..=b'~'))
}

/// A user's text on one line, with nothing in it that a terminal would act on.
pub(crate) fn plain_text(text: &str) -> Cow<'_, str> {
    if is_printable_ascii(text) || !text.contains(acts) {
        text.into()
    } else {
        text.replace(acts, " ").into()
    }
}

/// A comment or the like: [`plain_text`] but for its line ends and tabs, without blanks around it
/// or at the end of a line.
pub(super) fn prose(text: &str) -> Cow<'_, str> {
    if is_printable_ascii(text) {
        return text.trim_ascii().into();
    }
    let is_blank = |c: char| c.is_whitespace() || acts(c);
    let lines = text.trim_matches(is_blank).split('\n').map(|line| line.trim_end_matches(is_blank));
    Vec::from_iter(lines).join("\n").replace(|c| acts(c) && c != '\t' && c != '\n', " ").into()
}

/// Codes that stand for ASCII's punctuation, in a format which has no escapes of its own.
pub(super) struct Escapes(pub(super) &'static [(char, &'static str)]);

impl Escapes {
    /// Encodes each character with which syntax begins, or what would be taken for a code.
    /// `begins_syntax` sees the text from there on.
    pub(super) fn encode<'a>(
        &self,
        text: &'a str,
        begins_syntax: impl Fn(&str) -> bool,
    ) -> Cow<'a, str> {
        let text = prose(text);
        if !text.bytes().any(|byte| {
            !byte.is_ascii_alphanumeric() && self.0.iter().any(|it| it.0 == char::from(byte))
        }) {
            return text;
        }
        let mut encoded = String::new();
        for (at, c) in text.char_indices() {
            let is_needed = || begins_syntax(&text[at..]) || self.code_at(&text[at..]).is_some();
            match self.0.iter().find(|it| it.0 == c && is_needed()) {
                Some((_, code)) => encoded.push_str(code),
                None => encoded.push(c),
            }
        }
        encoded.into()
    }

    pub(super) fn decode(&self, mut text: &str) -> String {
        let mut decoded = String::new();
        while let Some(c) = text.chars().next() {
            let (c, length) = self.code_at(text).map_or((c, c.len_utf8()), |it| (it.0, it.1.len()));
            decoded.push(c);
            text = &text[length..];
        }
        decoded
    }

    fn code_at(&self, text: &str) -> Option<&(char, &str)> {
        self.0.iter().find(|(_, code)| text.starts_with(code))
    }
}

/// A name or the like; `None` for the placeholders of an unknown one.
pub(super) fn field(written: &str) -> Option<String> {
    let text = plain_text(written);
    let text = text.trim();
    (text != "-" && !text.chars().all(|c| c == '?')).then(|| text.into())
}

/// Turns full-width letters, typographic dashes and the like into ASCII.
pub(super) fn to_ascii(text: &str) -> Cow<'_, str> {
    if text.is_ascii() {
        return text.into();
    }
    let narrow = |c: char| match c {
        '\u{FF01}'..='\u{FF5E}' => char::from_u32(u32::from(c) - 0xFEE0),
        '\u{2010}'..='\u{2015}' | '\u{2212}' => Some('-'),
        '\u{200B}'..='\u{200F}' | '\u{2060}' | '\u{FEFF}' | '\u{AD}' => None,
        _ if c.is_whitespace() && c != '\t' => Some(' '),
        _ => Some(c),
    };
    text.chars().filter_map(narrow).collect()
}

pub(super) fn number(written: &str) -> Option<f64> {
    to_ascii(written).trim().parse().ok().filter(|number: &f64| number.is_finite())
}

/// A number as any country's spreadsheet shows it: `1,500.5`, `1.500,5` or `1 500`.
/// A lone mark before three digits groups thousands, since no rating or score is that precise.
pub(super) fn cell_number(written: &str) -> Option<f64> {
    let written = to_ascii(written).replace([' ', '\''], "");
    let Some((whole, last)) = written.rsplit_once(['.', ',']) else { return number(&written) };
    let is_grouped = last.len() == 3 && matches!(whole.as_bytes(), [b'1'..=b'9']);
    number(
        &[whole.replace(['.', ','], "").as_str(), if is_grouped { "" } else { "." }, last].concat(),
    )
}

pub(super) fn score_of(discs: f64) -> Option<Score> {
    (discs.abs() <= LARGEST_SCORE).then(|| Score::from_centidiscs((discs * 100.0).round() as i32))
}

pub(super) fn score(written: &str) -> Option<Score> {
    score_of(number(written)?)
}

/// Turns a score from Black's side to that of `color`, or back.
pub(super) fn from_side_of(color: Color, score: Score) -> Score {
    if color == Color::Black { score } else { -score }
}

/// Reads `[[H:]M:]S`, to the millisecond.
pub(super) fn duration(written: &str) -> Option<Duration> {
    let seconds = written.split(':').try_fold(0.0, |sum, part| Some(sum * 60.0 + number(part)?))?;
    let millis = (seconds * 1e3).round();
    (seconds >= 0.0 && millis < 1e12).then(|| Duration::from_millis(millis as u64))
}

/// Seconds to the millisecond, without trailing zeros.
pub(super) fn seconds(time: Duration) -> String {
    (time.as_millis() as f64 / 1e3).to_string()
}

/// `MM:SS`, with any fraction of a second.
pub(super) fn minutes(time: Duration) -> String {
    let minutes = time.as_secs() / 60;
    let rest = time - Duration::from_secs(minutes * 60);
    format!("{minutes:02}:{}{}", if rest.as_secs() < 10 { "0" } else { "" }, seconds(rest))
}

/// Appends a move, or the format's word for a `pass`. Databases have millions of moves, so squares
/// go round the formatter.
#[inline(always)]
pub(super) fn push_move(out: &mut String, played: Move, pass: &str) {
    const SQUARES: &str = "a1b1c1d1e1f1g1h1a2b2c2d2e2f2g2h2a3b3c3d3e3f3g3h3a4b4c4d4e4f4g4h4\
                           a5b5c5d5e5f5g5h5a6b6c6d6e6f6g6h6a7b7c7d7e7f7g7h7a8b8c8d8e8f8g8h8";
    match played {
        Move::Pass => out.push_str(pass),
        Move::Place(square) if square.row() < 8 && square.column() < 8 => {
            let start = usize::from(16 * square.row() + 2 * square.column());
            out.push_str(&SQUARES[start..start + 2]);
        }
        _ => out.push_str(&played.to_string()),
    }
}
