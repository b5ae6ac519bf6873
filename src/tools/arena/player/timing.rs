//! Which times an engine can be told. A match on any other would only look fair.

use std::time::Duration;

use crate::tools::arena::{Limit, TimeControl};

/// A side makes about this many moves in a game.
const MOVES: u64 = 30;
/// An increment that is not announced may be this part of the clock, about a first move's share.
/// With more, the engine would hurry its early moves and end the game with time to spare.
const HIDDEN_INCREMENT_PARTS: u32 = 20;

/// What an engine knows of the time that is added after each move.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Increment {
    Told,
    /// It only finds more time left than it expected.
    Seen,
    Unknown,
}

#[derive(Clone, Copy)]
pub(super) struct Timing {
    /// The shortest clock that it can follow; `None` if it follows none.
    pub(super) least_clock: Option<Duration>,
    /// The same for the time for a move.
    pub(super) least_move_time: Option<Duration>,
    /// It is told times in whole seconds.
    pub(super) is_coarse: bool,
    pub(super) increment: Increment,
    pub(super) has_periods: bool,
    /// It can be told a clock and a time for a move together.
    pub(super) has_both: bool,
}

impl Timing {
    pub(super) const EXACT: Timing = Timing {
        least_clock: Some(Duration::ZERO),
        least_move_time: Some(Duration::ZERO),
        is_coarse: false,
        increment: Increment::Told,
        has_periods: true,
        has_both: true,
    };
    pub(super) const NONE: Timing =
        Timing { least_clock: None, least_move_time: None, ..Timing::EXACT };
    /// Edax allows itself a tenth of a second for each move, however little is left. It has
    /// neither increments nor periods.
    pub(super) const EDAX: Timing = Timing {
        least_clock: Some(Duration::from_millis(100 * MOVES)),
        least_move_time: Some(Duration::from_millis(100)),
        is_coarse: false,
        increment: Increment::Seen,
        has_periods: false,
        has_both: false,
    };

    /// The error follows the engine's name, and names the cure.
    pub(super) fn check(self, limit: Limit) -> Result<(), String> {
        limit.move_time.map_or(Ok(()), |time| self.check_move_time(time))?;
        match (limit.clock, limit.move_time) {
            (Some(clock), None) => self.check_clock(clock),
            (Some(clock), Some(time))
                if !self.has_both && clock.time_for(MOVES) < time * MOVES as u32 =>
            {
                Err("cannot be told a clock beside a time for a move: give it clock=none or movetime=none".into())
            }
            _ => Ok(()),
        }
    }

    fn check_move_time(self, time: Duration) -> Result<(), String> {
        match self.least_move_time {
            None if self.least_clock.is_some() => {
                Err("cannot be told a time for a move: use --clock".into())
            }
            None => Err(without_time("movetime")),
            Some(_) if self.is_coarse && time.subsec_nanos() != 0 => Err(format!(
                "is told the time in whole seconds: use --movetime {}, or another protocol",
                (time.as_secs() + 1) * 1000
            )),
            Some(least) if time < least => {
                Err(format!("cannot move that fast: use --movetime {} or more", least.as_millis()))
            }
            Some(_) => Ok(()),
        }
    }

    fn check_clock(self, clock: TimeControl) -> Result<(), String> {
        let least = self.least_clock.ok_or_else(|| without_time("clock"))?;
        let whole_game = clock.time_for(MOVES).max(least).as_secs_f64().ceil();
        let most_increment = match self.increment {
            Increment::Told => Duration::MAX,
            Increment::Seen => clock.base / HIDDEN_INCREMENT_PARTS,
            Increment::Unknown => Duration::ZERO,
        };
        if clock.period.is_some() && !self.has_periods {
            Err(format!("cannot be told a clock of moves in a period: use --clock {whole_game}"))
        } else if clock.base < least {
            let why = match self.is_coarse {
                true => "is told the time in whole seconds, which cripples it on so short a clock",
                false => "cannot keep to so short a clock",
            };
            Err(format!("{why}: use --clock {} or more", least.as_secs()))
        } else if clock.increment > most_increment {
            Err(format!("cannot be told of the increment: use --clock {whole_game}"))
        } else {
            Ok(())
        }
    }
}

fn without_time(setting: &str) -> String {
    format!("cannot be told the time: give it {setting}=none, and limit it by a depth or a level")
}
