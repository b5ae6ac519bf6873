//! `outflank` with no subcommand: the engine that a GUI talks to.

use std::io;
use std::path::PathBuf;
use std::time::Duration;

use clap::value_parser;

use crate::tools::jobs::{Failure, Outcome, spare_inputs};
use crate::tools::protocol::wire::input::{Inbox, watch_output};
use crate::tools::protocol::{
    self, Choice, ColumnI, Defaults, Launch, LoopError, Protocol, Session,
};

#[derive(clap::Args)]
#[group(skip)]
#[command(args_override_self = true)]
pub(crate) struct Args {
    /// Speak this protocol, whatever the first command is
    #[arg(long, value_name = "NAME", ignore_case = true)]
    protocol: Option<Protocol>,
    /// Set an option of the engine, such as Level=5 or MoveOverhead=50; may be repeated
    #[arg(short, long = "option", value_name = "NAME=VALUE", value_parser = name_and_value)]
    options: Vec<(String, String)>,
    /// Threads to search with [default: 1]
    #[arg(long, value_name = "N")]
    threads: Option<String>,
    /// Memory for transposition tables, in megabytes
    #[arg(long, value_name = "MB")]
    hash: Option<String>,
    /// The rule set, such as 6x6,anti,holes=b2 [default: othello]
    #[arg(long, value_name = "WORDS")]
    rules: Option<String>,
    /// Midgame depth limit, where the GUI sets none
    #[arg(long, value_name = "PLIES", value_parser = value_parser!(u32).range(1..=100))]
    depth: Option<u32>,
    /// Milliseconds for a move, where the GUI sets no time [default: 1000, if nothing limits a move]
    #[arg(long, value_name = "MS")]
    movetime: Option<u32>,
    /// Whether GTP names a column I on boards wider than 8
    #[arg(long, value_name = "WHEN", default_value = "auto")]
    gtp_column_i: ColumnI,
    /// Append the traffic in both directions to this file
    #[arg(long, value_name = "FILE")]
    log: Option<PathBuf>,
}

fn name_and_value(text: &str) -> Result<(String, String), &'static str> {
    let (name, value) = text.split_once('=').ok_or("expected NAME=VALUE")?;
    Ok((name.trim().into(), value.trim().into()))
}

impl Args {
    pub(crate) fn run(self, mut launch: Launch) -> Outcome {
        if let Some(log) = &self.log {
            let files = self.options.iter().filter(|it| it.0.to_lowercase().ends_with("file"));
            spare_inputs(log, files.map(|it| PathBuf::from(&it.1)).chain(launch.problems.clone()))?;
        }
        protocol::start_logging(self.log.as_deref())
            .map_err(|error| Failure::in_file(&self.log.unwrap_or_default(), error))?;
        let mut session = Session::new(Box::new(io::stdout()), Box::new(io::stderr()))
            .map_err(Failure::refused)?;
        launch.apply(&mut session).map_err(Failure::usage)?;
        let move_time = self.movetime.map(|time| Duration::from_millis(time.into()));
        session.defaults = Defaults {
            depth: self.depth.or(session.defaults.depth),
            move_time: move_time.or(session.defaults.move_time),
            gtp_column_i: self.gtp_column_i,
            ..session.defaults
        };
        let shorthands = [("Threads", self.threads), ("Hash", self.hash), ("Rules", self.rules)]
            .into_iter()
            .filter_map(|(name, value)| Some((name.into(), value?)));
        for (name, value) in shorthands.chain(self.options) {
            session.set_option(&name, &value).map_err(Failure::usage)?;
        }
        if let Some(path) = launch.problems {
            let all_read =
                protocol::solve_problems(session, &path, &watch_output()?).map_err(failure)?;
            return if all_read { Ok(()) } else { Err(Failure::Reported) };
        }
        let choice = self.protocol.map_or(launch.choice, Choice::Given);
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
