//! How boldly a search to the end prunes.

use crate::game::{Basis, Centidiscs};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Confidence(u8);

/// The percentage, and the hundredths of a standard deviation that ProbCut asks for.
const STEPS: [(u8, i32); 6] = [(73, 110), (87, 150), (95, 200), (98, 260), (99, 330), (100, 0)];

impl Confidence {
    pub(crate) const LOWEST: Confidence = Confidence(0);
    pub(crate) const EXACT: Confidence = Confidence(STEPS.len() as u8 - 1);

    pub(crate) fn all() -> impl Iterator<Item = Confidence> {
        (0..=Self::EXACT.0).map(Confidence)
    }

    /// The lowest confidence of at least `percent`.
    pub(crate) fn at_least(percent: u8) -> Confidence {
        Self::all().find(|step| step.percent() >= percent).unwrap_or(Self::EXACT)
    }

    pub(crate) fn percent(self) -> u8 {
        STEPS[usize::from(self.0)].0
    }

    /// Its own among `values`, which are one for each step.
    pub(crate) fn pick<T: Copy>(self, values: [T; STEPS.len()]) -> T {
        values[usize::from(self.0)]
    }

    #[inline(always)]
    pub(crate) fn margin(self, sigma: Centidiscs) -> Centidiscs {
        sigma.percent(STEPS[usize::from(self.0)].1)
    }

    pub(crate) fn basis(self) -> Basis {
        if self == Self::EXACT { Basis::Exact } else { Basis::Selective(self.percent()) }
    }

    #[inline(always)]
    pub(super) fn to_bits(self) -> u64 {
        self.0.into()
    }

    #[inline(always)]
    pub(super) fn from_bits(bits: u64) -> Confidence {
        Confidence(bits as u8 & 7)
    }
}
