//! What the reviews of many games add up to for each player.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::json;

use super::record::Reviewed;
use crate::game::Color;
use crate::record::plain_text;
use crate::tools::output::columns::align;
use crate::tools::output::fields::{csv_row, discs_value, inert_cell};

const COLUMNS: &str = "name,games,as_black,moves,best_moves,mistakes,blunders,loss,exact_loss";

/// One player's share of a game, or of several.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Share {
    name: Option<String>,
    games: u64,
    as_black: u64,
    moves: u64,
    best_moves: u64,
    mistakes: u64,
    blunders: u64,
    /// In hundredths of a disc, like `exact_loss`: an archive's sum is too large for a score.
    loss: i64,
    exact_loss: i64,
}

impl Reviewed {
    /// The share of each side whose moves are listed.
    pub(crate) fn shares(&self) -> Vec<Share> {
        let is_listed = |side: &Color| self.review.moves.iter().any(|turn| turn.side == *side);
        let share = |side| {
            let (player, accuracy) = (self.review.player(side), self.review.player(side).accuracy);
            Share {
                name: player.name.clone(),
                games: 1,
                as_black: u64::from(side == Color::Black),
                moves: accuracy.moves.into(),
                best_moves: accuracy.best_moves.into(),
                mistakes: accuracy.mistakes.into(),
                blunders: accuracy.blunders.into(),
                loss: accuracy.loss.centidiscs().into(),
                exact_loss: accuracy.exact_loss.centidiscs().into(),
            }
        };
        [Color::Black, Color::White].into_iter().filter(is_listed).map(share).collect()
    }
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Identity {
    Named(String),
    /// Players without names can be told apart only by their colour.
    Unnamed {
        is_white: bool,
    },
}

#[derive(Default)]
pub(crate) struct Players {
    games: u64,
    totals: BTreeMap<Identity, Share>,
}

impl Players {
    pub(crate) fn add_game(&mut self, shares: Vec<Share>) {
        self.games += u64::from(!shares.is_empty());
        for share in shares {
            let unnamed = Identity::Unnamed { is_white: share.as_black == 0 };
            let identity = share.name.clone().map_or(unnamed, Identity::Named);
            let total = self.totals.entry(identity).or_default();
            total.name = share.name;
            total.games += share.games;
            total.as_black += share.as_black;
            total.moves += share.moves;
            total.best_moves += share.best_moves;
            total.mistakes += share.mistakes;
            total.blunders += share.blunders;
            total.loss += share.loss;
            total.exact_loss += share.exact_loss;
        }
    }

    /// Whether the totals tell more than each game's own do.
    pub(in crate::tools::output) fn are_telling(&self) -> bool {
        self.games > 1 && self.totals.values().any(|total| total.name.is_some())
    }

    /// Those with the most games first, and among them the most accurate.
    fn ranked(&self) -> Vec<&Share> {
        let mut totals = Vec::from_iter(self.totals.values());
        totals.sort_by_key(|total| (std::cmp::Reverse(total.games), total.loss));
        totals
    }

    pub(in crate::tools::output) fn table(&self) -> String {
        let heading = "Player,games,moves,best,mistakes,blunders,discs lost a game,of them proved";
        let row = |total: &Share| {
            let unnamed = if total.as_black > 0 { "(Black)" } else { "(White)" };
            let a_game = |loss: i64| format!("{:.1}", loss as f64 / 100.0 / total.games as f64);
            vec![
                plain_text(total.name.as_deref().unwrap_or(unnamed)).into_owned(),
                total.games.to_string(),
                total.moves.to_string(),
                format!("{:.0}%", 100.0 * total.best_moves as f64 / total.moves.max(1) as f64),
                total.mistakes.to_string(),
                total.blunders.to_string(),
                a_game(total.loss),
                a_game(total.exact_loss),
            ]
        };
        let heading = heading.split(',').map(String::from).collect();
        align(heading, self.ranked().into_iter().map(row)) + "\n"
    }

    pub(in crate::tools::output) fn json(&self) -> String {
        self.ranked().into_iter().map(|total| format!("{}\n", total.object())).collect()
    }

    pub(in crate::tools::output) fn csv(&self) -> String {
        let columns = Vec::from_iter(COLUMNS.split(','));
        let row = |total: &Share| {
            let name = json!({ "name": total.name.as_deref().map(inert_cell) });
            csv_row(&columns, &[&name, &total.object()])
        };
        format!("{COLUMNS}\n{}", String::from_iter(self.ranked().into_iter().map(row)))
    }
}

impl Share {
    fn object(&self) -> serde_json::Value {
        let mut object = json!(self);
        object["loss"] = discs_value(self.loss);
        object["exact_loss"] = discs_value(self.exact_loss);
        object
    }
}
