//! What the words above, beside and below a picture say about it.

use super::row::color_of;
use crate::game::Color;
use crate::record::RecordError;
use crate::record::error::ambiguous;
use crate::record::plain::notes;
use crate::record::plain::words::{self, Content};

/// Words that follow the side to move, and words that lead up to it.
const AFTER_SIDE: &str = "to move|to play|to go|s turn|s move|turn|must pass|is thinking|on move|\
                          moves next|plays next|plays and|moves and|joue et";
const BEFORE_SIDE: &str =
    "to move|to play|turn|next|side|current player|next player|手番|trait à|trait aux";
/// With one of these before it, `Black's move` is the one that was made.
const PAST: [&str; 4] = ["after", "following", "last", "previous"];

/// A side by its name, or by the sign of its discs, which a legend may give to the other colour.
#[derive(Clone, Copy)]
enum Mention {
    Name(Color),
    Sign(Color),
}

fn mention(word: &str) -> Option<Mention> {
    match word {
        "black" | "dark" | "noir" | "noirs" | "黒" => Some(Mention::Name(Color::Black)),
        "white" | "light" | "blanc" | "blancs" | "白" => Some(Mention::Name(Color::White)),
        // "Player B to move" names no colour.
        "b" | "w" | "0" => None,
        _ => color_of(word.parse().ok()?).map(Mention::Sign),
    }
}

fn words_of(caption: &str) -> Vec<&str> {
    let is_part = |c: char| c.is_alphanumeric() || color_of(c).is_some();
    let words = caption.split(|c| !is_part(c)).filter(|word| !word.is_empty());
    // Stars around a word are Markdown's emphasis.
    words.map(|word| if word.len() > 1 { word.trim_matches('*') } else { word }).collect()
}

#[derive(Clone, Default)]
pub(in crate::record::plain) struct Captions {
    sides: Vec<Mention>,
    /// Whether a legend makes O the black discs.
    pub(super) swaps_signs: bool,
    pub(super) says_game_over: bool,
    /// Black's discs, then White's.
    pub(super) counts: [Option<u32>; 2],
    /// The moves or answers after a side that stands alone.
    pub(in crate::record::plain) sequel: String,
}

impl Captions {
    /// Takes in a caption, and tells whether it says anything about a board.
    pub(in crate::record::plain) fn read(&mut self, caption: &str) -> bool {
        let caption = caption.trim().to_lowercase();
        let joined = caption.replace(' ', "");
        let words = words_of(&caption);
        let swaps_signs = swaps_signs(&words);
        let (side, has_counts) = (side_in(&caption, &words), self.read_counts(&words));
        self.sides.extend(side);
        self.swaps_signs |= swaps_signs;
        self.says_game_over |= joined.contains("gameover");
        side.is_some() || has_counts || swaps_signs || notes::is_remark(&caption)
    }

    /// As [`Captions::read`], where a side may also stand alone: `X`, or `X f5d6`.
    pub(in crate::record::plain) fn read_last(&mut self, caption: &str) -> bool {
        let goes_on = |rest: &str| {
            let rest = rest.trim();
            rest.is_empty()
                || rest.starts_with(';')
                || matches!(words::scan(rest), Content::Moves(_))
        };
        let Some((color, rest)) = words::side(caption).filter(|(_, rest)| goes_on(rest)) else {
            return self.read(caption);
        };
        let is_name = caption.to_lowercase().contains(&color.to_string().to_lowercase());
        self.sides.push(if is_name { Mention::Name(color) } else { Mention::Sign(color) });
        self.sequel = rest.into();
        true
    }

    /// `Black 13`, `BLACK: 21`, `Black (X) 5` or `Black disks: 5`.
    fn read_counts(&mut self, words: &[&str]) -> bool {
        let mut has_counts = false;
        for (index, word) in words.iter().enumerate() {
            let Some(Mention::Name(color)) = mention(word) else { continue };
            let is_filler = |word: &&&str| {
                ["discs", "disks"].contains(word) || matches!(mention(word), Some(Mention::Sign(_)))
            };
            let count = words[index + 1..].iter().find(|word| !is_filler(word));
            if let Some(count) = count.and_then(|word| word.parse().ok()) {
                (self.counts[color.index()], has_counts) = (Some(count), true);
            }
        }
        has_counts
    }

