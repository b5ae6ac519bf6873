//! Tunes the numbers in `src/search/tuning.rs` by SPSA: `cargo bench --features tune -- tune`.
//!
//! Each step moves every number up or down at random, and plays that engine against the one with
//! the opposite changes. All numbers then move towards the side that won, by its margin in discs.

use std::process::Command;

use outflank::{PARAMETERS, Parameter};

use crate::support::{Fallible, THIS_BUILD, matches, number};

/// How far the two engines lie from the present values, as a share of each range.
const PERTURBATION: f64 = 0.2;
/// A rout says little more than a clear win, and would add noise.
const MOST_DISCS: f64 = 10.0;
const REPORT_STEPS: u32 = 100;

#[derive(clap::Args)]
pub struct Args {
    /// Tune only the numbers whose names hold one of these texts
    names: Vec<String>,
    #[arg(long, default_value_t = 3000)]
    steps: u32,
    /// The pairs of games in each step, which are played at once
    #[arg(long, default_value_t = 1)]
    pairs: u32,
    #[arg(long, default_value = "0.2", value_name = "SECONDS[+INCREMENT]")]
    clock: String,
    /// The share of its range that a number moves for each disc of margin, half way through
    #[arg(long, default_value_t = 0.0012)]
    rate: f64,
}

struct Estimate {
    parameter: &'static Parameter,
    value: f64,
}

impl Estimate {
    /// The value, moved by a share of its range.
    fn moved(&self, share: f64) -> f64 {
        let [least, most] =
            [self.parameter.range.start(), self.parameter.range.end()].map(|&end| f64::from(end));
        (self.value + share * (most - least)).clamp(least, most)
    }
}

/// A value for `OUTFLANK_TUNING`.
fn tuning(estimates: &[Estimate], mut value: impl FnMut(usize, &Estimate) -> f64) -> String {
    let item = |(at, one): (usize, &Estimate)| format!("{}={}", one.parameter.name, value(at, one));
    Vec::from_iter(estimates.iter().enumerate().map(item)).join(",")
}

impl Args {
    /// The first engine's mean margin in discs.
    fn play(&self, tunings: [String; 2], seed: u32) -> Fallible<f64> {
        let mut command = Command::new(THIS_BUILD);
        let (pairs, games, clock) = (self.pairs, 2 * self.pairs, &self.clock);
        let flags =
            format!("match -j {pairs} --games {games} --clock {clock} --seed {seed} --hash 4");
        command.args(flags.split(' ')).args([
            "--option",
            "OwnBook=false",
            "--option",
            "MoveOverhead=1",
        ]);
        for tuning in tunings {
            let program = shell_words::quote(THIS_BUILD);
            command.args(["--engine", &format!("uci:env OUTFLANK_TUNING={tuning} {program}")]);
        }
        Ok(number(&matches::run(command, |_, _| {})?["mean_discs"]).clamp(-MOST_DISCS, MOST_DISCS))
    }
}

pub fn run(args: &Args) -> Fallible<bool> {
    let mut random = fastrand::Rng::with_seed(0);
    let is_wanted = |one: &&Parameter| {
        args.names.is_empty() || args.names.iter().any(|name| one.name.contains(name))
    };
    let first =
        |parameter: &'static Parameter| Estimate { parameter, value: parameter.default.into() };
    let mut estimates = Vec::from_iter(PARAMETERS.iter().filter(is_wanted).map(first));
    for step in 1..=args.steps {
        let signs =
            Vec::from_iter(estimates.iter().map(|_| if random.bool() { 1.0 } else { -1.0 }));
        // Rounding at random lets a whole number feel a change of less than one.
        let tunings = [PERTURBATION, -PERTURBATION].map(|share| {
            tuning(&estimates, |at, one| (one.moved(share * signs[at]) + random.f64()).floor())
        });
        let rate = args.rate * (1.5 - f64::from(step) / f64::from(args.steps));
        let margin = args.play(tunings, step)?;
        for (one, sign) in estimates.iter_mut().zip(signs) {
            one.value = one.moved(rate * margin * sign);
        }
        if step % REPORT_STEPS == 0 || step == args.steps {
            println!("{step}: {}", tuning(&estimates, |_, one| one.value.round()));
        }
    }
    Ok(true)
}
