//! Cassio's engine protocol, in which the engine only searches to a given depth.
//!
//! To play on a clock the runner does what Cassio does: it asks for ever deeper searches, and
//! stops the last one when the move's time is up. It shares out the clock as Outflank's search does.

use std::time::{Duration, Instant};

use super::timing::Timing;
use super::{Answer, Dialogue, Prompt, Thought, lacks, refusal};
use crate::game::{Position, Score, quoted};
use crate::record::Game;
use crate::search::{Allowance, Lag, deepest_midgame};
use crate::tools::arena::process::Process;
use crate::tools::arena::{Entrant, Fault, Limit};
use crate::tools::protocol::wire::split_word;

const PREFIX: &str = "ENGINE-PROTOCOL";
const READY: &str = "ready.";
/// The precisions of the searches to the end, in percent. A midgame search has the first.
const PRECISIONS: [u8; 4] = [73, 95, 99, 100];
/// With this many empty squares a position is solved at once.
const SOLVED_EMPTIES: u32 = 12;
/// Midgame searches begin this far below the depth of the last move, to spare some exchanges.
const RUN_UP: u32 = 2;
/// Kept in reserve for stopping a search.
const LAG: Lag = Lag { most: Duration::from_millis(10), usual: Duration::ZERO };

#[derive(Clone, Copy)]
enum Search {
    Midgame { depth: u32 },
    Endgame { precision: u8 },
}

impl Search {
    fn command(self, position: Position) -> String {
        let board = position.to_string().replace(' ', "");
        match self {
            Search::Midgame { depth } => {
                format!("{PREFIX} midgame-search {board} -64 64 {depth} {}", PRECISIONS[0])
            }
            Search::Endgame { precision } => {
                format!("{PREFIX} endgame-search {board} -64 64 {precision}")
            }
        }
    }
}

pub(super) struct Cassio {
    limit: Limit,
    /// The depth of the last midgame search that was finished.
    reached: u32,
    /// A search was stopped, and its last lines have not been read.
    has_stopped: bool,
}

impl Cassio {
    pub(super) fn greet(engine: &mut Process, entrant: &Entrant) -> Result<Cassio, Fault> {
        if let Some(option) = entrant.options.iter().find(|option| option.required) {
            let name = quoted(&option.name);
            return Err(lacks(&format!("options in this protocol: put {name} in its command")));
        }
        call(engine, "init")?;
        Ok(Cassio { limit: entrant.limit, reached: 0, has_stopped: false })
    }

    /// A `stop` that crosses the end of its search gets a second `ready.`, so they cannot be counted.
    fn synchronize(&mut self, engine: &mut Process) -> Result<(), Fault> {
        if std::mem::take(&mut self.has_stopped) {
            // The first may have come before the search began.
            engine.send(&format!("{PREFIX} stop\n{PREFIX} get-version"));
            engine.read_until(|line| line.starts_with("version").then_some(()))?;
            engine.read_until(|line| (line == READY).then_some(()))?;
        }
        Ok(())
    }

    /// The searches that the limits allow, shallowest first.
    fn searches(&self, empties: u32) -> Vec<Search> {
        let midgame = |deepest: u32| {
            // A quick search gives a move to fall back on. The next is near the last move's depth.
            let near = self.reached.saturating_sub(RUN_UP).max(RUN_UP + 1);
            let depths = [(near / 2).max(1)].into_iter().chain(near..);
            let depths = depths.take_while(move |&depth| depth < deepest).chain([deepest]);
            depths.map(|depth| Search::Midgame { depth })
        };
        let endgame = PRECISIONS.map(|precision| Search::Endgame { precision });
        match self.limit.depth_or_level() {
            Some(depth) if depth < empties.into() => midgame(depth.max(1) as u32).collect(),
            _ if empties <= SOLVED_EMPTIES => vec![Search::Endgame { precision: 100 }],
            _ => midgame(deepest_midgame(empties)).chain(endgame).collect(),
        }
    }
}

