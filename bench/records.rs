//! The speed and memory of `outflank convert` on all of WTHOR: `cargo bench -- records`.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::support::{Fallible, Footprint, WthorArgs, judge};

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
        Ok(is_met)
    }
}
