//! The speed and memory of `outflank convert`, on all of WTHOR and on large trees:
//! `cargo bench -- records`.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::support::{Fallible, Footprint, WthorArgs, judge};

/// A format, what grows, its usual count, and a game with so many.
type Growth = (&'static str, &'static str, usize, fn(usize) -> String);

/// Ten times each count is close to a reader's limit.
const GROWTHS: [Growth; 8] = [
    ("sgf", "depth", 100, |n| sgf(&("(;C[a]".repeat(n) + &")".repeat(n)))),
    ("pgn", "depth", 100, |n| pgn(&("(1... f6 ".repeat(n) + &")".repeat(n)))),
    ("sgf", "variations", 5000, |n| sgf(&"(;W[f6];B[e6])".repeat(n))),
    ("pgn", "variations", 5000, |n| pgn(&"(1... f6 2. e6) ".repeat(n))),
    ("sgf", "comment", 10_000, |n| sgf(&format!("C[{}]", "A \\] b\n".repeat(n)))),
    ("pgn", "comment", 10_000, |n| pgn(&format!("{{{}}}", "A & b\n".repeat(n)))),
    ("sgf", "notes", 5000, |n| sgf(&"XY[a]YZ[b]".repeat(n))),
    ("pgn", "notes", 5000, |n| pgn(&"{[%a b] c} ".repeat(n))),
];

fn sgf(rest: &str) -> String {
    format!("(;GM[2];B[f5]{rest})\n")
}

fn pgn(rest: &str) -> String {
    format!("[Event \"?\"]\n1. f5 d6 {rest} *\n")
}

impl WthorArgs {
    fn convert(&self, files: &[impl AsRef<Path>], flags: &[&str]) -> Fallible<Footprint> {
        let mut command = Command::new(&self.build.outflank);
        Footprint::of(command.arg("convert").args(files.iter().map(AsRef::as_ref)).args(flags))
    }

    pub fn measure_records(&self) -> Fallible<bool> {
        let listing = fs::read_dir(&self.wthor)
            .map_err(|error| format!("{}: {error}", self.wthor.display()))?;
        let mut years: Vec<PathBuf> = listing.flatten().map(|entry| entry.path()).collect();
        years.retain(|path| path.extension().is_some_and(|end| end.eq_ignore_ascii_case("wtb")));
        let mut is_met = true;
        for format in ["transcript", "ggf", "sgf", "pgn", "wtb", "obf"] {
            let seconds = self.convert(&years, &["--to", format])?.seconds;
            is_met &= judge(
                seconds < 2.0,
                &format!("{} files to {format} in {seconds:.2} s (under 2)", years.len()),
            );
        }

        let folder = tempfile::tempdir()?;
        let [once, tenfold] = ["once", "tenfold"].map(|name| folder.path().join(name));
        for (from, to) in [("wtb", "ggf"), ("transcript", "wtb")] {
            self.convert(&years, &["--to", from, "--output", &once.to_string_lossy()])?;
            fs::write(&tenfold, fs::read(&once)?.repeat(10))?;
            let small = self.convert(&[&once], &["--to", to])?.megabytes;
            let large = self.convert(&[&tenfold], &["--to", to])?.megabytes;
            let finding = format!(
                "{from} to {to}: {small:.1} MB, and {large:.1} MB on ten times the games (flat)"
            );
            is_met &= judge(large < small + 1.0, &finding);
        }
        for (format, what, count, game) in GROWTHS {
            // Enough games that starting the program counts for little.
            let games = (4 << 20) / game(count).len();
            fs::write(&once, game(count).repeat(games))?;
            fs::write(&tenfold, game(10 * count).repeat(games))?;
            let small = self.convert(&[&once], &["--to", format])?.seconds;
            let ratio = self.convert(&[&tenfold], &["--to", format])?.seconds / small;
            let finding =
                format!("{format}: ten times the {what} takes {ratio:.1} times as long (under 15)");
            is_met &= judge(ratio < 15.0, &finding);
        }
        Ok(is_met)
    }
}
