//! The passes of scouts, which try a strategy out before it is proved.
//!
//! A proof of the wrong value is mostly wasted, and estimates are often a few discs off. A pass at
//! 95 percent mostly finds the value. One at 98 or 99 costs more than the mistakes that it spares.

use std::ops::RangeInclusive;

pub(super) struct Pass {
    /// In percent.
    pub(super) confidence: u8,
    /// What a scout takes, as a share of the proof.
    pub(super) cost: f64,
    /// The share of an estimate's mistakes that it overlooks.
    pub(super) misses: f64,
    /// A leaf is scouted if its risk is this many times its cost.
    least_risk: f64,
    /// What the claims that it scouts would cost to prove, in task sizes.
    pub(super) sizes: RangeInclusive<f64>,
}

impl Pass {
    pub(super) fn pays(&self, risk: f64, cost: f64) -> bool {
        risk > cost * self.least_risk
    }
}

/// The first is cheap enough to choose between moves well above the tasks that prove them.
pub(super) const SCOUTING: [Pass; 2] = [
    Pass { confidence: 87, cost: 0.1, misses: 0.3, least_risk: 2.0, sizes: 0.15..=4.0 },
    Pass { confidence: 95, cost: 0.3, misses: 0.12, least_risk: 10.0, sizes: 0.1..=1.0 },
];
