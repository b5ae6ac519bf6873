//! How long to think.

use std::time::Duration;

use super::control::Control;
use super::lag::Lag;
use super::request::{Clock, Request};
use super::tuning::{OPENING_SHARE, REFERENCE_EMPTIES, SOLVING_SHARE, USUAL_TIME};

/// Longer times count as this, which keeps the arithmetic in range.
const LONGEST: Duration = Duration::from_secs(1 << 30);
/// What a selective solve of [`REFERENCE_EMPTIES`] takes.
const REFERENCE_SECONDS: f64 = 0.1;
/// Each further empty square multiplies that time by this.
const GROWTH: f64 = 2.2;
/// An opening move is this many moves of one side before solving starts.
const OPENING_MOVES: f64 = 15.0;
/// No move takes more than this many times its share of the clock.
const MOST_SHARES: f64 = 2.5;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Allowance {
    /// No iteration starts after this, unless the best move is in doubt.
    pub(crate) usual: Duration,
    /// The search is halted here.
    pub(crate) most: Duration,
}

impl Allowance {
    /// A share of the clock. Once a position can be solved the rest of the game takes little, so
    /// the time is spread over the moves before that.
    pub(crate) fn of_clock(clock: Clock, lag: Lag, empties: u32) -> Allowance {
        let [remaining, increment, overhead, usual_lag] =
            [clock.remaining, clock.increment, lag.most, lag.usual]
                .map(|time| time.min(LONGEST).as_secs_f64());
        let until_refill = f64::from(clock.moves_to_go.unwrap_or(u32::MAX).max(1));
        let moves = f64::from(empties.div_ceil(2).max(1)).min(until_refill);
        let reserve = overhead + (usual_lag - increment).max(0.0) * (moves - 1.0);
        let usable = (remaining - reserve).max((remaining - overhead) / 10.0).max(0.0);

        let solvable = f64::from(REFERENCE_EMPTIES.get())
            + (usable / 8.0 / REFERENCE_SECONDS).max(1e-3).log(GROWTH);
        let midgame_moves = (f64::from(empties) - solvable).max(0.0) / 2.0;
        // A move's weight rises evenly from that of an opening move to 1.
        let weight = 1.0 + (OPENING_SHARE.share() - 1.0) * (midgame_moves / OPENING_MOVES).min(1.0);
        let weights = midgame_moves * (1.0 + weight) / 2.0 + SOLVING_SHARE.share();
        let costly = (weights / weight).clamp(1.0, until_refill);
        let share = usable / costly + increment * (costly - 1.0) / costly;
        let most = (share * MOST_SHARES).min(usable * if until_refill > 1.0 { 0.5 } else { 0.9 });
        let [usual, most] =
            [(share * USUAL_TIME.share()).min(most), most].map(Duration::from_secs_f64);
        Allowance { usual, most }
    }
}

/// The time limits of one search.
pub(super) struct Timer<'a> {
    control: &'a Control,
    ponder: bool,
    allowance: Option<Allowance>,
}

impl<'a> Timer<'a> {
    pub(super) fn unlimited(control: &'a Control) -> Self {
        Timer { control, ponder: false, allowance: None }
    }

    pub(super) fn new(request: &Request, lag: Lag, control: &'a Control) -> Self {
        let (limits, overhead) = (request.limits, lag.most);
        let fixed =
            limits.move_time.map(|time| time.min(LONGEST) - overhead.min(time.min(LONGEST) / 50));
        let share =
            limits.clock.map(|clock| Allowance::of_clock(clock, lag, request.position.empties()));
        let allowance = match (fixed, share) {
            (None, share) => share,
            (Some(time), None) => Some(Allowance { usual: LONGEST, most: time }),
            (Some(time), Some(share)) => Some(Allowance { most: share.most.min(time), ..share }),
        };
        Timer { control, ponder: request.ponder, allowance }
    }

    pub(super) fn has_limit(&self) -> bool {
        self.allowance.is_some()
    }

    /// The allowance and the time charged to it; `None` while no clock runs.
    fn running(&self) -> Option<(Allowance, Duration)> {
        let start =
            if self.ponder { self.control.ponder_hit_at()? } else { self.control.created() };
        self.allowance.map(|allowance| (allowance, start.elapsed()))
    }

    pub(super) fn is_up(&self) -> bool {
        self.running().is_some_and(|(allowance, spent)| spent >= allowance.most)
    }

    /// Whether to start another iteration. `urgency` stretches or shrinks the usual time, toward which
    /// pondering counts too.
    pub(super) fn allows_iteration(&self, urgency: f64) -> bool {
        self.running().is_none_or(|(allowance, _)| {
            self.control.created().elapsed() < allowance.usual.mul_f64(urgency)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_player_that_always_takes_the_most_never_loses_on_time() {
        let overhead = Duration::from_millis(10);
        for (seconds, increment, squares) in
            [(1, 0, 60), (1, 10, 96), (60, 0, 60), (1800, 5000, 60)]
        {
            let mut clock =
                Clock::new(Duration::from_secs(seconds), Duration::from_millis(increment));
            for empties in (1..=squares).rev().step_by(2) {
                let Allowance { usual, most } =
                    Allowance::of_clock(clock, Lag { most: overhead, usual: overhead }, empties);
                assert!(usual <= most && most + overhead / 2 < clock.remaining, "{clock:?}");
                clock.remaining = clock.remaining - most - overhead / 2 + clock.increment;
            }
        }
    }

    #[test]
    fn extreme_clocks_get_an_allowance_within_them() {
        for remaining in [Duration::ZERO, Duration::from_nanos(1), Duration::MAX] {
            for moves_to_go in [None, Some(0), Some(1), Some(u32::MAX)] {
                let clock = Clock { remaining, increment: Duration::MAX, moves_to_go };
                assert!(Allowance::of_clock(clock, Lag::default(), 0).most <= remaining);
            }
        }
    }
}
