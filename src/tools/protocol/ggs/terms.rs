//! The terms of a match, as GGS spells them, and the conditions on which we play.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use crate::game::{Rules, quoted};
use crate::record::TimeControl;

/// A user's name, without the characters that mean something in a command.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Login(String);

impl Login {
    pub(super) fn is(&self, name: &str) -> bool {
        self.0 == name
    }
}

impl FromStr for Login {
    type Err = &'static str;

    fn from_str(name: &str) -> Result<Login, Self::Err> {
        let is_plain = |c: char| c.is_ascii_graphic() && !",\\$;".contains(c);
        if (2..=8).contains(&name.len())
            && name.chars().all(is_plain)
            && !name.starts_with(['.', '_'])
        {
            return Ok(Login(name.into()));
        }
        Err("a name has 2 to 8 ASCII characters, no space, comma, backslash, $ or semicolon, \
             and no leading . or _")
    }
}

impl fmt::Display for Login {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}

/// A game type such as `s8r14`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct GameType {
    synchro: bool,
    /// The width, or 88 for the octagon.
    board: u8,
    komi: bool,
    /// The random discs at the start. In a condition, 0 stands for any number.
    random_discs: Option<u8>,
    /// The asker's wish, `b` or `w`.
    color: Option<char>,
    anti: bool,
}

fn split_number(text: &str) -> (&str, &str) {
    text.split_at(text.find(|c: char| !c.is_ascii_digit()).unwrap_or(text.len()))
}

impl FromStr for GameType {
    type Err = String;

    fn from_str(text: &str) -> Result<GameType, String> {
        let refusal = || format!("{} is no game type such as 8, s8r14 or 10ka", quoted(text));
        let lower = text.to_ascii_lowercase();
        let (board, mut rest) = split_number(lower.strip_prefix('s').unwrap_or(&lower));
        let mut read = GameType {
            synchro: lower.starts_with('s'),
            board: board.parse().map_err(|_| refusal())?,
            komi: false,
            random_discs: None,
            color: None,
            anti: false,
        };
        while let Some((letter, after)) = rest.split_at_checked(1) {
            let number;
            (number, rest) = split_number(after);
            match (letter, number) {
                ("k", "") => read.komi = true,
                ("a", "") => read.anti = true,
                ("b" | "w", "") => read.color = letter.chars().next(),
                ("r", "") => read.random_discs = Some(0),
                ("r", _) => read.random_discs = Some(number.parse().map_err(|_| refusal())?),
                _ => return Err(refusal()),
            }
        }
        if rest.is_empty() { Ok(read) } else { Err(refusal()) }
    }
}

impl fmt::Display for GameType {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let letter = |is_set, letter| if is_set { letter } else { "" };
        write!(f, "{}{}{}", letter(self.synchro, "s"), self.board, letter(self.komi, "k"))?;
        self.random_discs.map_or(Ok(()), |discs| write!(f, "r{discs}"))?;
        write!(f, "{}{}", String::from_iter(self.color), letter(self.anti, "a"))
    }
}

impl GameType {
    /// `None` for a board that the engine does not have.
    pub(super) fn rules(self) -> Option<Rules> {
        let board = match self.board {
            88 => "octagon".into(),
            width @ (4 | 6 | 8 | 10) => format!("{width}x{width}"),
            _ => return None,
        };
        (board + if self.anti { ",anti" } else { "" }).parse().ok()
    }

    /// Reads a type that both the server and the engine can play.
    pub(crate) fn playable(text: &str) -> Result<GameType, String> {
        let read: GameType = text.parse()?;
        let is_random = read.random_discs.is_some();
        Err(String::from(match read {
            _ if read.rules().is_none() => "the board is 4, 6, 8, 10, or 88 for the octagon",
            _ if read.synchro && read.komi => "a game cannot be both synchro (s) and komi (k)",
            _ if is_random && !read.synchro && !read.komi => "a rand game needs s or k",
            _ if read.color.is_some() && (is_random || read.komi) => {
                "a rand or komi game takes no colour"
            }
            _ => return Ok(read),
        }))
    }

    /// Reads a type to ask for, which must say how many discs are random.
    pub(crate) fn askable(text: &str) -> Result<GameType, String> {
        let read = GameType::playable(text)?;
        let most = match read.board {
            88 => 48,
            width => width * width - 16,
        };
        match read.random_discs {
            Some(_) if most == 0 => Err("there are no rand games on the 4x4 board".into()),
            Some(discs) if !(4..=most).contains(&discs) => {
                Err(format!("r needs a number of discs from 4 to {most}"))
            }
            _ => Ok(read),
        }
    }

    /// Whether `offered` fits this as a condition. Colours do not count.
    fn admits(self, offered: GameType) -> bool {
        let any_number = self.random_discs == Some(0) && offered.random_discs.is_some();
        let random_discs = if any_number { offered.random_discs } else { self.random_discs };
        GameType { random_discs, color: offered.color, ..self } == offered
    }
}

/// Reads `[DAYS.][[HOURS:]MINUTES:]SECONDS`. To GGS a bare number means minutes.
pub(crate) fn parse_time(text: &str) -> Result<Duration, String> {
    let number = |digits: &str| digits.parse::<u16>().ok().map(u64::from);
    let (days, rest) = text.split_once('.').unwrap_or(("0", text));
    let seconds = match (text.contains('.'), &rest.split(':').collect::<Vec<_>>()[..]) {
        (false, [minutes]) => number(minutes).map(|minutes| minutes * 60),
        (false, fields @ [_, _]) | (_, fields @ [_, _, _]) => {
            fields.iter().try_fold(0, |sum, field| Some(sum * 60 + number(field)?))
        }
        _ => None,
    };
    let seconds = seconds.zip(number(days)).map(|(seconds, days)| seconds + days * 86_400);
    seconds
        .map(Duration::from_secs)
        .ok_or_else(|| format!("{} is no time such as 5:00", quoted(text)))
}

