//! Reading and writing games as the command line does.

use std::ffi::OsStr;
use std::fs::File;
use std::io::BufWriter;
use std::path::{Path, PathBuf};

use super::{Error, refused};
use crate::game::{Color, Move, NamedOpening, Rules};
use crate::platform::storage;
use crate::record::{ArgumentError, Date, Format, Game, Input, WriteError, Writer, WthorNames};
use crate::tools::jobs::is_standard_stream;

/// The games of a file, a folder, or the text itself. A bad one is an error, and the rest follow.
pub struct Games(Input);

impl Games {
    /// `rules` apply to games that do not state their own.
    pub fn open(source: &OsStr, rules: Option<Rules>) -> Result<Games, Error> {
        if is_standard_stream(source.as_ref()) {
            return Err(refused("'-' is no game; to read standard input, pass its text"));
        }
        Input::open(source, rules).map(Games).map_err(|error| match error {
            ArgumentError::Unreadable(path, cause) => Error::File(path, cause),
            other => refused(other),
        })
    }

    /// The only game.
    pub fn single(self) -> Result<Game, Error> {
        self.0.single().map_err(refused)
    }
}

impl Iterator for Games {
    type Item = Result<Game, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        Some(self.0.next()?.map(|entry| entry.game).map_err(refused))
    }
}

/// A format by its name in `outflank convert --to`.
pub fn format_named(name: &str) -> Result<Format, Error> {
    crate::tools::cli::format_named(name).map_err(Error::Refused)
}

/// `game` with those of the players, the event and the date that are given.
pub fn with_details(mut game: Game, [black, white, event, date]: [Option<String>; 4]) -> Game {
    for (side, name) in [(Color::Black, black), (Color::White, white)] {
        let known = &mut game.player_mut(side).name;
        *known = name.or(known.take());
    }
    game.event = event.or(game.event);
    game.date = date.map_or(game.date, |date| Date::parse(&date));
    game
}

/// `game` after more moves, in which forced passes may be left out.
pub fn continued(mut game: Game, moves: &str) -> Result<Game, Error> {
    for played in Move::parse_list(moves).map_err(refused)? {
        game.play(played).map_err(refused)?;
        // These were about the game as it stood.
        game.recorded_result = None;
        game.answers.clear();
    }
    Ok(game)
}

/// The remark on the whole game.
pub fn comment(game: &Game) -> Option<&str> {
    game.comment.as_deref()
}

/// The last named opening that the game passes through.
pub fn game_opening(game: &Game) -> Option<&'static str> {
    game.opening().map(NamedOpening::name)
}

/// A file of games that stays as it was until [`GameFile::finish`].
pub struct GameFile {
    path: PathBuf,
    writer: Writer<BufWriter<File>>,
}

impl GameFile {
    /// A WTHOR file shares the name files beside it.
    pub fn create(path: &Path, format: Format) -> Result<GameFile, Error> {
        let in_file = |cause| Error::File(path.into(), cause);
        let mut writer = Writer::new(storage::draft_for(path).map_err(in_file)?, format);
        if format == Format::Wthor {
            writer = writer.with_wthor_names(WthorNames::beside(path).map_err(in_file)?);
        }
        Ok(GameFile { path: path.into(), writer })
    }

    /// Returns a warning if the format holds the game only after a fashion.
    pub fn add(&mut self, game: &Game) -> Result<Option<&'static str>, Error> {
        let caveat = self.writer.caveat(game);
        self.writer.write(game).map(|()| caveat).map_err(|error| match error {
            WriteError::Io(cause) => Error::File(self.path.clone(), cause),
            inexpressible => refused(inexpressible),
        })
    }

    /// Puts the file in place.
    pub fn finish(self) -> Result<(), Error> {
        let GameFile { path, writer } = self;
        let names = writer.wthor_names().cloned();
        let saved = writer.finish().and_then(|draft| {
            // The names go first: a game file without them would be wrong, but not the reverse.
            names.map_or(Ok(()), |names| names.save_beside(&path))?;
            storage::replace_with_draft(&path, draft)
        });
        saved.map_err(|cause| Error::File(path, cause))
    }
}
