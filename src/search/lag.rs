//! The time that a move loses between the engine and the clock.
//!
//! `Move Overhead` is the most that it may be. Keeping that in reserve for every move to come would
//! leave much of a short clock unused, so the engine watches what the moves really lose.

use std::time::Duration;

use super::request::{Clock, Request};
use crate::game::Color;

/// What one lag does not tell, twice the longest of this many does.
const LEAST_SAMPLES: u32 = 2;
/// Clocks come in whole milliseconds.
const ROUNDING: Duration = Duration::from_millis(1);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Lag {
    /// To keep in reserve for this move.
    pub(crate) most: Duration,
    /// To keep in reserve for each later one.
    pub(crate) usual: Duration,
}

/// A move that was made on a clock.
#[derive(Clone, Copy)]
struct Timed {
    side: Color,
    empties: u32,
    /// What the clock would show after it, without lag.
    expected: Duration,
}

#[derive(Default)]
pub(super) struct LagWatch {
    last: Option<Timed>,
    longest: Duration,
    samples: u32,
}

impl LagWatch {
    /// Learns from the clock of `request`, if that follows on the last move.
    pub(super) fn before(&mut self, request: &Request, overhead: Duration) -> Lag {
        let (side, empties) = (request.position.side_to_move(), request.position.empties());
        match (self.last.take(), clock_that_runs(request)) {
            (Some(last), Some(clock)) if last.side == side && empties < last.empties => {
                // A clock that gains time is rounded too coarsely to learn from.
                let lost = last.expected.saturating_add(ROUNDING).checked_sub(clock.remaining);
                self.longest =
                    self.longest.max(lost.map_or(overhead, |lost| lost.saturating_sub(ROUNDING)));
                self.samples += 1;
            }
            _ => *self = LagWatch::default(),
        }
        let seen = self.longest.saturating_mul(2).max(ROUNDING);
        let usual = if self.samples >= LEAST_SAMPLES { seen.min(overhead) } else { overhead };
        Lag { most: overhead, usual }
    }

    pub(super) fn after(&mut self, request: &Request, spent: Duration) {
        self.last = clock_that_runs(request).map(|clock| Timed {
            side: request.position.side_to_move(),
            empties: request.position.empties(),
            expected: clock.remaining.saturating_sub(spent).saturating_add(clock.increment),
        });
    }
}

fn clock_that_runs(request: &Request) -> Option<Clock> {
    request.limits.clock.filter(|_| !request.ponder)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Position;
    use crate::search::{Goal, Limits};

    const OVERHEAD: Duration = Duration::from_millis(10);

    /// The reserve for later moves, after moves of 20 ms that the clock charges with `charges`.
    fn usual_lag(charges: [u64; 3]) -> Duration {
        let (mut watch, mut remaining) = (LagWatch::default(), Duration::from_secs(1));
        let mut usual = Duration::ZERO;
        for (line, charge) in
            ["", "f5d6", "f5d6c3d3", "f5d6c3d3c4f4"].iter().zip(charges.into_iter().chain([0]))
        {
            let limits = Limits::default().with_clock(Clock::new(remaining, Duration::ZERO));
            let position = Position::default().play_line(line).unwrap();
            let request = Request::new(position, Goal::Play).within(limits);
            usual = watch.before(&request, OVERHEAD).usual;
            watch.after(&request, Duration::from_millis(20));
            remaining -= Duration::from_millis(charge);
        }
        usual
    }

    #[test]
    fn the_reserve_is_twice_the_longest_lag_and_within_the_overhead() {
        assert_eq!(usual_lag([20, 20, 20]), ROUNDING);
        assert_eq!(usual_lag([21, 23, 20]), Duration::from_millis(6));
        assert_eq!(usual_lag([20, 50, 20]), OVERHEAD);
    }

    #[test]
    fn a_clock_in_whole_seconds_keeps_the_whole_overhead() {
        assert_eq!(usual_lag([0, 0, 0]), OVERHEAD);
    }
}
