//! Matches and tournaments between engines that run as child processes.
//!
//! A [`Run`] of a [`Tournament`] deals out the games of its [`Schedule`]. For each, the referee talks to two
//! players, each a protocol's dialogue over a process. Finished games go to the journal and
//! into the [`Standings`].

mod adjudication;
mod clocks;
mod dialect;
mod entrant;
mod fault;
mod idle;
mod limit;
pub(crate) mod lineup;
mod opening_list;
mod openings;
mod player;
mod process;
mod protocol;
mod referee;
mod run;
mod saved;
mod schedule;
mod standings;
mod statistics;
mod stop;
mod sweep;
mod terms;
mod tournament;
mod traffic;

pub(crate) use adjudication::{Adjudication, Consensus};
pub(crate) use entrant::{EngineOption, Entrant};
use fault::Fault;
pub(crate) use limit::{Limit, TimeControl, parse_seconds};
pub(crate) use opening_list::{check_protocols, read_openings};
pub(crate) use openings::Openings;
pub(crate) use player::Timeouts;
pub(crate) use protocol::Protocol;
pub(crate) use referee::Played;
pub(crate) use run::Run;
use saved::SavedGames;
pub(crate) use schedule::{Fixture, Schedule};
pub(crate) use standings::Standings;
use statistics::Points;
pub(crate) use statistics::{MatchScore, Rating, Sprt, SprtState, Verdict};
pub(crate) use stop::Stop;
pub(crate) use tournament::Tournament;
pub(crate) use traffic::TrafficLog;
