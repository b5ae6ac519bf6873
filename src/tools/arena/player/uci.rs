//! UCI with Othello positions: Outflank's native protocol. UGI is the same in other words.

use std::fmt::Write;
use std::str::FromStr;

use super::timing::Timing;
use super::{Answer, Dialogue, Prompt, Thought, lacks, refusal, seed_within};
use crate::engine::options::same_name;
use crate::game::{Color, Move, Position, Rules, quoted};
use crate::record::Game;
use crate::tools::arena::process::Process;
use crate::tools::arena::{Entrant, Fault, Limit, Protocol};
use crate::tools::protocol::wire::split_word;
use crate::tools::protocol::wire::uci::{best_score, word_after};

/// The words in which UCI and UGI differ.
struct Words {
    greeting: &'static str,
    board: &'static str,
    /// Black, then White.
    sides: [&'static str; 2],
}

const UCI: Words = Words { greeting: "uci", board: "board", sides: ["b", "w"] };
const UGI: Words = Words { greeting: "ugi", board: "fen", sides: ["p1", "p2"] };

pub(super) struct Uci {
    words: Words,
    limit: Limit,
    /// The name and the range of its option `Seed`.
    seed: Option<(String, [i64; 2])>,
    /// The reply that the engine expects to its last move.
    expected: Option<Move>,
    /// The moves of the game that the engine is pondering on.
    pondered: Option<Vec<Move>>,
}

impl Uci {
    pub(super) fn greet(
        engine: &mut Process,
        entrant: &Entrant,
        rules: Rules,
    ) -> Result<Uci, Fault> {
        let words = if entrant.protocol == Protocol::Ugi { UGI } else { UCI };
        engine.send(words.greeting);
        let (mut offered, mut seed) = (Vec::new(), None);
        engine.read_until(|line| {
            offered.extend(option_name(line).map(String::from));
            seed = seed.take().or_else(|| seed_option(line));
            (line.strip_suffix("ok") == Some(words.greeting)).then_some(())
        })?;

        let options =
            entrant.options.iter().map(|o| (o.name.as_str(), o.value.clone(), o.required));
        let level = entrant.limit.level.map(|level| ("Level", level.to_string(), true));
        let rules = (rules != Rules::OTHELLO).then(|| ("Rules", rules.to_string(), true));
        let ponder = entrant.limit.ponder.then(|| ("Ponder", "true".into(), true));
        // The rules come first, since a weights file or a book belongs to one rule set.
        for (name, value, required) in rules.into_iter().chain(options).chain(level).chain(ponder) {
            match offered.iter().find(|offer| same_name(offer, name)) {
                Some(name) => engine.send(&format!("setoption name {name} value {value}")),
                None if required => return Err(lacks(&format!("option {}", quoted(name)))),
                None => continue,
            }
            synchronize(engine, name)?;
        }
        Ok(Uci { words, limit: entrant.limit, seed, expected: None, pondered: None })
    }

    /// The position, then `go` with the limits.
    fn search_commands(&self, go: &str, prompt: &Prompt) -> String {
        let mut command = format!("{}\n{go}", position_command(prompt.game, self.words.board));
        let mut add = |word: &str, value: Option<u128>| {
            if let Some(value) = value {
                let _ = write!(command, " {word} {value}");
            }
        };
        if let Some(mut clocks) = prompt.both_clocks() {
            let moves_to_go = clocks[0].moves_to_go;
            if prompt.game.position().side_to_move() == Color::White {
                clocks.reverse();
            }
            for (side, clock) in self.words.sides.into_iter().zip(clocks) {
                add(&format!("{side}time"), Some(clock.remaining.as_millis().max(1)));
            }
            for (side, clock) in self.words.sides.into_iter().zip(clocks) {
                add(&format!("{side}inc"), Some(clock.increment.as_millis()));
            }
            add("movestogo", moves_to_go.map(u128::from));
        }
        add("movetime", self.limit.move_time.map(|time| time.as_millis()));
        add("depth", self.limit.depth.map(u128::from));
        add("nodes", self.limit.nodes.map(u128::from));
        command
    }

