//! `outflank play`: a game in the terminal.

use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::value_parser;

use super::flags::EngineFlags;
use super::input::ReadingFlags;
use crate::engine::Setting;
use crate::engine::options::LEVELS;
use crate::game::Rules;
use crate::tools::arena::TimeControl;
use crate::tools::jobs::{Failure, Outcome, is_standard_stream};
use crate::tools::terminal::{Host, Pick, Screen, Seat, Start, Theme, Transcript, opponent};

/// Play a game in the terminal
///
/// Type a move such as f5, click on a square, or use the arrow keys and Enter. `help` lists the
/// other commands. A saved game goes on with its own rules, side, level and clocks.
#[derive(clap::Args)]
#[group(skip)]
#[command(after_help = "Examples:
  outflank play --side white --level 8
  outflank play --clock 300+2 --save evening.ggf
  outflank play --rules octagon --theme wood
  outflank play WTH_2024.wtb --game random --empties 16")]
pub(crate) struct Args {
    /// A game or position to go on from: a file, or the moves or board themselves
    #[arg(value_name = "GAME", allow_hyphen_values = true)]
    source: Option<PathBuf>,
    /// Which game of the file, from 1, or random
    #[arg(long, value_name = "N", requires = "source")]
    game: Option<Pick>,
    /// Take up the game where it first has at most N empty squares
    #[arg(long, value_name = "N", requires = "source")]
    empties: Option<u32>,
    /// Start after a few drawn moves that leave the game even, as in XOT
    #[arg(long, visible_alias = "xot", conflicts_with = "source")]
    even_opening: bool,
    /// The side that you play [default: black; in a game from elsewhere, the side to move, or both if it is over]
    #[arg(long, ignore_case = true)]
    side: Option<Seat>,
    /// The engine's strength, from 1 to 20 [default: 5; with --book, 20]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(LEVELS))]
    level: Option<u64>,
    /// Each side's time for the game, and what each move adds
    #[arg(long, value_name = "SECONDS[+INCREMENT]")]
    clock: Option<TimeControl>,
    /// The longest that a hint takes, and without a clock the engine's move
    #[arg(long, value_name = "MS", default_value_t = 1000, value_parser = value_parser!(u32).range(1..))]
    movetime: u32,
    /// Keep the game in FILE after every move; if it is there already, go on with it
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// The board's colours [default: green; plain without a terminal or under NO_COLOR]
    #[arg(long, ignore_case = true)]
    theme: Option<Theme>,
    /// Print one board after another and read lines, as without a terminal
    #[arg(long)]
    plain: bool,
    /// The rule set, such as 6x6,anti,holes=b2 [default: othello]
    #[arg(long, value_name = "WORDS")]
    rules: Option<String>,
    /// Decides every random choice [default: another in each run]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// The opening book that level 20 plays from [default: the built-in one]
    #[arg(long, value_name = "FILE")]
    book: Option<PathBuf>,
    /// Set an option of the engine, such as BookVariety=200 or OwnBook=false; may be repeated
    #[arg(short, long = "option", value_name = "NAME=VALUE", value_parser = parse_setting)]
    options: Vec<Setting>,
    #[command(flatten)]
    engine: EngineFlags,
    #[command(flatten)]
    reading: ReadingFlags,
}

impl Args {
    pub(crate) fn run(self) -> Outcome {
        let (source, save) = (self.source.as_deref(), self.save.as_deref());
        if source.is_some_and(is_standard_stream) {
            return Err(Failure::usage("play reads your moves from standard input, not the game"));
        }
        let by_option = self.options.iter().rev().find_map(opponent::seed_of);
        let seed = by_option.or(self.seed).unwrap_or_else(|| fastrand::u64(..));
        let rules = self.rules.as_deref().map(|words| Rules::parse(words, seed));
        let rules = rules.transpose().map_err(Failure::usage)?;
        let (pick, empties, draws_opening) = (self.game, self.empties, self.even_opening);
        let is_resumed = save.is_some_and(Path::exists);
        let open = &|source: &Path| self.reading.open(&[source], rules);
        let mut setup =
            Start { source, open, pick, empties, draws_opening, rules, seed, save }.set_up()?;
        let session = &mut setup.session;

        let mut settings = Vec::from_iter(self.seed.map(Setting::Seed));
        settings.extend(self.book.map(|book| Setting::BookFile(Some(book))));
        if !is_resumed && settings.iter().chain(&self.options).any(opponent::is_own_book) {
            session.level = *LEVELS.end() as u8;
        }
        settings.extend(self.options);
        settings.extend(self.level.map(|level| Setting::Level(level as u8)));
        session.seat = self.side.unwrap_or(session.seat);
        if let Some(clock) = self.clock {
            session.set_clock(clock.into());
        }
        let engine = opponent::start(&self.engine.engines(), settings, session)?;

        let fills_screen = !self.plain && has_capable_terminal();
        let shuns_colour = std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty());
        let usual_theme = if fills_screen && !shuns_colour { Theme::Green } else { Theme::Plain };
        let move_time = Duration::from_millis(self.movetime.into());
        let mut host = Host::new(setup, engine, move_time, self.theme.unwrap_or(usual_theme))?;
        let outcome = if fills_screen {
            host.run(&mut Screen::open()?)
        } else {
            host.run(&mut Transcript::open()?)
        };
        let farewell = io::stdout().write_all(host.farewell().as_bytes());
        outcome.and(farewell.map_err(Failure::from))
    }
}

fn parse_setting(text: &str) -> Result<Setting, String> {
    let (name, value) = text.split_once('=').ok_or("expected NAME=VALUE")?;
    Setting::parse(name.trim(), value.trim()).map_err(|error| error.to_string())
}

fn has_capable_terminal() -> bool {
    let is_dumb = std::env::var_os("TERM").is_some_and(|name| name == "dumb");
    io::stdin().is_terminal() && io::stdout().is_terminal() && !is_dumb
}
