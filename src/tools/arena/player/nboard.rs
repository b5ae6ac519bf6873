//! The NBoard protocol, version 2.

use std::fmt::Write;

use super::timing::Timing;
use super::{Answer, Dialogue, Prompt, Thought, ping};
use crate::record::{Format, Game, Turn};
use crate::tools::arena::process::Process;
use crate::tools::arena::{Entrant, Fault, TimeControl};
use crate::tools::protocol::wire::nboard::spell;
use crate::tools::protocol::wire::split_word;

/// The protocol always has a depth; this is the greatest.
const DEEPEST: u64 = 60;

pub(super) struct NBoard {
    clock: Option<TimeControl>,
    pings: u32,
    /// What the engine calls itself, in lower case.
    name: String,
    /// The moves of the game that the engine knows.
    known_moves: usize,
}

impl NBoard {
    pub(super) fn greet(engine: &mut Process, entrant: &Entrant) -> Result<NBoard, Fault> {
        let limit = entrant.limit;
        let depth = limit.depth_or_level().map_or(DEEPEST, |depth| depth.min(DEEPEST));
        engine.send(&format!("nboard 2\nset depth {depth}"));
        for option in entrant.options.iter().filter(|option| option.required) {
            engine.send(&format!("set {} {}", option.name, option.value));
        }
        let (mut pings, mut name) = (0, String::new());
        ping(engine, &mut pings, |line| {
            if let Some(given) = line.strip_prefix("set myname ") {
                name = given.to_lowercase();
            }
            Ok(())
        })?;
        Ok(NBoard { clock: limit.clock, pings, name, known_moves: 0 })
    }
}

impl Dialogue for NBoard {
    fn timing(&self) -> Timing {
        // These search to their depth, whatever the clock says.
        if ["edax", "ntest"].iter().any(|name| self.name.starts_with(name)) {
            return Timing::NONE;
        }
        Timing { least_move_time: None, has_periods: false, ..Timing::EXACT }
    }

    fn seed(&mut self, engine: &mut Process, seed: u32) -> Result<(), Fault> {
        // No other engine is known to take a seed.
        if self.name.starts_with("outflank") {
            engine.send(&format!("set seed {seed}"));
        }
        Ok(())
    }

    /// There is no clock command: the engine works its time out from the game's time control and
    /// move times. So the game starts where the opening ends, whose moves earn no increment.
    fn begin(&mut self, engine: &mut Process, game: &Game) -> Result<(), Fault> {
        self.known_moves = game.turns().len();
        let mut fresh = Game::new(game.position());
        fresh.players.iter_mut().for_each(|player| player.clock = self.clock.map(Into::into));
        let text =
            fresh.to_text(Format::Ggf).map_err(|error| Fault::Unwilling(error.to_string()))?;
        engine.send(&format!("set game {}", text.trim_end()));
        ping(engine, &mut self.pings, |_| Ok(()))
    }

    fn ask(&mut self, engine: &mut Process, prompt: &Prompt) -> Result<Answer, Fault> {
        let mut commands = String::new();
        for turn in prompt.game.turns().skip(self.known_moves) {
            let seconds = turn.time.unwrap_or_default().as_secs_f64();
            let _ = writeln!(commands, "move {}//{seconds:.3}", spell(turn.played));
        }
        self.known_moves = prompt.game.turns().len();
        engine.send(&(commands + "go"));
        let mut thought = Thought::default();
        loop {
            match split_word(&engine.read_line()?) {
                ("===", answer) => return parse_answer(answer, thought),
                ("nodestats", numbers) => thought.nodes = split_word(numbers).0.parse().ok(),
                ("search", line) => {
                    let depth = line.split_whitespace().nth(3).and_then(|it| it.split('@').next());
                    let is_proof = depth.is_some_and(|depth| depth.starts_with("100%"));
                    let empties = is_proof.then(|| prompt.game.position().empties());
                    thought.depth = empties.or_else(|| depth?.parse().ok());
                }
                _ => {}
            }
        }
    }
}

/// Reads `F5/eval/seconds`, or `f5 eval seconds` as Edax writes it.
fn parse_answer(text: &str, thought: Thought) -> Result<Answer, Fault> {
    let fields = text.split_whitespace().collect::<Vec<_>>().join("/");
    match Turn::from_ggf(&fields) {
        Ok(turn) => Ok(Answer::Play(turn.played, Thought { score: turn.score, ..thought })),
        Err(_) => Answer::parse(text, thought),
    }
}
