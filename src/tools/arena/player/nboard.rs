//! The NBoard protocol, version 2.

use std::fmt::Write;

use super::{Answer, Dialogue, Prompt, ping};
use crate::record::{Format, Game, Turn};
use crate::tools::arena::process::Process;
use crate::tools::arena::{Entrant, Fault, TimeControl};
use crate::tools::protocol::wire::nboard::spell;

/// The protocol always has a depth; this is the greatest.
const DEEPEST: u64 = 60;

pub(super) struct NBoard {
    clock: Option<TimeControl>,
    pings: u32,
    /// No other engine is known to take a seed.
    is_outflank: bool,
    /// The moves of the game that the engine knows.
    known_moves: usize,
}

impl NBoard {
    pub(super) fn greet(engine: &mut Process, entrant: &Entrant) -> Result<NBoard, Fault> {
        let limit = entrant.limit;
        let depth = limit.depth.into_iter().chain(limit.level).fold(DEEPEST, u64::min);
        engine.send(&format!("nboard 2\nset depth {depth}"));
        for option in entrant.options.iter().filter(|option| option.required) {
            engine.send(&format!("set {} {}", option.name, option.value));
        }
        let (mut pings, mut is_outflank) = (0, false);
        ping(engine, &mut pings, |line| {
            is_outflank |= line.starts_with("set myname Outflank");
            Ok(())
        })?;
        Ok(NBoard { clock: limit.clock, pings, is_outflank, known_moves: 0 })
    }
}

impl Dialogue for NBoard {
    fn seed(&mut self, engine: &mut Process, seed: u32) -> Result<(), Fault> {
        if self.is_outflank {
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
        engine.read_until(|line| line.strip_prefix("=== ").map(parse_answer))?
    }
}

/// Reads `F5/eval/seconds`, or `f5 eval seconds` as Edax writes it.
fn parse_answer(text: &str) -> Result<Answer, Fault> {
    let fields = text.split_whitespace().collect::<Vec<_>>().join("/");
    match Turn::from_ggf(&fields) {
        Ok(turn) => Ok(Answer::Play(turn.played, turn.score)),
        Err(_) => Answer::parse(text, None),
    }
}
