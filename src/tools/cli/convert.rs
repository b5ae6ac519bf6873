//! `outflank convert`.

use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::PathBuf;

use clap::ValueEnum;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};

use super::batch::PlyFlags;
use super::filter::FilterFlags;
use super::flags::RulesFlag;
use super::input::{InputArgs, Watch};
use crate::record::Format;
use crate::tools::conversion::{Conversion, Sameness, Tidying};
use crate::tools::jobs::{Failure, Outcome, is_standard_stream, spare_inputs};

/// Write games and positions in another format
///
/// The input's format is told from its content. A game that is bad, or that the target cannot
/// express, is reported and left out. SGF and PGN keep all that a game has; a file in another
/// format gets a warning that names what it leaves out.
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
    #[arg(long, value_name = "FORMAT", ignore_case = true, value_parser = format_parser(), required_unless_present_any = ["output", "csv", "json"])]
    to: Option<Format>,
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
    #[command(flatten)]
    cut: PlyFlags,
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

fn format_parser() -> impl TypedValueParser<Value = Format> {
    let help = |format| match format {
        Format::Transcript => "A line for each game, in lower case and without passes",
        Format::Ggf => "For NBoard, Edax and GGS",
        Format::Sgf => "For Quarry, Cassio and Edax; with variations and comments",
        Format::Pgn => "Tags and numbered moves; with variations and comments",
        Format::Wthor => "A WTHOR database; with --output, its name files too",
        Format::Obf => "A line for each game's last position",
        Format::Diagram => "A picture in text of each game's last position",
        Format::Grid => "The numbered grid of a score sheet",
        Format::Svg => "A drawing of one game's last position",
        Format::Csv => "A table with a row for each game",
        Format::Json => "That table as an array of objects",
        Format::JsonLines => "That table as one object a line",
    };
    let value = |it: Format| PossibleValue::new(it.name()).aliases(&it.names()[1..]).help(help(it));
    PossibleValuesParser::new(Format::all().map(value)).try_map(|name| name.parse::<Format>())
}

#[derive(Clone, Copy, ValueEnum)]
enum Unique {
    /// The same moves, players and year
    Game,
    /// The same moves, whoever played them
    Moves,
}

impl Args {
    pub(crate) fn run(self) -> Outcome {
        let path = self.output.as_deref().filter(|path| !is_standard_stream(path));
        let by_flag = self.csv.then_some(Format::Csv).or(self.json.then_some(Format::JsonLines));
        let format = self.to.or(by_flag).or_else(|| Format::of_path(path?));
        let format = format
            .ok_or_else(|| Failure::usage("the output's name does not tell a format; give --to"))?;
        let is_terminal = io::stdout().is_terminal();
        if path.is_none() && is_terminal && format == Format::Wthor {
            return Err(Failure::usage("WTHOR is binary; give --output FILE"));
        }
        let mut input = self.input.open(self.rules.given()?)?;
        let own = path.map(|path| input.sources_at(path)).unwrap_or_default();
        if let Some(path) = path {
            spare_inputs(path, &self.filter.position)?;
            // A file of games may be rewritten, but not a file of names.
            spare_inputs(path, self.input.arguments().filter(|_| own.is_empty()))?;
        }
        self.filter.apply(&mut input, self.rules.given()?)?;
        let sameness = self.unique.map(|by| match by {
            Unique::Game => Sameness::Game,
            Unique::Moves => Sameness::Moves,
        });
        let (mut tidying, mut watch) = (Tidying::new(sameness, self.f5), Watch::new());
        let mut count = watch.count(std::iter::repeat(()));
        let conversion = Conversion {
            input,
            format,
            cut: self.cut.choice(),
            tidying: &mut tidying,
            watch: &mut |refusal| {
                count.next();
                refusal.into_iter().for_each(|error| watch.refuse(error));
            },
        };
        let buffer_bytes = if is_terminal { 0 } else { 1 << 16 };
        match path {
            Some(path) => conversion
                .save(path, self.force, &own)
                .map_err(|error| Failure::in_file(path, error))?,
            None => conversion.write_to(BufWriter::with_capacity(buffer_bytes, io::stdout()))?,
        }
        if sameness.is_some() {
            drop(writeln!(io::stderr(), "duplicates left out: {}", tidying.duplicates()));
        }
        watch.outcome()
    }
}
