//! The speed and memory of `outflank explore` on all of WTHOR: `cargo bench -- archive`.

use std::process::Command;

use crate::support::{Fallible, Footprint, WthorArgs, judge};

const RUNS: usize = 3;
/// Leaves room for the noise of two timings.
const MOST_GROWTH: f64 = 11.5;
const QUERIES: [&[&str]; 5] = [
    &["f5d6c3d3c4f4f6"],
    &["startpos", "--games"],
    &["Rotating Flat (Kling Continuation)"],
    &["tiger", "--player", "tastet marc", "--year", "1990..1999"],
    // A part of a name takes two readings.
    &["--player", "hideshi"],
];

impl WthorArgs {
    /// The quickest run over `copies` of the folder.
    fn explore(&self, query: &[&str], copies: usize) -> Fallible<Footprint> {
        let mut command = Command::new(&self.build.outflank);
        command.arg("explore").args(query).arg("--in").args(vec![&self.wthor; copies]);
        let runs = (0..RUNS).map(|_| Footprint::of(&mut command)).collect::<Fallible<Vec<_>>>()?;
        Ok(runs.into_iter().min_by(|a, b| a.seconds.total_cmp(&b.seconds)).ok_or("no run")?)
    }

    pub fn measure_archive(&self) -> Fallible<bool> {
        let mut is_met = true;
        for query in QUERIES {
            let (once, tenfold) = (self.explore(query, 1)?, self.explore(query, 10)?);
            let finding = format!(
                "{}: {:.2} s (under 0.5) and {:.1} MB; on ten times the games {:.2} s (in \
                 proportion) and {:.1} MB (under 200)",
                query.join(" "),
                once.seconds,
                once.megabytes,
                tenfold.seconds,
                tenfold.megabytes
            );
            let is_linear = tenfold.seconds < MOST_GROWTH * once.seconds;
            is_met &= judge(once.seconds < 0.5 && is_linear && tenfold.megabytes < 200.0, &finding);
        }
        Ok(is_met)
    }
}
