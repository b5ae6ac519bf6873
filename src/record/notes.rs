//! What is noted about a move, and its spelling as SGF's properties, which PGN borrows.

use std::collections::BTreeSet;
use std::time::Duration;

use super::{Tags, text};
use crate::game::{Color, Score, Square};

/// What is noted about a move and the position after it. At the root, about the start.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Notes {
    /// The comment after the move. It may have several lines.
    pub comment: String,
    /// The comment before the move, which introduces its variation.
    pub introduction: String,
    /// Marks such as `!` and `??`.
    pub nags: BTreeSet<Nag>,
    /// What is drawn on the board.
    pub markup: BTreeSet<Markup>,
    /// The evaluation, from the side of the player who made the move.
    pub score: Option<Score>,
    /// How long that player thought.
    pub time: Option<Duration>,
    /// What was left on that player's clock.
    pub clock: Option<Duration>,
    /// The depth of the search that chose the move, in plies.
    pub depth: Option<u32>,
    /// The nodes of that search.
    pub nodes: Option<u64>,
    /// SGF's other properties, and PGN's other commands such as `[%csl Gf5]`, as they were written.
    pub other: Tags,
}

/// A mark on a move or a position, by its number among PGN's Numeric Annotation Glyphs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Nag(pub u8);

impl Nag {
    /// `!`
    pub const GOOD: Nag = Nag(1);
    /// `?`
    pub const MISTAKE: Nag = Nag(2);
    /// `!!`
    pub const BRILLIANT: Nag = Nag(3);
    /// `??`
    pub const BLUNDER: Nag = Nag(4);
    /// `!?`
    pub const INTERESTING: Nag = Nag(5);
    /// `?!`
    pub const DUBIOUS: Nag = Nag(6);
    const SYMBOLS: [&str; 6] = ["!", "?", "!!", "??", "!?", "?!"];

    /// The symbol of the six marks that have one.
    pub fn symbol(self) -> Option<&'static str> {
        Nag::SYMBOLS.get(usize::from(self.0).checked_sub(1)?).copied()
    }

    /// Reads a symbol such as `?!`, or a number such as `$14`.
    pub fn parse(written: &str) -> Option<Nag> {
        let by_symbol = (1..=6).map(Nag).find(|nag| nag.symbol() == Some(written));
        by_symbol.or_else(|| written.strip_prefix('$')?.parse().ok().map(Nag))
    }
}

/// Something drawn on a square.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Markup {
    /// What is drawn.
    pub shape: Shape,
    /// Where it is drawn, or where it begins.
    pub square: Square,
}

/// The kinds of [`Markup`], which are those of SGF.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Shape {
    /// A circle.
    Circle,
    /// A square.
    Square,
    /// A triangle.
    Triangle,
    /// A cross.
    Cross,
    /// A highlight.
    Selected,
    /// A short text.
    Label(String),
    /// An arrow to another square.
    Arrow(Square),
    /// A line to another square.
    Line(Square),
}

const SHAPES: [(&str, Shape); 5] = [
    ("CR", Shape::Circle),
    ("SQ", Shape::Square),
    ("TR", Shape::Triangle),
    ("MA", Shape::Cross),
    ("SL", Shape::Selected),
];

/// The marks that SGF has, each with its property and value. The others go in `NG`.
const MARKS: [(u8, &str, &str); 12] = [
    (1, "TE", "1"),
    (2, "BM", "1"),
    (3, "TE", "2"),
    (4, "BM", "2"),
    (5, "IT", ""),
    (6, "DO", ""),
    (10, "DM", "1"),
    (13, "UC", "1"),
    (16, "GW", "1"),
    (17, "GB", "1"),
    (18, "GW", "2"),
    (19, "GB", "2"),
];

/// Whether [`Notes::read`] gives this key a meaning.
pub(super) fn is_key(key: &str) -> bool {
    ["C", "V", "MT", "BL", "WL", "SD", "SN", "NG", "LB", "AR", "LN"].contains(&key)
        || SHAPES.iter().any(|it| it.0 == key)
        || MARKS.iter().any(|it| it.1 == key)
}

/// Adds a text to a comment, on a line of its own.
pub(super) fn add_line(comment: &mut String, written: &str) {
    let line = text::prose(written);
    comment.extend((!comment.is_empty() && !line.is_empty()).then_some('\n'));
    comment.push_str(&line);
}

