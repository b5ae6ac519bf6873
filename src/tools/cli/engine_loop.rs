//! `outflank` with no subcommand: the engine that a GUI talks to.

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;
use std::time::Duration;

use clap::value_parser;

use crate::tools::jobs::{Failure, Outcome, spare_inputs, watch_output};
use crate::tools::protocol::wire::input::Inbox;
use crate::tools::protocol::{self, Choice, ColumnI, Launch, LoopError, Protocol, Session};

const WAITING: &str = "Outflank is waiting for a GUI's commands. Type help for them or quit to leave; \
    'outflank --help' lists play, solve and the rest.";

#[derive(clap::Args)]
#[group(skip)]
#[command(args_override_self = true)]
pub(crate) struct Args {
    /// Speak this protocol, whatever the first command is
    #[arg(long, value_name = "NAME", ignore_case = true)]
    protocol: Option<Protocol>,
    /// Threads to search with [default: 1]
    #[arg(long, value_name = "N")]
    threads: Option<String>,
    /// The rule set, such as 6x6,anti,holes=b2 [default: othello]
    #[arg(long, value_name = "WORDS")]
    rules: Option<String>,
    /// Whether GTP names a column I on boards wider than 8
    #[arg(long, value_name = "WHEN", default_value = "auto")]
    gtp_column_i: ColumnI,
    #[command(flatten)]
    session: SessionFlags,
}

/// The flags of an engine that speaks a protocol.
#[derive(clap::Args)]
#[group(skip)]
pub(super) struct SessionFlags {
    /// Set an option of the engine, such as Level=5 or MoveOverhead=50; may be repeated
    #[arg(short, long = "option", value_name = "NAME=VALUE", value_parser = name_and_value)]
    options: Vec<(String, String)>,
    /// Memory for transposition tables, in megabytes
    #[arg(long, value_name = "MB")]
    hash: Option<String>,
    /// Midgame depth limit, where the GUI sets none
    #[arg(long, value_name = "PLIES", value_parser = value_parser!(u32).range(1..=100))]
    depth: Option<u32>,
    /// Milliseconds for a move, where the GUI sets no time [default: 1000, if nothing limits a move]
    #[arg(long, value_name = "MS")]
    movetime: Option<u32>,
    /// Append the traffic in both directions to this file
    #[arg(long, value_name = "FILE")]
    log: Option<PathBuf>,
}

fn name_and_value(text: &str) -> Result<(String, String), &'static str> {
    let (name, value) = text.split_once('=').ok_or("expected NAME=VALUE")?;
    Ok((name.trim().into(), value.trim().into()))
}

impl SessionFlags {
    /// Starts the log, which may be none of the command's other `files`, and the engine.
    pub(super) fn open<'a>(&self, files: impl Iterator<Item = &'a PathBuf>) -> Outcome<Session> {
        if let Some(log) = &self.log {
            let named = self.options.iter().filter(|it| it.0.to_lowercase().ends_with("file"));
            spare_inputs(log, named.map(|it| PathBuf::from(&it.1)).chain(files.cloned()))?;
        }
        protocol::start_logging(self.log.as_deref())
            .map_err(|error| Failure::in_file(&self.log.clone().unwrap_or_default(), error))?;
        Session::new(Box::new(io::stdout()), Box::new(io::stderr())).map_err(Failure::refused)
    }

    /// Sets the command's `own` options, and then those of these flags.
    pub(super) fn apply(
        self,
        session: &mut Session,
        own: impl IntoIterator<Item = (&'static str, String)>,
    ) -> Outcome {
        let move_time = self.movetime.map(|time| Duration::from_millis(time.into()));
        session.defaults.depth = self.depth.or(session.defaults.depth);
        session.defaults.move_time = move_time.or(session.defaults.move_time);
        let shorthands = own.into_iter().chain(self.hash.map(|megabytes| ("Hash", megabytes)));
        let mut options = shorthands.map(|(name, value)| (name.into(), value)).chain(self.options);
        options
            .try_for_each(|(name, value)| session.set_option(&name, &value))
            .map_err(Failure::usage)
    }
}

impl Args {
    pub(crate) fn run(self, mut launch: Launch) -> Outcome {
        let mut session = self.session.open(launch.problems.iter())?;
        launch.apply(&mut session).map_err(Failure::usage)?;
        session.defaults.gtp_column_i = self.gtp_column_i;
        let own = [("Threads", self.threads), ("Rules", self.rules)];
        let own = own.into_iter().filter_map(|(name, value)| Some((name, value?)));
        self.session.apply(&mut session, own)?;
        if let Some(path) = launch.problems {
            let all_read =
                protocol::solve_problems(session, &path, &watch_output()?).map_err(failure)?;
            return if all_read { Ok(()) } else { Err(Failure::Reported) };
        }
        let choice = self.protocol.map_or(launch.choice, Choice::Given);
        if choice == Choice::Detected && io::stdin().is_terminal() && io::stderr().is_terminal() {
            drop(writeln!(io::stderr(), "{WAITING}"));
        }
        protocol::serve(session, choice, &Inbox::of_process()?).map_err(failure)
    }
}

fn failure(error: LoopError) -> Failure {
    match error {
        LoopError::Io(error) => error.into(),
        LoopError::Rules(..) => Failure::usage(error),
        LoopError::SearchLost(_) => Failure::refused(error),
    }
}
