//! The built-in book's quality, and the cost of a large book: `cargo bench -- book CASE`.

use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;

use clap::ValueEnum;
use outflank::{Basis, Engine, Goal, Position, Request, Setting, Square};
use serde_json::Value;

use crate::book_quality;
use crate::support::{Build, Fallible, Footprint, all, judge, number, output_of};

#[derive(Clone, Copy, ValueEnum)]
enum Case {
    /// Size, the start's value, and agreement with tournament play and with proved bounds
    Quality,
    /// How far the values of the most played positions are from searches ten times as long
    Drift,
    /// Whether books grown from positions that can be solved have the truth within their bounds
    Bounds,
    /// Importing, opening and looking up in a synthetic book
    Large,
    /// Whether the Edax whose command is in EDAX opens an exported book
    Edax,
    /// Games with the book against games without it
    Match,
}

#[derive(clap::Args)]
pub struct Args {
    #[arg(default_values = ["quality", "large", "edax"])]
    cases: Vec<Case>,
    /// The book to measure
    #[arg(long, default_value = "data/othello.book", value_name = "FILE")]
    book: PathBuf,
    /// The folder of sample files
    #[arg(long, default_value = "../shared/samples", value_name = "FOLDER")]
    samples: PathBuf,
    /// The size of the synthetic book
    #[arg(long, default_value_t = 10_000_000)]
    positions: usize,
    /// The length of the match [default: each opening with both colours]
    #[arg(long, value_name = "N")]
    games: Option<u64>,
    /// More flags for `outflank match`, such as "-j 2 --out games.ggf"
    #[arg(long, value_name = "FLAGS", default_value = "", allow_hyphen_values = true)]
    with: String,
    #[command(flatten)]
    bounds: crate::book_bounds::Args,
    #[command(flatten)]
    build: Build,
}

/// The lines that `command` prints when it is given `input`.
fn ask(command: &mut Command, input: &str) -> Fallible<Vec<String>> {
    let file = tempfile::NamedTempFile::new()?;
    fs::write(&file, input)?;
    Ok(output_of(command.stdin(file.reopen()?))?.lines().map(String::from).collect())
}

impl Args {
    pub fn measure(&self) -> Fallible<bool> {
        all(self.cases.iter().map(|case| match case {
            Case::Quality => book_quality::quality(&self.book, &self.samples),
            Case::Drift => book_quality::drift(
                &self.build,
                &self.book,
                &self.samples,
                self.fact("depth")? as u32,
            ),
            Case::Bounds => self.bounds.measure(&self.build),
            Case::Large => self.large(),
            Case::Edax => self.edax(),
            Case::Match => {
                crate::book_match::play(&self.build.outflank, &self.book, self.games, &self.with)
            }
        }))
    }

    fn book_command(&self, name: &str, book: &Path) -> Command {
        let mut command = Command::new(&self.build.outflank);
        command.args(["book", name]).arg(book);
        command
    }

    /// A number from the book's summary.
    fn fact(&self, name: &str) -> Fallible<f64> {
        let summary = output_of(self.book_command("check", &self.book).arg("--json"))?;
        Ok(number(&serde_json::from_str::<Value>(&summary)?[name]))
    }

    fn large(&self) -> Fallible<bool> {
        let folder = tempfile::tempdir()?;
        let [edax_book, book] = ["book.dat", "large.book"].map(|name| folder.path().join(name));
        let probes = write_synthetic_book(&edax_book, self.positions)?;
        let import = Footprint::of(self.book_command("import", &edax_book).arg(&book))?;
        println!(
            "{} positions imported in {:.0} s, as {} bytes",
            self.positions,
            import.seconds,
            book.metadata()?.len()
        );

        let mut engine = Engine::new()?;
        let start = Instant::now();
        engine.configure(Setting::BookFile(Some(book)))?;
        let opening = start.elapsed().as_secs_f64() * 1e3;
        engine.configure(Setting::BookVariety(outflank::Score::from_discs(64)))?;
        let start = Instant::now();
        for &position in &probes {
            let mut request = Request::new(position, Goal::Play);
            request.limits.depth = Some(1);
            if engine.search(&request).best().basis != Basis::Book {
                return Err(format!("the book has no move for {position}").into());
            }
        }
        let each = start.elapsed().as_secs_f64() * 1e3 / probes.len() as f64;
        Ok(judge(
            import.megabytes < 1000.0,
            &format!("the import needed {:.0} MB (under 1000)", import.megabytes),
        ) & judge(opening < 100.0, &format!("opened in {opening:.1} ms (under 100)"))
            & judge(each < 1.0, &format!("{each:.3} ms for a move and its line (under 1)")))
    }

    fn edax(&self) -> Fallible<bool> {
        let words = shell_words::split(&std::env::var("EDAX").unwrap_or_default())?;
        let Some((program, flags)) = words.split_first() else {
            println!("Edax was not tried: EDAX is not set");
            return Ok(true);
        };
        let folder = tempfile::tempdir()?;
        let exported = folder.path().join("book.dat");
        ask(self.book_command("export", &self.book).arg(&exported), "")?;
        let mut edax = Command::new(program);
        let lines = ask(edax.args(flags).arg("-book-file").arg(exported), "book info\n")?;
        let expected = format!("Positions: {} ", self.fact("positions")?);
        Ok(judge(
            lines.iter().any(|line| line.contains(&expected)),
            &format!("Edax reports {expected}"),
        ))
    }
}

/// `start`, and the position after each of up to `plies` random moves.
fn random_line(start: Position, plies: usize, random: &mut fastrand::Rng) -> Vec<Position> {
    let step = |at: &Position| at.play(random.choice(at.legal_moves())?).ok();
    std::iter::successors(Some(start), step).take(plies + 1).collect()
}

/// Writes the positions of random games as an Edax book, and returns some that have a book move.
fn write_synthetic_book(path: &Path, size: usize) -> Fallible<Vec<Position>> {
    // Later positions hardly ever repeat, so the book is as large as its file says.
    const FIRST_PLY: usize = 20;
    const LAST_PLY: usize = 45;
    let mut file = BufWriter::new(File::create(path)?);
    file.write_all(b"XADEKOOB\x04\x04\xE9\x07\x01\x01\0\0\0\0")?;
    file.write_all([21, 10, 2, 1, 0, size as i32].map(i32::to_le_bytes).as_flattened())?;
    let mut random = fastrand::Rng::with_seed(1);
    let lines = std::iter::repeat_with(|| random_line(Position::default(), LAST_PLY, &mut random));
    let mut probes = Vec::new();
    let positions = lines
        .filter(|line| line.len() > LAST_PLY)
        .flat_map(|line| line.into_iter().skip(FIRST_PLY));
    for (index, position) in positions.take(size).enumerate() {
        let mut discs = [0u64; 4];
        for bit in 0..64 {
            if let Some(color) = Square::new(bit % 8, bit / 8).and_then(|at| position.disc_at(at)) {
                discs[usize::from(color != position.side_to_move())] |= 1 << bit;
            }
        }
        file.write_all(discs.map(u64::to_le_bytes).as_flattened())?;
        // A value and bounds of zero, no links, level 21, and no leaf.
        file.write_all(&[0, 0, 0, 0, 0, 0, 0, 21, 0x81, 65])?;
        if index % (100 * (LAST_PLY + 1 - FIRST_PLY)) == 0 && index + 1 < size {
            probes.push(position);
        }
    }
    file.flush()?;
    Ok(probes)
}
