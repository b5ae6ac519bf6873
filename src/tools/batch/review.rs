//! Every move of each game against the best one.

use std::time::Instant;

use super::monitor::Monitor;
use super::task::{Finding, Item, Task, limit_options, option};
use crate::engine::Core;
use crate::game::Color;
use crate::study::review::{Effort, review};
use crate::tools::output::review::Reviewed;
use crate::tools::output::{Kind, Record};

pub(crate) struct Review {
    pub(crate) effort: Effort,
    /// The side whose moves are listed; `None` for both.
    pub(crate) side: Option<Color>,
}

impl Task for Review {
    fn call(&self) -> String {
        let (exact, side) = (option("exact", self.effort.exact_from), option("side", self.side));
        let ply = option("ply", self.effort.from_ply);
        format!("review{exact}{ply}{}{}", limit_options(self.effort.limits), side.to_lowercase())
    }

    fn kind(&self) -> Kind {
        Kind::Reviewed
    }

    fn work(&self, core: &mut Core, item: &Item, _: &Monitor) -> Result<Finding, String> {
        let (Item { index, game, .. }, began) = (item, Instant::now());
        let review = review(core, game, self.effort);
        if review.moves.is_empty() && review.from_ply > 0 {
            let ply = review.from_ply;
            return Err(format!("there are no moves to review after the first {ply}; see --ply"));
        } else if review.moves.is_empty() {
            return Err("there are no moves to review; `analyze` scores a position".into());
        }
        let mut reviewed = Reviewed::new(*index, game, &review, began.elapsed());
        if let Some(side) = self.side {
            if review.moves.iter().all(|judged| judged.side() != side) {
                return Err(format!("{side} has no moves to review"));
            }
            reviewed.keep_only(side);
        }
        Ok((Record::Reviewed(reviewed.into()), None))
    }
}
