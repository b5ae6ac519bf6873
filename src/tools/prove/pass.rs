//! The passes of scouts, which try a strategy out before it is proved.
//!
//! A proof of the wrong value is mostly wasted, and estimates are often a few discs off. A pass at
//! 95 percent mostly finds the value. One at 98 or 99 costs more than the mistakes that it spares.

use std::ops::RangeInclusive;

pub(super) struct Pass {
    /// In percent.
    pub(super) confidence: u8,
    /// A claim that is expected to hold by this many discs is not scouted.
    pub(super) doubt: f64,
    /// What the claims that it scouts would cost to prove, in task sizes.
    pub(super) sizes: RangeInclusive<f64>,
}

/// The first is cheap enough to choose between moves well above the tasks that prove them.
pub(super) const SCOUTING: [Pass; 2] = [
    Pass { confidence: 87, doubt: 8.0, sizes: 0.5..=40.0 },
    Pass { confidence: 95, doubt: 20.0, sizes: 0.02..=1.0 },
];
