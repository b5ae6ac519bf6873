//! Finding the moves, the side to move or a link in a line, among numbers, punctuation and prose.

use crate::game::{Color, Move, NotationError, Position, Rules, Square, strip_word};
use crate::record::{Game, RecordError, text};

/// Beside those of Outflank's own notation.
const PASS_WORDS: [&str; 4] = ["ps", "pp", "passe", "skip"];

/// The moves of a line.
#[derive(Default, PartialEq)]
pub(super) struct MoveList {
    /// Each move, or the word that stands in the place of one.
    pub(super) steps: Vec<Result<Move, String>>,
    /// The number just before the first move.
    pub(super) number: Option<u32>,
    pub(super) has_words_beside: bool,
}

pub(super) enum Content {
    Moves(MoveList),
    Prose,
    /// Only numbers and punctuation, if anything.
    Nothing,
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Moves,
    /// A run of squares with something else in it.
    Damaged,
    Prose,
    Neutral,
}

impl MoveList {
    pub(super) fn play_on(&self, game: &mut Game) -> Result<(), RecordError> {
        // Where there is no move to make, any word or number means a pass, but no mistyped square.
        let is_pass = |word: &str, game: &Game| {
            (game.position().must_pass() || game.position().is_over())
                && !(word.contains(char::is_alphabetic) && word.contains(char::is_numeric))
        };
        self.steps.iter().try_for_each(|step| match step {
            Ok(played) => game.push_recorded(None, (*played).into()),
            Err(word) if is_pass(word, game) => Ok(()),
            Err(word) => Err(game.at_next_move(NotationError::Move(word.clone()))),
        })
    }

    /// The game from the start, as far as it can be played, and what stops it.
    pub(super) fn game(&self, rules: Rules) -> (Game, Result<(), RecordError>) {
        let square = |step: &Result<Move, String>| match *step {
            Ok(Move::Place(square)) => Some(square),
            _ => None,
        };
        if rules == Rules::OTHELLO
            && let Some(game) = Game::of_standard_squares(self.steps.iter().map(square))
        {
            return (game, Ok(()));
        }
        let mut game = Game::new(Position::start(rules));
        let played = self.play_on(&mut game);
        (game, played)
    }

    /// Whether all can be played from `position`, and how many plies can.
    pub(super) fn reach(&self, position: Position) -> (bool, usize) {
        let mut game = Game::new(position);
        (self.play_on(&mut game).is_ok(), game.turns().len())
    }

    pub(super) fn has_only_passes(&self) -> bool {
        self.steps.iter().all(|step| *step == Ok(Move::Pass))
    }

    /// How many moves come before the first other word.
    pub(super) fn len(&self) -> usize {
        self.steps.iter().take_while(|step| step.is_ok()).count()
    }

    /// The moves of a line that has nothing but squares and blanks.
    pub(super) fn of_squares(line: &str) -> Option<MoveList> {
        let is_square = |played: &Move| matches!(played, Move::Place(_));
        let moves =
            Move::parse_list(line).ok().filter(|it| !it.is_empty() && it.iter().all(is_square))?;
        Some(MoveList { steps: moves.into_iter().map(Ok).collect(), ..MoveList::default() })
    }

    fn of(words: &[(&str, Kind)]) -> MoveList {
        let words = words.iter().filter(|word| word.1 != Kind::Neutral);
        let steps = words.flat_map(|word| steps(word.0)).map(|step| step.map_err(String::from));
        MoveList { steps: steps.collect(), ..MoveList::default() }
    }
}

/// The moves of a word, and whatever else stands between them but a hyphen.
fn steps(mut word: &str) -> impl Iterator<Item = Result<Move, &str>> {
    let next = move || {
        let (step, rest) = (!word.is_empty()).then(|| split_step(word))?;
        word = rest;
        Some(step)
    };
    std::iter::from_fn(next).filter(|step| *step != Err("-"))
}

pub(super) fn square_at(text: &str, index: usize) -> bool {
    text.get(index..).and_then(Square::split_off).is_some()
}

/// The move that `word` starts with, or else all that comes before its next square; and the rest.
fn split_step(word: &str) -> (Result<Move, &str>, &str) {
    let after = |pass: &&str| strip_word(word, pass).filter(|it| !it.starts_with(char::is_numeric));
    let pass = || PASS_WORDS.iter().find_map(after).map(|rest| (Move::Pass, rest));
    // `Passt` and `Parallel` only begin like a pass.
    let ends =
        |rest: &str| !rest.starts_with(char::is_alphabetic) || Move::split_off(rest).is_some();
    let whole = Move::split_off(word).filter(|&(played, rest)| played != Move::Pass || ends(rest));
    if let Some((played, rest)) = whole.or_else(|| pass().filter(|(_, rest)| ends(rest))) {
        return (Ok(played), rest);
    }
    let end = (1..word.len()).find(|&at| square_at(word, at)).unwrap_or(word.len());
    (Err(&word[..end]), &word[end..])
}

