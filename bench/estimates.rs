//! Whether estimates can be trusted: `cargo bench -- estimates`.
//!
//! `OPENINGS` may name a file of even openings, such as XOT's, for the second part.

#[path = "../tests/rules/lopsided.rs"]
mod lopsided;

use std::time::Duration;
use std::{env, fs};

use outflank::{Engine, Game, Goal, Limits, Line, Position, Request, Rules, Setting};

use crate::support::{Fallible, judge};

const WIPE_OUTS: usize = 500;
const LONGEST_WIPE_OUT: u32 = 7;
const OPENINGS: usize = 100;
const MOST_BIAS: f64 = 0.15;

fn best(engine: &mut Engine, position: Position, limits: Limits) -> Line {
    engine.new_game();
    engine.search(&Request::new(position, Goal::Analyze).within(limits)).best().clone()
}

fn wipe_outs(engine: &mut Engine) -> bool {
    let cases =
        Vec::from_iter(lopsided::cases(Rules::OTHELLO, LONGEST_WIPE_OUT, 7).take(WIPE_OUTS));
    let wins = cases.iter().filter(|case| case.is_win).count();
    let limits = [
        ("depth 12", Limits::default().with_depth(12)),
        ("50 ms", Limits::default().with_move_time(Duration::from_millis(50))),
    ];
    let are_met = limits.map(|(name, limits)| {
        let missed =
            cases.iter().filter(|case| !case.is_solved_by(&best(engine, case.position, limits)));
        let missed = missed.inspect(|case| println!("  {}", case.position)).count();
        judge(
            missed == 0,
            &format!("{name}: {missed} missed of {wins} wins and {} traps", cases.len() - wins),
        )
    });
    are_met == [true; 2]
}

fn bias(engine: &mut Engine, openings: &str) -> Fallible<bool> {
    let mut differences = Vec::new();
    for line in openings.lines().take(OPENINGS) {
        let position = line.parse::<Game>()?.position();
        let [odd, even] =
            [9, 10].map(|depth| best(engine, position, Limits::default().with_depth(depth)));
        differences.push((odd.score - even.score).discs());
    }
    let (count, sum) = (differences.len(), differences.iter().sum::<f64>());
    let mean = sum / count as f64;
    Ok(judge(
        mean.abs() <= MOST_BIAS,
        &format!(
            "depth 9 less depth 10: {mean:+.2} discs over {count} openings (within {MOST_BIAS})"
        ),
    ))
}

pub fn measure() -> Fallible<bool> {
    let engine = &mut Engine::new()?;
    engine.configure(Setting::Hash(16))?;
    let mut is_met = wipe_outs(engine);
    match env::var_os("OPENINGS") {
        Some(file) => is_met &= bias(engine, &fs::read_to_string(file)?)?,
        None => println!("skipped: OPENINGS is not set"),
    }
    Ok(is_met)
}
