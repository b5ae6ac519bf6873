//! CECP, the protocol of XBoard and WinBoard. The engine stays in force mode between its turns.

use std::collections::HashMap;
use std::fmt::Write;
use std::time::Duration;

use super::{Answer, Dialogue, Prompt, lacks, ping, refusal, split_word};
use crate::arena::process::Process;
use crate::arena::{Entrant, Fault, Limit};
use crate::game::{Color, Move, Position, Score};
use crate::record::Game;

pub(super) struct XBoard {
    limit: Limit,
    features: HashMap<String, String>,
    pings: u32,
    /// The moves of the game that the engine knows.
    known_moves: usize,
}

impl XBoard {
    pub(super) fn greet(engine: &mut Process, entrant: &Entrant) -> Result<XBoard, Fault> {
        engine.send("xboard\nprotover 2");
        let mut features = HashMap::new();
        while features.get("done").is_none_or(|done| done != "1") {
            let line = engine.read_until(|line| line.strip_prefix("feature ").map(String::from))?;
            for (name, value) in split_features(&line) {
                // SAN is chess notation.
                let answer = if (name, value) == ("san", "1") { "rejected" } else { "accepted" };
                engine.send(&format!("{answer} {name}"));
                features.insert(name.into(), value.into());
            }
        }

        let mut xboard = XBoard { limit: entrant.limit, features, pings: 0, known_moves: 0 };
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

    fn synchronize(
        &mut self,
        engine: &mut Process,
        check: fn(&str) -> Result<(), Fault>,
    ) -> Result<(), Fault> {
        if self.has("ping") { ping(engine, &mut self.pings, check) } else { Ok(()) }
    }

    fn limit_commands(&self) -> String {
        let mut commands = String::new();
        if let Some(time) = self.limit.move_time {
            let _ = writeln!(commands, "st {}", time.as_secs_f64());
        } else if let Some(clock) = self.limit.clock {
            // Edax crashes on an increment; it still sees the time added, in `time`.
            let is_edax = self.features.get("myname").is_some_and(|name| name.starts_with("Edax"));
            let increment = if is_edax { 0.0 } else { clock.increment.as_secs_f64() };
            let base = clock.base.as_secs().max(1);
            let _ = writeln!(commands, "level 0 {}:{:02} {increment}", base / 60, base % 60);
        }
        if let Some(depth) = self.limit.depth.into_iter().chain(self.limit.level).min() {
            let _ = writeln!(commands, "sd {depth}");
        }
        commands
    }
}

impl Dialogue for XBoard {
    fn begin(&mut self, engine: &mut Process, game: &Game) -> Result<(), Fault> {
        self.known_moves = 0;
        engine.send(&format!("new\nvariant reversi\n{}easy\npost\nforce", self.limit_commands()));
        let start = game.start();
        if start != Position::default() {
            if !self.has("setboard") {
                return Err(lacks("setboard command"));
            }
            engine.send(&format!("setboard {}", fen(&start)));
        }
        self.synchronize(engine, check_move)
    }

    fn ask(&mut self, engine: &mut Process, prompt: &Prompt) -> Result<Answer, Fault> {
        let mut commands = String::new();
        let prefix = if self.has("usermove") { "usermove " } else { "" };
        for played in prompt.game.moves().skip(self.known_moves) {
            let _ = match played {
                Move::Pass => writeln!(commands, "{prefix}@@@@"),
                _ => writeln!(commands, "{prefix}P@{played}"),
            };
        }
        // The engine plays its own answer too.
        self.known_moves = prompt.game.turns().len() + 1;
        if let Some(clocks) = prompt.both_clocks() {
            let centiseconds = |time: Duration| (time.as_millis() / 10).max(1);
            let [own, other] = clocks.map(|clock| centiseconds(clock.remaining));
            let _ = writeln!(commands, "time {own}\notim {other}");
        }
        engine.send(&(commands + "go"));

        let mut score = None;
        loop {
            let line = engine.read_line()?;
            check_move(&line)?;
            let word = match split_word(&line) {
                ("move", "@@@@") => "pass",
                ("move", drop) => drop.rsplit('@').next().unwrap_or(drop),
                ("resign", _) => "resign",
                ("0-1" | "1-0", reason) if reason.contains("resign") => "resign",
                _ => {
                    score = thinking_score(&line).or(score);
                    continue;
                }
            };
            engine.send("force");
            return Answer::parse(word, score);
        }
    }
}

/// Row 8 comes first; `P` and `w` are White.
fn fen(position: &Position) -> String {
    let board = position.to_string().replace('O', "P").replace('X', "p");
    let ranks: Vec<&str> = (0..8).rev().map(|row| &board[8 * row..][..8]).collect();
    let shorten = |ranks: String, run: usize| ranks.replace(&"-".repeat(run), &run.to_string());
    let side = if position.side_to_move() == Color::White { 'w' } else { 'b' };
    format!("{} {side} - - 0 1", (1..=8).rev().fold(ranks.join("/"), shorten))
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

/// The score in a line of depth, score, time, nodes and moves.
fn thinking_score(line: &str) -> Option<Score> {
    let mut words = line.split_whitespace();
    words.next().filter(|depth| depth.starts_with(|c: char| c.is_ascii_digit()))?;
    words.next()?.parse().ok().map(Score::from_centidiscs)
}

fn check_move(line: &str) -> Result<(), Fault> {
    if line.starts_with("Illegal move") { Err(refusal("a legal move", line)) } else { Ok(()) }
}
