//! CECP, the protocol of XBoard and WinBoard.

use std::collections::HashMap;
use std::fmt::Write;
use std::time::Duration;

use super::timing::Timing;
use super::{Answer, Dialogue, Prompt, Thought, needs_set_up, ping, refusal, seed_within};
use crate::game::fen;
use crate::record::Game;
use crate::tools::arena::process::Process;
use crate::tools::arena::{Entrant, Fault, Limit};
use crate::tools::protocol::wire::cecp::{spell, thinking_score};
use crate::tools::protocol::wire::split_word;

/// How long features are awaited from an engine that does not say when it is done with them.
const FEATURE_WAIT: Duration = Duration::from_secs(2);
/// How the feature that offers a seed begins.
const SEED_OPTION: &str = "Seed -spin";

pub(super) struct XBoard {
    limit: Limit,
    features: HashMap<String, String>,
    pings: u32,
    /// The moves of the game that the engine knows.
    known_moves: usize,
    /// Out of force mode, so that it answers a move without being asked.
    is_playing: bool,
}

impl XBoard {
    pub(super) fn greet(
        engine: &mut Process,
        entrant: &Entrant,
        timeout: Duration,
    ) -> Result<XBoard, Fault> {
        engine.send("xboard\nprotover 2");
        let (limit, features) = (entrant.limit, read_features(engine, timeout)?);
        let mut xboard = XBoard { limit, features, pings: 0, known_moves: 0, is_playing: false };
        for option in &entrant.options {
            let value = &option.value;
            if option.is("Threads") && xboard.has("smp") {
                engine.send(&format!("cores {value}"));
            } else if option.is("Hash") && xboard.has("memory") {
                engine.send(&format!("memory {value}"));
            } else if option.required {
                engine.send(&format!("option {}={value}", option.name));
            }
        }
        xboard.synchronize(engine, |line| match line.starts_with("Error") {
            true => Err(refusal("an option", line)),
            false => Ok(()),
        })?;
        Ok(xboard)
    }

    fn has(&self, feature: &str) -> bool {
        self.features.get(feature).is_some_and(|value| value == "1")
    }

    fn is_edax(&self) -> bool {
        self.features.get("myname").is_some_and(|name| name.starts_with("Edax"))
    }

    fn synchronize(
        &mut self,
        engine: &mut Process,
        check: fn(&str) -> Result<(), Fault>,
    ) -> Result<(), Fault> {
        if self.has("ping") { ping(engine, &mut self.pings, check) } else { Ok(()) }
    }

    /// A lone move is sent as to a player, which keeps its pondering going. The opening, or moves
    /// around a pass of its own, are entered in force mode.
    fn move_request(&self, prompt: &Prompt) -> Vec<String> {
        let prefix = if self.has("usermove") { "usermove " } else { "" };
        let moves = prompt.game.moves().skip(self.known_moves);
        let moves: Vec<String> = moves.map(|played| format!("{prefix}{}", spell(played))).collect();
        let times = prompt.both_clocks().map(|clocks| {
            let [own, other] = clocks.map(|clock| (clock.remaining.as_millis() / 10).max(1));
            format!("time {own}\notim {other}")
        });
        if self.is_playing && moves.len() == 1 {
            return times.into_iter().chain(moves).collect();
        }
        let force = self.is_playing.then(|| "force".into());
        force.into_iter().chain(moves).chain(times).chain(["go".into()]).collect()
    }

    fn limit_commands(&self) -> String {
        let mut commands = String::new();
        if let Some(time) = self.limit.move_time {
            let _ = writeln!(commands, "st {}", time.as_secs_f64());
        } else if let Some(clock) = self.limit.clock {
            // Edax crashes on an increment; it still sees the time added, in `time`.
            let increment = if self.is_edax() { 0.0 } else { clock.increment.as_secs_f64() };
            let (moves, base) = (clock.period.map_or(0, u32::from), clock.base.as_secs().max(1));
            let _ = writeln!(commands, "level {moves} {}:{:02} {increment}", base / 60, base % 60);
        }
        if let Some(depth) = self.limit.depth_or_level() {
            let _ = writeln!(commands, "sd {depth}");
        }
        commands
    }
}

impl Dialogue for XBoard {
    fn timing(&self) -> Timing {
        match self.is_edax() {
            true => Timing::EDAX,
            false => Timing { has_periods: self.has("setboard"), has_both: false, ..Timing::EXACT },
        }
    }