pub(super) fn spell_time(time: Duration) -> String {
    format!("{}:{:02}", time.as_secs() / 60, time.as_secs() % 60)
}

/// A clock, as it is set or as it runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct GgsClock {
    /// Its increment is only one that is sure to come with each move.
    pub(super) time: TimeControl,
    /// Whether it has periods of several moves, or a part with the flag `N`.
    is_unusual: bool,
}

impl FromStr for GgsClock {
    type Err = String;

    /// Reads `MAIN/INCREMENT/EXTENSION`. After a comma a part may have `[N]MOVES`, or as it runs
    /// `[N]MADE:MOVES`.
    fn from_str(text: &str) -> Result<GgsClock, String> {
        const USUAL_PERIODS: [&str; 3] = ["0", "1", "0"];
        let mut times = [15 * 60, 0, 2 * 60].map(Duration::from_secs);
        let mut unusual = [false; 3];
        for (index, part) in text.splitn(3, '/').enumerate() {
            let (time, period) = part.split_once(',').unwrap_or((part, USUAL_PERIODS[index]));
            unusual[index] =
                period.starts_with('N') || period.rsplit(':').next() != Some(USUAL_PERIODS[index]);
            match time.strip_prefix('-') {
                Some(overrun) if part.contains(',') => {
                    times[index] = parse_time(overrun).map(|_| Duration::ZERO)?
                }
                _ if time.is_empty() => {}
                _ => times[index] = parse_time(time)?,
            }
        }
        let [main, increment, extension] = times;
        let increment = if unusual[1] { Duration::ZERO } else { increment };
        let time = TimeControl { main, increment, extension };
        Ok(GgsClock { time, is_unusual: unusual.contains(&true) })
    }
}

impl GgsClock {
    /// Reads a clock to ask for.
    pub(crate) fn askable(text: &str) -> Result<GgsClock, String> {
        match text.parse::<GgsClock>()? {
            clock if clock.is_unusual => Err("clocks with periods are not supported".into()),
            clock if clock.time.main.is_zero() => Err("the main time cannot be zero".into()),
            clock => Ok(clock),
        }
    }
}

impl fmt::Display for GgsClock {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let TimeControl { main, increment, extension } = self.time;
        f.write_str(&[main, increment, extension].map(spell_time).join("/"))
    }
}

/// What another user offers to play.
#[derive(Debug)]
pub(super) struct Offer {
    pub(super) from: String,
    pub(super) to: String,
    pub(super) game_type: GameType,
    /// The asker's, then ours.
    pub(super) clocks: [GgsClock; 2],
    pub(super) is_rated: bool,
    /// Whether it is to resume an adjourned match.
    pub(super) is_stored: bool,
}

/// Which matches the user wants.
#[derive(Clone, Debug)]
pub(crate) struct Conditions {
    pub(crate) ask: Option<(GameType, GgsClock)>,
    /// `None` declines all, and an empty list takes every type that the engine can play.
    pub(crate) accept: Option<Vec<GameType>>,
    /// Anyone, if it is empty.
    pub(crate) opponents: Vec<Login>,
    pub(crate) least_time: Duration,
    pub(crate) most_time: Duration,
    pub(crate) rated: bool,
    pub(crate) tournaments: Vec<u32>,
    /// Leave after this many.
    pub(crate) matches: Option<u64>,
}

impl Conditions {
    /// Whether any match is wanted outside tournaments.
    pub(super) fn is_open(&self) -> bool {
        self.ask.is_some() || self.accept.is_some()
    }

    /// Why we do not play `game_type` with `opponent`, whatever the other terms are.
    pub(super) fn bar(&self, opponent: &str, game_type: GameType) -> Option<&'static str> {
        let is_listed =
            self.opponents.is_empty() || self.opponents.iter().any(|it| it.is(opponent));
        let bars = [
            (game_type.rules().is_none(), "the engine does not have that board"),
            (!is_listed, "that is no --opponent"),
            (!self.is_open(), "there is no --accept"),
        ];
        bars.into_iter().find_map(|(holds, why)| holds.then_some(why))
    }

    /// Why `offer` is declined. The terms of an adjourned match were agreed when it began.
    pub(super) fn objection(&self, offer: &Offer) -> Option<&'static str> {
        let [theirs, ours] = offer.clocks;
        let admits = |types: &Vec<GameType>| {
            types.is_empty() || types.iter().any(|wanted| wanted.admits(offer.game_type))
        };
        let objections = [
            (!self.accept.as_ref().is_some_and(admits), "--accept does not have that type"),
            (self.rated && !offer.is_rated, "it is not rated"),
            (theirs.is_unusual || ours.is_unusual, "its clock has periods"),
            (ours.time.main < self.least_time, "its clock is below --min-clock"),
            (
                ours.time.main.max(theirs.time.main) > self.most_time,
                "its clock is above --max-clock",
            ),
        ];
        let found = objections.into_iter().find_map(|(holds, why)| holds.then_some(why));
        self.bar(&offer.from, offer.game_type).or(found.filter(|_| !offer.is_stored))
    }
}
