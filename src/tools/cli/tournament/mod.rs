//! `outflank match`.

mod engines;
mod openings;

use std::path::PathBuf;
use std::time::Duration;

use clap::value_parser;

use self::engines::EngineArgs;
use self::openings::OpeningArgs;
use crate::platform::storage::is_input;
use crate::tools::arena::{
    Entrant, Patience, Run, Schedule, Sprt, Stop, Tournament, TrafficLog, parse_seconds,
};
use crate::tools::cli::flags::RulesFlag;
use crate::tools::jobs::{Failure, Outcome, on_interrupt};
use crate::tools::output::tournament::Reporter;

const DEFAULT_GAMES: u64 = 100;
const DEFAULT_GAMES_WITH_SPRT: u64 = 20_000;

/// Play matches and tournaments between engines
///
/// Every opening is played with both colours. The runner is the referee: it checks the moves,
/// keeps the clocks and scores the games.
#[derive(clap::Args)]
#[group(skip)]
#[command(args_override_self = true)]
#[command(after_help = "Examples:
  outflank match --engine uci:./new --engine uci:./old --clock 1+0.01 --sprt 0,20 --concurrency 2
  outflank match --engine uci:outflank level=8 --engine 'gtp:gtp-rhino -l 3' -o games.ggf")]
pub(crate) struct Args {
    #[command(flatten)]
    engines: EngineArgs,
    /// Games for each pairing [default: 100, or 20000 with --sprt]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..=10_000_000))]
    games: Option<u64>,
    /// Only the first engine plays the others [default: all play all]
    #[arg(long)]
    gauntlet: bool,
    /// Stop once the first engine's lead over the second is known to be nearer ELO0 or ELO1; the
    /// error rates are 0.05 unless given
    #[arg(long, value_name = "ELO0,ELO1[,ALPHA,BETA]", allow_hyphen_values = true)]
    sprt: Option<Sprt>,
    /// Games to play at once
    #[arg(long, short = 'j', value_name = "N", default_value_t = 1, value_parser = value_parser!(u16).range(1..=1024))]
    concurrency: u16,
    #[command(flatten)]
    rules: RulesFlag,
    #[command(flatten)]
    openings: OpeningArgs,
    /// How far an engine may overrun its clock or its time for a move
    #[arg(long, value_name = "MS", default_value_t = 100)]
    margin: u32,
    /// How long an engine may take to answer when it is not on a clock
    #[arg(long, value_name = "SECONDS", default_value = "60", value_parser = parse_timeout)]
    timeout: Duration,
    /// How long an engine may take to start
    #[arg(long, value_name = "SECONDS", default_value = "20", value_parser = parse_timeout)]
    start_timeout: Duration,
    /// Save each game to this new file: as PGN or SGF if its name ends so, otherwise as GGF
    #[arg(long, short, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Continue the run whose games are in the --out file; `outflank standings` only prints them
    #[arg(long, requires = "out")]
    resume: bool,
    /// Add all traffic with the engines to this file, with times
    #[arg(long, value_name = "FILE")]
    log: Option<PathBuf>,
    /// Print one JSON object for each game, and the result on the last line
    #[arg(long)]
    json: bool,
}

impl Args {
    pub(crate) fn run(self) -> Outcome {
        let entrants = self.engines.entrants()?;
        if self.sprt.is_some() && entrants.len() > 2 {
            return Err(Failure::usage("--sprt compares two engines, no more"));
        }
        let usual_games = if self.sprt.is_some() { DEFAULT_GAMES_WITH_SPRT } else { DEFAULT_GAMES };
        let schedule =
            Schedule::new(entrants.len(), self.gauntlet, self.games.unwrap_or(usual_games));
        let (rules, openings) = self.openings.load(&self.rules, &entrants, schedule.rounds())?;
        let log = self.open_log(&entrants)?;
        let tournament = Tournament {
            entrants,
            rules,
            schedule,
            seed: self.rules.seed,
            sprt: self.sprt,
            concurrency: self.concurrency.into(),
            margin: Duration::from_millis(self.margin.into()),
            patience: Patience { start: self.start_timeout, answer: self.timeout },
            log,
            stop: Stop::new(),
        };
        let mut run = Run::new(&tournament, openings);
        if let Some(path) = &self.out {
            run.save_to(path, self.resume)?;
        }

        let stop = tournament.stop.clone();
        on_interrupt(move || stop.raise())?;
        let mut reporter = Reporter::new(&tournament, run.standings(), self.json);
        let outcome =
            run.play(&mut |fixture, played, standings| reporter.game(fixture, played, standings));
        let summary = reporter.finish(run.standings());
        outcome?;
        summary?;
        match (&self.log, tournament.log.finish()) {
            (Some(path), Err(error)) => Err(Failure::in_file(path, error)),
            _ => Ok(()),
        }
    }

    fn open_log(&self, entrants: &[Entrant]) -> Outcome<TrafficLog> {
        let Some(path) = &self.log else { return Ok(TrafficLog::default()) };
        let log = TrafficLog::append_to(path).map_err(|error| Failure::in_file(path, error))?;
        let own = self.out.clone().into_iter().chain(self.openings.file().map(PathBuf::from));
        if is_input(path, own.chain(entrants.iter().flat_map(Entrant::inputs))) {
            return Err(Failure::usage("--log needs a file of its own"));
        }
        Ok(log)
    }
}

fn parse_timeout(text: &str) -> Result<Duration, String> {
    Some(parse_seconds(text)?)
        .filter(|time| !time.is_zero())
        .ok_or("expected at least 0.001 seconds".into())
}
