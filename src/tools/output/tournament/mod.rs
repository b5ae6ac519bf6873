//! What a run prints as it goes: a line for each game, the live standings, and warnings.

mod json;
mod table;

use std::collections::HashSet;
use std::io::{self, IsTerminal, Write};

use indicatif::ProgressBar;

use crate::record::Ending;
use crate::tools::arena::{Entrant, Fixture, Played, Protocol, Standings, Tournament};
use crate::tools::jobs::{progress_bar, warn};

const REPEATS: &str = "games repeat move for move, which adds nothing to the result: \
    the engines play alike, or there are too few openings";

/// An engine that uses less of its time than this is pointed out.
const LITTLE_TIME: f64 = 0.2;

pub(crate) struct Reporter<'a> {
    tournament: &'a Tournament,
    json: bool,
    progress: ProgressBar,
    /// The pairs at the last line about the test.
    pairs: u64,
    /// Each warning is given once.
    warnings: HashSet<String>,
}

impl<'a> Reporter<'a> {
    pub(crate) fn new(
        tournament: &'a Tournament,
        standings: &Standings,
        json: bool,
    ) -> Reporter<'a> {
        let progress = progress_bar(Some(tournament.schedule.games()), "games");
        let reporter = Reporter { tournament, json, progress, pairs: 0, warnings: HashSet::new() };
        reporter.show(standings);
        reporter.progress.reset_eta();
        reporter
    }

    fn show(&self, standings: &Standings) {
        self.progress.set_position(standings.games);
        if !self.progress.is_hidden() {
            self.progress.set_message(format!("\n{}", table::standings(standings)));
        }
    }

    pub(crate) fn game(
        &mut self,
        fixture: &Fixture,
        played: &Played,
        standings: &Standings,
    ) -> io::Result<()> {
        let line = match self.json {
            true => json::game(fixture, played, standings).to_string(),
            false => {
                table::game(fixture, played) + &self.test_progress(standings).unwrap_or_default()
            }
        };
        let repeats = (standings.repeats > 0).then(|| REPEATS.into());
        let warnings = repeats.into_iter().chain(self.depth_advice(fixture, played));
        self.progress.suspend(|| {
            warnings.filter(|warning| self.warnings.insert(warning.clone())).for_each(warn);
            writeln!(io::stdout(), "{line}")
        })?;
        self.show(standings);
        Ok(())
    }

    /// A log does not get the live standings, so it gets the state of the test after each pair.
    fn test_progress(&mut self, standings: &Standings) -> Option<String> {
        let is_logged = self.progress.is_hidden() || !io::stdout().is_terminal();
        let (state, pairs) = (standings.sprt?, standings.total(0).pairs.iter().sum());
        (is_logged && std::mem::replace(&mut self.pairs, pairs) != pairs)
            .then(|| format!("\nAfter {} games: {}", standings.games, table::sprt(state)))
    }

    /// NBoard has no command for the clock, so an engine may not know that it has one.
    fn depth_advice(&self, fixture: &Fixture, played: &Played) -> Option<String> {
        let side = played.forfeiter().filter(|_| played.result.ending == Ending::Timeout)?;
        let loser = &self.tournament.entrants[fixture.seats[side.index()]];
        (loser.protocol == Protocol::NBoard).then(|| {
            format!("many nboard engines ignore the clock: give {} depth=N clock=none", loser.name)
        })
    }

    /// Prints the result, of however many games were played.
    pub(crate) fn finish(self, standings: &Standings) -> io::Result<()> {
        self.progress.finish_and_clear();
        if standings.games == 0 {
            return Ok(());
        }
        let gap = if self.json { "" } else { "\n" };
        let entrants = &self.tournament.entrants;
        writeln!(io::stdout(), "{gap}{}", result(standings, entrants, self.json))?;
        for (index, Entrant { name, limit, .. }) in entrants.iter().enumerate() {
            let used = standings.conduct(index).time_used(*limit);
            if let Some(used) = used.filter(|&used| used < LITTLE_TIME) {
                warn(format!(
                    "{name} used only {:.0}% of its time: it may have a limit of its own, or misread {limit}",
                    100.0 * used
                ));
            }
        }
        Ok(())
    }
}

/// The standings after at least one game. Of games from files, the `entrants` are not known.
pub(crate) fn result(standings: &Standings, entrants: &[Entrant], json: bool) -> String {
    match json {
        true => json::result(standings, entrants).to_string(),
        false => table::result(standings, entrants),
    }
}

fn rules(standings: &Standings) -> String {
    Vec::from_iter(standings.rules.iter().map(ToString::to_string)).join(" and ")
}
