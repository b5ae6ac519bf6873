//! The file of finished games, which is all that a run needs in order to resume.
//!
//! It is plain GGF, SGF or PGN. A game's round is its number in the schedule, and its event holds
//! the [`Terms`] of the run.

use std::path::Path;

use super::dialect::Dialect;
use super::terms::{Event, SITE, Terms};
use super::{Fixture, Openings, Played, Tournament};
use crate::game::quoted;
use crate::record::Game;
use crate::tools::jobs::journal::Journal;
use crate::tools::jobs::{Failure, Outcome};

pub(super) struct SavedGames<'a> {
    journal: Journal,
    dialect: Dialect,
    terms: Terms<'a>,
}

impl<'a> SavedGames<'a> {
    /// Opens or creates the file, and passes on the games in it.
    pub(super) fn open(
        path: &Path,
        tournament: &'a Tournament,
        openings: &Openings,
        mut accept: impl FnMut(Fixture, Played) -> Result<(), String>,
    ) -> Outcome<SavedGames<'a>> {
        let (dialect, mut terms) = (Dialect::of(path), Terms::new(tournament, openings));
        let mut missing_end = "";
        let mut journal = Journal::open(path, &dialect.layout, |game| {
            let game = String::from_utf8_lossy(game);
            if game.trim().is_empty() {
                return Ok(());
            }
            let line_ends = game[game.trim_end().len()..].matches('\n').count();
            missing_end = dialect.end.get(line_ends..).unwrap_or_default();
            let (fixture, played) = recognize(game.trim(), tournament, &mut terms)?;
            accept(fixture, played)
        })?;
        if let Some(what) = terms.rebuilt().filter(|_| !tournament.allows_rebuilt) {
            let cause =
                format!("{what} changed since these games; --allow-rebuilt goes on regardless");
            return Err(Failure::in_file(path, cause));
        }
        journal.append(missing_end.as_bytes())?;
        Ok(SavedGames { journal, dialect, terms })
    }

    pub(super) fn append(&mut self, fixture: &Fixture, game: &mut Game) -> Outcome {
        game.site = Some(SITE.into());
        game.event = Some(self.terms.event(fixture));
        game.round = Some((fixture.index + 1).to_string());
        let text = game.to_text(self.dialect.format);
        let text = text.map_err(|error| Failure::in_file(self.journal.path(), error))?;
        self.journal.append((text + self.dialect.end).as_bytes())
    }
}

fn recognize(
    text: &str,
    tournament: &Tournament,
    terms: &mut Terms,
) -> Result<(Fixture, Played), String> {
    let foreign = || format!("{} is not a game that a match has saved", quoted(text));
    if !text.contains(SITE) {
        return Err(foreign());
    }
    let game = Game::parse(text, None).map_err(|error| error.cause)?;
    let (event, result) = Event::of(&game).zip(game.result()).ok_or_else(foreign)?;
    if game.rules() != tournament.rules {
        return Err(format!("the game's rules are {}, not {}", game.rules(), tournament.rules));
    }
    terms.check(event)?;
    let fixture = tournament.schedule.fixture(event.index);
    let fixture =
        fixture.ok_or(format!("game {} is beyond the end of this run", event.index + 1))?;
    terms.note_builds(event, &fixture);
    Ok((fixture, Played { game, result }))
}
