//! GTP's clocks. Some clients never say how much time is left, so the engine keeps count too.

use std::time::Duration;

use crate::engine::{Clock, Limits};

/// `time_left` is in whole seconds, and Quarry rounds it to the nearest.
const ROUNDING: Duration = Duration::from_millis(500);
const SECOND: Duration = Duration::from_secs(1);
/// What the client may count for a move beyond the engine's own measure.
const LAG: Duration = Duration::from_millis(2);

/// What follows the main time.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Extra {
    #[default]
    Nothing,
    Increment(Duration),
    /// Periods of this length, each for this many moves.
    Overtime(Duration, u32),
}

/// One side's clock.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct GtpClock {
    extra: Extra,
    /// In the main time or the current period; `None` without a limit.
    left: Option<Duration>,
    /// The moves left in the current period; 0 in the main time.
    stones: u32,
    /// The client is a GUI, whose drawing may take time that no count of ours shows.
    is_cautious: bool,
}

impl GtpClock {
    /// The clock of `time_settings`. Zero stones have the match runners' meaning: an increment, or
    /// without main time a time a move. `0 1 0` alone means no limit until a `time_left` comes.
    pub(super) fn new(main: Duration, period: Duration, stones: u32) -> GtpClock {
        let extra = match stones {
            _ if period.is_zero() => Extra::Nothing,
            0 if !main.is_zero() => Extra::Increment(period),
            _ => Extra::Overtime(period, stones.max(1)),
        };
        let unlimited = main.is_zero() && (period.is_zero() || period == SECOND && stones == 0);
        let mut clock =
            GtpClock { extra, left: (!unlimited).then_some(main), ..GtpClock::default() };
        if main.is_zero() && !unlimited {
            clock.renew();
        }
        clock
    }

    fn renew(&mut self) {
        if let Extra::Overtime(period, stones) = self.extra {
            (self.left, self.stones) = (Some(period), stones);
        }
    }

    /// Takes in `time_left`. The engine's finer count stands wherever it agrees with the whole
    /// seconds, which Quarry rounds to the nearest and match runners round down. A time with
    /// a fraction is exact.
    pub(super) fn correct(&mut self, told: Duration, stones: u32, from_quarry: bool) {
        self.is_cautious = from_quarry;
        if stones == 0 && self.left.is_none() {
            self.renew();
        }
        // A runner that gives a time a move reports it, or nothing, with zero stones.
        if stones == 0 && self.stones > 0 && matches!(self.extra, Extra::Overtime(_, 1)) {
            return;
        }
        if told.subsec_nanos() != 0 {
            (self.left, self.stones) = (Some(told), stones);
            return;
        }
        let least = told.saturating_sub(ROUNDING);
        let most = told + if from_quarry { ROUNDING } else { SECOND };
        let agrees = |own: &Duration| stones == self.stones && (least..most).contains(own);
        self.left = self.left.filter(agrees).or(Some(least));
        self.stones = stones;
    }

    /// Counts a move that took `time`.
    pub(super) fn charge(&mut self, time: Duration) {
        let Some(left) = self.left else { return };
        let time = time + LAG;
        self.left = Some(left.saturating_sub(time));
        match self.extra {
            Extra::Increment(increment) => self.left = self.left.map(|left| left + increment),
            Extra::Overtime(..) if self.stones == 0 && time >= left => {
                self.renew();
                self.charge(time - left);
            }
            _ if self.stones == 1 => self.renew(),
            _ => self.stones = self.stones.saturating_sub(1),
        }
    }

    /// What is left of a period of one move is lost, so the move may as well take it all.
    pub(super) fn limits(&self) -> Limits {
        match (self.for_search(), self.extra) {
            (Some(clock), Extra::Overtime(_, 1)) if self.stones == 1 => {
                Limits::default().with_move_time(clock.remaining)
            }
            (clock, _) => Limits { clock, ..Limits::default() },
        }
    }

    /// The clock as the search takes it.
    fn for_search(&self) -> Option<Clock> {
        let left = self.left?;
        let left = if self.is_cautious { left - ROUNDING.min(left / 2) } else { left };
        Some(match self.extra {
            _ if self.stones > 0 => {
                Clock { moves_to_go: Some(self.stones), ..Clock::new(left, Duration::ZERO) }
            }
            Extra::Nothing => Clock::new(left, Duration::ZERO),
            Extra::Increment(increment) => Clock::new(left, increment),
            // A move may run from the main time into its share of the first period.
            Extra::Overtime(period, stones) => Clock::new(left + period / stones, period / stones),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn clock(main: u64, period: u64, stones: u32) -> GtpClock {
        GtpClock::new(Duration::from_secs(main), Duration::from_secs(period), stones)
    }

    fn state(clock: GtpClock) -> Option<(u128, u128, Option<u32>)> {
        let clock = clock.for_search()?;
        Some((clock.remaining.as_millis(), clock.increment.as_millis(), clock.moves_to_go))
    }

    #[test]
    fn each_form_of_time_settings_has_its_meaning() {
        assert_eq!(state(clock(300, 0, 0)), Some((300_000, 0, None)));
        assert_eq!(state(clock(0, 10, 1)), Some((10_000, 0, Some(1))));
        assert_eq!(state(clock(60, 30, 5)), Some((66_000, 6_000, None)));
        assert_eq!(state(clock(60, 2, 0)), Some((60_000, 2_000, None)));
        assert_eq!(state(clock(0, 3, 0)), Some((3_000, 0, Some(1))));
        assert_eq!(state(clock(0, 1, 0)), None);
        assert_eq!(state(clock(0, 0, 0)), None);
    }

    #[test]
    fn time_left_turns_no_limit_into_a_second_a_move() {
        for told in [Duration::ZERO, SECOND] {
            let mut clock = clock(0, 1, 0);
            clock.correct(told, 0, false);
            assert_eq!(state(clock), Some((1_000, 0, Some(1))));
        }
    }

    #[test]
    fn the_own_count_runs_through_main_time_and_periods() {
        let mut clock = clock(1, 10, 2);
        clock.charge(3 * SECOND - 2 * LAG);
        assert_eq!(state(clock), Some((8_000, 0, Some(1))));
        clock.charge(SECOND);
        assert_eq!(state(clock), Some((10_000, 0, Some(2))));
    }

    #[test]
    fn a_fraction_is_exact_and_a_time_for_each_move_is_used_whole() {
        let mut game = clock(1, 0, 0);
        game.correct(Duration::from_millis(250), 0, false);
        assert_eq!(state(game), Some((250, 0, None)));
        assert_eq!(clock(0, 1, 1).limits(), Limits::default().with_move_time(SECOND));
        assert_eq!(clock(0, 1, 2).limits().move_time, None);
    }

    #[test]
    fn whole_seconds_are_read_with_caution() {
        let mut own = clock(1, 0, 0);
        own.charge(Duration::from_millis(200) - LAG);
        let after = |told: u64, from_quarry| {
            let mut clock = own;
            clock.correct(Duration::from_secs(told), 0, from_quarry);
            state(clock).unwrap().0
        };
        assert_eq!(after(0, false), 800);
        assert_eq!(after(1, true), 400);
        assert_eq!(after(0, true), 0);
        assert_eq!(after(60, true), 59_000);
        assert_eq!(after(60, false), 59_500);
    }
}
