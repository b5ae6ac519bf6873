//! What a player can type.

use std::path::PathBuf;
use std::str::FromStr;

use clap::ValueEnum;

use super::session::Seat;
use super::theme::Theme;
use crate::engine::options::{LEVELS, parse_number};
use crate::game::{Move, quoted};

pub(super) const HELP: &str = "\
f5           play a move        level N      set the engine's strength, 1 to 20
hint    h    score each move    side SIDE    play black, white, both or none
undo    u    take a move back   theme NAME   green, blue, wood, grey or plain
redo    r    play it again      save [FILE]  keep the game as .ggf, .sgf or .pgn
goto N       go before move N   go           let the engine play on from here
history      list the moves     review       find the mistakes
rules        explain the game   new          start again
resign       give the game up   quit    q    leave";

#[derive(Debug, PartialEq)]
pub(super) enum Command {
    Play(Move),
    Hint,
    Undo,
    Redo,
    /// `None` for the end of the game.
    GoTo(Option<u32>),
    Go,
    History,
    Review,
    Rules,
    Resign,
    Level(u8),
    Side(Seat),
    Theme(Theme),
    Save {
        path: Option<PathBuf>,
        replaces: bool,
    },
    New,
    Help,
    Quit,
}

fn choice<T: ValueEnum>(what: &str, word: &str) -> Result<T, String> {
    T::from_str(word, true).map_err(|_| {
        let values = T::value_variants().iter().filter_map(T::to_possible_value);
        let names: Vec<String> = values.map(|value| value.get_name().into()).collect();
        format!("{what} cannot be {}: expected one of {}", quoted(word), names.join(", "))
    })
}

impl FromStr for Command {
    type Err = String;

    fn from_str(line: &str) -> Result<Command, String> {
        let line = line.trim();
        let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        Ok(match (word.to_ascii_lowercase().as_str(), rest.trim()) {
            ("hint" | "h", "") => Command::Hint,
            ("undo" | "u", "") => Command::Undo,
            ("redo" | "r", "") => Command::Redo,
            ("goto", "end") => Command::GoTo(None),
            ("goto", number) => Command::GoTo(Some(number.parse().map_err(|_| {
                format!("goto cannot take {}: expected a move's number, or end", quoted(number))
            })?)),
            ("go", "") => Command::Go,
            ("review", "") => Command::Review,
            ("rules", "") => Command::Rules,
            ("history", "") => Command::History,
            ("resign", "") => Command::Resign,
            ("new", "") => Command::New,
            ("help" | "?", "") => Command::Help,
            ("quit" | "q" | "exit", "") => Command::Quit,
            ("level", level) => {
                let level = parse_number("level", level, LEVELS);
                Command::Level(level.map_err(|cause| cause.to_string())? as u8)
            }
            ("side", side) => Command::Side(choice("side", side)?),
            ("theme", theme) => Command::Theme(choice("theme", theme)?),
            (word @ ("save" | "save!"), name) => Command::Save {
                path: (!name.is_empty()).then(|| name.trim_matches(['"', '\'']).into()),
                replaces: word == "save!",
            },
            _ => Command::Play(line.parse().map_err(|_| {
                format!("{} is neither a move nor a command; `help` lists them", quoted(line))
            })?),
        })
    }
}
