//! Splitting one game of PGN into its tags, and its moves, brackets and comments.

use std::collections::HashSet;

use super::{ESCAPES, TAG};
use crate::game::{Move, NotationError, quoted};
use crate::record::error::refuse;
use crate::record::lines::{LONGEST_RECORD, Line, Lines};
use crate::record::syntax::{begins_another_game, tag_name};
use crate::record::{RecordError, Tags, text};

#[derive(Clone)]
pub(super) enum Token {
    Move(Result<Move, NotationError>),
    /// Such as `?!` or `$14`.
    Mark(String),
    Comment(String),
    Open,
    Close,
}

#[derive(Default)]
pub(super) struct Pgn {
    pub(super) tags: Tags,
    /// The names of the tags, in lower case.
    names: HashSet<String>,
    has_moves: bool,
    /// Whether moves are written as in chess, such as `P@f5`.
    pub(super) has_drops: bool,
    pub(super) tokens: Vec<Token>,
    /// The result after the last move.
    pub(super) terminator: Option<String>,
    open_comment: Option<String>,
    variation_depth: usize,
    fault: Option<RecordError>,
}

/// Whether an open comment ends on `line` or soon after, so that what looks like a game is its text.
fn closes_comment(line: &Line, lines: &mut Lines) -> bool {
    const LINES_AHEAD: usize = 20;
    let brace = |line: &Line| line.text.chars().find(|c| matches!(c, '{' | '}'));
    let (mut found, mut ahead) = (brace(line), Vec::new());
    while found.is_none()
        && ahead.len() < LINES_AHEAD
        && let Some(next) = lines.next_readable()
    {
        found = brace(&next);
        ahead.push(next);
    }
    lines.put_all_back(ahead);
    found == Some('}')
}

impl Pgn {
    /// Reads the game that begins on `first`, and leaves what follows it in `lines`. Without tags
    /// nothing tells where a game ends, so only the lines that its brackets span are taken.
    pub(super) fn gather(first: Line, lines: &mut Lines) -> Result<Pgn, RecordError> {
        let (mut pgn, mut bytes) = (Pgn::default(), 0);
        let mut next = Some(first);
        while let Some(line) = next {
            if pgn.ends_before(&line.text)
                && !(pgn.open_comment.is_some() && closes_comment(&line, lines))
            {
                lines.put_back(line);
                break;
            }
            bytes += line.text.len() + 1;
            lines.check_length(bytes, LONGEST_RECORD)?;
            if line.text.starts_with('%') && pgn.open_comment.is_none() {
                lines.has_skipped = true;
            } else if let Some(rest) = pgn.scan(&line.text) {
                lines.put_rest_back(&line, rest);
                break;
            } else if pgn.names.is_empty() && pgn.has_moves && !pgn.is_open() {
                break;
            }
            next = lines.next_if(|_| true)?;
        }
        if pgn.is_open() {
            refuse!("a comment or variation is never closed");
        }
        pgn.fault.take().map_or(Ok(pgn), Err)
    }

    pub(super) fn is_open(&self) -> bool {
        self.open_comment.is_some() || self.variation_depth > 0
    }

    fn ends_before(&self, line: &str) -> bool {
        // Edax writes `Date` twice.
        let repeats = |name: &str| {
            !name.eq_ignore_ascii_case("Date")
                && name != TAG
                && self.names.contains(&name.to_ascii_lowercase())
        };
        match tag_name(line) {
            Some((name, _)) => self.has_moves || repeats(name),
            None => begins_another_game(line),
        }
    }

