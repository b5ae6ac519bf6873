//! `outflank completions`: a completion script for a shell.

use std::io::{self, Write};

use clap::CommandFactory;
use clap_complete::Shell;

use super::Cli;
use crate::tools::jobs::Outcome;

/// Print the script that lets a shell complete outflank's commands and options
#[derive(clap::Args)]
#[group(skip)]
#[command(after_help = "Examples:
  source <(outflank completions bash)
  outflank completions fish > ~/.config/fish/completions/outflank.fish")]
pub(crate) struct Args {
    /// The shell
    shell: Shell,
}

impl Args {
    pub(crate) fn run(self) -> Outcome {
        // The generator panics if a write fails, so it writes to memory.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Cli::command(), "outflank", &mut script);
        Ok(io::stdout().write_all(&script)?)
    }
}
