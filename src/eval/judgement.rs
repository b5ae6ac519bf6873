//! What the evaluation says of a position: a score, and how far to trust it.

use crate::game::{Centidiscs, Discs};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Judgement {
    pub(crate) score: Centidiscs,
    pub(crate) risk: Risk,
}

impl Judgement {
    /// With `bonus` added, but short of `most`: only a finished game is certain to be won by every disc.
    #[inline(always)]
    pub(crate) fn with_bonus(self, bonus: Centidiscs, most: Discs) -> Judgement {
        let most = most.centidiscs() - Centidiscs::ONE;
        Judgement { score: (self.score + bonus).min(most).max(-most), ..self }
    }
}

impl From<Centidiscs> for Judgement {
    #[inline(always)]
    fn from(score: Centidiscs) -> Judgement {
        Judgement { score, risk: Risk::USUAL }
    }
}

/// The error to expect of a position's score. A search prunes more where it is small.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Risk(pub(crate) u8);

impl Risk {
    /// About that of a midgame position, and that of every one for an evaluation that cannot tell.
    pub(crate) const USUAL: Risk = Risk(64);
    /// The hundredths of a disc of mean error that make one step.
    const STEP: i32 = 4;
    const LEAST: i32 = 20;

    #[inline(always)]
    pub(super) fn from_mean_error(error: Centidiscs) -> Risk {
        Risk((error.0 / Self::STEP).clamp(Self::LEAST, u8::MAX.into()) as u8)
    }

    /// What a margin of `usual` size must be here.
    #[inline(always)]
    pub(crate) fn of(self, usual: i32) -> i32 {
        usual * i32::from(self.0) / i32::from(Risk::USUAL.0)
    }
}
