//! Node counts, as `perft` and `bench` give them.

use std::io::{self, Write};
use std::time::{Duration, Instant};

use serde_json::json;

use crate::game::Position;
use crate::game::kernel::InstructionSet;
use crate::tools::perft::perft;

pub(crate) fn bench(nodes: u64, time: Duration, json: bool) -> String {
    let (seconds, kernel) = (time.as_secs_f64(), InstructionSet::best().name());
    let speed = (nodes as f64 / seconds) as u64;
    if json {
        json!({"nodes": nodes, "seconds": seconds, "nps": speed, "kernel": kernel}).to_string()
    } else {
        format!("{nodes} nodes {speed} nps ({seconds:.2} seconds, {kernel} kernel)")
    }
}

/// Prints each count as soon as it is known.
pub(crate) struct Perft {
    pub(crate) position: Position,
    pub(crate) depth: u32,
    pub(crate) threads: usize,
    pub(crate) json: bool,
}

impl Perft {
    pub(crate) fn by_depth(&self, out: &mut impl Write) -> io::Result<()> {
        if !self.json {
            writeln!(out, "depth {:>9} {:>20}", "seconds", "nodes")?;
        }
        for depth in self.depth.min(1)..=self.depth {
            let start = Instant::now();
            let nodes = perft(&self.position, depth, self.threads)?;
            let seconds = start.elapsed().as_secs_f64();
            if self.json {
                writeln!(out, "{}", json!({ "depth": depth, "nodes": nodes, "seconds": seconds }))?;
            } else {
                writeln!(out, "{depth:>5} {seconds:>9.3} {nodes:>20}")?;
            }
        }
        Ok(())
    }

    /// The depth must be 1 or more.
    pub(crate) fn by_move(&self, out: &mut impl Write) -> io::Result<()> {
        let (depth, mut total) = (self.depth, 0);
        for (first, child) in self.position.children() {
            let nodes = perft(&child, depth - 1, self.threads)?;
            total += nodes;
            if self.json {
                let first = first.to_string();
                writeln!(out, "{}", json!({ "depth": depth, "move": first, "nodes": nodes }))?;
            } else {
                writeln!(out, "{first}: {nodes}")?;
            }
        }
        let total = total.max(1);
        if self.json {
            writeln!(out, "{}", json!({ "depth": depth, "nodes": total }))
        } else {
            writeln!(out, "Nodes searched: {total}")
        }
    }
}
