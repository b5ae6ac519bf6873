//! The flags that choose among games.

use std::ffi::OsString;
use std::sync::Arc;

use crate::game::Rules;
use crate::record::Input;
use crate::study::archive::{Filter, Selection, Years};
use crate::tools::jobs::{Failure, Outcome};

const HEADING: &str = "Filters";

#[derive(Default, PartialEq, clap::Args)]
pub(crate) struct FilterFlags {
    /// Only this player's games; twice, the games between the two. A part of a name will do
    #[arg(long, help_heading = HEADING, value_name = "NAME")]
    pub(super) player: Vec<String>,
    /// Only the games in which this player has Black
    #[arg(long, help_heading = HEADING, value_name = "NAME")]
    black: Option<String>,
    /// Only the games in which this player has White
    #[arg(long, help_heading = HEADING, value_name = "NAME")]
    white: Option<String>,
    /// Only the games of these years, such as 2024, 2019..2024 or 2019..
    #[arg(long, help_heading = HEADING, value_name = "A..B")]
    year: Option<Years>,
    /// Only the games of this event
    #[arg(long, help_heading = HEADING, value_name = "NAME")]
    event: Option<String>,
    /// Only the games that reach this position or a mirror image: moves, a board or an opening's name
    #[arg(long, help_heading = HEADING, value_name = "POSITION", allow_hyphen_values = true)]
    pub(super) position: Option<OsString>,
    /// Only the games whose tags or event say that the opening was drawn, as in XOT
    #[arg(long, help_heading = HEADING, conflicts_with = "no_xot")]
    xot: bool,
    /// Only the other games
    #[arg(long, help_heading = HEADING)]
    no_xot: bool,
}

impl FilterFlags {
    pub(crate) fn apply(&self, input: &mut Input, rules: Option<Rules>) -> Outcome<Arc<Selection>> {
        let position = match &self.position {
            Some(text) => Some(Input::open(text, rules)?.single()?.position()),
            None => None,
        };
        let filter = Filter {
            players: self.player.clone(),
            black: self.black.clone(),
            white: self.white.clone(),
            event: self.event.clone(),
            years: self.year.clone(),
            position,
            takes_fragments: false,
            drawn: (self.xot || self.no_xot).then_some(self.xot),
        };
        filter.apply(input).map_err(Failure::refused)
    }
}
