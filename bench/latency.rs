//! How soon the engine answers, as a GUI measures it: from writing a command to reading its reply.
//!
//! `cargo bench -- latency`. Fails if the 90th percentile of any row misses its target.

#[allow(dead_code)]
#[path = "../tests/protocols/games.rs"]
mod games;
#[allow(dead_code)]
#[path = "../tests/protocols/process.rs"]
mod process;

use std::time::{Duration, Instant};

use games::{ENDING, OPEN, after, spelled};
use process::Process;

const SAMPLES: usize = 30;
const START_TARGET: Duration = Duration::from_millis(50);
const STOP_TARGET: Duration = Duration::from_millis(10);
const HASH_MEGABYTES: u64 = 64;
const EXTRA_MEMORY_TARGET_MEGABYTES: u64 = 100;

/// A search, and the command that interrupts it.
struct Case {
    name: &'static str,
    arguments: &'static str,
    search: String,
    interruption: &'static str,
    /// How the line starts that shows the interruption to have taken effect.
    reply: &'static str,
}

fn cases() -> Vec<Case> {
    // With 32 squares empty, each search takes up the proof where the table shows the last left it.
    let solving = after(&ENDING[..56]).to_string().replace(' ', "");
    let native = format!("position startpos moves {OPEN}\ngo infinite");
    let solve = format!("position board {solving}\ngo solve");
    let gtp = format!("clear_board\n{}", spelled(OPEN, |side, at| format!("play {side} {at}\n")));
    let cecp = format!("new\nforce\n{}\nst 999", OPEN.replace(' ', "\n"));
    let case = |name, arguments, search, interruption, reply| Case {
        name,
        arguments,
        search,
        interruption,
        reply,
    };
    vec![
        case("native: stop, midgame", "", native.clone(), "stop", "bestmove"),
        case("native: stop, solving", "", solve.clone(), "stop", "bestmove"),
        case("native: stop, solving, 2 threads", "-n 2", solve, "stop", "bestmove"),
        case("native: position", "", native, "position startpos\ngo perft 0", "Nodes"),
        case("GTP: # interrupt", "-gtp -l 60", format!("{gtp}1 genmove b"), "# interrupt", "=1"),
        case(
            "GTP: undo while pondering",
            "-gtp --movetime 1 -ponder on",
            format!("{gtp}genmove b"),
            "1 undo",
            "=1",
        ),
        case(
            "NBoard: move and ping during a hint",
            "-nboard",
            format!("set game {OPEN}\nhint 4"),
            "move H1\nping 1",
            "pong",
        ),
        case("CECP: ?", "-xboard", format!("{cecp}\ngo"), "?", "move"),
        case(
            "CECP: undo in analysis",
            "-xboard",
            format!("{cecp}\nanalyze"),
            "undo\nping 1\nexit",
            "pong",
        ),
        case(
            "Cassio: stop",
            "-cassio",
            format!("ENGINE-PROTOCOL endgame-search {solving} -64 64 100"),
            "ENGINE-PROTOCOL stop",
            "ready.",
        ),
    ]
}

/// Prints a row, and returns whether it meets the target.
fn row(name: &str, target: Duration, sample: impl FnMut() -> Duration) -> bool {
    let mut times: Vec<Duration> = std::iter::repeat_with(sample).take(SAMPLES).collect();
    times.sort();
    let shown = [times[SAMPLES / 2], times[SAMPLES * 9 / 10], times[SAMPLES - 1], target];
    let columns = shown.map(|time| format!("{:8.2}", time.as_secs_f64() * 1e3));
    println!("{name:36}{}", columns.concat());
    shown[1] <= target
}

/// The peak of resident memory after a search has filled the table, where the system tells it.
fn peak_megabytes() -> Option<u64> {
    let mut engine = Process::outflank(&format!("--hash {HASH_MEGABYTES} --threads 2"));
    engine.send(&format!("position startpos moves {}\ngo solve movetime 3000", &ENDING[..56]));
    engine.through("bestmove");
    Some(engine.peak_kilobytes()? / 1024)
}

pub fn measure() -> bool {
    println!("{:36}  median     90%   worst  target", "milliseconds");
    let mut met = row("start to uciok", START_TARGET, || {
        let start = Instant::now();
        let mut engine = Process::outflank("");
        engine.send("uci");
        engine.through("uciok");
        start.elapsed()
    });
    let mut rng = fastrand::Rng::with_seed(1);
    for case in cases() {
        let mut engine = Process::outflank(case.arguments);
        met &= row(case.name, STOP_TARGET, || {
            engine.send(&case.search);
            std::thread::sleep(Duration::from_millis(rng.u64(50..200)));
            let start = Instant::now();
            engine.send(case.interruption);
            engine.through(case.reply);
            start.elapsed()
        });
    }
    match peak_megabytes() {
        Some(peak) => {
            println!("peak memory with Hash {HASH_MEGABYTES}: {peak} MB");
            met &= peak <= HASH_MEGABYTES + EXTRA_MEMORY_TARGET_MEGABYTES;
        }
        None => println!("peak memory: not measured on this system"),
    }
    met
}