/// Reads a line that has been through [`text::to_ascii`].
pub(super) fn scan(line: &str) -> Content {
    let words = classify(line);
    let is_moves = |&(_, kind): &(&str, Kind)| matches!(kind, Kind::Moves | Kind::Damaged);
    let is_prose = |&(_, kind): &(&str, Kind)| kind == Kind::Prose;
    let (mut from, last) = (0, words.iter().rposition(is_moves).unwrap_or(0));
    while let Some(skipped) = words[from..].iter().position(is_moves) {
        let first = from + skipped;
        let prose_before = from > 0 || words[..first].iter().any(is_prose);
        from = words[first..].iter().position(is_prose).map_or(words.len(), |end| first + end);
        let (span, after) = (&words[first..from], &words[from..]);
        let is_dash =
            |word: &&(&str, Kind)| prose_before && MoveList::of(&[**word]).has_only_passes();
        let start = first + span.iter().take_while(is_dash).count();
        let is_mistyped = after.first().is_some_and(|next| looks_like_a_move(next.0, after.len()));
        // A square or two in a sentence is not a game.
        let needed = match (prose_before, after.is_empty()) {
            (false, _) if after.is_empty() || is_mistyped || last > from => 0,
            (true, true) if line.contains(':') => 0,
            (true, false) => 4,
            _ => 2,
        };
        let list = MoveList::of(&words[start..from]);
        if span.iter().any(|&(_, kind)| kind == Kind::Damaged)
            || list.len() >= needed && !(list.has_only_passes() && needed > 0)
        {
            let end = (last + 1).max(from + usize::from(is_mistyped));
            // A move may have its number before it. Any other is an id, a score or the like.
            let is_number = |word: &(&str, Kind)| word.0.contains(char::is_numeric);
            let numbered = first.saturating_sub(usize::from(words[first].0.len() <= "f5d6".len()));
            let has_number = words[..numbered].iter().chain(&words[last + 1..]).any(is_number);
            return Content::Moves(MoveList {
                number: words[..first].last().and_then(|(word, _)| word.parse().ok()),
                has_words_beside: prose_before
                    || has_number
                    || !after.is_empty()
                    || line.contains(['{', '!', '?']),
                ..if end > from { MoveList::of(&words[start..end]) } else { list }
            });
        }
    }
    if words.iter().any(is_prose) { Content::Prose } else { Content::Nothing }
}

/// The moves of a text, among whatever else it holds.
pub(super) fn moves_in(text: &str) -> Option<MoveList> {
    match scan(&text::to_ascii(text)) {
        Content::Moves(list) if !list.has_only_passes() => Some(list),
        _ => None,
    }
}

/// The moves of a text that holds some, and no word besides.
pub(super) fn only_moves(text: &str) -> Option<MoveList> {
    let text = text::to_ascii(text);
    let is_bare =
        classify(&text).iter().all(|(_, kind)| matches!(kind, Kind::Moves | Kind::Neutral));
    if is_bare && let Content::Moves(list) = scan(&text) { Some(list) } else { None }
}

/// A line of a list of openings: a name, which may hold squares, on one side of `=`, a tab or the
/// like, and nothing but moves on the other.
pub(super) fn named_line(line: &str) -> Option<(&str, MoveList)> {
    let (left, right) = ["=", "\t", "|", ":"].iter().find_map(|mark| line.rsplit_once(mark))?;
    let (name, list) = match (only_moves(left), only_moves(right)) {
        (None, Some(list)) => (left, list),
        (Some(list), None) => (right, list),
        _ => return None,
    };
    // Before a colon or a tab, a name without a square is no different from other prose.
    let is_marked = line.contains('=') || (0..name.len()).any(|at| square_at(name, at));
    // Moves with a mistyped one among them are no name.
    (is_marked && has_prose(name) && squares_in(name) <= 2 && !list.has_only_passes())
        .then(|| (name.trim(), list))
}

/// As [`named_line`] without a mark, where the moves are one word and the name holds one square:
/// `C4 line, f5d6c4`. After the moves that square must be in brackets, or it might be the next move.
pub(super) fn named_run(line: &str) -> Option<(&str, MoveList)> {
    const FEWEST_MOVES: usize = 3;
    let line = line.trim_matches('"');
    let is_gap = |c: char| c.is_whitespace() || ",;\"".contains(c);
    let is_bracketed = |name: &str| {
        name.split_once('(').is_some_and(|(before, after)| {
            matches!(scan(before), Content::Prose) && squares_in(after) == 1
        })
    };
    let (last, first) = (line.rsplit_once(is_gap)?, line.split_once(is_gap)?);
    let leading = Some((first.1, first.0)).filter(|(name, _)| is_bracketed(name));
    [Some(last), leading].into_iter().flatten().find_map(|(name, run)| {
        let list = only_moves(run).filter(|list| list.len() >= FEWEST_MOVES)?;
        let is_name = has_prose(name) && squares_in(name) == 1 && !name.contains('=');
        is_name.then(|| (name.trim_matches(|c| is_gap(c) || c == '-'), list))
    })
}

