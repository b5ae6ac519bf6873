//! The entrants of a match, from the words that describe them.

use std::collections::HashSet;
use std::path::Path;
use std::time::Duration;

use super::entrant::checksum;
use super::sweep::{Variant, variants};
use super::{EngineOption, Entrant, Limit, Protocol, TimeControl};
use crate::engine::options::{parse_number, parse_switch};
use crate::game::quoted;
use crate::record::plain_text;
use crate::tools::jobs::{Failure, Outcome, warn};

const SETTINGS: &str =
    "name=, dir=, clock=, movetime=, depth=, nodes=, level=, ponder=, option.NAME= and sweep.NAME=";
const LONGEST_SETTING_BYTES: usize = 4096;
const MOST_ENGINES: usize = 256;
pub(crate) const MOST_MILLISECONDS: u64 = 1_000_000_000;
pub(crate) const DEEPEST: u64 = 255;

/// What every engine gets, unless its own settings say otherwise.
pub(crate) struct Lineup {
    pub(crate) limit: Limit,
    pub(crate) options: Vec<EngineOption>,
}

impl Lineup {
    /// `engines` has each one's `PROTOCOL:COMMAND`, and then its own settings.
    pub(crate) fn entrants(&self, engines: &[Vec<String>]) -> Outcome<Vec<Entrant>> {
        let mut entered = Vec::new();
        for (launch, settings) in engines.iter().filter_map(|words| words.split_first()) {
            let fail = |why| Failure::usage(format!("--engine {}: {why}", quoted(launch)));
            for variant in variants(settings, MOST_ENGINES).map_err(fail)? {
                let declines_clock = variant.settings.iter().any(|word| word == "clock=none");
                entered.push((self.entrant(launch, &variant).map_err(fail)?, declines_clock));
            }
        }
        let (mut entrants, declines_clock): (Vec<_>, Vec<_>) = entered.into_iter().unzip();
        if !(2..=MOST_ENGINES).contains(&entrants.len()) {
            let cause =
                format!("give --engine from 2 to {MOST_ENGINES} times, swept values counted");
            return Err(Failure::usage(cause));
        }
        tell_apart(&mut entrants)?;
        let mut clock = TimeControl::DEFAULT;
        if entrants.iter().any(|entrant| entrant.protocol == Protocol::Edax) {
            // The console has no increment, and the default must be fair.
            clock.increment = Duration::ZERO;
        }
        for (entrant, declines_clock) in entrants.iter_mut().zip(declines_clock) {
            settle_limit(entrant, clock, declines_clock);
            entrant.build = checksum(entrant.inputs());
        }
        Ok(entrants)
    }

    fn entrant(&self, launch: &str, variant: &Variant) -> Result<Entrant, String> {
        let (protocol, command) =
            launch.split_once(':').ok_or("expected PROTOCOL:COMMAND, such as uci:outflank")?;
        let mut words = split_command(command)?.into_iter();
        let mut entrant = Entrant {
            name: String::new(),
            is_named: false,
            protocol: protocol.parse()?,
            program: words.next().ok_or("the command is empty")?,
            arguments: words.collect(),
            folder: None,
            options: self.options.clone(),
            limit: self.limit,
            build: 0,
        };
        let mut own = Entrant { limit: Limit::default(), ..entrant.clone() };
        for setting in &variant.settings {
            apply(&mut entrant, setting)?;
            apply(&mut own, setting)?;
        }
        if let Some(lost) = own.protocol.split_unsupported(&mut own.limit) {
            return Err(format!(
                "{protocol} cannot express {lost}; put it in the engine's command"
            ));
        }
        entrant.is_named = !entrant.name.is_empty();
        if !entrant.is_named {
            let program = &entrant.program;
            let file = Path::new(program).file_name().unwrap_or(program.as_ref()).to_string_lossy();
            entrant.name = plain_text(file.trim_end_matches(".exe")).into_owned();
        }
        entrant.name += &variant.suffix;
        Ok(entrant)
    }
}

