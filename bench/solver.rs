//! Exact solving, side by side with the Edax command in `EDAX`: `cargo bench -- solver`.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs};

use clap::ValueEnum;
use outflank::{Engine, Goal, Limits, Position, Request, Rules};

use crate::support::{Build, Fallible, judge, number};

/// Edax's three tables at `-h 24` come to this.
const TABLE_MEGABYTES: u32 = 432;
const TARGET_LEAD: f64 = 2.0;
const TARGET_GAIN: f64 = 1.25;
const TARGET_SPEED_UP: f64 = 1.85;

#[derive(Clone, Copy, Debug, PartialEq, ValueEnum)]
enum Suite {
    /// Four positions each of 22 to 26 empty squares, from seeded games
    Fresh,
    #[value(name = "ffo-40-49")]
    Ffo40To49,
    #[value(name = "hard-20")]
    Hard20,
    #[value(name = "ffo-50-59")]
    Ffo50To59,
    #[value(name = "ffo-40-59")]
    Ffo40To59,
}

#[derive(clap::Args)]
pub struct Args {
    /// [default: fresh, and with a folder of positions also ffo-40-49 and hard-20]
    suites: Vec<Suite>,
    /// The folder that has fforum-40-59.obf and hard-20.obf
    #[arg(long, value_name = "FOLDER")]
    positions: Option<PathBuf>,
    /// An earlier build, to take turns with this one
    #[arg(long, value_name = "FILE")]
    baseline: Option<PathBuf>,
    #[arg(long, default_values = ["1", "2"], value_delimiter = ',')]
    threads: Vec<u32>,
    /// The times shown are medians of this many runs
    #[arg(long, default_value_t = 3, value_parser = clap::value_parser!(u32).range(1..))]
    runs: u32,
    #[command(flatten)]
    build: Build,
}

#[derive(Clone, Copy)]
struct Timing {
    seconds: f64,
    nodes: f64,
}

fn median(mut timings: Vec<Timing>) -> Option<Timing> {
    timings.sort_by(|one, other| one.seconds.total_cmp(&other.seconds));
    timings.get(timings.len() / 2).copied()
}

fn fresh_positions() -> Fallible<String> {
    let (mut engine, mut random) = (Engine::new()?, fastrand::Rng::with_seed(2026));
    let mut limits = Limits::default();
    limits.depth = Some(4);
    let mut lines = Vec::new();
    while lines.len() < 20 {
        let mut position = Position::start(Rules::default());
        let empties = 22 + lines.len() as u32 / 4;
        while position.empties() > empties && !position.is_over() {
            let chosen = match position.empties() {
                53.. => random.choice(position.legal_moves()),
                _ => {
                    engine.search(&Request::new(position, Goal::Analyze).within(limits)).best_move()
                }
            };
            position = position.play(chosen.ok_or("no move")?)?;
        }
        lines.extend((position.legal_moves().len() > 3).then(|| format!("{position};\n")));
    }
    Ok(lines.concat())
}

/// Edax's own count of the time in search, which leaves out its start and its clearing of tables.
fn edax(command: &str, file: &Path, threads: u32) -> Fallible<Timing> {
    let words = shell_words::split(command)?;
    let (program, arguments) = words.split_first().ok_or("EDAX is empty")?;
    let mut command = Command::new(program);
    command.args(arguments).args(["-n", &threads.to_string(), "-h", "24", "-l", "60", "-solve"]);
    let output = String::from_utf8(command.arg(file).stderr(Stdio::null()).output()?.stdout)?;
    let total = output.lines().rev().find_map(|line| line.split_once(" nodes in "));
    let (nodes, time) = total.ok_or_else(|| format!("no total in Edax's output: {output}"))?;
    let mut seconds = 0.0;
    for part in time.split_whitespace().next().unwrap_or_default().split(':') {
        seconds = seconds * 60.0 + part.parse::<f64>()?;
    }
    Ok(Timing { seconds, nodes: nodes.rsplit(' ').next().unwrap_or_default().parse()? })
}

