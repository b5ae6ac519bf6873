//! All that is said to the server after the login.
//!
//! No command holds free text, so nothing that a user or the server wrote can become another one.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use super::terms::{GameType, GgsClock, Login};
use crate::game::{Move, Score};

/// The number of a request or a match, such as `.7`, or of one game of a synchro match, as `.7.0`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Id {
    number: u32,
    game: Option<u8>,
}

impl Id {
    pub(super) fn of_match(self) -> Id {
        Id { game: None, ..self }
    }
}

impl FromStr for Id {
    type Err = ();

    fn from_str(text: &str) -> Result<Id, ()> {
        let numbers = text.strip_prefix('.').ok_or(())?;
        let (number, game) = match numbers.split_once('.') {
            Some((number, game)) => (number, Some(game.parse().map_err(drop)?)),
            None => (numbers, None),
        };
        Ok(Id { number: number.parse().map_err(drop)?, game })
    }
}

impl fmt::Display for Id {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, ".{}", self.number)?;
        self.game.map_or(Ok(()), |game| write!(f, ".{game}"))
    }
}

#[derive(Clone, Debug)]
pub(super) enum Command {
    /// A fixed line that sets something in the account.
    Set(&'static str),
    JoinTournament(u32),
    ListMatches(Login),
    ListStored,
    Ask(GameType, GgsClock, Option<Login>),
    Resume(Id),
    Accept(Id),
    Decline(Id),
    /// Brings a `join` for each game of the match.
    Show(Id),
    Play {
        game: Id,
        played: Move,
        score: Score,
        time: Duration,
    },
    Resign(Id),
}

impl fmt::Display for Command {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Command::Set(line) => f.write_str(line),
            Command::JoinTournament(number) => write!(f, "tell /td join {number}"),
            Command::ListMatches(login) => write!(f, "tell /os match {login}"),
            Command::ListStored => write!(f, "tell /os stored"),
            Command::Ask(game_type, clock, None) => write!(f, "tell /os ask {game_type} {clock}"),
            // With both clocks given, a name such as 15 is not taken for one.
            Command::Ask(game_type, clock, Some(opponent)) => {
                write!(f, "tell /os ask {game_type} {clock} {clock} {opponent}")
            }
            Command::Resume(stored) => write!(f, "tell /os ask {stored}"),
            Command::Accept(request) => write!(f, "tell /os accept {request}"),
            Command::Decline(request) => write!(f, "tell /os decline {request}"),
            Command::Show(game) => write!(f, "tell /os moves {}", game.of_match()),
            Command::Play { game, played, score, time } => {
                let (discs, seconds) = (score.discs(), time.as_secs_f64());
                write!(f, "tell /os play {game} {played}/{discs:.2}/{seconds:.2}")
            }
            Command::Resign(game) => write!(f, "tell /os resign {}", game.of_match()),
        }
    }
}
