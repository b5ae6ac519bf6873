//! The time and memory that one run of a command takes.

use std::process::{Command, Stdio};
use std::time::{Duration, Instant};
use std::{fs, thread};

use crate::matches::Fallible;

pub struct Footprint {
    pub seconds: f64,
    /// The most resident memory; NaN, which meets no target, except on Linux.
    pub megabytes: f64,
}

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

fn peak_megabytes(process: u32) -> Option<f64> {
    let status = fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?;
    Some(peak.split_whitespace().next()?.parse::<f64>().ok()? / 1024.0)
}
