//! What a batch does with each item.

use std::fmt::Display;
use std::sync::Arc;

use super::monitor::Monitor;
use crate::engine::{Core, Limits, Report};
use crate::game::Position;
use crate::record::Game;
use crate::tools::output::searched::{Searched, Step};
use crate::tools::output::{Kind, Record};

/// A game or position of the input.
pub(crate) struct Item {
    /// Its place in the input, from 1. Refused items count too.
    pub(super) index: u64,
    pub(super) game: Arc<Game>,
    /// Which of its positions, if each is an item.
    pub(super) ply: Option<usize>,
}

impl Item {
    pub(super) fn searched(&self, position: &Position, report: &Report) -> Searched {
        let mut searched = Searched::new(self.index, position, report);
        let played = |ply| self.game.moves().nth(ply).map(|played| played.to_string());
        searched.step = self.ply.map(|ply| Step { ply, played: played(ply) });
        searched
    }
}

/// An item's record, and why it disagrees with the input's answers, if it does.
pub(super) type Finding = (Record, Option<String>);

pub(crate) trait Task: Send + Sync {
    /// The subcommand and those of its own options that shape the results, as they are typed.
    fn call(&self) -> String;
    fn kind(&self) -> Kind;
    fn choice(&self) -> PositionChoice {
        PositionChoice::default()
    }
    /// Whether one search of this item keeps all threads busy, and is long enough to deserve them.
    fn is_hard(&self, _item: &Item, _is_crowded: bool) -> bool {
        false
    }
    /// An error refuses the item.
    fn work(&self, core: &mut Core, item: &Item, monitor: &Monitor) -> Result<Finding, String>;
}

/// Which positions of a game to search.
#[derive(Clone, Copy, Default)]
pub(crate) struct PositionChoice {
    /// The first with at most this many empty squares; `None` for the last.
    pub(crate) empties: Option<u32>,
    /// The one after this many moves, passes counted, in place of that.
    pub(crate) ply: Option<usize>,
    /// All of them, from that one or else from the start.
    pub(crate) every: bool,
}

impl PositionChoice {
    /// A game that has ended with more empty squares than asked for counts with its last position.
    fn first_ply(self, game: &Game) -> Result<usize, String> {
        let (plies, left) = (game.turns().len(), game.position().empties());
        match (self.ply, self.empties) {
            (Some(ply), _) if ply > plies => {
                Err(format!("it stops at ply {plies}, short of {ply}"))
            }
            (Some(ply), _) => Ok(ply),
            (None, Some(most)) => {
                let found = game.positions().position(|it| it.empties() <= most || it.is_over());
                found.ok_or_else(|| format!("it stops at {left} empty squares, short of {most}"))
            }
            (None, None) => Ok(if self.every { 0 } else { plies }),
        }
    }

    /// What to say of a game that is over before it has as few empty squares as were asked for.
    pub(super) fn early_end(self, game: &Game) -> Option<String> {
        let (last, most) = (game.position(), self.empties?);
        let left = last.empties();
        (left > most && last.is_over()).then(|| {
            format!("it is over at {left} empty squares, short of {most}; this is its final score")
        })
    }

    /// The `ply` of each item that a game makes; at least one.
    pub(super) fn plies(self, game: &Game) -> Vec<Option<usize>> {
        match self.every.then(|| self.first_ply(game).ok()).flatten() {
            Some(first) => (first..=game.turns().len()).map(Some).collect(),
            None => vec![None],
        }
    }

    pub(super) fn of(self, Item { game, ply, .. }: &Item) -> Result<Position, String> {
        let ply = ply.map_or_else(|| self.first_ply(game), Ok)?;
        Ok(game.positions().nth(ply).unwrap_or(game.position()))
    }

    pub(super) fn option(self) -> String {
        let every = switch("every-position", self.every);
        [option("empties", self.empties), option("ply", self.ply), every].concat()
    }
}

/// ` --name VALUE`, or nothing.
pub(super) fn option(name: &str, value: Option<impl Display>) -> String {
    value.map_or(String::new(), |value| format!(" --{name} {value}"))
}

pub(super) fn switch(name: &str, is_on: bool) -> String {
    if is_on { format!(" --{name}") } else { String::new() }
}

pub(super) fn limit_options(limits: Option<Limits>) -> String {
    let Limits { depth, move_time, nodes, confidence, .. } = limits.unwrap_or_default();
    let time = move_time.map(|time| time.as_millis());
    let confidence = option("confidence", confidence);
    [option("depth", depth), option("movetime", time), option("nodes", nodes), confidence].concat()
}
