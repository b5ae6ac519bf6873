//! CECP's time controls: `level`, `st` and `time`.

use std::time::Duration;

use crate::engine::options::parse_number;
use crate::engine::{Clock, Limits};
use crate::tools::protocol::{Answer, parse_seconds, words};

const CENTISECOND: Duration = Duration::from_millis(10);

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct CecpClock {
    /// The moves in each period; 0 if there is just one.
    moves: u32,
    base: Duration,
    increment: Duration,
    /// `None` until the GUI has given a time.
    left: Option<Duration>,
    /// Under `st`, each move has this time, and `time` means nothing.
    each_move: Option<Duration>,
}

impl CecpClock {
    /// Reads `level MOVES MINUTES[:SECONDS] INCREMENT`.
    pub(super) fn level(arguments: &str) -> Answer<CecpClock> {
        let [moves, base, increment] = words(arguments)?;
        let (minutes, seconds) = base.split_once(':').unwrap_or((base, "0"));
        let mut clock = CecpClock {
            moves: parse_number("the moves", moves, 0..=u32::MAX.into())? as u32,
            base: parse_seconds(minutes)? * 60 + parse_seconds(seconds)?,
            increment: parse_seconds(increment)?,
            ..CecpClock::default()
        };
        clock.reset();
        Ok(clock)
    }

    /// One period without an increment; no clock if it is zero.
    pub(super) fn whole_game(base: Duration) -> CecpClock {
        let mut clock = CecpClock { base, ..CecpClock::default() };
        clock.reset();
        clock
    }

    /// Reads `st SECONDS`.
    pub(super) fn each_move(seconds: &str) -> Answer<CecpClock> {
        Ok(CecpClock { each_move: Some(parse_seconds(seconds)?), ..CecpClock::default() })
    }

    pub(super) fn reset(&mut self) {
        self.left = Some(self.base.max(self.increment)).filter(|time| !time.is_zero());
    }

    /// Reads `time CENTISECONDS`. The engine's finer count stands as far as it agrees, or the search
    /// would take the rounding for lag, and keep a reserve for it on every move.
    pub(super) fn correct(&mut self, centiseconds: &str) -> Answer {
        let told = parse_seconds(centiseconds)? / 100;
        let own = self.left.filter(|own| (told..told + 2 * CENTISECOND).contains(own));
        self.left = Some(own.map_or(told, |own| own.min(told + CENTISECOND)));
        Ok(())
    }

    fn moves_to_go(&self, plies: usize) -> Option<u32> {
        Some(self.moves - ((plies / 2) as u32).checked_rem(self.moves)?)
    }

    /// Counts the move made after `plies` plies, for GUIs that send no `time`.
    pub(super) fn charge(&mut self, time: Duration, plies: usize) {
        let refill = if self.moves_to_go(plies) == Some(1) { self.base } else { Duration::ZERO };
        self.left = self.left.map(|left| left.saturating_sub(time) + self.increment + refill);
    }

    /// `limits` with the time for the move after `plies` plies.
    pub(super) fn added_to(&self, limits: Limits, plies: usize) -> Limits {
        let clock = self.left.filter(|_| self.each_move.is_none()).map(|left| Clock {
            moves_to_go: self.moves_to_go(plies),
            ..Clock::new(left, self.increment)
        });
        Limits { clock, move_time: self.each_move, ..limits }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn state(clock: CecpClock, plies: usize) -> (u128, u128, Option<u32>) {
        let clock = clock.added_to(Limits::default(), plies).clock.unwrap();
        (clock.remaining.as_millis(), clock.increment.as_millis(), clock.moves_to_go)
    }

    #[test]
    fn each_time_control_has_its_meaning() {
        assert_eq!(state(CecpClock::level("0 2:30 1.5").unwrap(), 9), (150_000, 1_500, None));
        let mut fixed = CecpClock::each_move("4").unwrap();
        fixed.correct("99999").unwrap();
        let none = Limits::default();
        assert_eq!(fixed.added_to(none, 9), none.with_move_time(Duration::from_secs(4)));
        assert_eq!(CecpClock::default().added_to(none, 0), none);
    }

    #[test]
    fn the_rounding_of_centiseconds_loses_no_time() {
        for (told, left) in [("99", 997), ("98", 990), ("97", 970), ("100", 1000)] {
            let mut clock = CecpClock::level("0 0:01 0").unwrap();
            clock.charge(Duration::from_millis(3), 0);
            clock.correct(told).unwrap();
            assert_eq!(state(clock, 2).0, left);
        }
    }

    #[test]
    fn a_period_is_refilled_after_its_last_move() {
        let mut clock = CecpClock::level("2 1 0").unwrap();
        clock.correct("550").unwrap();
        assert_eq!(state(clock, 3), (5_500, 0, Some(1)));
        clock.charge(Duration::from_secs(5), 3);
        assert_eq!(state(clock, 5), (60_500, 0, Some(2)));
    }
}
