//! The runner's side of each protocol: a file for each, behind one [`Player`].

mod cassio;
mod edax;
mod gtp;
mod nboard;
mod timing;
mod uci;
mod xboard;

use std::time::Duration;

use self::timing::Timing;
use super::process::Process;
use super::{Entrant, Fault, Limit, Protocol, Stop, TrafficLog};
use crate::engine::Clock;
use crate::game::{Move, Position, Rules, Score, quoted};
use crate::record::Game;
use crate::tools::protocol::wire::split_word;

/// A request for a move. The side to move always has one: the referee makes forced passes itself.
pub(super) struct Prompt<'a> {
    pub(super) game: &'a Game,
    /// The mover's clock and the opponent's.
    pub(super) clocks: [Option<Clock>; 2],
}

impl Prompt<'_> {
    /// Both clocks, if the mover has one. An opponent without a clock is shown with the mover's.
    fn both_clocks(&self) -> Option<[Clock; 2]> {
        let [own, other] = self.clocks;
        own.map(|own| [own, other.unwrap_or(own)])
    }
}

/// What an engine says of its search, as far as its protocol tells.
#[derive(Clone, Copy, Default)]
pub(super) struct Thought {
    pub(super) score: Option<Score>,
    pub(super) depth: Option<u32>,
    pub(super) nodes: Option<u64>,
}

/// What an engine does on its turn.
pub(super) enum Answer {
    Play(Move, Thought),
    Resign,
}

impl Answer {
    fn parse(word: &str, thought: Thought) -> Result<Answer, Fault> {
        match word.parse() {
            Ok(chosen) => Ok(Answer::Play(chosen, thought)),
            Err(_) if word.eq_ignore_ascii_case("resign") => Ok(Answer::Resign),
            Err(_) => Err(Fault::Illegal(format!("{}, which is not a move", quoted(word)))),
        }
    }
}

/// A conversation in one protocol, after its greeting. Only [`Dialogue::ask`] is on the clock.
trait Dialogue {
    fn timing(&self) -> Timing;

    /// The command for setting up a board, if the engine lacks it.
    fn missing_set_up(&self) -> Option<&'static str> {
        None
    }

    /// Tells the next game's seed to an engine that can take one.
    fn seed(&mut self, _engine: &mut Process, _seed: u32) -> Result<(), Fault> {
        Ok(())
    }

    /// Starts a game whose opening has been played.
    fn begin(&mut self, engine: &mut Process, game: &Game) -> Result<(), Fault>;

    /// Brings the engine up to date, where that needs answers of its own.
    fn prepare(&mut self, _engine: &mut Process, _prompt: &Prompt) -> Result<(), Fault> {
        Ok(())
    }

    fn ask(&mut self, engine: &mut Process, prompt: &Prompt) -> Result<Answer, Fault>;

    /// The engine's move has been played. The clocks are still the engine's own, then the other.
    fn moved(&mut self, _engine: &mut Process, _prompt: &Prompt) {}

    /// Leaves the engine idle after a game.
    fn end(&mut self, _engine: &mut Process) -> Result<(), Fault> {
        Ok(())
    }

    fn farewell(&self) -> String {
        "quit".into()
    }
}

/// How long an engine may stay silent while its clock is not running.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Timeouts {
    pub(crate) start: Duration,
    pub(crate) answer: Duration,
}

/// A started engine, ready to play.
pub(super) struct Player {
    engine: Process,
    dialogue: Box<dyn Dialogue + Send>,
    timeout: Duration,
}