/// Fails if an answer differs from the file's.
fn outflank(build: &Build, file: &Path, threads: u32) -> Fallible<Timing> {
    let arguments = format!("solve --jobs 1 --threads {threads} --hash {TABLE_MEGABYTES}");
    let answers = build.answers(&arguments, file)?;
    let sum = |field: &str| answers.iter().map(|answer| number(&answer[field])).sum();
    Ok(Timing { seconds: sum("seconds"), nodes: sum("nodes") })
}

impl Args {
    fn text(&self, suite: Suite) -> Fallible<String> {
        let (name, lines) = match suite {
            Suite::Fresh => return fresh_positions(),
            Suite::Ffo40To49 => ("fforum-40-59.obf", 0..10),
            Suite::Ffo50To59 => ("fforum-40-59.obf", 10..20),
            Suite::Ffo40To59 => ("fforum-40-59.obf", 0..20),
            Suite::Hard20 => ("hard-20.obf", 0..usize::MAX),
        };
        let path = self.positions.as_ref().ok_or("this suite needs --positions")?.join(name);
        let text =
            fs::read_to_string(&path).map_err(|error| format!("{}: {error}", path.display()))?;
        Ok(text.split_inclusive('\n').take(lines.end).skip(lines.start).collect())
    }

    pub fn measure(self) -> Fallible<bool> {
        let suites = match (&self.suites[..], &self.positions) {
            ([], None) => &[Suite::Fresh][..],
            ([], Some(_)) => &[Suite::Fresh, Suite::Ffo40To49, Suite::Hard20],
            (chosen, _) => chosen,
        };
        let peer = env::var("EDAX").ok().filter(|command| !command.trim().is_empty());
        let (file, mut findings) =
            (tempfile::Builder::new().suffix(".obf").tempfile()?, Vec::new());
        let baseline = self.baseline.clone().map(|outflank| Build { outflank });
        println!("suite      threads   seconds  M nodes   against   seconds  M nodes   lead");
        for &suite in suites {
            fs::write(&file, self.text(suite)?)?;
            let name = suite
                .to_possible_value()
                .map(|value| value.get_name().to_owned())
                .unwrap_or_default();
            let mut alone = None;
            for &threads in &self.threads {
                let (mut ours, mut theirs, mut earlier) = (Vec::new(), Vec::new(), Vec::new());
                for _ in 0..self.runs {
                    ours.push(outflank(&self.build, file.path(), threads)?);
                    if let Some(baseline) = &baseline {
                        earlier.push(outflank(baseline, file.path(), threads)?);
                    }
                    theirs.extend(
                        peer.as_ref().map(|peer| edax(peer, file.path(), threads)).transpose()?,
                    );
                }
                let ours = median(ours).ok_or("no runs")?;
                let cells =
                    |timing: Timing| format!("{:>9.2} {:>8.0}", timing.seconds, timing.nodes / 1e6);
                let mut row = format!("{name:<10} {threads:>7} {}", cells(ours));
                let others = [("Edax", theirs, TARGET_LEAD), ("baseline", earlier, TARGET_GAIN)];
                for (other, timings, target) in others {
                    let Some(theirs) = median(timings) else { continue };
                    let lead = theirs.seconds / ours.seconds;
                    row += &format!(" {other:>9} {} {lead:>6.2}", cells(theirs));
                    findings.push((lead, target, format!("{name} on {threads}, over {other}")));
                }
                println!("{row}");
                match (threads, alone) {
                    (1, _) => alone = Some(ours.seconds),
                    (2, Some(alone)) => findings.push((
                        alone / ours.seconds,
                        TARGET_SPEED_UP,
                        format!("{name}, two threads over one"),
                    )),
                    _ => {}
                }
            }
        }
        let verdicts = findings.iter().map(|(ratio, target, what)| {
            judge(ratio >= target, &format!("{what}: {ratio:.2} ({target})"))
        });
        Ok(verdicts.filter(|met| !met).count() == 0)
    }
}
