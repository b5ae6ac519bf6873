//! `outflank standings`.

use std::io::{self, Write};

use super::input::InputArgs;
use crate::game::quoted;
use crate::tools::arena::Standings;
use crate::tools::jobs::{Failure, Outcome, warn};
use crate::tools::output::tournament::result;

/// Print the standings and a rating list from saved games
///
/// Players are known by their names, so the files of several matches make one list. Engines that
/// were given no name count as one only if their programs and settings were the same.
#[derive(clap::Args)]
#[group(skip)]
#[command(after_help = "Examples:
  outflank standings games.ggf
  outflank standings round-robin.ggf newcomer.pgn --json")]
pub(crate) struct Args {
    #[command(flatten)]
    input: InputArgs,
    /// Count engines of the same default name as one, whatever their programs and settings
    #[arg(long)]
    by_name: bool,
    /// Print one JSON object, as on the last line of `match --json`
    #[arg(long)]
    json: bool,
}

impl Args {
    pub(crate) fn run(self) -> Outcome {
        let (mut standings, mut outcome) = (Standings::default(), Ok(()));
        for read in self.input.open(None)? {
            let added = read.and_then(|entry| {
                standings
                    .add_record(entry.game, self.by_name)
                    .map_err(|why| entry.origin.error(why))
            });
            if let Err(error) = added {
                error.report();
                outcome = Err(Failure::Reported);
            }
        }
        for name in &standings.doubtful {
            let name = quoted(name);
            warn(format!("{name} counts as one engine, though files of format 1 cannot show it"));
        }
        if standings.games > 0 {
            writeln!(io::stdout(), "{}", result(&standings, &[], self.json))?;
        }
        outcome
    }
}
