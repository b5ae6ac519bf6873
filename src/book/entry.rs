//! What a book stores about one position.

use super::value::{Interval, Value, narrow, widen};
use crate::game::{PackedMove, Score};

/// The search of the moves that were not in the book at the time. Packed as in a file, since there
/// may be many millions in memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Leaf {
    score: i16,
    margin: u16,
    step: u8,
    pub(super) depth: u8,
}

impl Leaf {
    /// `step` is the best of the moves, on the board of the key; an imported book may name none.
    /// The bounds lie `margin` from the score, which is zero for a proof.
    pub(super) fn new(step: PackedMove, score: Score, margin: Score, depth: u8) -> Leaf {
        let margin = margin.centidiscs().clamp(0, u16::MAX.into()) as u16;
        Leaf { score: narrow(score), margin, step: step.0 as u8, depth }
    }

    /// For a position whose moves are all in the book.
    pub(super) fn none(depth: u8) -> Leaf {
        Leaf::new(PackedMove::NONE, Score::ZERO, Score::ZERO, depth)
    }

    pub(super) fn step(self) -> PackedMove {
        PackedMove(self.step.into())
    }

    pub(super) fn score(self) -> Score {
        widen(self.score)
    }

    pub(super) fn margin(self) -> Score {
        Score::from_centidiscs(self.margin.into())
    }

    #[cfg(feature = "tools")]
    pub(super) fn is_proved(self) -> bool {
        self.margin == 0
    }

    pub(super) fn value(self) -> Value {
        Value::new(self.score(), self.margin())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Entry {
    pub(super) value: Value,
    pub(super) leaf: Leaf,
}

impl Entry {
    pub(super) const BYTES: usize = 16;

    /// Until values are backed up, the entry has that of its leaf.
    #[cfg(feature = "tools")]
    pub(super) fn new(leaf: Leaf) -> Entry {
        Entry { value: leaf.value(), leaf }
    }

    pub(super) fn to_bytes(self) -> [u8; Entry::BYTES] {
        let (Value { scores, likely, proved }, leaf) = (self.value, self.leaf);
        bytemuck::cast([
            scores.0.to_le_bytes(),
            scores.1.to_le_bytes(),
            leaf.score.to_le_bytes(),
            [leaf.step, leaf.depth],
            leaf.margin.to_le_bytes(),
            likely.0.to_le_bytes(),
            likely.1.to_le_bytes(),
            [proved.0 as u8, proved.1 as u8],
        ])
    }

    pub(super) fn from_bytes(bytes: [u8; Entry::BYTES]) -> Entry {
        let [least, most, score, [step, depth], margin, lower, upper, [floor, ceiling]] =
            bytemuck::cast::<_, [[u8; 2]; 8]>(bytes);
        let [least, most, score, lower, upper] =
            [least, most, score, lower, upper].map(i16::from_le_bytes);
        let value = Value {
            scores: Interval(least, most),
            likely: Interval(lower, upper),
            proved: Interval(floor as i8, ceiling as i8),
        };
        Entry { value, leaf: Leaf { score, margin: u16::from_le_bytes(margin), step, depth } }
    }

    /// Version 1 has only the first half of an entry, with a proof marked in the depth. `margin_at`
    /// supplies the rest: until values are backed up, each is as sure as the position's own search.
    pub(super) fn from_version_1(bytes: [u8; 8], margin_at: impl Fn(u8) -> Score) -> Entry {
        const PROVED: u8 = 0x80;
        let Entry { value, leaf } = Entry::from_bytes(bytemuck::cast([bytes, [0; 8]]));
        let (score, depth) = (value.score(Score::ZERO), leaf.depth & !PROVED);
        let margin = if leaf.depth & PROVED != 0 { Score::ZERO } else { margin_at(depth) };
        let own = if leaf.step() == PackedMove::NONE { score } else { leaf.score() };
        Entry {
            value: Value { scores: value.scores, ..Value::new(score, margin_at(depth)) },
            leaf: Leaf::new(leaf.step(), own, margin, depth),
        }
    }
}
