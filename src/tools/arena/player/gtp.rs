//! GTP 2, in the form that every Othello engine accepts: lower case, and no pass ever sent.

use std::time::Duration;

use super::timing::{Increment, Timing};
use super::{Answer, Dialogue, Prompt, Thought, lacks, needs_set_up, refusal};
use crate::game::{Move, Position, Rules, quoted};
use crate::record::Game;
use crate::tools::arena::process::Process;
use crate::tools::arena::{Entrant, Fault, Limit, TimeControl};
use crate::tools::protocol::wire::gtp::{Columns, spell_color as name};

const SET_UP: &str = "gogui-setup";
const SET_UP_PLAYER: &str = "gogui-setup_player";

/// The last second of a clock is told as none, so no clock may be shorter than ten of them.
const LEAST_COARSE_CLOCK: Duration = Duration::from_secs(10);

/// The standard has only whole seconds and no increment. Some engines read more, or read it otherwise.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Make {
    /// Reads fractions, and takes a period without stones for an increment.
    Outflank,
    /// Takes a period without stones for an increment.
    NeuralReversi,
    /// Reads fractions in `time_left`, and takes its time for a move from the main time.
    Edax,
    Other,
}

pub(super) struct Gtp {
    make: Make,
    limit: Limit,
    commands: Vec<String>,
    /// Engines that know `set_game` have a column i.
    columns: Columns,
    /// The moves of the game that the engine knows.
    known_moves: usize,
}

impl Gtp {
    pub(super) fn greet(
        engine: &mut Process,
        entrant: &Entrant,
        rules: Rules,
    ) -> Result<Gtp, Fault> {
        demand(engine, "protocol_version")?;
        let commands = call(engine, "list_commands")?.unwrap_or_default();
        let commands = commands.split_whitespace().map(String::from).collect();
        let make = match call(engine, "name")?.as_deref() {
            Ok("Outflank") => Make::Outflank,
            Ok("Neural Reversi") => Make::NeuralReversi,
            Ok("Edax") => Make::Edax,
            _ => Make::Other,
        };
        let (limit, columns) = (entrant.limit, Columns::WITHOUT_I);
        let mut gtp = Gtp { make, limit, commands, columns, known_moves: 0 };
        if gtp.knows("set_game") {
            demand(engine, "set_game Othello")?;
            gtp.columns = Columns::WITH_I;
        }
        if gtp.knows("boardsize") || rules.width() != Rules::OTHELLO.width() {
            demand(engine, &format!("boardsize {}", rules.width()))?;
        }
        for option in entrant.options.iter().filter(|option| option.required) {
            demand(engine, format!("{} {}", option.name, option.value).trim())?;
        }
        if let Some(level) = entrant.limit.level {
            if !gtp.knows("set_level") {
                return Err(lacks("set_level command: give the level on its command line"));
            }
            demand(engine, &format!("set_level {level}"))?;
        }
        // An engine that refuses its time stops the run now, and does not forfeit every game.
        gtp.set_time(engine)?;
        Ok(gtp)
    }

    fn knows(&self, command: &str) -> bool {
        self.commands.iter().any(|known| known == command)
    }

    /// Sends a command to an engine that has it.
    fn offer(&self, engine: &mut Process, command: &str, arguments: &str) -> Result<(), Fault> {
        if self.knows(command) {
            demand(engine, &format!("{command} {arguments}"))?;
        }
        Ok(())
    }

    fn tells_increment(&self, clock: TimeControl) -> bool {
        let is_whole = clock.increment.subsec_nanos() == 0;
        clock.period.is_none()
            && (self.make == Make::Outflank || self.make == Make::NeuralReversi && is_whole)
    }

    fn set_time(&self, engine: &mut Process) -> Result<(), Fault> {
        let seconds = |time: Duration| match self.make {
            Make::Outflank => time.as_secs_f64(),
            _ if time.is_zero() => 0.0,
            _ => time.as_secs().max(1) as f64,
        };
        let none = Duration::ZERO;
        let (main, period, stones) = match (self.limit.move_time, self.limit.clock) {
            (Some(time), _) => (if self.make == Make::Edax { time } else { none }, time, 1),
            (_, Some(TimeControl { base, period: Some(moves), .. })) => (none, base, moves.get()),
            (_, Some(clock)) if self.tells_increment(clock) => (clock.base, clock.increment, 0),
            (_, Some(clock)) => (clock.base, none, 0),
            (None, None) => return Ok(()),
        };
        let settings = format!("{} {} {stones}", seconds(main), seconds(period));
        self.offer(engine, "time_settings", &settings)
    }