impl Player {
    /// Starts and configures an engine; `label` names it in the log.
    pub(super) fn start(
        entrant: &Entrant,
        rules: Rules,
        timeouts: Timeouts,
        label: String,
        log: &TrafficLog,
        stop: &Stop,
    ) -> Result<Player, Fault> {
        let mut engine = Process::spawn(entrant.command(), label, log, stop)?;
        engine.allow(timeouts.start);
        let dialogue: Box<dyn Dialogue + Send> = match entrant.protocol {
            Protocol::Uci | Protocol::Ugi => {
                Box::new(uci::Uci::greet(&mut engine, entrant, rules)?)
            }
            Protocol::Gtp => Box::new(gtp::Gtp::greet(&mut engine, entrant, rules)?),
            Protocol::NBoard => Box::new(nboard::NBoard::greet(&mut engine, entrant)?),
            Protocol::Edax => Box::new(edax::Edax::greet(&mut engine, entrant)?),
            Protocol::Cassio => Box::new(cassio::Cassio::greet(&mut engine, entrant)?),
            Protocol::XBoard => {
                Box::new(xboard::XBoard::greet(&mut engine, entrant, timeouts.start)?)
            }
        };
        Ok(Player { engine, dialogue, timeout: timeouts.answer })
    }

    /// Refuses an engine that can only play from the usual start.
    pub(super) fn check_set_up(&self) -> Result<(), Fault> {
        self.dialogue.missing_set_up().map_or(Ok(()), |command| {
            Err(lacks(&format!("{command} command, which these rules or openings need")))
        })
    }

    /// Refuses times that the engine cannot be told. The error follows its name.
    pub(super) fn check_time(&self, limit: Limit) -> Result<(), String> {
        self.dialogue.timing().check(limit)
    }

    pub(super) fn begin(&mut self, game: &Game, seed: Option<u32>) -> Result<(), Fault> {
        self.engine.allow(self.timeout);
        seed.map_or(Ok(()), |seed| self.dialogue.seed(&mut self.engine, seed))?;
        self.dialogue.begin(&mut self.engine, game)
    }

    /// The engine's answer and the time it took, which may be at most `allowed` if that is given.
    pub(super) fn think(
        &mut self,
        prompt: &Prompt,
        allowed: Option<Duration>,
    ) -> Result<(Answer, Duration), Fault> {
        self.engine.allow(self.timeout);
        self.dialogue.prepare(&mut self.engine, prompt)?;
        self.engine.allow(allowed.unwrap_or(self.timeout));
        match self.dialogue.ask(&mut self.engine, prompt) {
            Err(Fault::Silent(_)) if allowed.is_some() => Err(Fault::OutOfTime),
            answer => Ok((answer?, self.engine.answer_time())),
        }
    }

    pub(super) fn moved(&mut self, prompt: &Prompt) {
        self.dialogue.moved(&mut self.engine, prompt);
    }

    pub(super) fn end(&mut self) -> Result<(), Fault> {
        self.engine.allow(self.timeout);
        self.dialogue.end(&mut self.engine)
    }

    pub(super) fn quit(self) {
        self.engine.quit(&self.dialogue.farewell());
    }
}

/// `seed` within the least and the most that an engine's option takes.
fn seed_within(seed: u32, [least, most]: [i64; 2]) -> i64 {
    least + i64::from(seed) % most.saturating_sub(least).saturating_add(1).max(1)
}

/// Waits until the engine has worked through all that was sent, as NBoard and CECP both do it.
/// `check` sees the lines before the answer.
fn ping(
    engine: &mut Process,
    pings: &mut u32,
    mut check: impl FnMut(&str) -> Result<(), Fault>,
) -> Result<(), Fault> {
    *pings += 1;
    let number = pings.to_string();
    engine.send(&format!("ping {number}"));
    loop {
        match engine.read_line()? {
            line if split_word(&line) == ("pong", &number) => return Ok(()),
            line => check(&line)?,
        }
    }
}

fn refusal(what: &str, reply: &str) -> Fault {
    Fault::Unwilling(format!("refused {what}: {}", quoted(reply)))
}

fn lacks(what: &str) -> Fault {
    Fault::Unwilling(format!("has no {what}"))
}

/// Whether a game from `start` begins with anything but the usual four discs and Black to move.
pub(super) fn needs_set_up(start: &Position) -> bool {
    *start != Position::start(start.rules().without_start())
}
