//! The built-in book's quality, and the cost of a large book: `cargo bench -- book CASE`.

use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;

use clap::ValueEnum;
use outflank::{Basis, Engine, Format, Goal, Position, Reader, Request, Setting, Square};
use serde_json::Value;

use crate::support::{Build, Fallible, Footprint, all, judge, number, output_of};

#[derive(Clone, Copy, ValueEnum)]
enum Case {
    /// Size, the start's value, and agreement with tournament play and with proved bounds
    Quality,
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
            Case::Quality => self.quality(),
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

    fn size(&self, book: &Path) -> Fallible<f64> {
        let summary = ask(self.book_command("check", book).arg("--json"), "")?.concat();
        Ok(number(&serde_json::from_str::<Value>(&summary)?["positions"]))
    }

    /// The book's value of each position, if it has one.
    fn values(&self, positions: &[Position]) -> Fallible<Vec<Option<f64>>> {
        let boards: String = positions.iter().map(|position| format!("{position};\n")).collect();
        let pages = ask(self.book_command("show", &self.book).args(["-", "--json"]), &boards)?;
        pages
            .iter()
            .map(|page| Ok(serde_json::from_str::<Value>(page)?["score"].as_f64()))
            .collect()
    }

    fn quality(&self) -> Fallible<bool> {
        let (size, bytes) = (self.size(&self.book)?, self.book.metadata()?.len());
        let start = self.values(&[Position::default()])?[0].unwrap_or(f64::NAN);
        let is_met = judge(size >= 20_000.0, &format!("{size} positions (at least 20,000)"))
            & judge(bytes < 1_300_000, &format!("{bytes} bytes (under 1,300,000)"))
            & judge(start.abs() <= 1.0, &format!("the start is worth {start:+.2} (within 1)"));

        let mut reached = Vec::new();
        for game in Reader::open(self.samples.join("wthor/WTH_2024.wtb"))? {
            let game = game?;
            if !game.to_text(Format::Pgn)?.contains("(XOT)") {
                reached
                    .push(game.moves().take(8).try_fold(game.start(), |at, next| at.play(next))?);
            }
        }
        let share =
            100.0 * self.values(&reached)?.iter().flatten().count() as f64 / reached.len() as f64;
        let finding = format!(
            "{share:.1}% of {} games of 2024 are in the book after 8 moves (80%)",
            reached.len()
        );
        let is_met = is_met & judge(share >= 80.0, &finding);
        self.report_proved_bounds().map(|()| is_met)
    }

    /// A row's window tells what was proved: from -64 that Black has a draw, up to 64 that White has.
    fn report_proved_bounds(&self) -> Fallible<()> {
        let path = self.samples.join("solved-values/empty50_tasklist_edax_knowledge.csv");
        let positions: Vec<Position> =
            Reader::open(&path)?.flatten().map(|game| game.position()).collect();
        let mut errors = Vec::new();
        for (row, value) in fs::read_to_string(&path)?.lines().skip(1).zip(self.values(&positions)?)
        {
            let Some(value) = value else { continue };
            let below = if row.contains(",-64,") { -value } else { 0.0 };
            let above = if row.ends_with(",64") { value } else { 0.0 };
            errors.push(below.max(above));
        }
        let within = |discs| errors.iter().filter(|&&error| error <= discs).count();
        println!(
            "of {} proved bounds, {} are of positions in the book: {} agree, {} to within a disc",
            positions.len(),
            errors.len(),
            within(0.0),
            within(1.0)
        );
        Ok(())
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
        let expected = format!("Positions: {} ", self.size(&self.book)?);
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
