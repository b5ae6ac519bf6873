//! `outflank convert`.

use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::{Path, PathBuf};

use clap::ValueEnum;

use super::filter::FilterFlags;
use super::flags::RulesFlag;
use super::input::{InputArgs, Watch};
use crate::game::quoted;
use crate::platform::storage::is_input;
use crate::record::{Conversion, Format, Reader, Sameness, Tidying};
use crate::tools::jobs::{Failure, Outcome, is_standard_stream, spare_inputs, warn};

/// Write games and positions in another format
///
/// The input's format is told from its content. A game that is bad, or that the target cannot
/// express, is reported and left out.
#[derive(clap::Args)]
#[group(skip)]
#[command(after_help = "Examples:
  outflank convert WTH_2024.wtb --to pgn
  outflank convert club/*.sgf --output club.ggf
  outflank convert club archive.pgn --unique --f5 --output games.csv
  outflank convert '1. F5 d6  2. C3' --to obf")]
pub(crate) struct Args {
    #[command(flatten)]
    input: InputArgs,
    /// The format to write [default: that of the output's extension]
    #[arg(long, value_name = "FORMAT", ignore_case = true, required_unless_present_any = ["output", "csv", "json"])]
    to: Option<Target>,
    /// The same as --to csv
    #[arg(long, conflicts_with = "to")]
    csv: bool,
    /// The same as --to jsonl: one JSON object a line
    #[arg(long, conflicts_with_all = ["to", "csv"])]
    json: bool,
    /// Leave out a game that repeats an earlier one, in any mirror image
    #[arg(long, value_name = "BY", num_args = 0..=1, require_equals = true, default_missing_value = "game")]
    unique: Option<Unique>,
    /// Turn or mirror each game so that it begins with f5
    #[arg(long)]
    f5: bool,
    /// The file to write [default: standard output]
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Replace an existing output file even if games were left out
    #[arg(long, requires = "output")]
    force: bool,
    #[command(flatten)]
    rules: RulesFlag,
    #[command(flatten)]
    filter: FilterFlags,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Target {
    /// A line for each game, in lower case and without passes
    #[value(alias = "txt")]
    Transcript,
    /// For NBoard, Edax and GGS
    Ggf,
    /// For Quarry, Cassio and Edax
    Sgf,
    /// Tags and numbered moves
    Pgn,
    /// A WTHOR database; with --output, its name files too
    #[value(alias = "wthor")]
    Wtb,
    /// A line for each game's last position
    Obf,
    /// A picture in text of each game's last position
    Diagram,
    /// The numbered grid of a score sheet
    #[value(alias = "sheet")]
    Grid,
    /// A drawing of one game's last position
    Svg,
    /// A table with a row for each game
    Csv,
    /// That table as an array of objects
    Json,
    /// That table as one object a line
    #[value(alias = "ndjson")]
    Jsonl,
}

#[derive(Clone, Copy, ValueEnum)]
enum Unique {
    /// The same moves, players and year
    Game,
    /// The same moves, whoever played them
    Moves,
}

impl Target {
    fn of_file(path: &Path) -> Option<Target> {
        Target::from_str(path.extension()?.to_str()?, true).ok()
    }

    fn format(self) -> Format {
        match self {
            Target::Transcript => Format::Transcript,
            Target::Ggf => Format::Ggf,
            Target::Sgf => Format::Sgf,
            Target::Pgn => Format::Pgn,
            Target::Wtb => Format::Wthor,
            Target::Obf => Format::Obf,
            Target::Diagram => Format::Diagram,
            Target::Grid => Format::Grid,
            Target::Svg => Format::Svg,
            Target::Csv => Format::Csv,
            Target::Json => Format::Json,
            Target::Jsonl => Format::JsonLines,
        }
    }
}

/// A format by one of the names that `--to` takes.
pub(crate) fn format_named(name: &str) -> Result<Format, String> {
    Target::from_str(name, true).map(Target::format).map_err(|_| {
        let known = Target::value_variants().iter().filter_map(Target::to_possible_value);
        let known = Vec::from_iter(known.map(|value| value.get_name().to_owned())).join(", ");
        format!("unknown format {}; the formats are {known}", quoted(name))
    })
}

impl Args {
    pub(crate) fn run(self) -> Outcome {
        let path = self.output.as_deref().filter(|path| !is_standard_stream(path));
        let by_flag = self.csv.then_some(Target::Csv).or(self.json.then_some(Target::Jsonl));
        let target = self.to.or(by_flag).or_else(|| Target::of_file(path?));
        let format = target
            .ok_or_else(|| Failure::usage("the output's name does not tell a format; give --to"))?
            .format();
        let is_terminal = io::stdout().is_terminal();
        if path.is_none() && is_terminal && format == Format::Wthor {
            return Err(Failure::usage("WTHOR is binary; give --output FILE"));
        }
        path.map(|path| spare_inputs(path, &self.filter.position)).transpose()?;
        let mut input = self.input.open(self.rules.given()?)?;
        self.filter.apply(&mut input, self.rules.given()?)?;
        let mut watch = Watch::new();
        let games = watch.count(input);
        let sameness = self.unique.map(|by| match by {
            Unique::Game => Sameness::Game,
            Unique::Moves => Sameness::Moves,
        });
        let mut tidying = Tidying::new(sameness, self.f5);
        let games = games.filter_map(|read| read.map(|entry| tidying.take(entry)).transpose());
        let conversion = Conversion { games, format, refused: |error| watch.refuse(error), warn };
        let buffer_bytes = if is_terminal { 0 } else { 1 << 16 };
        match path {
            Some(path) => {
                let as_input = is_input(path, self.input.arguments()).then(|| Reader::open(path));
                let rules = self.rules.given()?;
                let as_input = as_input.transpose()?.map(|reader| reader.with_rules(rules));
                conversion
                    .save(path, self.force, as_input)
                    .map_err(|error| Failure::in_file(path, error))?
            }
            None => conversion.write_to(BufWriter::with_capacity(buffer_bytes, io::stdout()))?,
        }
        if sameness.is_some() {
            drop(writeln!(io::stderr(), "duplicates left out: {}", tidying.duplicates()));
        }
        watch.outcome()
    }
}
