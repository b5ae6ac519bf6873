//! What the page of the analysis board asks for: rules, records, searches, archives and drills.
//!
//! The page keeps the game. Each request says all that its answer needs, so none depends on an earlier
//! one. `tools/web/page/types.d.ts` has the shape of each request and of its answer.

mod collection;
mod context;
mod drill;
mod engines;
mod explore;
mod game;
mod repertoire;
mod search;

use serde_json::{Value, json};

pub use self::context::BoardError;
pub(crate) use self::context::Launch;
use self::context::{Answer, Context, Shared};
use crate::engine::Stop;
use crate::engine::options::LEVELS;

/// The most that the files of one request may hold.
pub(crate) const MOST_UPLOAD_BYTES: usize = 32 << 20;
/// A record that is much longer cannot be read again.
const MOST_GAME_BYTES: usize = 1_000_000;

/// The back end of the analysis board's page, for a server or a browser's worker to put behind it.
///
/// It needs no operating system, and keeps nothing between requests but its engines' tables. The
/// requests serve the page of the same release, and may change with it.
///
/// ```
/// use outflank::{BoardBackend, Stop};
///
/// let backend = BoardBackend::new(16, 1);
/// let request = br#"{"rules": "6x6", "moves": ["e4"]}"#;
/// let answer = backend.answer("new", request, &Stop::new(), &mut |_progress| {})?;
/// assert!(answer.contains("B[e4]"));
/// # Ok::<(), outflank::BoardError>(())
/// ```
pub struct BoardBackend(Shared);

impl BoardBackend {
    /// All requests share tables of `hash_megabytes` in all. `seed` decides every random choice.
    pub fn new(hash_megabytes: usize, seed: u64) -> BoardBackend {
        BoardBackend::with(Launch { hash_megabytes, seed, ..Launch::default() })
    }

    pub(crate) fn with(launch: Launch) -> BoardBackend {
        BoardBackend(Shared::new(launch))
    }

    /// Answers a request with JSON. `body` is a line of JSON, and then the bytes of any files that it
    /// lists. `progress` gets JSON too, ahead of the answer, and `stop` ends the work early.
    ///
    /// It searches on the caller's thread, as a [`LocalEngine`](crate::LocalEngine) does, and several
    /// threads may call it at once.
    pub fn answer(
        &self,
        name: &str,
        body: &[u8],
        stop: &Stop,
        progress: &mut dyn FnMut(String),
    ) -> Result<String, BoardError> {
        let handler: fn(&mut Context) -> Answer = match name {
            "hello" => hello,
            "new" => game::new,
            "play" => game::play,
            "list" => collection::list,
            "open" => collection::open,
            "write" => collection::write,
            "analyse" => search::analyse,
            "reply" => search::reply,
            "review" => search::review,
            "explore" => explore::explore,
            "drill" => drill::drill,
            "rehearse" => repertoire::rehearse,
            _ => |_| Err("there is no such request".into()),
        };
        Ok(handler(&mut Context::new(&self.0, body, stop, progress))?.to_string())
    }
}

/// What the board was started with, and its limits.
fn hello(Context { shared, .. }: &mut Context) -> Answer<Value> {
    Ok(json!({
        "rules": shared.rules,
        "has_file": shared.file.is_some(),
        "has_archives": shared.archives.is_some(),
        "games_folder": shared.games_folder,
        "top_level": LEVELS.end(),
        "most_moves": game::MOST_MOVES,
        "most_game_bytes": MOST_GAME_BYTES,
        "most_upload_bytes": MOST_UPLOAD_BYTES,
    }))
}
