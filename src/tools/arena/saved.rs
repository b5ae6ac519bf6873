//! The file of finished games, which is all that a run needs in order to resume.
//!
//! It is plain GGF, SGF or PGN. A game's round is its number in the schedule, and its event is the
//! format's version with the terms of the run.

use std::fs;
use std::path::Path;

use super::dialect::Dialect;
use super::{Entrant, Fixture, Openings, Played, Tournament};
use crate::game::quoted;
use crate::record::Game;
use crate::tools::jobs::journal::Journal;
use crate::tools::jobs::{Failure, Outcome};

const SITE: &str = "outflank match";
/// The words of the event, and what it means if one differs. The first release had only three.
const TERMS: [(&str, &str); 5] = [
    ("format", "was saved in a format that this release does not know"),
    ("engines", "was played by other engines, pairings, options or limits"),
    ("openings", "was played from other openings, or with another seed"),
    ("margin", "was played with another --margin"),
    ("weights", "was played before an engine's EvalFile changed"),
];
const FIRST_TERMS: usize = 3;

/// For a game that a match has saved, its run's event and its place in the schedule, from 0.
pub(super) fn place(game: &Game) -> Option<(&str, u64)> {
    let index = game.round.as_deref()?.parse::<u64>().ok()?.checked_sub(1)?;
    (game.site.as_deref()? == SITE).then_some((game.event.as_deref()?, index))
}

/// The terms of a run, in words that stay the same in later releases.
fn event(tournament: &Tournament, openings: &Openings) -> String {
    let mut field: Vec<String> = tournament.entrants.iter().map(Entrant::identity).collect();
    field.push(tournament.schedule.pairings().len().to_string());
    let mut weights = crc32fast::Hasher::new();
    for path in tournament.entrants.iter().filter_map(Entrant::weights_file) {
        weights.update(&fs::read(path).unwrap_or_default());
    }
    let values = [
        "1".into(),
        format!("{:08x}", crc32fast::hash(field.join("\n").as_bytes())),
        openings.identity(),
        tournament.margin.as_millis().to_string(),
        format!("{:x}", weights.finalize()),
    ];
    let words = TERMS.iter().zip(values).map(|((name, _), value)| format!("{name}={value}"));
    words.collect::<Vec<_>>().join(" ")
}

pub(super) struct SavedGames {
    journal: Journal,
    dialect: Dialect,
    event: String,
}

impl SavedGames {
    /// Opens or creates the file, and passes on the games in it.
    pub(super) fn open(
        path: &Path,
        tournament: &Tournament,
        openings: &Openings,
        mut accept: impl FnMut(Fixture, Played) -> Result<(), String>,
    ) -> Outcome<SavedGames> {
        let (dialect, event) = (Dialect::of(path), event(tournament, openings));
        let mut missing_end = "";
        let mut journal = Journal::open(path, &dialect.layout, |game| {
            let game = String::from_utf8_lossy(game);
            if game.trim().is_empty() {
                return Ok(());
            }
            let line_ends = game[game.trim_end().len()..].matches('\n').count();
            missing_end = dialect.end.get(line_ends..).unwrap_or_default();
            let (fixture, played) = recognize(game.trim(), tournament, &event)?;
            accept(fixture, played)
        })?;
        journal.append(missing_end.as_bytes())?;
        Ok(SavedGames { journal, dialect, event })
    }

    pub(super) fn append(&mut self, fixture: &Fixture, game: &mut Game) -> Outcome {
        game.site = Some(SITE.into());
        game.event = Some(self.event.clone());
        game.round = Some((fixture.index + 1).to_string());
        let text = game.to_text(self.dialect.format);
        let text = text.map_err(|error| Failure::in_file(self.journal.path(), error))?;
        self.journal.append((text + self.dialect.end).as_bytes())
    }
}

/// `expected` is the event of this run.
fn recognize(
    text: &str,
    tournament: &Tournament,
    expected: &str,
) -> Result<(Fixture, Played), String> {
    let foreign = || format!("{} is not a game that a match has saved", quoted(text));
    if !text.contains(SITE) {
        return Err(foreign());
    }
    let game = Game::parse(text, None).map_err(|error| error.cause)?;
    let ((event, index), result) = place(&game).zip(game.result()).ok_or_else(foreign)?;
    if game.rules() != tournament.rules {
        return Err(format!("the game's rules are {}, not {}", game.rules(), tournament.rules));
    }
    let mut saved = event.split(' ');
    for (number, (expected, (_, difference))) in expected.split(' ').zip(TERMS).enumerate() {
        if saved.next().map_or(number < FIRST_TERMS, |word| word != expected) {
            return Err(format!("the game {difference}"));
        }
    }
    let fixture = tournament.schedule.fixture(index);
    let fixture = fixture.ok_or(format!("game {} is beyond the end of this run", index + 1))?;
    Ok((fixture, Played { game, result }))
}
