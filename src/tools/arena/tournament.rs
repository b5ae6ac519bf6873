//! The terms of a run.

use std::time::Duration;

use super::{Adjudication, Entrant, Schedule, Sprt, Stop, Timeouts, TrafficLog};
use crate::game::Rules;

/// What is played, and on what terms.
pub(crate) struct Tournament {
    /// At least two.
    pub(crate) entrants: Vec<Entrant>,
    pub(crate) rules: Rules,
    pub(crate) schedule: Schedule,
    /// Each engine's seed for each game comes from this one.
    pub(crate) seed: u64,
    pub(crate) sprt: Option<Sprt>,
    /// The games played at once.
    pub(crate) concurrency: usize,
    /// How far an engine may overrun its time.
    pub(crate) margin: Duration,
    pub(crate) timeouts: Timeouts,
    pub(crate) adjudication: Adjudication,
    /// Whether to play an engine that cannot be told its time.
    pub(crate) allows_unfair: bool,
    /// Whether to go on with an engine whose files have changed.
    pub(crate) allows_rebuilt: bool,
    pub(crate) log: TrafficLog,
    pub(crate) stop: Stop,
}
