//! `outflank match`.

mod config;
mod engines;
mod openings;

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use clap::value_parser;

use self::engines::EngineArgs;
use self::openings::OpeningArgs;
use crate::platform::storage::is_input;
use crate::tools::arena::{
    Adjudication, Consensus, Entrant, Run, Schedule, Sprt, Stop, Timeouts, Tournament, TrafficLog,
    parse_seconds,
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
  outflank match --engine uci:outflank level=8 --engine 'gtp:gtp-rhino -l 3' -o games.ggf
  outflank match --engine uci:outflank --engine uci:outflank sweep.Hash=1,4,16 --gauntlet
  outflank match --config tournament.toml --games 20")]
pub(crate) struct Args {
    /// Read the engines and any flags from this TOML file; flags given here override it
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
    #[command(flatten)]
    engines: EngineArgs,
    /// Games for each pairing [default: 100, or 20000 with --sprt]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..=10_000_000))]
    games: Option<u64>,
    /// Only the first engine plays the others [default: all play all]
    #[arg(long, num_args = 0..=1, require_equals = true, value_name = "BOOL")]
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
    /// End a game with its exact score once this many squares are empty
    #[arg(long, value_name = "EMPTIES", value_parser = value_parser!(u32).range(1..=30))]
    adjudicate_solver: Option<u32>,
    /// End a game once both engines have seen one side this far ahead, for MOVES (3) moves each
    #[arg(long, value_name = "DISCS[,MOVES]")]
    adjudicate_win: Option<Consensus>,
    /// With at most this many empty squares, end a game once both engines have scored it 0 for
    /// MOVES (3) moves each
    #[arg(long, value_name = "EMPTIES[,MOVES]")]
    adjudicate_draw: Option<Consensus>,
    /// Play even if an engine cannot be told its time
    #[arg(long)]
    allow_unfair: bool,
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
    /// Go on even if an engine's program, weights or book have changed
    #[arg(long)]
    allow_rebuilt: bool,
    /// Add all traffic with the engines to this file, with times
    #[arg(long, value_name = "FILE")]
    log: Option<PathBuf>,
    /// Print one JSON object for each game, and the result on the last line
    #[arg(long)]
    json: bool,
}

/// The program's arguments, with what the `--config` file of a match stands for.
pub(super) fn with_config(mut arguments: Vec<OsString>) -> Outcome<Vec<OsString>> {
    if arguments.get(1).is_some_and(|subcommand| subcommand == "match") {
        let command = <Args as clap::Args>::augment_args(clap::Command::new("match"));
        let flags = config::expand(command, &arguments.split_off(2))?;
        arguments.extend(flags);
    }
    Ok(arguments)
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
            timeouts: Timeouts { start: self.start_timeout, answer: self.timeout },
            adjudication: Adjudication {
                solver: self.adjudicate_solver,
                win: self.adjudicate_win,
                draw: self.adjudicate_draw,
            },
            allows_unfair: self.allow_unfair,
            allows_rebuilt: self.allow_rebuilt,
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
        let own = self
            .out
            .iter()
            .chain(&self.config)
            .cloned()
            .chain(self.openings.file().into_iter().flat_map(crate::record::files_of));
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
