//! The time and memory that a command takes.

use std::process::{Command, Stdio};
use std::time::{Duration, Instant};
use std::{fs, thread};

use super::{Fallible, judge};

pub struct Footprint {
    pub seconds: f64,
    /// The most resident memory; NaN, which meets no target, except on Linux.
    pub megabytes: f64,
}

impl Footprint {
    /// Runs `command`, which must succeed, and discards its output.
    pub fn of(command: &mut Command) -> Fallible<Footprint> {
        let start = Instant::now();
        let mut child = command.stdout(Stdio::null()).spawn()?;
        let mut megabytes = f64::NAN;
        loop {
            megabytes = peak_megabytes(child.id()).unwrap_or(megabytes);
            match child.try_wait()? {
                None => thread::sleep(Duration::from_millis(2)),
                Some(status) if status.success() => break,
                Some(status) => return Err(format!("{command:?} failed ({status})").into()),
            }
        }
        Ok(Footprint { seconds: start.elapsed().as_secs_f64(), megabytes })
    }
}

fn peak_megabytes(process: u32) -> Option<f64> {
    let status = fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?;
    Some(peak.split_whitespace().next()?.parse::<f64>().ok()? / 1024.0)
}

/// Resident memory after a tenth of a run's games, and near its end. Linux only.
pub struct MemoryWatch {
    games: u64,
    seen: u64,
    /// Whether the runner's engines count too.
    with_engines: bool,
    kilobytes: Vec<u64>,
}

impl MemoryWatch {
    pub fn new(games: u64, with_engines: bool) -> MemoryWatch {
        MemoryWatch { games, seen: 0, with_engines, kilobytes: Vec::new() }
    }

    pub fn note_game(&mut self, runner: u32) {
        self.seen += 1;
        if [self.games / 10, self.games - self.games / 50 - 1].contains(&self.seen) {
            self.kilobytes.extend(self.resident_kilobytes(runner.into()));
        }
    }

    fn resident_kilobytes(&self, runner: u64) -> Option<u64> {
        let of_process = |folder: fs::DirEntry| {
            let status = fs::read_to_string(folder.path().join("status")).ok()?;
            let field = |name: &str| {
                let value = status.lines().find_map(|line| line.strip_prefix(name))?;
                value.split_whitespace().next()?.parse::<u64>().ok()
            };
            let counts = field("Pid:")? == runner || self.with_engines && field("PPid:")? == runner;
            field("VmRSS:").filter(|_| counts)
        };
        fs::read_dir("/proc").ok()?.flatten().filter_map(of_process).reduce(|sum, one| sum + one)
    }

    /// Memory is flat if it has grown by less than a tenth, or less than a megabyte.
    pub fn judge(&self) -> bool {
        let [early, late] = self.kilobytes[..] else {
            println!("memory was not measured: that needs Linux and a whole run");
            return true;
        };
        let finding = format!("{early} kB after 10% of the games, {late} kB after 98% (flat)");
        judge(late < early + (early / 10).max(1024), &finding)
    }
}