    fn seed(&mut self, engine: &mut Process, seed: u32) -> Result<(), Fault> {
        let numbers = self.features.get(SEED_OPTION).map_or("", String::as_str).split_whitespace();
        let numbers: Vec<i64> = numbers.filter_map(|number| number.parse().ok()).collect();
        if let [_, least, most] = numbers[..] {
            engine.send(&format!("option Seed={}", seed_within(seed, [least, most])));
        }
        Ok(())
    }

    fn missing_set_up(&self) -> Option<&'static str> {
        (!self.has("setboard")).then_some("setboard")
    }

    fn begin(&mut self, engine: &mut Process, game: &Game) -> Result<(), Fault> {
        // The engine counts a period's moves from its own start, and the opening's are not among them.
        let has_period = self.limit.clock.is_some_and(|clock| clock.period.is_some());
        let start;
        (start, self.known_moves) = match has_period && self.has("setboard") {
            true => (game.position(), game.turns().len()),
            false => (game.start(), 0),
        };
        let (limits, ponder) =
            (self.limit_commands(), if self.limit.ponder { "hard" } else { "easy" });
        engine.send(&format!("new\nvariant reversi\nforce\n{limits}{ponder}\npost"));
        if needs_set_up(&start) {
            engine.send(&format!("setboard {}", fen::write(&start, None)));
        }
        self.synchronize(engine, check_move)
    }

    fn ask(&mut self, engine: &mut Process, prompt: &Prompt) -> Result<Answer, Fault> {
        engine.send(&self.move_request(prompt).join("\n"));
        // The engine plays its own answer too.
        (self.known_moves, self.is_playing) = (prompt.game.turns().len() + 1, true);

        let mut thought = Thought::default();
        loop {
            let line = engine.read_line()?;
            check_move(&line)?;
            let word = match split_word(&line) {
                ("move", "@@@@") => "pass",
                ("move", drop) => drop.rsplit('@').next().unwrap_or(drop),
                ("resign", _) => "resign",
                ("0-1" | "1-0", reason) if reason.contains("resign") => "resign",
                _ => {
                    thought = read_thinking(&line).unwrap_or(thought);
                    continue;
                }
            };
            return Answer::parse(word, thought);
        }
    }

    fn end(&mut self, engine: &mut Process) -> Result<(), Fault> {
        if std::mem::take(&mut self.is_playing) {
            engine.send("force");
        }
        Ok(())
    }
}

/// Reads a line of depth, score, time, nodes and moves.
fn read_thinking(line: &str) -> Option<Thought> {
    let [depth, _, _, nodes, ..] = line.split_whitespace().collect::<Vec<_>>()[..] else {
        return None;
    };
    let depth = depth.trim_end_matches(|mark: char| !mark.is_ascii_digit()).parse().ok()?;
    Some(Thought { score: thinking_score(line), depth: Some(depth), nodes: nodes.parse().ok() })
}

/// Reads features up to `done=1`, or for a short while if the engine never mentions `done`.
fn read_features(
    engine: &mut Process,
    timeout: Duration,
) -> Result<HashMap<String, String>, Fault> {
    let next_line = |engine: &mut Process| {
        engine.read_until(|line| line.strip_prefix("feature ").map(String::from))
    };
    let mut features = HashMap::<String, String>::new();
    let mut line = next_line(engine)?;
    engine.allow(FEATURE_WAIT.min(timeout));
    loop {
        for (name, value) in split_features(&line) {
            // SAN is chess notation.
            let answer = if (name, value) == ("san", "1") { "rejected" } else { "accepted" };
            engine.send(&format!("{answer} {name}"));
            let name = if value.starts_with(SEED_OPTION) { SEED_OPTION } else { name };
            let is_new = features.insert(name.into(), value.into()).as_deref() != Some(value);
            if name == "done" && is_new {
                engine.allow(timeout);
            }
        }
        line = match features.get("done").map(String::as_str) {
            Some("1") => return Ok(features),
            Some(_) => next_line(engine)?,
            None => match next_line(engine) {
                Err(Fault::Silent(_)) => {
                    engine.allow(timeout);
                    return Ok(features);
                }
                line => line?,
            },
        };
    }
}

/// The `name=value` and `name="a value"` pairs of a `feature` line.
fn split_features(mut text: &str) -> impl Iterator<Item = (&str, &str)> {
    std::iter::from_fn(move || {
        let (name, rest) = text.split_once('=')?;
        let value;
        (value, text) = match rest.strip_prefix('"') {
            Some(quoted) => quoted.split_once('"')?,
            None => split_word(rest),
        };
        Some((name.trim(), value))
    })
}

fn check_move(line: &str) -> Result<(), Fault> {
    if line.starts_with("Illegal move") { Err(refusal("a legal move", line)) } else { Ok(()) }
}