impl Dialogue for Cassio {
    fn timing(&self) -> Timing {
        Timing::EXACT
    }

    fn begin(&mut self, engine: &mut Process, _game: &Game) -> Result<(), Fault> {
        self.reached = 0;
        engine.send(&format!("{PREFIX} empty-hash"));
        call(engine, "init")
    }

    fn prepare(&mut self, engine: &mut Process, _prompt: &Prompt) -> Result<(), Fault> {
        self.synchronize(engine)?;
        call(engine, "new-position")
    }

    fn ask(&mut self, engine: &mut Process, prompt: &Prompt) -> Result<Answer, Fault> {
        let (position, began) = (prompt.game.position(), Instant::now());
        let share = prompt.clocks[0].map(|it| Allowance::of_clock(it, LAG, position.empties()));
        let [usual, most] = share.map_or([Duration::MAX; 2], |it| [it.usual, it.most]);
        let most = self.limit.move_time.map_or(most, |time| time.min(most));
        let mut searches = self.searches(position.empties());
        if most == Duration::MAX {
            searches.drain(..searches.len() - 1);
        }
        let (mut best, mut nodes) = (None, 0u64);
        for search in searches {
            engine.send(&search.command(position));
            let earlier = nodes;
            loop {
                // Without a move there is nothing to do but wait.
                let Some(line) = engine.read_line_by(best.as_ref().map(|_| most))? else {
                    engine.send(&format!("{PREFIX} stop"));
                    self.has_stopped = true;
                    break;
                };
                check(&line, "a search")?;
                if let Some((word, thought)) = read_result(&line) {
                    nodes = earlier.saturating_add(thought.nodes.unwrap_or(0));
                    best = Some((word.to_owned(), Thought { nodes: Some(nodes), ..thought }));
                } else if line == READY {
                    if let Search::Midgame { depth } = search {
                        self.reached = depth;
                    }
                    break;
                }
            }
            if self.has_stopped || began.elapsed() >= usual.min(most) {
                break;
            }
        }
        let (word, thought) = best.ok_or(Fault::Unwilling("searched, and named no move".into()))?;
        Answer::parse(&word, thought)
    }

    fn end(&mut self, engine: &mut Process) -> Result<(), Fault> {
        self.synchronize(engine)
    }

    fn farewell(&self) -> String {
        format!("{PREFIX} quit")
    }
}

fn call(engine: &mut Process, command: &str) -> Result<(), Fault> {
    engine.send(&format!("{PREFIX} {command}"));
    loop {
        match engine.read_line()?.as_str() {
            READY => return Ok(()),
            line => check(line, command)?,
        }
    }
}

fn check(line: &str, what: &str) -> Result<(), Fault> {
    line.strip_prefix("ERROR:").map_or(Ok(()), |why| Err(refusal(what, why.trim())))
}

/// Reads `BOARD, move G4, depth 20, @73%, B-1.00 <= v <= B-1.00, G4g5, node 1143322, time 0.064`.
fn read_result(line: &str) -> Option<(&str, Thought)> {
    let field = |name| line.split(',').map(split_word).find(|it| it.0 == name).map(|it| it.1);
    let discs = |bound: &str| {
        let discs: f64 = bound.trim().strip_prefix(['B', 'W'])?.parse().ok()?;
        (discs.abs() <= 64.0).then(|| Score::from_centidiscs((discs * 100.0).round() as i32))
    };
    let bounds = line.split(',').find_map(|field| field.split_once("<= v <="));
    let thought = Thought {
        score: bounds.and_then(|(low, high)| discs(low).filter(|&low| Some(low) == discs(high))),
        depth: field("depth").and_then(|depth| depth.parse().ok()),
        nodes: field("node").and_then(|nodes| nodes.parse().ok()),
    };
    Some((field("move")?, thought))
}