    /// Takes in a line; returns the rest of it if the game ends there.
    pub(super) fn scan<'a>(&mut self, mut rest: &'a str) -> Option<&'a str> {
        loop {
            if let Some(mut comment) = self.open_comment.take() {
                let Some((end, after)) = rest.split_once('}') else {
                    self.open_comment = Some(comment + rest + "\n");
                    return None;
                };
                comment.push_str(end);
                self.tokens.push(Token::Comment(comment));
                rest = after;
            }
            rest = rest.trim_start();
            let mut characters = rest.chars();
            match characters.next()? {
                ';' => {
                    self.tokens.push(Token::Comment(characters.as_str().into()));
                    return None;
                }
                '{' => self.open_comment = Some(String::new()),
                '(' => {
                    self.tokens.push(Token::Open);
                    self.variation_depth += 1;
                }
                ')' if self.variation_depth == 0 => {}
                ')' => {
                    self.tokens.push(Token::Close);
                    self.variation_depth -= 1;
                }
                '[' => match self.scan_tag(rest) {
                    Ok(after) => characters = after.chars(),
                    Err(fault) => {
                        self.fault.get_or_insert(fault);
                        return None;
                    }
                },
                _ => {
                    let end = rest.find(|c: char| c.is_whitespace() || "{()[;".contains(c));
                    let (word, after) = rest.split_at(end.unwrap_or(rest.len()));
                    self.scan_word(&text::to_ascii(word));
                    if self.terminator.is_some() {
                        return Some(after);
                    }
                    characters = after.chars();
                }
            }
            rest = characters.as_str();
        }
    }

    fn scan_tag<'a>(&mut self, text: &'a str) -> Result<&'a str, RecordError> {
        if let Some((name, rest)) = tag_name(text) {
            let mut value = String::new();
            let mut characters = rest.chars();
            while let Some(c) = characters.next() {
                let after = characters.as_str();
                let is_quote = matches!(c, '"' | '”');
                match (c, is_quote.then(|| after.trim_start().strip_prefix(']')).flatten()) {
                    ('\\', _) if after.starts_with(['"', '\\']) => value.extend(characters.next()),
                    // Some sites leave the quotes in a name unescaped.
                    (_, Some(after)) if c == '"' || !after.contains('"') => {
                        self.tags.push(name, &ESCAPES.decode(&value));
                        self.names.insert(name.to_ascii_lowercase());
                        return Ok(after);
                    }
                    _ => value.push(c),
                }
            }
        }
        refuse!("{} is not a tag such as [Black \"name\"]", quoted(text))
    }

    fn scan_word(&mut self, word: &str) {
        let is_count = |count: &str| {
            count == "1/2" || !count.is_empty() && count.bytes().all(|byte| byte.is_ascii_digit())
        };
        if word == "*"
            || word.split_once('-').is_some_and(|(black, white)| is_count(black) && is_count(white))
        {
            match self.variation_depth {
                0 => self.terminator = Some(word.into()),
                _ => self.tokens.extend((word != "*").then(|| Token::Comment(word.into()))),
            }
            return;
        }
        let mut rest = word;
        loop {
            rest = rest.trim_start_matches(|c: char| c.is_ascii_digit() || ".,…".contains(c));
            if rest.starts_with(['!', '?', '$']) {
                let is_numbered = rest.starts_with('$');
                let goes_on =
                    |c: char| if is_numbered { c.is_ascii_digit() } else { "!?".contains(c) };
                let after = rest[1..].trim_start_matches(goes_on);
                self.tokens.push(Token::Mark(rest[..rest.len() - after.len()].into()));
                rest = after;
                continue;
            }
            if let Some(drop) = ["P@", "p@"].iter().find_map(|drop| rest.strip_prefix(drop)) {
                (self.has_drops, rest) = (true, drop.trim_end_matches(['+', '#']));
            }
            let null_move = rest.strip_prefix("@@@@").map(|after| (Move::Pass, after));
            match null_move.or_else(|| Move::split_off(rest)) {
                _ if rest.is_empty() => return,
                Some((played, after)) if !after.starts_with(|c: char| c.is_ascii_digit()) => {
                    self.push(Ok(played));
                    rest = after;
                }
                _ => return self.push(Err(NotationError::Move(rest.into()))),
            }
        }
    }

    fn push(&mut self, read: Result<Move, NotationError>) {
        self.has_moves = true;
        self.tokens.push(Token::Move(read));
    }
}
