//! The command line: the flags of each subcommand, and the exit statuses.

mod analyze;
mod batch;
mod bench;
mod board;
mod book;
mod completions;
mod convert;
mod drill;
mod engine_loop;
mod explore;
mod filter;
mod flags;
mod ggs;
mod input;
mod merge;
mod perft;
mod play;
mod prove;
mod repertoire;
mod review;
mod solve;
mod standings;
mod tournament;
mod train;

use std::ffi::OsString;

use clap::{Parser, Subcommand};

use crate::tools::jobs::Failure;

/// An Othello/Reversi engine and exact solver.
///
/// With no subcommand it is the engine that a GUI talks to, and the first command that it reads
/// selects the protocol. It also takes Edax's flags, and then offers Edax's console.
#[derive(Parser)]
#[command(
    name = "outflank",
    bin_name = "outflank",
    version,
    args_conflicts_with_subcommands = true
)]
struct Cli {
    #[command(flatten)]
    engine_loop: engine_loop::Args,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    Solve(solve::Args),
    Prove(prove::Args),
    Analyze(analyze::Args),
    Review(review::Args),
    Merge(merge::Args),
    Convert(convert::Args),
    Explore(explore::Args),
    Match(tournament::Args),
    Standings(standings::Args),
    Ggs(ggs::Args),
    Play(play::Args),
    Board(board::Args),
    Drill(drill::Args),
    Repertoire(repertoire::Args),
    Book(book::Args),
    Train(train::Args),
    Perft(perft::Args),
    Bench(bench::Args),
    Completions(completions::Args),
}

/// Runs the `outflank` command, and returns its exit status. The first argument is the program's name.
pub fn run_command(arguments: Vec<OsString>) -> u8 {
    let arguments = arguments.into_iter().flat_map(part_jobs_flag).collect();
    let mut arguments = match tournament::with_config(arguments) {
        Ok(arguments) => arguments,
        Err(failure) => return exit_status(Err(failure)),
    };
    let launch = match crate::tools::protocol::Launch::take_from(&mut arguments) {
        Ok(launch) => launch,
        Err(cause) => return exit_status(Err(Failure::usage(cause))),
    };
    #[cfg(feature = "tune")]
    if let Err(item) = crate::search::tuning::apply() {
        return exit_status(Err(Failure::usage(format!("OUTFLANK_TUNING cannot have {item}"))));
    }
    let cli = Cli::parse_from(arguments);
    // These two have a log of their own.
    if !matches!(cli.command, None | Some(Command::Ggs(_))) {
        env_logger::Builder::from_env(env_logger::Env::default().default_filter_or("off")).init();
    }
    let outcome = match cli.command {
        None => cli.engine_loop.run(launch),
        Some(Command::Solve(args)) => args.run(),
        Some(Command::Prove(args)) => args.run(),
        Some(Command::Analyze(args)) => args.run(),
        Some(Command::Review(args)) => args.run(),
        Some(Command::Merge(args)) => args.run(),
        Some(Command::Convert(args)) => args.run(),
        Some(Command::Explore(args)) => args.run(),
        Some(Command::Match(args)) => args.run(),
        Some(Command::Standings(args)) => args.run(),
        Some(Command::Ggs(args)) => args.run(),
        Some(Command::Play(args)) => args.run(),
        Some(Command::Drill(args)) => args.run(),
        Some(Command::Board(args)) => args.run(),
        Some(Command::Repertoire(args)) => args.run(),
        Some(Command::Book(args)) => args.run(),
        Some(Command::Train(args)) => args.run(),
        Some(Command::Perft(args)) => args.run(),
        Some(Command::Bench(args)) => args.run(),
        Some(Command::Completions(args)) => args.run(),
    };
    exit_status(outcome)
}

fn exit_status(outcome: Result<(), Failure>) -> u8 {
    match outcome.inspect_err(Failure::report) {
        Ok(()) | Err(Failure::OutputClosed) => 0,
        Err(Failure::Refused(_) | Failure::Reported) => 1,
        Err(Failure::Usage(_)) => 2,
        Err(Failure::Interrupted) => 130,
    }
}

/// Parts `-j4` in two. A board can begin with a hyphen, so as one word it would be taken for input.
fn part_jobs_flag(word: OsString) -> Vec<OsString> {
    match word.to_str().and_then(|word| word.strip_prefix("-j")) {
        Some(count) if count.parse::<u32>().is_ok() => vec!["-j".into(), count.into()],
        _ => vec![word],
    }
}
