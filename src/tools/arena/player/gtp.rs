//! GTP 2, in the form that every Othello engine accepts: lower case, and no pass ever sent.

use super::{Answer, Dialogue, Prompt, lacks, needs_set_up, refusal};
use crate::game::{Move, Position, Rules, quoted};
use crate::record::Game;
use crate::tools::arena::process::Process;
use crate::tools::arena::{Entrant, Fault, Limit};
use crate::tools::protocol::wire::gtp::{Columns, spell_color as name};

const SET_UP: &str = "gogui-setup";
const SET_UP_PLAYER: &str = "gogui-setup_player";

pub(super) struct Gtp {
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
        let mut gtp =
            Gtp { limit: entrant.limit, commands, columns: Columns::WITHOUT_I, known_moves: 0 };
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
        Ok(gtp)
    }

    fn knows(&self, command: &str) -> bool {
        self.commands.iter().any(|known| known == command)
    }

    /// Sends a command to an engine that has it. A game can do without.
    fn offer(&self, engine: &mut Process, command: &str, arguments: &str) -> Result<(), Fault> {
        if self.knows(command) {
            drop(call(engine, &format!("{command} {arguments}"))?);
        }
        Ok(())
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
        // GTP has no increment: the engine learns of it through `time_left`.
        let settings = match self.limit {
            Limit { move_time: Some(time), .. } => format!("0 {} 1", time.as_secs()),
            Limit { clock: Some(clock), .. } => format!("{} 0 0", clock.base.as_secs().max(1)),
            _ => return Ok(()),
        };
        self.offer(engine, "time_settings", &settings)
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
            (None, Some(clock)) => (clock.remaining, 0),
            (None, None) => return Ok(()),
        };
        self.offer(engine, "time_left", &format!("{} {} {stones}", name(mover), time.as_secs()))
    }

    fn ask(&mut self, engine: &mut Process, prompt: &Prompt) -> Result<Answer, Fault> {
        let mover = prompt.game.position().side_to_move();
        let reply = demand(engine, &format!("genmove {}", name(mover)))?;
        let chosen = self.columns.parse(&reply).map(|chosen| Answer::Play(chosen, None));
        chosen.or_else(|_| Answer::parse(&reply, None))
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
