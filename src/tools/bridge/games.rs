//! Reading and writing games as the command line does.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use super::{Error, refused};
use crate::game::{Color, Move, NamedOpening, Rules};
use crate::record::{ArgumentError, Date, Format, Game, Input, WriteError};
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
    name.parse().map_err(refused)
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

/// [`crate::GameFile`], with the errors and warnings of the package.
pub struct GameFile(PathBuf, crate::GameFile);

impl GameFile {
    /// A WTHOR file shares the name files beside it.
    pub fn create(path: &Path, format: Format) -> Result<GameFile, Error> {
        let file = crate::GameFile::create(path, format);
        Ok(GameFile(path.into(), file.map_err(|cause| Error::File(path.into(), cause))?))
    }

    /// Returns a warning if the format holds the game only after a fashion.
    pub fn add(&mut self, game: &Game) -> Result<Option<&'static str>, Error> {
        self.1.write(game).map(|()| self.1.caveat()).map_err(|error| match error {
            WriteError::Io(cause) => Error::File(self.0.clone(), cause),
            inexpressible => refused(inexpressible),
        })
    }

    /// Puts the file in place.
    pub fn finish(self) -> Result<(), Error> {
        self.1.finish().map_err(|cause| Error::File(self.0, cause))
    }
}
