//! How to read a text.

use encoding_rs::Encoding;

use crate::game::{Color, Rules};

/// What a text cannot say of itself.
#[derive(Clone, Copy, Default)]
pub(crate) struct ReadOptions {
    /// A record that states other rules is refused.
    pub(super) rules: Option<Rules>,
    pub(crate) encoding: Option<&'static Encoding>,
    pub(crate) numbering: Option<Numbering>,
    pub(crate) bitboards: Option<Bitboards>,
    /// Whether its writer may wait for answers. The source then reports each pause, as
    /// [`std::io::ErrorKind::WouldBlock`].
    pub(super) is_live: bool,
    /// Whether a format that keeps its moves apart from the rest may leave them out.
    pub(super) skips_moves: bool,
}

/// How the squares are numbered.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Numbering {
    /// Row by row, with this number for a1.
    From(u8),
    /// The same without the squares that are taken at the start, as in Othello-GPT's tokens.
    PlayableFrom(u8),
    /// Ten times the row, plus the column.
    RowAndColumn,
    /// From 0 for h8.
    Backward,
}

/// Whose discs the first of two bitboards are.
#[derive(Clone, Copy, PartialEq)]
#[cfg_attr(not(feature = "tools"), allow(dead_code, reason = "only a flag chooses one"))]
pub(crate) enum Bitboards {
    Of(Color),
    Mover,
}

impl Numbering {
    /// By the range on the usual board. The last is never guessed, since a turned game is as legal.
    pub(crate) const NAMED: [(&str, Numbering); 6] = [
        ("0-63", Self::From(0)),
        ("1-64", Self::From(1)),
        ("11-88", Self::RowAndColumn),
        ("1-60", Self::PlayableFrom(1)),
        ("0-59", Self::PlayableFrom(0)),
        ("63-0", Self::Backward),
    ];
}
