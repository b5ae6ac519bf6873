//! Writing a file of games, whole or not at all.

use std::io::{self, BufWriter};
use std::path::{Path, PathBuf};

use super::{Format, Game, Loss, WriteError, Writer, WthorNames};
use crate::platform::files::File;
use crate::platform::storage;

/// A file of games that stays as it was until [`GameFile::finish`].
///
/// ```no_run
/// use outflank::{Format, GameFile, Reader};
///
/// let mut file = GameFile::create("club.wtb", Format::Wthor)?;
/// for game in Reader::open("club.pgn")? {
///     file.write(&game?)?;
/// }
/// println!("left out: {}", file.loss());
/// file.finish()?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct GameFile {
    path: PathBuf,
    pub(crate) writer: Writer<BufWriter<File>>,
}

impl GameFile {
    /// A WTHOR file shares the name files beside it, and extends them under its own stem.
    pub fn create(path: impl AsRef<Path>, format: Format) -> io::Result<GameFile> {
        let path = path.as_ref();
        let mut writer = Writer::new(storage::draft_for(path)?, format);
        if let Some(encoder) = &mut writer.wthor {
            encoder.names = Some(WthorNames::beside(path)?);
        }
        Ok(GameFile { path: path.into(), writer })
    }

    /// Adds a game.
    pub fn write(&mut self, game: &Game) -> Result<(), WriteError> {
        self.writer.write(game)
    }

    /// What the file lacks of the games so far.
    pub fn loss(&self) -> Loss {
        self.writer.loss()
    }

    /// What other programs may misread in the file so far, as in [`Writer::caveat`].
    pub fn caveat(&self) -> Option<&'static str> {
        self.writer.caveat()
    }

    /// Puts the file in place.
    pub fn finish(mut self) -> io::Result<()> {
        let names = self.writer.wthor.as_mut().and_then(|encoder| encoder.names.take());
        let draft = self.writer.finish()?;
        // The names go first: a game file without them would be wrong, but not the reverse.
        names.map_or(Ok(()), |names| names.save_beside(&self.path))?;
        storage::replace_with_draft(&self.path, draft)
    }
}
