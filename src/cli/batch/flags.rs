//! Flags that shape a batch's results. Each displays as it would be typed, for a journal's heading.

use std::fmt;
use std::time::Duration;

use clap::value_parser;

use crate::engine::Limits;
use crate::game::Position;
use crate::record::Game;

/// Which position of a game to search.
#[derive(Clone, Copy, clap::Args)]
pub(crate) struct PositionChoice {
    /// Take each game where it first has at most N empty squares [default: after its last move]
    #[arg(long, value_name = "N")]
    empties: Option<u32>,
}

impl PositionChoice {
    pub(crate) fn of(self, game: &Game) -> Position {
        self.empties
            .and_then(|most| game.positions().find(|position| position.empties() <= most))
            .unwrap_or(game.position())
    }
}

/// ` --name VALUE`, or nothing.
pub(crate) fn option(name: &str, value: Option<impl fmt::Display>) -> String {
    value.map_or(String::new(), |value| format!(" --{name} {value}"))
}

impl fmt::Display for PositionChoice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&option("empties", self.empties))
    }
}

#[derive(Clone, Copy, clap::Args)]
pub(crate) struct LimitFlags {
    /// Search this many plies deep
    #[arg(long, value_name = "PLIES", value_parser = value_parser!(u32).range(1..))]
    depth: Option<u32>,
    /// Search each position for this many milliseconds
    #[arg(long, value_name = "MS", value_parser = value_parser!(u32).range(1..))]
    movetime: Option<u32>,
    /// Search this many nodes for each position
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    nodes: Option<u64>,
}

impl LimitFlags {
    /// The limits, if any was given.
    pub(crate) fn given(self) -> Option<Limits> {
        let move_time = self.movetime.map(|time| Duration::from_millis(time.into()));
        let limits =
            Limits { depth: self.depth, nodes: self.nodes, move_time, ..Limits::default() };
        (limits != Limits::default()).then_some(limits)
    }
}

impl fmt::Display for LimitFlags {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&option("depth", self.depth))?;
        f.write_str(&option("movetime", self.movetime))?;
        f.write_str(&option("nodes", self.nodes))
    }
}