impl Notes {
    pub(super) fn none() -> &'static Notes {
        static NONE: std::sync::LazyLock<Notes> = std::sync::LazyLock::new(Notes::default);
        &NONE
    }

    /// Whether nothing is noted.
    pub fn is_empty(&self) -> bool {
        self == Notes::none()
    }

    /// Takes in a property of SGF or a command of PGN; what is not understood goes to `other`.
    /// Both count scores from Black's side.
    pub(super) fn read(
        &mut self,
        (key, value): (&str, &str),
        mover: Color,
        square: impl Fn(&str) -> Option<Square>,
    ) {
        fn fill<T>(field: &mut Option<T>, value: Option<T>) -> Option<()> {
            field.is_none().then_some(())?;
            value.map(|value| *field = Some(value))
        }
        let word = &*text::prose(value);
        let understood = match (key, mover) {
            ("C", _) => return add_line(&mut self.comment, value),
            ("before", _) => return add_line(&mut self.introduction, value),
            ("V" | "eval", _) => {
                fill(&mut self.score, text::score(word).map(|it| text::from_side_of(mover, it)))
            }
            ("MT" | "emt", _) => fill(&mut self.time, text::duration(word)),
            ("clk", _) | ("BL", Color::Black) | ("WL", Color::White) => {
                fill(&mut self.clock, text::duration(word))
            }
            ("SD" | "depth", _) => fill(&mut self.depth, word.parse().ok()),
            ("SN" | "nodes", _) => fill(&mut self.nodes, word.parse().ok()),
            ("NG", _) => word.parse().ok().map(|number| self.nags.extend([Nag(number)])),
            _ => match MARKS.iter().find(|it| it.1 == key && [it.2, ""].contains(&word)) {
                Some(mark) => return self.nags.extend([Nag(mark.0)]),
                None => self.read_markup(key, word, square),
            },
        };
        if understood.is_none() {
            self.other.push(key, value);
        }
    }

    fn read_markup(
        &mut self,
        key: &str,
        value: &str,
        read: impl Fn(&str) -> Option<Square>,
    ) -> Option<()> {
        let (first, second) = value.split_once(':').unwrap_or((value, value));
        let square = read(first)?;
        let (shape, last) = match key {
            "LB" if value.contains(':') => (Shape::Label(text::prose(second).into()), square),
            "AR" => (Shape::Arrow(read(second)?), square),
            "LN" => (Shape::Line(read(second)?), square),
            _ => (SHAPES.into_iter().find(|it| it.0 == key)?.1, read(second)?),
        };
        let area = rectangle(square, last);
        self.markup.extend(area.map(|square| Markup { shape: shape.clone(), square }));
        Some(())
    }

    /// The marks as SGF's properties.
    pub(super) fn marks(&self) -> impl Iterator<Item = (&str, String)> {
        self.nags.iter().map(|&Nag(number)| match MARKS.iter().find(|it| it.0 == number) {
            Some(&(_, key, value)) => (key, value.into()),
            None => ("NG", number.to_string()),
        })
    }

    /// The markup as SGF's properties.
    pub(super) fn drawings(&self) -> impl Iterator<Item = (&str, String)> {
        self.markup.iter().filter_map(|Markup { shape, square }| match shape {
            Shape::Label(label) => Some(("LB", format!("{square}:{label}"))),
            Shape::Arrow(to) => Some(("AR", format!("{square}:{to}"))),
            Shape::Line(to) => Some(("LN", format!("{square}:{to}"))),
            _ => Some((SHAPES.iter().find(|it| it.1 == *shape)?.0, square.to_string())),
        })
    }

    /// Moves the markup to other squares.
    pub(super) fn map_squares(&mut self, map: impl Fn(Square) -> Square) {
        let moved = std::mem::take(&mut self.markup).into_iter().map(|Markup { shape, square }| {
            let shape = match shape {
                Shape::Arrow(to) => Shape::Arrow(map(to)),
                Shape::Line(to) => Shape::Line(map(to)),
                shape => shape,
            };
            Markup { shape, square: map(square) }
        });
        self.markup = moved.collect();
    }
}

/// The squares between two corners, which is what SGF's `aa:cc` stands for.
pub(super) fn rectangle(one: Square, other: Square) -> impl Iterator<Item = Square> {
    let between = |one: u8, other: u8| one.min(other)..=one.max(other);
    between(one.row(), other.row()).flat_map(move |row| {
        between(one.column(), other.column()).filter_map(move |column| Square::new(column, row))
    })
}
