//! The weights and the book for a program that does not build them in.

use crate::book::{self, Book};
use crate::eval::BuiltIn;
use crate::game::Rules;

/// A file of the `data` folder that this program lacks.
///
/// The default feature `data` builds all of them in. A web page or an app can leave it off, and load
/// each file when its rules first come up. Supply the book before an engine is made, and weights
/// before it searches under their rules. They then serve every engine of the process.
///
/// ```
/// use outflank::{DataFile, Rules};
///
/// for file in DataFile::missing(Rules::OTHELLO) {
///     file.supply(&std::fs::read(format!("data/{}", file.name()))?)?;
/// }
/// assert!(DataFile::missing(Rules::OTHELLO).is_empty());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy)]
pub struct DataFile(Content);

#[derive(Clone, Copy)]
enum Content {
    Book,
    Weights(&'static BuiltIn),
}

/// Why bytes cannot serve as a [`DataFile`].
#[derive(Debug, thiserror::Error)]
#[error("{name}: {cause}")]
pub struct DataError {
    name: &'static str,
    cause: String,
}

impl DataFile {
    /// What the engine still needs in order to play at full strength under `rules`.
    pub fn missing(rules: Rules) -> Vec<DataFile> {
        let weights = BuiltIn::serving(&rules).filter(|weights| !weights.is_present());
        let book = book::built_in_bytes().is_none().then_some(Content::Book);
        weights.map(Content::Weights).into_iter().chain(book).map(DataFile).collect()
    }

    /// Its name in the `data` folder, such as `6x6.weights`.
    pub fn name(self) -> &'static str {
        match self.0 {
            Content::Book => "othello.book",
            Content::Weights(weights) => weights.name,
        }
    }

    /// Checks `bytes`, and keeps them as this file for the rest of the process.
    pub fn supply(self, bytes: &[u8]) -> Result<(), DataError> {
        let outcome = match self.0 {
            Content::Book => Book::from_bytes(bytes)
                .map(|_| _ = book::SUPPLIED.set(bytes.to_vec()))
                .map_err(|error| error.to_string()),
            Content::Weights(weights) => weights.supply(bytes).map(drop),
        };
        outcome.map_err(|cause| DataError { name: self.name(), cause })
    }
}
