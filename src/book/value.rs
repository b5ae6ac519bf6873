//! Values with bounds, and how negamax combines them.

use std::fmt;
use std::ops::Neg;

use serde::Serialize;

use crate::game::Score;

/// The most discs that a game on the 8x8 grid is won by.
const MOST: i8 = 64;
/// The bounds of a value that is not proved stay this far from it, so that they never meet.
const LEAST_MARGIN: i16 = 50;

/// What a position or a move is worth to the side to move, and how sure that is.
///
/// The bounds are set to hold the true value at least nine times in ten. They are equal only if the
/// score is proved. All three serialise as numbers of discs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct BookValue {
    /// The best estimate.
    pub score: Score,
    /// The lower bound.
    pub lower: Score,
    /// The upper bound.
    pub upper: Score,
}

impl BookValue {
    /// Whether the score is exact.
    pub fn is_proved(self) -> bool {
        self.width() == Score::ZERO
    }

    /// The value that one search has, in a book or outside it.
    pub(crate) fn of_search(score: Score, margin: Score) -> BookValue {
        Value::new(score, margin).bounded()
    }

    pub(crate) fn width(self) -> Score {
        self.upper - self.lower
    }
}

/// The same value for the other side.
impl Neg for BookValue {
    type Output = BookValue;
    fn neg(self) -> BookValue {
        BookValue { score: -self.score, lower: -self.upper, upper: -self.lower }
    }
}

/// `+0.25 (-2.10 to +2.80)`, or `+4.00 (proved)`.
impl fmt::Display for BookValue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [score, lower, upper] = [self.score, self.lower, self.upper].map(Score::discs);
        if self.is_proved() {
            write!(f, "{score:+.2} (proved)")
        } else {
            write!(f, "{score:+.2} ({lower:+.2} to {upper:+.2})")
        }
    }
}

/// A least and a greatest value. Negamax only ever picks among values, so it can back up both ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Interval<T>(pub(super) T, pub(super) T);

impl<T: Ord + Copy> Interval<T> {
    fn or(self, other: Self) -> Self {
        Interval(self.0.max(other.0), self.1.max(other.1))
    }

    fn up_to(self, other: Self) -> Self {
        Interval(self.0, self.1.max(other.1))
    }
}

/// A value as it is stored and backed up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Value {
    /// The score in hundredths of a disc if a proved draw is the worst result, and if it is the best.
    /// At any contempt, the score is the worth of a draw held within these two.
    pub(super) scores: Interval<i16>,
    /// Where the true value probably lies, in hundredths of a disc.
    pub(super) likely: Interval<i16>,
    /// Where it is proved to lie, in discs.
    pub(super) proved: Interval<i8>,
}

impl Value {
    /// A `margin` of zero stands for a proof.
    pub(super) fn new(score: Score, margin: Score) -> Value {
        let (centre, is_proved) = (narrow(score), margin == Score::ZERO);
        let (is_draw, discs) = (is_proved && centre == 0, (centre / 100) as i8);
        let margin = if is_proved { margin } else { margin.max(reach_to_next_score(centre)) };
        Value {
            scores: if is_draw { Interval(-i16::MAX, i16::MAX) } else { Interval(centre, centre) },
            likely: Interval(narrow(score - margin), narrow(score + margin)),
            proved: if is_proved { Interval(discs, discs) } else { Interval(-MOST, MOST) },
        }
    }

    /// The value of a choice between the two.
    pub(super) fn or(self, other: Value) -> Value {
        Value {
            scores: self.scores.or(other.scores),
            likely: self.likely.or(other.likely),
            proved: self.proved.or(other.proved),
        }
    }

    /// The value beside other moves, of which it is known only that none is better than `limit`.
    pub(super) fn beside_unknown(self, limit: Value) -> Value {
        let (likely, proved) = (self.likely.up_to(limit.likely), self.proved.up_to(limit.proved));
        Value { likely, proved, ..self }
    }

    /// A proved move that is probably the best does not prove the position.
    pub(super) fn kept_apart(self) -> Value {
        let centre = narrow(self.score(Score::ZERO));
        let [floor, ceiling] = [self.proved.0, self.proved.1].map(|discs| 100 * i16::from(discs));
        let lower = self.likely.0.min(floor.max(centre - LEAST_MARGIN));
        let upper = self.likely.1.max(ceiling.min(centre + LEAST_MARGIN));
        Value { likely: Interval(lower, upper), ..self }
    }

    /// `draw` is what a proved draw is worth to the mover.
    pub(super) fn score(self, draw: Score) -> Score {
        draw.max(widen(self.scores.0)).min(widen(self.scores.1))
    }

    pub(super) fn bounded(self) -> BookValue {
        let (lower, upper) = (widen(self.likely.0), widen(self.likely.1));
        BookValue { score: self.score(Score::ZERO), lower, upper }
    }
}

impl Neg for Value {
    type Output = Value;
    fn neg(self) -> Value {
        let turned =
            |Interval::<i16>(low, high)| Interval(high.saturating_neg(), low.saturating_neg());
        let proved = Interval(self.proved.1.saturating_neg(), self.proved.0.saturating_neg());
        Value { scores: turned(self.scores), likely: turned(self.likely), proved }
    }
}

/// A score at or beside an even number is most likely that of a finished line, which errs by a
/// whole step or not at all. Negamax picks out even a rare error, so the bounds take in the next
/// score. Only holes make final scores odd, and their margins are wide enough as they are.
fn reach_to_next_score(centidiscs: i16) -> Score {
    const STEP: i16 = 200;
    const BESIDE: i16 = 15;
    let above = centidiscs.rem_euclid(STEP);
    let offset = above.min(STEP - above);
    if offset <= BESIDE { widen(STEP + offset) } else { Score::ZERO }
}

/// Hundredths of a disc, within what the board allows.
pub(super) fn narrow(score: Score) -> i16 {
    let most = 100 * i32::from(MOST);
    score.centidiscs().clamp(-most, most) as i16
}

pub(super) fn widen(centidiscs: i16) -> Score {
    Score::from_centidiscs(centidiscs.into())
}