    fn stop_pondering(&mut self, engine: &mut Process) -> Result<(), Fault> {
        if self.pondered.take().is_some() {
            engine.send("stop");
            engine.read_until(|line| (split_word(line).0 == "bestmove").then_some(()))?;
        }
        Ok(())
    }
}

impl Dialogue for Uci {
    fn timing(&self) -> Timing {
        Timing::EXACT
    }

    fn seed(&mut self, engine: &mut Process, seed: u32) -> Result<(), Fault> {
        if let Some((name, range)) = &self.seed {
            engine.send(&format!("setoption name {name} value {}", seed_within(seed, *range)));
        }
        Ok(())
    }

    fn begin(&mut self, engine: &mut Process, _game: &Game) -> Result<(), Fault> {
        engine.send(&format!("{}newgame", self.words.greeting));
        synchronize(engine, "a new game")
    }

    fn ask(&mut self, engine: &mut Process, prompt: &Prompt) -> Result<Answer, Fault> {
        if self.pondered.take_if(|moves| prompt.game.moves().eq(moves.iter().copied())).is_some() {
            engine.send("ponderhit");
        } else {
            self.stop_pondering(engine)?;
            engine.send(&self.search_commands("go", prompt));
        }
        let mut thought = Thought::default();
        loop {
            let line = engine.read_line()?;
            check(&line, "the position")?;
            match split_word(&line) {
                ("bestmove", rest) => {
                    let (best, rest) = split_word(rest);
                    self.expected = word_after("ponder", rest).and_then(|word| word.parse().ok());
                    return Answer::parse(best, thought);
                }
                ("info", rest) => {
                    if let Some(score) = best_score(rest) {
                        thought.score = Some(score);
                    }
                    thought.depth = number_after("depth", rest).or(thought.depth);
                    thought.nodes = number_after("nodes", rest).or(thought.nodes);
                }
                _ => {}
            }
        }
    }

    fn moved(&mut self, engine: &mut Process, prompt: &Prompt) {
        let Some(expected) = self.expected.take().filter(|_| self.limit.ponder) else { return };
        let is_engines_choice = |next: Position| !next.is_over() && !next.must_pass();
        let mut game = prompt.game.clone();
        if game.position().play(expected).is_ok_and(is_engines_choice)
            && game.play(expected).is_ok()
        {
            engine.send(&self.search_commands("go ponder", &Prompt { game: &game, ..*prompt }));
            self.pondered = Some(game.moves().collect());
        }
    }

    fn end(&mut self, engine: &mut Process) -> Result<(), Fault> {
        self.stop_pondering(engine)
    }
}

fn position_command(game: &Game, board: &str) -> String {
    let mut command = match game.start() {
        start if start == Position::start(start.rules()) => "position startpos".into(),
        start => format!("position {board} {start}"),
    };
    for (number, played) in game.moves().enumerate() {
        let _ = write!(command, "{} {played}", if number == 0 { " moves" } else { "" });
    }
    command
}

fn number_after<T: FromStr>(key: &str, line: &str) -> Option<T> {
    word_after(key, line)?.parse().ok()
}

fn option_name(line: &str) -> Option<&str> {
    Some(line.strip_prefix("option name ")?.split_once(" type ")?.0.trim())
}

fn check(line: &str, what: &str) -> Result<(), Fault> {
    line.strip_prefix("info string error:").map_or(Ok(()), |why| Err(refusal(what, why.trim())))
}

/// Waits until the engine has dealt with `what` was just sent.
fn synchronize(engine: &mut Process, what: &str) -> Result<(), Fault> {
    engine.send("isready");
    loop {
        match engine.read_line()?.as_str() {
            "readyok" => return Ok(()),
            line => check(line, what)?,
        }
    }
}

fn seed_option(line: &str) -> Option<(String, [i64; 2])> {
    let name = option_name(line).filter(|name| same_name(name, "Seed"))?;
    Some((name.into(), [number_after("min", line)?, number_after("max", line)?]))
}
