//! The engine that a person plays against.

use super::session::Session;
use crate::book::Book;
use crate::engine::options::LEVELS;
use crate::engine::{Engine, Setting};
use crate::game::Score;
use crate::tools::engines::Engines;
use crate::tools::jobs::{Failure, Outcome, warn};

/// Book moves this close to the best count as its equals, so that games differ at full strength too.
const BOOK_VARIETY: Score = Score::from_centidiscs(50);

pub(crate) fn is_own_book(setting: &Setting) -> bool {
    matches!(setting, Setting::BookFile(Some(_)))
}

pub(crate) fn seed_of(setting: &Setting) -> Option<u64> {
    if let Setting::Seed(seed) = setting { Some(*seed) } else { None }
}

/// A later setting overrides an earlier one. The level goes to `session`, where a person can change it.
pub(crate) fn start(
    engines: &Engines,
    settings: Vec<Setting>,
    session: &mut Session,
) -> Outcome<Engine> {
    let (rules, has_own_book) = (session.game.so_far().rules(), settings.iter().any(is_own_book));
    for setting in &settings {
        match setting {
            Setting::Level(level) => session.level = *level,
            Setting::BookFile(Some(path)) => Book::open(path)
                .and_then(|book| book.space.admit(rules))
                .map_err(|cause| Failure::in_file(path, cause))?,
            _ => {}
        }
    }
    let usual = engines.settings(1).into_iter().chain([Setting::BookVariety(BOOK_VARIETY)]);
    let mut engine = Engine::with(usual.chain(settings)).map_err(Failure::refused)?;
    engine.idle().weights().check(rules).map_err(Failure::refused)?;
    if has_own_book && u64::from(session.level) < *LEVELS.end() {
        warn(format!("only level {} plays from a book", LEVELS.end()));
    }
    Ok(engine)
}
