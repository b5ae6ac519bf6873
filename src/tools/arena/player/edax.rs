//! Edax's console.
//!
//! Its prompt ends no line, and its refusals go to standard error. So the runner waits for an
//! engine by sending a command that does not exist, and reading up to the complaint about it.

use std::time::Duration;

use super::timing::{Increment, Timing};
use super::{Answer, Dialogue, Prompt, Thought, refusal};
use crate::game::Score;
use crate::record::Game;
use crate::search::nominal;
use crate::tools::arena::process::Process;
use crate::tools::arena::{Entrant, Fault};
use crate::tools::protocol::wire::edax::PassWord;

/// Edax's console takes no shorter time.
const LEAST_TIME: Duration = Duration::from_secs(1);

pub(super) struct Edax {
    pings: u32,
    is_outflank: bool,
    /// The moves of the game that the engine knows.
    known_moves: usize,
}

impl Edax {
    pub(super) fn greet(engine: &mut Process, entrant: &Entrant) -> Result<Edax, Fault> {
        let mut edax = Edax { pings: 0, is_outflank: false, known_moves: 0 };
        // In this mode it moves only when asked. Complaints so far are about its own files.
        engine.send("mode 3\nverbose 1\nversion");
        let greeting = edax.synchronize(engine)?;
        edax.is_outflank = greeting.iter().any(|line| line.starts_with("Outflank version"));

        for option in &entrant.options {
            if option.is("Threads") {
                engine.send(&format!("n-tasks {}", option.value));
            } else if option.required {
                engine.send(&format!("{} {}", option.name, option.value));
            }
        }
        let limit = entrant.limit;
        let least = if edax.is_outflank { Duration::ZERO } else { LEAST_TIME };
        let time = match (limit.move_time, limit.clock) {
            (Some(time), _) => Some(format!("move-time {}", time.max(least).as_secs_f64())),
            (None, Some(clock)) => {
                Some(format!("game-time {}", clock.base.max(least).as_secs_f64()))
            }
            (None, None) => None,
        };
        // Its usual level would end a search before the time does.
        let has_level = |word: &String| ["l", "level"].contains(&word.trim_start_matches('-'));
        let names = entrant.options.iter().map(|option| &option.name);
        let lifts_level = time.is_some() && !entrant.arguments.iter().chain(names).any(has_level);
        let deepest = u64::from(nominal::DEEPEST);
        // A level ends a time limit, so it goes first.
        if let Some(level) = limit.depth_or_level().or(lifts_level.then_some(deepest)) {
            engine.send(&format!("level {}", level.min(deepest)));
        }
        time.iter().for_each(|command| engine.send(command));
        edax.confirm(engine, "an option")?;
        Ok(edax)
    }

    /// Waits until the engine has worked through all that was sent, and returns what it said.
    fn synchronize(&mut self, engine: &mut Process) -> Result<Vec<String>, Fault> {
        self.pings += 1;
        let (ping, mut lines) = (format!("ping {}", self.pings), Vec::new());
        engine.send(&ping);
        loop {
            match engine.read_either_output()? {
                line if line.contains("WARNING") && line.contains(&ping) => return Ok(lines),
                line => lines.push(line),
            }
        }
    }

    fn confirm(&mut self, engine: &mut Process, what: &str) -> Result<(), Fault> {
        let lines = self.synchronize(engine)?;
        let complaint = lines.iter().find_map(|line| line.strip_prefix("WARNING"));
        complaint.map_or(Ok(()), |why| Err(refusal(what, why.trim_start_matches([':', ' ']))))
    }
}

impl Dialogue for Edax {
    /// The engine keeps its own clock, which no command can correct during a game.
    fn timing(&self) -> Timing {
        let timing = Timing { increment: Increment::Unknown, ..Timing::EDAX };
        let any = Some(Duration::ZERO);
        match self.is_outflank {
            true => Timing { least_clock: any, least_move_time: any, ..timing },
            false => Timing { least_move_time: Some(LEAST_TIME), ..timing },
        }
    }

    /// Setting the board also resets the clock, and empties the table.
    fn begin(&mut self, engine: &mut Process, game: &Game) -> Result<(), Fault> {
        self.known_moves = game.turns().len();
        engine.send(&format!("setboard {}", game.position()));
        self.confirm(engine, "the position")
    }

    fn prepare(&mut self, engine: &mut Process, prompt: &Prompt) -> Result<(), Fault> {
        for played in prompt.game.moves().skip(self.known_moves) {
            engine.send(&PassWord::Ps.spell(played));
        }
        // The engine plays its own answer too.
        self.known_moves = prompt.game.turns().len() + 1;
        self.confirm(engine, "a legal move")
    }

    fn ask(&mut self, engine: &mut Process, _prompt: &Prompt) -> Result<Answer, Fault> {
        engine.send("go");
        let mut thought = Thought::default();
        loop {
            let line = engine.read_line()?;
            match line.strip_prefix("Edax plays") {
                Some(word) => return Answer::parse(word.trim(), thought),
                None => thought = read_row(&line).unwrap_or(thought),
            }
        }
    }
}

/// Reads a row of the table, such as `21@73% <+03  0:00.264  1985124  7519409 e6 F4` or `book +2 e6`.
fn read_row(line: &str) -> Option<Thought> {
    let mut words = line.split_whitespace();
    let depth = words.next()?.split('@').next()?;
    let discs = words.next()?.trim_start_matches(['<', '>', '?']);
    let discs: i8 = discs.parse().ok().filter(|_| discs.starts_with(['+', '-']))?;
    Some(Thought {
        score: Some(Score::from_discs(discs.into())),
        depth: depth.parse().ok(),
        nodes: words.nth(1).and_then(|nodes| nodes.parse().ok()),
    })
}
