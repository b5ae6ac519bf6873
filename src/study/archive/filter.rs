//! Choosing games by their players, year, event and positions.

use std::collections::{BTreeMap, HashSet};
use std::fmt;
use std::io;
use std::ops::RangeInclusive;
use std::str::FromStr;
use std::sync::Arc;

use super::pattern::Pattern;
use crate::game::{Color, Position, quoted};
use crate::record::{Date, Game, Input, Name};

const MOST_CANDIDATES_LISTED: usize = 20;
const MOST_STRANGERS_KEPT: usize = 50_000;
const LONGEST_KEPT: usize = 200;

/// What a game must have, as the user gave it. A name may be a part of one.
#[derive(Clone, Default)]
pub(crate) struct Filter {
    /// Each of these played, with either colour.
    pub(crate) players: Vec<String>,
    pub(crate) black: Option<String>,
    pub(crate) white: Option<String>,
    pub(crate) event: Option<String>,
    pub(crate) years: Option<Years>,
    pub(crate) position: Option<Position>,
    /// Whether the opening must have been drawn, or must not.
    pub(crate) drawn: Option<bool>,
    /// Whether a part of a word will do for a name, where the user is shown whom it stands for.
    pub(crate) takes_fragments: bool,
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum FilterError {
    #[error("no {role} is called {}", quoted(name))]
    Unknown { role: Role, name: String },
    #[error("{} could be any of these {role}s:{}", quoted(name), listing(candidates))]
    Ambiguous { role: Role, name: String, candidates: Vec<Candidate> },
    #[error("cannot keep the input for a second reading: {0}")]
    Io(#[from] io::Error),
}

fn listing(candidates: &[Candidate]) -> String {
    let line = |Candidate { written, games }: &Candidate| {
        format!("\n  {written} ({games} {})", if *games == 1 { "game" } else { "games" })
    };
    let lines: String = candidates.iter().take(MOST_CANDIDATES_LISTED).map(line).collect();
    match candidates.len().saturating_sub(MOST_CANDIDATES_LISTED) {
        0 => lines,
        more => format!("{lines}\n  and {more} more"),
    }
}

/// Where in a game a name is looked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    /// With this colour, or either.
    Player(Option<Color>),
    Event,
}

impl Role {
    fn names(self, game: &Game) -> impl Iterator<Item = &str> {
        let names = match self {
            Role::Player(None) => [Color::Black, Color::White].map(|it| game.player_name(it)),
            Role::Player(Some(color)) => [game.player_name(color), None],
            Role::Event => [game.event(), None],
        };
        names.into_iter().flatten()
    }
}

impl fmt::Display for Role {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if *self == Role::Event { "event" } else { "player" })
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Candidate {
    written: String,
    games: u64,
}

/// The search for whom a user means by a name.
struct Inquiry<'a> {
    role: Role,
    asked: &'a str,
    name: Name,
    /// The archive's spelling of just this name, which goes before any that only hold it.
    exact: Option<String>,
    candidates: BTreeMap<Vec<String>, Candidate>,
    /// Those that fit only by a part of a word, and count for want of others.
    partial: BTreeMap<Vec<String>, Candidate>,
    /// Names that were found not to fit. Most come again, and comparing one is slow.
    strangers: HashSet<String>,
}

