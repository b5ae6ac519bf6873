//! A game in progress as a file. It is an ordinary record, in which the players' names tell the
//! side and the level, and the times of the moves tell the clocks.

use std::fmt::Display;
use std::path::{Path, PathBuf};

use super::session::{Seat, Session, bare};
use crate::engine::options::LEVELS;
use crate::game::Color;
use crate::platform::storage::{self, Lock, is_same_file};
use crate::record::{Date, Format, Game, Reader, plain_text};
use crate::tools::conversion::check_rewriting;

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

/// Goes on with `game`. Of a game from elsewhere only the moves and the notes on them count.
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
        // A person may have put their own name in the file.
        let name = &mut game.player_mut(side).name;
        name.take_if(|name| name.starts_with(ENGINE_NAME) || !session.seat.includes(side));
        name.get_or_insert_with(|| player_name(session, side));
    }
    game
}

pub(super) fn format_of(path: &Path) -> Format {
    Format::of_path(path).filter(|format| format.is_full_record()).unwrap_or(Format::Ggf)
}

/// Returns the game as it was written.
fn write(session: &Session, path: &Path) -> Result<Game, String> {
    let game = record(session);
    let text = game.to_text(format_of(path)).map_err(|cause| cannot_save(path, cause))? + "\n";
    storage::replace(path, text.as_bytes()).map_err(|cause| cannot_save(path, cause))?;
    Ok(game)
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
        self.held = Some(write(session, path).inspect_err(|_| self.lock = None)?);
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
        let game = write(session, &path)?;
        let loss = game.loss_in(format_of(&path));
        *self = SaveFile { path: Some(path), held: Some(game), lock: lock.or(self.lock.take()) };
        let lacking =
            if loss.is_empty() { String::new() } else { format!(" It leaves out {loss}.") };
        Ok(format!("Saved in {name}, which is kept up to date from now on.{lacking}"))
    }

    /// Whether `path` is this game's file, and nobody has played on or written in it.
    fn is_unchanged(&self, path: &Path) -> bool {
        let is_same_text = |held: &Game, found: &Game| {
            held.to_text(format_of(path)).ok() == found.to_text(format_of(path)).ok()
        };
        let found = || Reader::open(path).ok()?.single().ok();
        self.path.as_ref().is_some_and(|own| is_same_file(own, path))
            && self.held.as_ref().zip(found()).is_some_and(|(held, it)| is_same_text(held, &it))
            && check_rewriting(path, format_of(path)).is_ok()
    }
}
