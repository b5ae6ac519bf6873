//! The games that a user's argument stands for, as the command line reads them.

use std::ffi::OsStr;
use std::io;

use super::{ArgumentError, Game, Input, InputError, encoding_named};
use crate::game::Rules;

/// The games of a file, of a folder, or of the text itself, in any format. A bad game yields an
/// error that tells where it is, and the rest still follow.
///
/// Since any text may name a file, give text from a stranger to a [`Reader`](crate::Reader).
///
/// ```
/// use outflank::Games;
///
/// assert!(Games::open("tests/fixtures/unfinished.ggf", None)?.single().is_ok());
/// let read = Vec::from_iter(Games::open("f5d6\nf5a1\nf5f6\n", None)?.map(|game| game.is_ok()));
/// assert_eq!(read, [true, false, true]);
/// # Ok::<(), std::io::Error>(())
/// ```
pub struct Games(Input);

impl Games {
    /// `rules` apply to games that do not state their own. The error names the file, and is of the
    /// kind [`InvalidInput`](io::ErrorKind::InvalidInput) for a word that is neither file nor game.
    pub fn open(source: impl AsRef<OsStr>, rules: Option<Rules>) -> io::Result<Games> {
        if source.as_ref() == "-" {
            let cause = "'-' is no game; to read standard input, pass its text";
            return Err(io::Error::new(io::ErrorKind::InvalidInput, cause));
        }
        Input::open(source, rules).map(Games).map_err(|error| match &error {
            ArgumentError::Unreadable(_, cause) => io::Error::new(cause.kind(), error),
            _ => io::Error::new(io::ErrorKind::InvalidInput, error),
        })
    }

    /// Sets the encoding of files without a byte-order mark, by a label such as `shift_jis`.
    pub fn with_encoding(mut self, label: &str) -> io::Result<Games> {
        let unknown = |cause| io::Error::new(io::ErrorKind::InvalidInput, cause);
        self.0.options.encoding = Some(encoding_named(label).map_err(unknown)?);
        Ok(self)
    }

    /// The encoding that was guessed for the file of the last game, if the guess rests on little.
    pub fn assumed_encoding(&self) -> Option<&'static str> {
        self.0.assumed_encoding()
    }

    /// The only game.
    pub fn single(self) -> Result<Game, InputError> {
        self.0.single()
    }
}

impl Iterator for Games {
    type Item = Result<Game, InputError>;

    fn next(&mut self) -> Option<Self::Item> {
        Some(self.0.next()?.map(|entry| entry.game))
    }
}
