//! How much an engine may think.

use std::fmt;
use std::num::NonZeroU32;
use std::str::FromStr;
use std::time::Duration;

use crate::game::quoted;
use crate::record;

/// Longer times are refused, which keeps all sums of times far from overflowing.
const LONGEST_SECONDS: f64 = 1e7;

/// Reads a number of seconds, such as `0.25`, to the millisecond.
pub(crate) fn parse_seconds(text: &str) -> Result<Duration, String> {
    match text.trim().parse::<f64>() {
        Ok(seconds) if (0.0..=LONGEST_SECONDS).contains(&seconds) => {
            Ok(Duration::from_millis((seconds * 1000.0).round() as u64))
        }
        _ => Err(format!("{} is not a number of seconds from 0 to 10000000", quoted(text))),
    }
}

/// The time for a game or a period, and the time added after each move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct TimeControl {
    pub(crate) base: Duration,
    pub(crate) increment: Duration,
    /// After each period of this many moves, passes counted, `base` is added again.
    pub(crate) period: Option<NonZeroU32>,
}

impl TimeControl {
    /// The clock of an engine that was given no limit.
    pub(crate) const DEFAULT: TimeControl = TimeControl {
        base: Duration::from_secs(10),
        increment: Duration::from_millis(100),
        period: None,
    };

    /// All the time that a side is given before its last move, if it makes so many.
    pub(super) fn time_for(self, moves: u64) -> Duration {
        let earlier = moves.saturating_sub(1) as u32;
        self.base * (1 + self.period.map_or(0, |period| earlier / period))
            + self.increment * earlier
    }
}

/// Reads `[MOVES/]SECONDS[+INCREMENT]`.
impl FromStr for TimeControl {
    type Err = String;

    fn from_str(text: &str) -> Result<TimeControl, String> {
        let (moves, times) = text.split_once('/').map_or((None, text), |it| (Some(it.0), it.1));
        let period = moves.map(|moves| {
            moves.trim().parse().map_err(|_| format!("{} is not a number of moves", quoted(moves)))
        });
        let (base, increment) = times.split_once('+').unwrap_or((times, "0"));
        let (base, increment) = (parse_seconds(base)?, parse_seconds(increment)?);
        if base.is_zero() {
            return Err("a clock must start with at least 0.001 seconds".into());
        }
        Ok(TimeControl { base, increment, period: period.transpose()? })
    }
}

impl From<TimeControl> for record::TimeControl {
    fn from(TimeControl { base, increment, .. }: TimeControl) -> record::TimeControl {
        record::TimeControl { main: base, increment, extension: Duration::ZERO }
    }
}

impl fmt::Display for TimeControl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.period.map_or(Ok(()), |moves| write!(f, "{moves}/"))?;
        write!(f, "{}+{}", self.base.as_secs_f64(), self.increment.as_secs_f64())
    }
}

/// An engine's limits, all of which apply. With none, it plays as its command line says.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Limit {
    pub(crate) clock: Option<TimeControl>,
    pub(crate) move_time: Option<Duration>,
    pub(crate) depth: Option<u64>,
    pub(crate) nodes: Option<u64>,
    pub(crate) level: Option<u64>,
    /// Whether it may also think on its opponent's time.
    pub(crate) ponder: bool,
}

impl Limit {
    /// Whether anything but a level ends a search.
    pub(crate) fn bounds_search(&self) -> bool {
        Limit { level: None, ponder: false, ..*self } != Limit::default()
    }

    /// For protocols in which a level is a depth.
    pub(super) fn depth_or_level(&self) -> Option<u64> {
        self.depth.into_iter().chain(self.level).min()
    }

    /// The time for a game of so many moves, if nothing but time limits the engine.
    pub(crate) fn time_for(&self, moves: u64) -> Option<Duration> {
        let by_move = self.move_time.map(|time| time * moves as u32);
        let time = self.clock.map(|clock| clock.time_for(moves)).into_iter().chain(by_move).min();
        time.filter(|_| self.depth_or_level().or(self.nodes).is_none())
    }
}

/// The settings that give these limits, such as `clock=10+0.1 depth=8`.
impl fmt::Display for Limit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let words = [
            self.clock.map(|clock| format!("clock={clock}")),
            self.move_time.map(|time| format!("movetime={}", time.as_millis())),
            self.depth.map(|depth| format!("depth={depth}")),
            self.nodes.map(|nodes| format!("nodes={nodes}")),
            self.level.map(|level| format!("level={level}")),
            self.ponder.then(|| "ponder=true".into()),
        ];
        let words: Vec<String> = words.into_iter().flatten().collect();
        if words.is_empty() { f.pad("clock=none") } else { f.pad(&words.join(" ")) }
    }
}