    fn set_up(&self, engine: &mut Process, start: &Position) -> Result<(), Fault> {
        let disc = |square| {
            Some(format!(
                " {} {}",
                name(start.disc_at(square)?),
                self.columns.spell(Move::Place(square))
            ))
        };
        let discs: String = start.rules().grid().filter_map(disc).collect();
        demand(engine, &format!("{SET_UP}{discs}"))?;
        demand(engine, &format!("{SET_UP_PLAYER} {}", name(start.side_to_move()))).map(drop)
    }
}

impl Dialogue for Gtp {
    fn timing(&self) -> Timing {
        let increment = match self.limit.clock {
            Some(clock) if self.tells_increment(clock) => Increment::Told,
            _ if self.knows("time_left") => Increment::Seen,
            _ => Increment::Unknown,
        };
        let timing = Timing { increment, has_both: false, ..Timing::EXACT };
        match self.make {
            _ if !self.knows("time_settings") => Timing::NONE,
            Make::Outflank => timing,
            Make::Edax => Timing { is_coarse: self.limit.move_time.is_some(), ..Timing::EDAX },
            _ => Timing { is_coarse: true, least_clock: Some(LEAST_COARSE_CLOCK), ..timing },
        }
    }

    fn seed(&mut self, engine: &mut Process, seed: u32) -> Result<(), Fault> {
        self.offer(engine, "outflank-seed", &seed.to_string())
    }

    fn missing_set_up(&self) -> Option<&'static str> {
        [SET_UP, SET_UP_PLAYER].into_iter().find(|command| !self.knows(command))
    }

    fn begin(&mut self, engine: &mut Process, game: &Game) -> Result<(), Fault> {
        self.known_moves = 0;
        demand(engine, "clear_board")?;
        if needs_set_up(&game.start()) {
            self.set_up(engine, &game.start())?;
        }
        self.set_time(engine)
    }

    fn prepare(&mut self, engine: &mut Process, prompt: &Prompt) -> Result<(), Fault> {
        for (side, turn) in prompt.game.colored_turns().skip(self.known_moves) {
            if let Some(square) = turn.played.square() {
                demand(
                    engine,
                    &format!("play {} {}", name(side), self.columns.spell(Move::Place(square))),
                )?;
            }
        }
        let mover = prompt.game.position().side_to_move();
        // The engine plays its own answer too.
        self.known_moves = prompt.game.turns().len() + 1;
        let (time, stones) = match (self.limit.move_time, prompt.clocks[0]) {
            (Some(time), _) => (time, 1),
            (None, Some(clock)) => (clock.remaining, clock.moves_to_go.unwrap_or(0)),
            (None, None) => return Ok(()),
        };
        let seconds = match self.make {
            Make::Outflank | Make::Edax => time.as_millis().max(1) as f64 / 1000.0,
            _ => time.as_secs() as f64,
        };
        self.offer(engine, "time_left", &format!("{} {seconds} {stones}", name(mover)))
    }

    fn ask(&mut self, engine: &mut Process, prompt: &Prompt) -> Result<Answer, Fault> {
        let mover = prompt.game.position().side_to_move();
        let reply = demand(engine, &format!("genmove {}", name(mover)))?;
        let chosen =
            self.columns.parse(&reply).map(|chosen| Answer::Play(chosen, Thought::default()));
        chosen.or_else(|_| Answer::parse(&reply, Thought::default()))
    }
}

/// Sends a command and reads the text of its success or failure. Stray lines before it are skipped.
fn call(engine: &mut Process, command: &str) -> Result<Result<String, String>, Fault> {
    engine.send(command);
    let (succeeded, mut text) = engine.read_until(|line| {
        let text = line.strip_prefix(['=', '?'])?;
        // A banner's rule of equals signs is no reply.
        (!text.starts_with('=')).then(|| (line.starts_with('='), text.trim().to_owned()))
    })?;
    loop {
        match engine.read_line()?.as_str() {
            "" => return Ok(if succeeded { Ok(text) } else { Err(text) }),
            line => text.extend([" ", line]),
        }
    }
}

fn demand(engine: &mut Process, command: &str) -> Result<String, Fault> {
    call(engine, command)?.map_err(|reply| refusal(&quoted(command), &reply))
}
