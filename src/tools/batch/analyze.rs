//! The best moves of each position, within a limit.

use std::time::Duration;

use super::book::NamedBook;
use super::choice::PositionChoice;
use super::flags::{limit_options, option};
use super::monitor::Monitor;
use super::task::{Finding, Item, Task};
use crate::engine::{Goal, Limits, LocalEngine, Request};
use crate::tools::output::{Kind, Record};

const DEFAULT_TIME: Duration = Duration::from_secs(1);

pub(crate) struct Analyze {
    pub(crate) limits: Option<Limits>,
    /// `None` for all.
    pub(crate) lines: Option<u16>,
    pub(crate) position: PositionChoice,
    pub(crate) book: Option<NamedBook>,
}

impl Task for Analyze {
    fn call(&self) -> String {
        let lines = self.lines.map_or(" --all-moves".into(), |_| option("multipv", self.lines));
        let book = option("book", self.book.as_ref().map(NamedBook::name));
        format!("analyze{}{lines}{}{book}", limit_options(self.limits), self.position.option())
    }

    fn kind(&self) -> Kind {
        Kind::Analyzed
    }

    fn choice(&self) -> PositionChoice {
        self.position
    }

    fn shown_book(&self) -> Option<&NamedBook> {
        self.book.as_ref()
    }

    fn work(
        &self,
        engine: &mut LocalEngine,
        item: &Item,
        monitor: &Monitor,
    ) -> Result<Finding, String> {
        let position = item.position(self.position)?;
        if let Some(book) = &self.book {
            book.consult(position.rules(), |book| book.look_up(&position))?;
        }
        let default = Limits { move_time: Some(DEFAULT_TIME), ..Limits::default() };
        let own = item.overrides(&["depth", "movetime", "nodes", "multipv"])?;
        let (limits, lines) =
            (own.limits().or(self.limits), own.multipv.map(u16::from).or(self.lines));
        let mut request = Request::new(position, Goal::Analyze).within(limits.unwrap_or(default));
        request.lines = lines.map_or(position.legal_moves().len().max(1), usize::from);
        let report = match request.limits.depth {
            Some(0) => engine.evaluate_lines(&position, lines.map_or(usize::MAX, usize::from)),
            _ => monitor.search(engine, item, &request),
        };
        Ok((Record::Searched(item.searched(&position, &report)), None))
    }
}
