//! A game in progress as a file. It is an ordinary record, in which the players' names tell the
//! side and the level, and the times of the moves tell the clocks.

use std::fmt::Display;
use std::path::{Path, PathBuf};

use super::session::{Seat, Session, bare};
use crate::engine::options::LEVELS;
use crate::game::Color;
use crate::platform::storage::{self, Lock, is_same_file};
use crate::record::{Date, Format, Game, Reader, plain_text};

/// Marks the records that hold nothing which saving over them would lose.
const SITE: &str = "outflank play";
const ENGINE_NAME: &str = "Outflank level ";
const DEFAULT_LEVEL: u8 = 5;

pub(crate) fn is_own(game: &Game) -> bool {
    game.site.as_deref() == Some(SITE)
}

pub(crate) fn player_name(session: &Session, side: Color) -> String {
    if session.seat.includes(side) {
        "Human".into()
    } else {
        format!("{ENGINE_NAME}{}", session.level)
    }
}

/// Goes on with `game`. Of a game from elsewhere only the moves count.
pub(crate) fn resume(game: Game) -> Session {
    if !is_own(&game) {
        let mut session = Session::new(bare(&game), Seat::Both, DEFAULT_LEVEL);
        // In a finished game, a person looks back and tries moves for either side.
        session.seat = Seat::of(|side| session.game.mover().is_none_or(|mover| mover == side));
        return session;
    }
    let level_of = |side| {
        let level: u8 = game.player_name(side)?.strip_prefix(ENGINE_NAME)?.parse().ok()?;
        LEVELS.contains(&level.into()).then_some(level)
    };
    let seat = Seat::of(|side| level_of(side).is_none());
    let level = level_of(Color::Black).or(level_of(Color::White)).unwrap_or(DEFAULT_LEVEL);
    Session::new(game, seat, level)
}

fn record(session: &Session) -> Game {
    let mut game = session.game.whole().clone();
    game.site = Some(SITE.into());
    game.date.get_or_insert_with(Date::now);
    for side in [Color::Black, Color::White] {
        game.player_mut(side).name = Some(player_name(session, side));
    }
    game
}

fn write(session: &Session, path: &Path) -> Result<(), String> {
    let format = match path.extension().map(|end| end.to_ascii_lowercase()) {
        Some(end) if end == "sgf" => Format::Sgf,
        Some(end) if end == "pgn" => Format::Pgn,
        _ => Format::Ggf,
    };
    let text = record(session).to_text(format).map_err(|cause| cause.to_string());
    text.and_then(|text| {
        storage::replace(path, (text + "\n").as_bytes()).map_err(|cause| cause.to_string())
    })
    .map_err(|cause| cannot_save(path, cause))
}

pub(crate) fn shown(path: &Path) -> String {
    plain_text(&path.to_string_lossy()).into_owned()
}

fn cannot_save(path: &Path, cause: impl Display) -> String {
    format!("cannot save {}: {cause}", shown(path))
}

pub(super) fn lock(path: &Path) -> Result<Lock, String> {
    let lock = Lock::beside(path).map_err(|cause| cannot_save(path, cause))?;
    lock.ok_or_else(|| cannot_save(path, "another game is being played in this file"))
}

fn is_same_play(one: &Game, other: &Game) -> bool {
    let outcome = |game: &Game| game.result().map(|result| (result.winner, result.ending));
    (one.position(), outcome(one)) == (other.position(), outcome(other))
        && one.moves().eq(other.moves())
}

/// Where the game is saved.
#[derive(Default)]
pub(crate) struct SaveFile {
    /// A file for this game, now or earlier in its course.
    pub(super) path: Option<PathBuf>,
    /// What that file held when it was last read or written.
    pub(super) held: Option<Game>,
    /// Each change is written to the file while this is held.
    pub(super) lock: Option<Lock>,
}

impl SaveFile {
    /// The file, if it holds the game as it stands.
    pub(crate) fn current(&self) -> Option<&Path> {
        self.path.as_deref().filter(|_| self.lock.is_some())
    }

    /// Brings the file up to date. After a failure, only `save` writes it again.
    pub(crate) fn follow(&mut self, session: &Session) -> Result<(), String> {
        let game = session.game.whole();
        // Whoever looks at a finished game does not become its player.
        let is_settled = |held: &Game| held.result().is_some() && is_same_play(held, game);
        let Some(path) = self.current().filter(|_| !self.held.as_ref().is_some_and(is_settled))
        else {
            return Ok(());
        };
        write(session, path).inspect_err(|_| self.lock = None)?;
        self.held = Some(game.clone());
        Ok(())
    }

    /// Saves the game, now and after each change. Only `replaces` lets it overwrite another.
    pub(crate) fn save(
        &mut self,
        session: &Session,
        path: Option<PathBuf>,
        replaces: bool,
    ) -> Result<String, String> {
        let path = path.or(self.path.clone()).ok_or("name a file, as in: save game.ggf")?;
        let name = shown(&path);
        let is_followed = self.current().is_some_and(|own| is_same_file(own, &path));
        let lock = (!is_followed).then(|| lock(&path)).transpose()?;
        if path.exists() && !is_followed && !replaces && !self.is_unchanged(&path) {
            return Err(format!("{name} exists; to replace it, type: save! {name}"));
        }
        write(session, &path)?;
        let (held, lock) = (Some(session.game.whole().clone()), lock.or(self.lock.take()));
        *self = SaveFile { path: Some(path), held, lock };
        Ok(format!("Saved in {name}, which is kept up to date from now on."))
    }

    /// Whether `path` is this game's file, and nobody has played on in it.
    fn is_unchanged(&self, path: &Path) -> bool {
        let found = || Reader::open(path).ok()?.single().ok();
        self.path.as_ref().is_some_and(|own| is_same_file(own, path))
            && self.held.as_ref().zip(found()).is_some_and(|(held, it)| is_same_play(held, &it))
    }
}
