//! What a run prints as it goes: a line for each game, the live standings, and warnings.

use std::fmt::Display;
use std::io::{self, Write};

use indicatif::ProgressBar;

use super::{json, table};
use crate::arena::{Fixture, Played, Standings, Tournament};
use crate::cli::shared::progress_bar;

pub(super) fn warn(message: impl Display) {
    drop(writeln!(io::stderr(), "warning: {message}"));
}

pub(super) struct Reporter<'a> {
    tournament: &'a Tournament,
    json: bool,
    progress: ProgressBar,
    warned_of_repeats: bool,
}

impl<'a> Reporter<'a> {
    pub(super) fn new(
        tournament: &'a Tournament,
        standings: &Standings,
        json: bool,
    ) -> Reporter<'a> {
        let progress = progress_bar(Some(tournament.schedule.games()), "games");
        let reporter = Reporter { tournament, json, progress, warned_of_repeats: false };
        reporter.show(standings);
        reporter.progress.reset_eta();
        reporter
    }

    fn show(&self, standings: &Standings) {
        self.progress.set_position(standings.games);
        if !self.progress.is_hidden() {
            self.progress
                .set_message(format!("\n{}", table::standings(self.tournament, standings)));
        }
    }

    pub(super) fn game(
        &mut self,
        fixture: &Fixture,
        played: &Played,
        standings: &Standings,
    ) -> io::Result<()> {
        let line = match self.json {
            true => json::game(fixture, played).to_string(),
            false => table::game(fixture, played),
        };
        self.progress.suspend(|| {
            if standings.repeats > 0 && !std::mem::replace(&mut self.warned_of_repeats, true) {
                warn(
                    "games repeat move for move, which adds nothing to the result: \
                     the engines play alike, or there are too few openings",
                );
            }
            writeln!(io::stdout(), "{line}")
        })?;
        self.show(standings);
        Ok(())
    }

    /// Prints the result, of however many games were played.
    pub(super) fn finish(self, standings: &Standings) -> io::Result<()> {
        self.progress.finish_and_clear();
        if standings.games == 0 {
            return Ok(());
        }
        match self.json {
            true => writeln!(io::stdout(), "{}", json::result(self.tournament, standings)),
            false => writeln!(io::stdout(), "\n{}", table::result(self.tournament, standings)),
        }
    }
}
