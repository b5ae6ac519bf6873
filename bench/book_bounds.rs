//! Whether a book's bounds hold the truth, and whether more effort brings its values closer to it.
//!
//! Books are grown from positions that can be solved. The margins were fitted on other games.

use std::process::Command;

use outflank::{Engine, Goal, Limits, Position, Request, Rules, Setting};
use serde_json::Value;

use crate::support::{Build, Fallible, all, judge, number, output_of};

/// The times for which each book is grown, as multiples of the least.
const EFFORTS: [u32; 2] = [1, 4];
/// A position of 6x6 is solved far sooner, and so gets this many times less time.
const SMALL_BOARD_HASTE: u32 = 5;
/// Besides its root, this many positions of each larger book are solved.
const SAMPLES: usize = 8;
/// They lie at least this many moves in, which makes them cheap.
const SAMPLES_FROM: u32 = 4;

#[derive(clap::Args)]
#[group(skip)]
pub struct Args {
    /// The books to grow on each board
    #[arg(long, default_value_t = 20, value_name = "N")]
    roots: usize,
    /// The empty squares of a root in Othello; on 6x6 it has two fewer
    #[arg(long, default_value_t = 30, value_name = "N", value_parser = clap::value_parser!(u32).range(22..=32))]
    empties: u32,
    /// The least depth of the books' searches
    #[arg(long, default_value_t = 8, value_name = "DEPTH")]
    depth: u32,
    /// The least time for which a book of Othello is grown
    #[arg(long, default_value_t = 250, value_name = "MS")]
    time: u32,
}

/// A value of a book beside the truth.
#[derive(Clone, Copy)]
struct Check {
    error: f64,
    width: f64,
    /// The share of the way to the bound on its side at which the truth lies.
    reach: f64,
}

impl Check {
    fn of(value: &Value, truth: f64) -> Check {
        let [score, lower, upper] = ["score", "lower", "upper"].map(|field| number(&value[field]));
        let (error, room) =
            ((truth - score).abs(), if truth > score { upper - score } else { score - lower });
        Check { error, width: upper - lower, reach: if error == 0.0 { 0.0 } else { error / room } }
    }
}

fn mean(checks: &[Check], of: impl Fn(&Check) -> f64) -> f64 {
    checks.iter().map(of).sum::<f64>() / checks.len() as f64
}

fn covered(checks: &[Check]) -> f64 {
    mean(checks, |check| if check.reach <= 1.0 { 100.0 } else { 0.0 })
}

fn describe(name: &str, checks: &[Check]) {
    let mut reaches = Vec::from_iter(checks.iter().map(|check| check.reach));
    reaches.sort_by(f64::total_cmp);
    let needed =
        reaches.get((checks.len() * 9).div_ceil(10).saturating_sub(1)).unwrap_or(&f64::NAN);
    println!(
        "{name}: {} values, {:.1}% within their bounds, mean error {:.2}, mean width {:.2}; 90% need {needed:.2} of that width",
        checks.len(),
        covered(checks),
        mean(checks, |check| check.error),
        mean(checks, |check| check.width),
    );
}

/// A game whose first fifth is chosen at random among the three best moves, and the rest at depth 4.
fn root(engine: &mut Engine, rules: Rules, empties: u32, random: &mut fastrand::Rng) -> Position {
    let start = Position::start(rules);
    let mut position = start;
    while position.empties() > empties || position.must_pass() || position.is_over() {
        let mut request =
            Request::new(position, Goal::Analyze).within(Limits::default().with_depth(4));
        request.lines = if 5 * position.empties() > 4 * start.empties() { 3 } else { 1 };
        let line = random.choice(engine.search(&request).lines);
        position = line.and_then(|line| position.play(*line.moves.first()?).ok()).unwrap_or(start);
    }
    position
}

impl Args {
    pub fn measure(&self, build: &Build) -> Fallible<bool> {
        all([("othello", self.empties, 1), ("6x6", self.empties - 2, SMALL_BOARD_HASTE)]
            .map(|(words, empties, haste)| self.on_board(build, words, empties, self.time / haste)))
    }

    fn on_board(&self, build: &Build, words: &str, empties: u32, least: u32) -> Fallible<bool> {
        let times = EFFORTS.map(|effort| effort * least);
        let (rules, mut random) = (words.parse()?, fastrand::Rng::with_seed(30));
        let depth = self.depth;
        let mut engine = Engine::with([Setting::Threads(1)])?;
        let starts =
            Vec::from_iter((0..self.roots).map(|_| root(&mut engine, rules, empties, &mut random)));
        let truth = |at: Position| -> Fallible<f64> {
            let solved = build.answers(&format!("solve --rules {words}"), at.to_string())?;
            Ok(number(&solved.first().ok_or("no result")?["score"]))
        };
        let (mut roots, mut inner) = ([Vec::new(), Vec::new()], Vec::new());
        for start in starts {
            let (exact, folder) = (truth(start)?, tempfile::tempdir()?);
            let (board, mut listed) = (start.to_string(), Vec::new());
            for (time, checks) in times.into_iter().zip(&mut roots) {
                let book = folder.path().join(format!("{time}.book"));
                let flags = format!("--rules {words} --depth {depth} --threads 1 --hash 16");
                let book_command = |name| {
                    let mut command = Command::new(&build.outflank);
                    command.args(["book", name]).arg(&book).arg(format!("--from={board}"));
                    command
                };
                // However short the time, the root has a value.
                for limit in ["--positions=1".into(), format!("--time={time}ms")] {
                    output_of(book_command("build").args(flags.split(' ')).arg(limit))?;
                }
                let objects = output_of(book_command("list").arg("--json"))?;
                listed =
                    objects.lines().map(serde_json::from_str).collect::<Result<Vec<Value>, _>>()?;
                checks.push(Check::of(&listed[0], exact));
            }
            let position = |it: &Value| Position::parse(it["board"].as_str()?, rules).ok();
            let unproved = listed.iter().filter(|it| it["lower"] != it["upper"]);
            let later = unproved.filter_map(|it| Some((it, position(it)?)));
            let later = later.filter(|(_, at)| at.empties() + SAMPLES_FROM <= empties);
            let sample = random.choose_multiple(later, SAMPLES);
            for (value, at) in sample {
                inner.push(Check::of(value, truth(at)?));
            }
        }

        let name = format!("{words}, {empties} empty squares");
        for (time, checks) in times.iter().zip(&roots) {
            describe(&format!("{name}, roots after {time} ms"), checks);
        }
        describe(&format!("{name}, later positions that are not proved"), &inner);
        let share = covered(&[&roots[0][..], &roots[1], &inner].concat());
        let [before, after] = roots.map(|checks| mean(&checks, |check| check.error));
        Ok(judge(
            share >= 90.0,
            &format!("{share:.1}% of the true values are within their bounds (90%)"),
        ) & judge(
            after < 0.85 * before,
            &format!("the roots' mean error falls from {before:.2} to {after:.2} (by 15%)"),
        ))
    }
}
