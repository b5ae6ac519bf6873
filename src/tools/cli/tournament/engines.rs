//! `--engine`, and the flags that set every engine's limits and options.

use std::time::Duration;

use clap::{Arg, ArgAction, ArgMatches, Command, value_parser};

use crate::engine::options::{HASH_MEGABYTES, THREADS};
use crate::tools::arena::lineup::{DEEPEST, Lineup, MOST_MILLISECONDS, parse_option};
use crate::tools::arena::{EngineOption, Entrant, Limit, TimeControl};
use crate::tools::jobs::Outcome;

/// The words after each `--engine`. Clap's derive would run them all together.
struct EngineWords(Vec<Vec<String>>);

impl clap::Args for EngineWords {
    fn augment_args(command: Command) -> Command {
        let help = "An engine, then any settings of its own; give two or more";
        let details = "PROTOCOL is uci, ugi, gtp, nboard, xboard, edax or cassio. Quote a COMMAND \
            that has arguments; no shell reads it. The settings are name=NAME, dir=FOLDER, \
            option.NAME=VALUE, ponder=true or false, and the limits clock=, movetime=, depth=, \
            nodes= and level=, each of which replaces the flag of that name for this engine, or \
            lifts it with the value none. sweep.NAME=A,B,C or sweep.NAME=FIRST..LAST:STEP enters \
            the engine once for each value of a limit or an option.";
        command.arg(
            Arg::new("engine")
                .long("engine")
                .value_names(["PROTOCOL:COMMAND", "SETTING"])
                .num_args(1..)
                .action(ArgAction::Append)
                .required(true)
                .help(help)
                .long_help(format!("{help}\n\n{details}")),
        )
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl clap::FromArgMatches for EngineWords {
    fn from_arg_matches(matches: &ArgMatches) -> Result<EngineWords, clap::Error> {
        let engines = matches.get_occurrences::<String>("engine").into_iter().flatten();
        Ok(EngineWords(engines.map(|words| words.cloned().collect()).collect()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|words| *self = words)
    }
}

#[derive(clap::Args)]
#[group(skip)]
pub(super) struct EngineArgs {
    #[command(flatten)]
    engines: EngineWords,
    /// Each engine's time for a game or for each period of MOVES, and for each move it makes
    /// [default: 10+0.1 if there is no other limit]
    #[arg(long, value_name = "[MOVES/]SECONDS[+INCREMENT]")]
    clock: Option<TimeControl>,
    /// Each engine's time for a move
    #[arg(long, value_name = "MS", value_parser = value_parser!(u64).range(1..=MOST_MILLISECONDS))]
    movetime: Option<u64>,
    /// Each engine's search depth
    #[arg(long, value_name = "PLIES", value_parser = value_parser!(u64).range(1..=DEEPEST))]
    depth: Option<u64>,
    /// Each engine's nodes for a move
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    nodes: Option<u64>,
    /// Each engine's level, on its own scale
    #[arg(long, value_name = "N")]
    level: Option<u64>,
    /// Let each engine think on its opponent's time
    #[arg(long, num_args = 0..=1, require_equals = true, value_name = "BOOL")]
    ponder: bool,
    /// Threads for each engine that can be told
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(THREADS))]
    threads: Option<u64>,
    /// Table memory for each engine that can be told, in megabytes
    #[arg(long, value_name = "MB", value_parser = value_parser!(u64).range(HASH_MEGABYTES))]
    hash: Option<u64>,
    /// An option for every engine; may be repeated
    #[arg(long, value_name = "NAME=VALUE", value_parser = parse_option)]
    option: Vec<EngineOption>,
}

impl EngineArgs {
    pub(super) fn entrants(&self) -> Outcome<Vec<Entrant>> {
        let EngineArgs { clock, depth, nodes, level, ponder, .. } = *self;
        let move_time = self.movetime.map(Duration::from_millis);
        let offer = |(name, value): (&str, Option<u64>)| {
            Some(EngineOption { name: name.into(), value: value?.to_string(), required: false })
        };
        let offered =
            [("Threads", self.threads), ("Hash", self.hash)].into_iter().filter_map(offer);
        let options = offered.chain(self.option.iter().cloned()).collect();
        let limit = Limit { clock, move_time, depth, nodes, level, ponder };
        Lineup { limit, options }.entrants(&self.engines.0)
    }
}