pub(super) fn link_in(line: &str) -> Option<&str> {
    let is_query = |(page, query): (&str, &str)| page.contains(['/', '.']) && query.contains('=');
    let has_query = |word: &str| word.split_once('?').is_some_and(is_query);
    let mut words =
        line.contains(['/', '?']).then(|| line.split([' ', '\t', '"', '<', '>', ')']))?;
    let word = words.find(|word| word.contains("://") || has_query(word))?;
    Some(&word[word.split(['/', '?']).next()?.rfind([',', ';', '|']).map_or(0, |end| end + 1)..])
}

pub(super) fn is_separator(c: char) -> bool {
    c.is_whitespace() || ",;|\"'[]()/".contains(c)
}

/// Reads the side to move that `text` starts with, and returns the rest.
pub(super) fn side(text: &str) -> Option<(Color, &str)> {
    let text = text.trim_start_matches(is_separator);
    let color = Color::from_symbol(text.chars().next()?)?;
    let name = color.to_string();
    let rest = strip_word(text, &name).unwrap_or(&text[1..]);
    let is_whole = Square::split_off(text).is_none()
        && (rest.is_empty() || rest.starts_with(is_separator) || Square::split_off(rest).is_some());
    is_whole.then(|| {
        (color, strip_word(rest, " to move").or(strip_word(rest, " to play")).unwrap_or(rest))
    })
}

fn has_prose(text: &str) -> bool {
    classify(text).iter().any(|&(_, kind)| kind == Kind::Prose)
}

fn squares_in(text: &str) -> usize {
    classify(text).iter().map(|&(word, _)| steps(word).take_while(Result::is_ok).count()).sum()
}

/// Whether a word that follows moves, and is the first of `left` words, is a mistyped move.
fn looks_like_a_move(word: &str, left: usize) -> bool {
    let length = word.chars().count();
    Square::split_off(word).is_some()
        || length <= 3 && word.contains(|c: char| c.is_ascii_digit())
        || length <= 2 && left <= 2 && word.is_ascii()
        || length == 1 && left == 2
}

fn classify(line: &str) -> Vec<(&str, Kind)> {
    let mut words: Vec<(&str, Kind)> = Vec::new();
    let mut rest = line;
    while let Some(start) = rest.find(|c: char| c.is_alphanumeric() || c == '-' || c == '{') {
        rest = &rest[start..];
        if rest.starts_with('{') {
            rest = rest.split_once('}').map_or("", |(_, after)| after);
            continue;
        }
        let (word, after) = rest.split_at(before_name(&rest[..word_length(rest)]).len());
        // Japanese puts the colour and the number of a move before it.
        let word = match word.trim_matches(|c| "黒白先後手目".contains(c)) {
            "パス" => "pass",
            word => word,
        };
        let in_prose =
            words.first().map_or(word.eq_ignore_ascii_case("ps"), |it| it.1 == Kind::Prose);
        let is_label = in_prose && word.len() <= 3 && after.starts_with(':');
        words.push((word, if is_label { Kind::Prose } else { kind_of(word) }));
        rest = after;
    }
    words
}

/// The word without a name that touches its last move, as in `f5d6c3Tiger`.
fn before_name(word: &str) -> &str {
    let moves = word.trim_end_matches(|c: char| c.is_ascii_alphabetic() || c == '-');
    let has_name =
        word.len() - moves.len() >= 3 && moves.len() >= 4 && kind_of(word) != Kind::Moves;
    if has_name && kind_of(moves) == Kind::Moves { moves } else { word }
}

/// A word is ASCII or not ASCII throughout, since Japanese prose has no spaces.
fn word_length(text: &str) -> usize {
    if !text.starts_with(|c: char| c.is_ascii()) {
        return text.find(|c: char| c.is_ascii() || !c.is_alphanumeric()).unwrap_or(text.len());
    }
    let bytes = text.as_bytes();
    // The colon of a one-way move stands between a digit and a direction.
    let joins = |index: usize| {
        bytes[index] == b':'
            && bytes[index - 1].is_ascii_digit()
            && bytes.get(index + 1).is_some_and(|next| b"nesw".contains(&next.to_ascii_lowercase()))
            && !bytes.get(index + 2).is_some_and(u8::is_ascii_digit)
    };
    let is_part = |at: usize| bytes[at].is_ascii_alphanumeric() || bytes[at] == b'-' || joins(at);
    (1..bytes.len()).find(|&at| !is_part(at)).unwrap_or(bytes.len())
}

fn kind_of(word: &str) -> Kind {
    let mut steps = steps(word);
    let squares_from = |index: usize| {
        let squares = word.get(index..).and_then(Square::split_off);
        std::iter::successors(squares, |(_, rest)| Square::split_off(rest)).take(3).count()
    };
    if matches!(steps.next(), Some(Ok(_))) && steps.all(|step| step.is_ok()) {
        Kind::Moves
    } else if !word.contains(char::is_alphabetic)
        || ["black", "white"].iter().any(|side| word.eq_ignore_ascii_case(side))
    {
        Kind::Neutral
    } else if squares_from(0) >= 2
        || squares_from(0) == 1 && matches!(word.len(), 4 | 6) && !word.contains('-')
        || (1..word.len()).any(|index| squares_from(index) == 3)
    {
        Kind::Damaged
    } else {
        Kind::Prose
    }
}
