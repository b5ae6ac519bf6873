//! What a batch does with each item.

use std::sync::Arc;

use super::book::NamedBook;
use super::choice::PositionChoice;
use super::monitor::Monitor;
use super::overrides::Overrides;
use crate::engine::{LocalEngine, Report};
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
    pub(super) fn position(&self, choice: PositionChoice) -> Result<Position, String> {
        let ply = self.ply.map_or_else(|| choice.first_ply(&self.game), Ok)?;
        Ok(self.game.positions().nth(ply).unwrap_or(self.game.position()))
    }

    /// The item's own limits. `known` are the keys that the task has a use for.
    pub(super) fn overrides(&self, known: &[&str]) -> Result<Overrides, String> {
        self.game.row.as_deref().map_or(Ok(Overrides::default()), |row| Overrides::of(row, known))
    }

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
    /// The book whose value each record gains.
    fn shown_book(&self) -> Option<&NamedBook> {
        None
    }
    /// Whether one search of this item keeps all threads busy, and is long enough to deserve them.
    fn is_hard(&self, _item: &Item, _is_crowded: bool) -> bool {
        false
    }
    /// An error refuses the item.
    fn work(
        &self,
        engine: &mut LocalEngine,
        item: &Item,
        monitor: &Monitor,
    ) -> Result<Finding, String>;
}
