//! Every move of each game against the best one.

use super::book::NamedBook;
use super::flags::{limit_options, option, switch};
use super::monitor::Monitor;
use super::task::{Finding, Item, Task};
use crate::engine::{LocalEngine, Setting};
use crate::game::Color;
use crate::study::review::Effort;
use crate::tools::output::review::Reviewed;
use crate::tools::output::{Kind, Record};

pub(crate) struct Review {
    pub(crate) effort: Effort,
    /// The side whose moves are listed; `None` for both.
    pub(crate) side: Option<Color>,
    pub(crate) book: NamedBook,
    /// Whether the book's values are taken where they are surer.
    pub(crate) uses_book: bool,
}

impl Task for Review {
    fn call(&self) -> String {
        let (exact, side) = (option("exact", self.effort.exact_from), option("side", self.side));
        let ply = option("ply", self.effort.from_ply);
        let book = option("book", self.book.path.as_ref().map(|path| path.display()))
            + &switch("no-book", !self.uses_book);
        format!(
            "review{exact}{ply}{}{}{book}",
            limit_options(self.effort.limits),
            side.to_lowercase()
        )
    }

    fn kind(&self) -> Kind {
        Kind::Reviewed
    }

    fn work(&self, engine: &mut LocalEngine, item: &Item, _: &Monitor) -> Result<Finding, String> {
        let own = item.overrides(&["depth", "movetime", "nodes", "exact"])?;
        let (exact_from, limits) =
            (own.exact.or(self.effort.exact_from), own.limits().or(self.effort.limits));
        if limits.is_some_and(|limits| limits.depth == Some(0)) {
            return Err("a review needs a depth of 1 or more".into());
        }
        self.book.consult(item.game.rules(), |book| book.exit_of(&item.game))?;
        for setting in [Setting::Book(self.book.book.clone()), Setting::OwnBook(self.uses_book)] {
            engine.configure(setting).map_err(|cause| cause.to_string())?;
        }
        let review = engine.review(&item.game, Effort { exact_from, limits, ..self.effort });
        if review.moves.is_empty() && review.from_ply > 0 {
            let ply = review.from_ply;
            return Err(format!("there are no moves to review after the first {ply}; see --ply"));
        } else if review.moves.is_empty() {
            return Err("there are no moves to review; `analyze` scores a position".into());
        }
        if let Some(side) = self.side.filter(|&side| review.accuracy(side).moves == 0) {
            return Err(format!("{side} has no moves to review"));
        }
        Ok((Record::Reviewed(Reviewed::new(item.index, &review, self.side).into()), None))
    }
}
