//! What a reader did not keep, and what a format cannot hold.

use std::fmt;

/// A kind of thing that a record may say.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Part {
    /// The rest of a variation, from a move that is illegal or unreadable.
    BadVariations,
    /// Text that is no part of any game.
    OtherText,
}

/// The parts that were left out of something.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Loss(u32);

impl Loss {
    pub(crate) fn insert(&mut self, part: Part) {
        self.0 |= 1 << part as u32;
    }

    /// Whether this part was left out.
    pub fn contains(self, part: Part) -> bool {
        self.0 >> part as u32 & 1 == 1
    }

    /// Whether nothing was left out.
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }
}

impl fmt::Display for Loss {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.0)
    }
}