    pub(in crate::record::plain) fn names_side(&self) -> bool {
        !self.sides.is_empty()
    }

    pub(in crate::record::plain) fn side(&self) -> Result<Option<Color>, RecordError> {
        let mut sides = self.sides.iter().map(|mention| match *mention {
            Mention::Sign(color) if self.swaps_signs => color.opponent(),
            Mention::Sign(color) | Mention::Name(color) => color,
        });
        let first = sides.next();
        if sides.any(|side| Some(side) != first) {
            return Err(ambiguous(
                "the text around the board gives the move to both Black and White",
            ));
        }
        Ok(first)
    }
}

/// Whether a legend, such as `Black (O)`, `O: Black` or `Black is O`, gives a sign to the other side.
fn swaps_signs(words: &[&str]) -> bool {
    let words = words.iter().filter(|word| !["is", "are", "plays", "for"].contains(word));
    let (mut waiting, mut swaps) = (None, false);
    for next in words.map(|word| mention(word)) {
        match (waiting.take(), next) {
            (Some(Mention::Name(name)), Some(Mention::Sign(sign)))
            | (Some(Mention::Sign(sign)), Some(Mention::Name(name))) => swaps |= name != sign,
            _ => waiting = next,
        }
    }
    swaps
}

fn side_in(caption: &str, words: &[&str]) -> Option<Mention> {
    let phrase_at = |index: usize, phrase: &str| {
        let mut rest = words[index..].iter();
        phrase.split(' ').all(|word| rest.next() == Some(&word)).then_some(rest.as_slice())
    };
    let before_phrase = (1..words.len()).find_map(|index| {
        let rest = AFTER_SIDE.split('|').find_map(|phrase| phrase_at(index, phrase))?;
        let follows_past = index.checked_sub(2).is_some_and(|before| PAST.contains(&words[before]));
        if follows_past && words[index] == "s" || rest.first() == Some(&"was") {
            return None;
        }
        // In "White (x) to play" the name counts.
        let name = index.checked_sub(2).and_then(|before| mention(words[before]));
        match (mention(words[index - 1])?, name) {
            (Mention::Sign(_), Some(name @ Mention::Name(_))) => Some(name),
            (last, _) => Some(last),
        }
    });
    let first_of = |rest: &[&str]| match *rest {
        // At the very end, a letter or a side after a small word can be nothing else.
        ["b"] => Some(Mention::Name(Color::Black)),
        ["w"] => Some(Mention::Name(Color::White)),
        ["is" | "of", last] => mention(last),
        [count, last] if count.parse::<u8>().is_ok_and(|n| n > 0) => mention(last),
        _ => mention(rest.first()?),
    };
    let after_phrase = || {
        (0..words.len()).find_map(|index| {
            let is_past = index > 0 && PAST.contains(&words[index - 1]);
            BEFORE_SIDE
                .split('|')
                .find_map(|phrase| first_of(phrase_at(index, phrase)?))
                .filter(|_| !is_past)
        })
    };
    let says = |phrases: [&str; 3]| phrases.iter().any(|it| caption.contains(it));
    let marked = || match words {
        _ if says(["黒番", "黒の番", "次は黒"]) => mention("black"),
        _ if says(["白番", "白の番", "次は白"]) => mention("white"),
        ["move", side] => mention(side),
        // Zebra puts the mover's disc before its count, and our own screen points at the mover.
        [sign, _, "discs", ..] if caption.starts_with('(') => mention(sign),
        [sign, name, ..] if caption.starts_with('>') => mention(sign).and(mention(name)),
        _ => None,
    };
    before_phrase.or_else(after_phrase).or_else(marked)
}
