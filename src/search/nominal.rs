//! What a nominal depth means: a level in Edax's console, a depth in NBoard, and the depth of a book.
//!
//! People know these numbers from Edax and NTest, so each goes to the end of the game where Edax's
//! level does. A ply of theirs multiplies the work as much as two and a half of ours, so with the
//! same number of plies we would fall ever further behind.

use super::{Confidence, Iteration, Limits, deepest_midgame};

/// This depth solves every position.
pub(crate) const DEEPEST: u8 = 60;
/// Up to here a nominal depth is as many plies.
const PLAIN_DEPTH: u32 = 12;
/// The empty squares that each step down in confidence buys.
const BAND: u32 = 3;
/// The boldest search to the end costs about as much as so many more plies than there are.
const OVERSHOOT: u32 = 8;

/// The most empty squares that `depth` solves, and the confidences of the bands before that.
pub(crate) fn endgame(depth: u8) -> (u8, &'static [u8]) {
    match depth {
        ..=10 => (2 * depth, &[]),
        11..=12 => (21, &[98]),
        13..=18 => (21, &[98, 87]),
        19..=21 => (24, &[98, 87]),
        22..=24 => (24, &[99, 95, 73]),
        25..=27 => (27, &[98, 87]),
        28..=29 => (27, &[99, 95, 73]),
        30..=31 => (30, &[98, 87]),
        32..=33 => (30, &[99, 95, 73]),
        34..=35 => (30, &[99, 98, 87]),
        36..DEEPEST => (depth - 6, &[99, 98, 95, 87, 73]),
        _ => (u8::MAX, &[]),
    }
}

pub(crate) fn solves(depth: u8, empties: u32) -> bool {
    empties <= endgame(depth).0.into()
}

pub(crate) fn last_iteration(depth: u8, empties: u32) -> Iteration {
    let (solved, bands) = endgame(depth);
    let Some(beyond) = empties.checked_sub(u32::from(solved) + 1) else {
        return Iteration::Score(Confidence::EXACT);
    };
    let depth = u32::from(depth);
    let plies = depth.min(PLAIN_DEPTH) + depth.saturating_sub(PLAIN_DEPTH) * 5 / 2;
    match bands.get((beyond / BAND) as usize) {
        Some(&percent) => Iteration::Score(Confidence::at_least(percent)),
        None if plies >= empties + OVERSHOOT => Iteration::Score(Confidence::LOWEST),
        None => Iteration::Plies(plies.min(deepest_midgame(empties)).max(depth)),
    }
}

impl Limits {
    /// Those of a search that ends with `last`. They always name a depth, so that no default takes its place.
    pub(crate) fn up_to(last: Iteration, empties: u32) -> Limits {
        match last {
            Iteration::Plies(plies) => Limits::default().with_depth(plies),
            Iteration::Score(sure) | Iteration::Sign(sure) => {
                Limits::default().with_depth(empties.max(1)).with_confidence(sure.percent())
            }
        }
    }

    pub(crate) fn nominal(depth: u8, empties: u32) -> Limits {
        Limits::up_to(last_iteration(depth, empties), empties)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_depth_solves_and_before_that_searches_selectively_in_bands() {
        let cases = [
            (5, 10, 100),
            (21, 24, 100),
            (21, 25, 98),
            (21, 30, 87),
            (24, 34, 73),
            (40, 34, 100),
            (40, 35, 99),
            (40, 49, 73),
            (60, 60, 100),
        ];
        for (depth, empties, percent) in cases {
            let expected = Iteration::Score(Confidence::at_least(percent));
            assert_eq!(last_iteration(depth, empties), expected, "{depth} {empties}");
        }
    }

    #[test]
    fn a_great_depth_is_more_plies_than_its_number() {
        let cases = [(1, 3, 1), (5, 11, 5), (12, 50, 12), (16, 50, 22), (20, 50, 32), (24, 35, 31)];
        for (depth, empties, plies) in cases {
            assert_eq!(last_iteration(depth, empties), Iteration::Plies(plies), "{depth}");
        }
    }

    #[test]
    fn a_greater_depth_never_searches_less() {
        for empties in 0..=96 {
            let ladder = (1..=100).map(|depth| last_iteration(depth, empties));
            assert!(ladder.is_sorted(), "{empties}");
        }
    }
}
