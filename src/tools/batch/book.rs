//! The book that a batch consults.

use std::path::PathBuf;

use serde_json::json;

use crate::book::{Book, BookError};
use crate::game::{Position, Rules};
use crate::tools::output::Carried;

pub(crate) struct NamedBook {
    pub(crate) book: Book,
    /// `None` for the built-in one.
    pub(crate) path: Option<PathBuf>,
}

impl NamedBook {
    pub(crate) fn name(&self) -> String {
        self.path.as_ref().map_or("built-in".into(), |path| path.display().to_string())
    }

    /// Refuses rules that the user's own book is not for, and then reads from it.
    pub(crate) fn consult<T>(
        &self,
        rules: Rules,
        read: impl FnOnce(&Book) -> Result<T, BookError>,
    ) -> Result<T, String> {
        let admitted = self.path.as_ref().map_or(Ok(()), |_| self.book.space.admit(rules));
        admitted
            .and_then(|()| read(&self.book))
            .map_err(|cause| format!("{}: {cause}", self.name()))
    }

    /// The book's best move and value as fields of a record, which are null outside the book.
    pub(super) fn fields(&self, position: Option<Position>) -> Carried {
        let entry = position.and_then(|position| self.book.look_up(&position).ok()?);
        let value = entry.as_ref().map(|entry| entry.value);
        let fields = [
            ("book_move", json!(entry.and_then(|entry| Some(entry.moves.first()?.played)))),
            ("book_score", json!(value.map(|value| value.score))),
            ("book_lower", json!(value.map(|value| value.lower))),
            ("book_upper", json!(value.map(|value| value.upper))),
        ];
        fields.into_iter().map(|(name, field)| (name.into(), field)).collect()
    }
}