impl<'a> Inquiry<'a> {
    fn new(role: Role, asked: &'a str) -> Inquiry<'a> {
        let (candidates, partial, strangers) = Default::default();
        Inquiry { role, asked, name: Name::new(asked), exact: None, candidates, partial, strangers }
    }

    fn look_at(&mut self, game: &Game) {
        // A name means the same person with either colour.
        let role = if self.role == Role::Event { self.role } else { Role::Player(None) };
        for written in role.names(game) {
            if self.strangers.contains(written) {
                continue;
            }
            let name = Name::new(written);
            if name.is(&self.name) {
                self.exact = Some(written.into());
            } else if name.holds(&self.name) || name.contains(&self.name) {
                let found =
                    if name.holds(&self.name) { &mut self.candidates } else { &mut self.partial };
                let new = || Candidate { written: written.into(), games: 0 };
                found.entry(name.key()).or_insert_with(new).games += 1;
            } else if self.strangers.len() < MOST_STRANGERS_KEPT && written.len() <= LONGEST_KEPT {
                self.strangers.insert(written.into());
            }
        }
    }

    fn conclude(self, takes_fragments: bool) -> Result<Wanted, FilterError> {
        let (role, name) = (self.role, self.asked.into());
        let found = if takes_fragments && self.candidates.is_empty() {
            self.partial
        } else {
            self.candidates
        };
        let mut candidates = Vec::from_iter(found.into_values());
        candidates.sort_by_key(|candidate| std::cmp::Reverse(candidate.games));
        let written = match (self.exact, &candidates[..]) {
            (Some(exact), _) => exact,
            (None, [only]) => only.written.clone(),
            (None, []) => return Err(FilterError::Unknown { role, name }),
            (None, _) => return Err(FilterError::Ambiguous { role, name, candidates }),
        };
        Ok(Wanted { role, name: Name::new(&written), written })
    }
}

struct Wanted {
    role: Role,
    name: Name,
    written: String,
}

impl Wanted {
    fn is_in(&self, game: &Game, role: Role) -> bool {
        role.names(game).any(|written| self.name.is_written(written))
    }
}

/// A [`Filter`] whose names each stand for one player or event of an archive.
pub(crate) struct Selection {
    names: Vec<Wanted>,
    years: Option<Years>,
    pattern: Option<Pattern>,
    drawn: Option<bool>,
}

impl Filter {
    /// Narrows `input` to the games that pass. Names are settled by a first reading, which ends as
    /// soon as each has been seen in full.
    pub(crate) fn apply(&self, input: &mut Input) -> Result<Arc<Selection>, FilterError> {
        let players = self.players.iter().map(|name| (Role::Player(None), Some(name)));
        let others = [
            (Role::Player(Some(Color::Black)), self.black.as_ref()),
            (Role::Player(Some(Color::White)), self.white.as_ref()),
            (Role::Event, self.event.as_ref()),
        ];
        let asked = players.chain(others).filter_map(|(role, it)| Some(Inquiry::new(role, it?)));
        let mut inquiries = Vec::from_iter(asked);
        if !inquiries.is_empty() {
            for entry in input.preview()?.flatten() {
                let mut open = inquiries.iter_mut().filter(|it| it.exact.is_none()).peekable();
                if open.peek().is_none() {
                    break;
                }
                open.for_each(|inquiry| inquiry.look_at(&entry.game));
            }
        }
        let selection = Arc::new(Selection {
            names: inquiries
                .into_iter()
                .map(|it| it.conclude(self.takes_fragments))
                .collect::<Result<_, _>>()?,
            years: self.years.clone(),
            pattern: self.position.as_ref().map(Pattern::of),
            drawn: self.drawn,
        });
        if !selection.names.is_empty()
            || self.years.is_some()
            || self.position.is_some()
            || self.drawn.is_some()
        {
            let selection = Arc::clone(&selection);
            input.keep_only(move |game| selection.admits(game));
        }
        Ok(selection)
    }
}

impl Selection {
    fn admits(&self, game: &Game) -> bool {
        let year = game.date.as_ref().and_then(Date::named_year);
        self.years.as_ref().is_none_or(|years| year.is_some_and(|year| years.0.contains(&year)))
            && self.drawn.is_none_or(|drawn| drawn == game.has_drawn_opening())
            && self.pattern.as_ref().is_none_or(|pattern| pattern.find(game).is_some())
            && self.names.iter().all(|wanted| wanted.is_in(game, wanted.role))
    }

    fn subject(&self) -> Option<&Wanted> {
        self.names.iter().find(|wanted| wanted.role != Role::Event)
    }

    /// The first player that the filter names, as the archive spells the name.
    pub(crate) fn player(&self) -> Option<&str> {
        self.subject().map(|wanted| &*wanted.written)
    }

    /// Whether that player has `color` in the game. If none is named, both sides count.
    #[cfg(feature = "tools")]
    pub(crate) fn plays(&self, game: &Game, color: Color) -> bool {
        self.subject().is_none_or(|wanted| wanted.is_in(game, Role::Player(Some(color))))
    }
}

/// `2019..2024` with both ends, `2019..`, `..2024` or `2024`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Years(pub(super) RangeInclusive<i16>);

impl FromStr for Years {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Years, Self::Err> {
        const EXPECTED: &str = "expected a year or a range, such as 2024, 2019..2024 or 2019..";
        let (first, last) = text.split_once("..").or(text.split_once('-')).unwrap_or((text, text));
        let year = |written: &str, open: i16| match written.trim() {
            "" if first != last => Ok(open),
            written => written.parse().ok().filter(|year| *year >= 1000).ok_or(EXPECTED),
        };
        let years = year(first, i16::MIN)?..=year(last, i16::MAX)?;
        if years.is_empty() { Err("the first year is after the last") } else { Ok(Years(years)) }
    }
}
