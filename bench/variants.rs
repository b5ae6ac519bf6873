//! Solving 6x6, and the speed of the 10x10 kernels: `cargo bench -- variants`.

use std::fs;
use std::ops::RangeInclusive;

use outflank::Position;

use crate::support::{Build, Fallible, judge, number};

/// The rules, and what is published of their value: for anti, only that Black wins.
const SOLVES: [(&str, RangeInclusive<f64>); 3] =
    [("6x6", -4.0..=-4.0), ("6x6,parallel", -2.0..=-2.0), ("6x6,anti", 1.0..=36.0)];

const PERFT_RUNS: usize = 5;

#[derive(clap::Args)]
pub struct Args {
    /// `perft`, or rules to solve
    #[arg(default_values = ["perft", "6x6", "6x6,parallel", "6x6,anti"])]
    cases: Vec<String>,
    #[command(flatten)]
    build: Build,
}

impl Args {
    fn perft(&self) -> Fallible<bool> {
        let speed = |rules: &str| -> Fallible<f64> {
            let answers =
                self.build.answers(&format!("perft --threads 1 --rules {rules}"), "11")?;
            let total = answers.last().ok_or("no count")?;
            Ok(number(&total["nodes"]) / number(&total["seconds"]))
        };
        // A run lasts under a second, so one stall would decide a single ratio.
        let ratios = (0..PERFT_RUNS).map(|_| Ok(speed("10x10")? / speed("othello")?));
        let mut ratios = ratios.collect::<Fallible<Vec<f64>>>()?;
        ratios.sort_by(f64::total_cmp);
        let ratio = ratios[PERFT_RUNS / 2];
        Ok(judge(ratio >= 0.25, &format!("10x10 perft at {ratio:.2} of the 8x8 rate (0.25)")))
    }

    fn solve(&self, rules: &str) -> Fallible<bool> {
        let file = tempfile::Builder::new().suffix(".obf").tempfile()?;
        fs::write(&file, format!("{};\n", Position::start(rules.parse()?)))?;
        let answers = self
            .build
            .answers(&format!("solve --threads 2 --jobs 1 --hash 2048 --rules {rules}"), &file)?;
        let answer = answers.first().ok_or("no answer")?;
        let [score, seconds, nodes] =
            ["score", "seconds", "nodes"].map(|field| number(&answer[field]));
        let known = SOLVES.iter().find(|(name, _)| *name == rules).map(|(_, values)| values);
        let right =
            answer["basis"] == "exact" && known.is_none_or(|values| values.contains(&score));
        let finding = format!(
            "{rules} is {score:+} in {seconds:.1} s and {:.0} M nodes (300 s)",
            nodes / 1e6
        );
        Ok(judge(right && seconds < 300.0, &finding))
    }

    pub fn measure(self) -> Fallible<bool> {
        self.cases.iter().try_fold(true, |all, case| {
            Ok(all & if case == "perft" { self.perft()? } else { self.solve(case)? })
        })
    }
}
