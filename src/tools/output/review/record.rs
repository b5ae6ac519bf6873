//! A review as a record of a batch.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::game::Color;
use crate::record::{Format, Game, Loss, Writer};
use crate::study::review::{Review, ReviewJson, VerdictJson};
use crate::tools::output::Carried;
use crate::tools::output::fields::inert_cell;

pub(in crate::tools::output) const COLUMNS: &str = "index,number,side,player,move,score,best,best_score,\
    loss,basis,alternative,alternative_score,turning_point,empties,board,rules";
pub(in crate::tools::output) const OTHER_FIELDS: &str = "width,event,date,black,white,result,passes,seconds,\
    moves,depth,exact_from,mark,alternative_pv,opening,left_book,least_loss,from_ply,ply";

#[derive(Serialize, Deserialize)]
pub(crate) struct Reviewed {
    pub(crate) index: u64,
    #[serde(flatten)]
    pub(crate) review: ReviewJson,
    #[serde(flatten)]
    pub(in crate::tools::output) carried: Carried,
    #[serde(skip)]
    annotated: Option<Game>,
    /// What GGF lacks of the game as it was given, and what SGF and PGN do.
    #[serde(skip)]
    losses: [Loss; 2],
}

impl Reviewed {
    /// With `only`, the other side's moves are left out.
    pub(crate) fn new(index: u64, review: &Review, only: Option<Color>) -> Reviewed {
        let annotated = Some(review.annotated_for(only));
        let mut losses = [Format::Ggf, Format::Sgf].map(|format| review.game().loss_in(format));
        review.replaces_scores().then(|| losses[0].add("the players' own scores"));
        Reviewed {
            losses,
            index,
            review: ReviewJson::new(review, only),
            carried: Carried::new(),
            annotated,
        }
    }

    /// What differs between the rows of CSV.
    pub(in crate::tools::output) fn rows(&self) -> Vec<Value> {
        let row = |verdict: &VerdictJson| {
            let mut row = json!(verdict);
            row["player"] = self.review.player(verdict.side).name.as_deref().map(inert_cell).into();
            row
        };
        self.review.moves.iter().map(row).collect()
    }

    pub(crate) fn loss_in(&self, format: Format) -> &Loss {
        &self.losses[usize::from(format != Format::Ggf)]
    }

    pub(in crate::tools::output) fn annotated(&self, format: Format) -> Result<String, String> {
        let game = self.annotated.as_ref().ok_or("the record does not hold the whole game")?;
        let mut writer = Writer::new(Vec::new(), format);
        writer.write(game).map_err(|error| error.to_string())?;
        let bytes = writer.finish().map_err(|error| error.to_string())?;
        Ok(String::from_utf8_lossy(&bytes).into_owned())
    }
}