/// Drops the shared limits that the engine's protocol has no words for, and gives `clock` to an
/// engine that would otherwise think without end.
fn settle_limit(
    Entrant { name, protocol, limit, .. }: &mut Entrant,
    clock: TimeControl,
    declines_clock: bool,
) {
    let is_limited = |limit: &Limit| limit.bounds_search() || limit.level.is_some();
    let was_limited = is_limited(limit);
    let lost = protocol.split_unsupported(limit);
    let needs_clock = match protocol {
        // A level is only an option there, and a bare `go` never ends.
        Protocol::Uci | Protocol::Ugi => !limit.bounds_search(),
        Protocol::Cassio => !is_limited(limit),
        // These engines take a depth on their command line, which a clock may override.
        Protocol::Gtp => !was_limited && !declines_clock,
        Protocol::NBoard | Protocol::XBoard | Protocol::Edax => {
            !is_limited(limit) && !declines_clock
        }
    };
    if needs_clock {
        limit.clock = Some(clock);
    }
    if let Some(lost) = lost {
        warn(format!("{protocol} cannot express {lost}, so {name} plays with {limit}"));
    }
}

/// Splits at spaces outside quotes. On Windows a backslash is part of a path, not an escape.
fn split_command(command: &str) -> Result<Vec<String>, String> {
    let command = if cfg!(windows) { command.replace('\\', r"\\") } else { command.into() };
    if Path::new(&command).is_file() {
        return Ok(vec![command]);
    }
    shell_words::split(&command).map_err(|error| format!("the command has a {error}"))
}

/// A setting becomes part of one line of protocol text.
fn check_text(text: &str) -> Result<(), String> {
    if text.len() > LONGEST_SETTING_BYTES || text.contains(char::is_control) {
        let limit = LONGEST_SETTING_BYTES;
        return Err(format!("{} must be one line of at most {limit} bytes", quoted(text)));
    }
    Ok(())
}

pub(crate) fn parse_option(text: &str) -> Result<EngineOption, String> {
    check_text(text)?;
    match text.split_once('=').map(|(name, value)| (name.trim(), value.trim())) {
        Some((name, value)) if !name.is_empty() => {
            Ok(EngineOption { name: name.into(), value: value.into(), required: true })
        }
        _ => Err(format!("{} is not of the form NAME=VALUE", quoted(text))),
    }
}

fn apply(entrant: &mut Entrant, setting: &str) -> Result<(), String> {
    check_text(setting)?;
    if let Some(option) = setting.strip_prefix("option.") {
        let option = parse_option(option)?;
        entrant.options.retain(|earlier| !earlier.is(&option.name));
        entrant.options.push(option);
        return Ok(());
    }
    let unknown = || {
        format!(
            "unknown setting {}; the settings are {SETTINGS}, and a command with arguments needs quotes",
            quoted(setting)
        )
    };
    let (key, value) = setting.split_once('=').ok_or_else(unknown)?;
    let given = (value != "none").then_some(value);
    let number = |range| {
        let number = given.map(|value| parse_number(key, value, range));
        number.transpose().map_err(|error| error.to_string())
    };
    let limit = &mut entrant.limit;
    match key {
        "name" => entrant.name = value.trim().into(),
        "dir" if Path::new(value).is_dir() => entrant.folder = Some(value.into()),
        "dir" => return Err(format!("{} is not a folder", quoted(value))),
        "clock" => limit.clock = given.map(str::parse).transpose()?,
        "movetime" => limit.move_time = number(1..=MOST_MILLISECONDS)?.map(Duration::from_millis),
        "depth" => limit.depth = number(1..=DEEPEST)?,
        "nodes" => limit.nodes = number(1..=u64::MAX)?,
        "level" => limit.level = number(0..=u64::MAX)?,
        "ponder" => limit.ponder = parse_switch(key, value).map_err(|error| error.to_string())?,
        _ => return Err(unknown()),
    }
    Ok(())
}

/// Numbers each engine whose program's name is taken.
fn tell_apart(entrants: &mut [Entrant]) -> Outcome {
    let mut taken = HashSet::new();
    for Entrant { name, .. } in entrants.iter().filter(|entrant| entrant.is_named) {
        if !taken.insert(name.clone()) {
            return Err(Failure::usage(format!("two engines are named {}", quoted(name))));
        }
    }
    for entrant in entrants.iter_mut().filter(|entrant| !entrant.is_named) {
        let numbered = (2..).map(|number| format!("{}-{number}", entrant.name));
        let mut names = std::iter::once(entrant.name.clone()).chain(numbered);
        let free = names.find(|name| taken.insert(name.clone()));
        entrant.name = free.unwrap_or_default();
    }
    Ok(())
}
