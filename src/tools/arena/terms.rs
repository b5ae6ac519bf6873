//! The terms of a run, as each saved game states them in its event.
//!
//! The event is a list of `NAME=VALUE`. Format 1 has `format`, `engines` and `openings`, and
//! perhaps `margin` and `weights`. In format 2, `weights` gives way to `black` and `white`: each
//! is the checksum of that engine's files, and for an engine without a name of its own, a hyphen
//! and the checksum of its settings.

use std::collections::BTreeMap;

use super::entrant::checksum;
use super::{Entrant, Fixture, Openings, Tournament};
use crate::game::Color;
use crate::record::Game;

pub(super) const SITE: &str = "outflank match";
const FORMAT: &str = "2";
const FIRST_FORMAT: &str = "1";
const SIDES: [&str; 2] = ["black", "white"];

/// The event of a game that a match has saved.
#[derive(Clone, Copy)]
pub(super) struct Event<'a> {
    text: &'a str,
    /// The game's place in the schedule, from 0.
    pub(super) index: u64,
}

impl<'a> Event<'a> {
    pub(super) fn of(game: &'a Game) -> Option<Event<'a>> {
        let index = game.round.as_deref()?.parse::<u64>().ok()?.checked_sub(1)?;
        (game.site.as_deref()? == SITE).then_some(Event { text: game.event.as_deref()?, index })
    }

    fn get(self, name: &str) -> Option<&'a str> {
        self.text.split(' ').find_map(|word| word.strip_prefix(name)?.strip_prefix('='))
    }

    /// The same for the two games from one opening.
    pub(super) fn pair(self) -> ([Option<&'a str>; 2], u64) {
        ([self.get("engines"), self.get("openings")], self.index / 2)
    }

    /// What tells the engine of `side` from others, if it only has its program's name.
    pub(super) fn signature(self, side: Color) -> Option<&'a str> {
        self.get(SIDES[side.index()]).filter(|word| word.contains('-'))
    }

    /// Format 1 has no signatures, but it does tell one field of engines from another.
    pub(super) fn unsigned_field(self) -> Option<&'a str> {
        self.get("engines").filter(|_| self.get("format") == Some(FIRST_FORMAT))
    }
}

pub(super) struct Terms<'a> {
    entrants: &'a [Entrant],
    /// Each term's name, its value in this run, and what it means if a game has another.
    terms: [(&'static str, Option<String>, &'static str); 4],
    /// The checksum of every `EvalFile`, as format 1 has it.
    weights: String,
    /// A file that began in format 1 gets no signatures, which would list its engines twice.
    is_signed: bool,
    /// The entrants whose files have changed since their last saved game.
    rebuilt: BTreeMap<usize, String>,
}

impl<'a> Terms<'a> {
    pub(super) fn new(tournament: &'a Tournament, openings: &Openings) -> Terms<'a> {
        let entrants = &tournament.entrants;
        let mut field: Vec<String> = entrants.iter().map(Entrant::identity).collect();
        field.push(tournament.schedule.pairings().len().to_string());
        let field = format!("{:08x}", crc32fast::hash(field.join("\n").as_bytes()));
        let margin = tournament.margin.as_millis().to_string();
        let terms = [
            ("engines", Some(field), "by other engines, pairings, options or limits"),
            ("openings", Some(openings.identity()), "from other openings, or with another seed"),
            ("margin", Some(margin), "with another --margin"),
            ("adjudication", tournament.adjudication.identity(), "with other adjudication"),
        ];
        let weights = format!("{:x}", checksum(entrants.iter().filter_map(Entrant::weights_file)));
        Terms { entrants, terms, weights, is_signed: true, rebuilt: BTreeMap::new() }
    }

    pub(super) fn event(&self, fixture: &Fixture) -> String {
        let mut event = format!("format={FORMAT}");
        for (name, value, _) in &self.terms {
            event.extend(value.iter().map(|value| format!(" {name}={value}")));
        }
        for (side, entrant) in SIDES.into_iter().zip(fixture.seats.map(|it| &self.entrants[it])) {
            event += &format!(" {side}={:08x}", entrant.build);
            if self.is_signed && !entrant.is_named {
                event += &format!("-{:08x}", crc32fast::hash(entrant.settings().as_bytes()));
            }
        }
        event
    }

    /// Refuses a game of another run.
    pub(super) fn check(&mut self, event: Event) -> Result<(), String> {
        match event.get("format") {
            Some(FORMAT) => {}
            Some(FIRST_FORMAT) => self.is_signed = false,
            _ => {
                return Err("the game was saved in a format that this release does not know".into());
            }
        }
        for (name, value, difference) in &self.terms {
            let is_excused = *name == "margin" && event.get(name).is_none();
            if event.get(name) != value.as_deref() && !is_excused {
                return Err(format!("the game was played {difference}"));
            }
        }
        Ok(())
    }

    /// Compares the files that played a saved game with today's.
    pub(super) fn note_builds(&mut self, event: Event, fixture: &Fixture) {
        for (side, seat) in SIDES.into_iter().zip(fixture.seats) {
            let Entrant { name, build, .. } = &self.entrants[seat];
            if event.get(side).is_some_and(|word| !word.starts_with(&format!("{build:08x}"))) {
                self.rebuilt.insert(seat, format!("the program, weights or book of {name}"));
            } else if event.get("weights").is_some_and(|weights| weights != self.weights) {
                self.rebuilt.insert(seat, "an engine's EvalFile".into());
            } else {
                self.rebuilt.remove(&seat);
            }
        }
    }

    /// Something that has changed since it last played.
    pub(super) fn rebuilt(&self) -> Option<&str> {
        self.rebuilt.values().next().map(String::as_str)
    }
}
