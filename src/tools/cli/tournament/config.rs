//! `--config`: a TOML file that stands for flags.

use std::ffi::OsString;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use clap::Command;
use clap::error::ErrorKind;
use toml::{Table, Value};

use crate::game::quoted;
use crate::tools::jobs::{Failure, Outcome};

const LARGEST_BYTES: u64 = 1 << 20;

/// Puts the flags of the file that `--config` names before the others, which so override them.
/// `arguments` are those that follow the name of `command`.
pub(super) fn expand(command: Command, arguments: &[OsString]) -> Outcome<Vec<OsString>> {
    let Some(path) = value_of("--config", arguments).map(PathBuf::from) else {
        return Ok(arguments.to_vec());
    };
    let config = Config { command, folder: path.parent().unwrap_or(Path::new("")) };
    let words = read(&path).and_then(|mut table| {
        let engines = table.remove("engine").filter(|_| value_of("--engine", arguments).is_none());
        let mut words = engines.map_or(Ok(Vec::new()), |engines| config.engines(engines))?;
        for (key, value) in flatten(table) {
            words.extend(config.flag(&key, &value).map_err(|why| format!("{key}: {why}"))?);
        }
        Ok(words)
    });
    let words = words.map_err(|why| Failure::in_file(&path, why))?;
    Ok(words.into_iter().chain(arguments.iter().cloned()).collect())
}

/// The last value that `arguments` give to `flag`.
fn value_of(flag: &str, arguments: &[OsString]) -> Option<OsString> {
    arguments.iter().enumerate().rev().find_map(|(index, word)| {
        match word.to_str()?.strip_prefix(flag)? {
            "" => arguments.get(index + 1).cloned(),
            rest => rest.strip_prefix('=').map(OsString::from),
        }
    })
}

fn read(path: &Path) -> Result<Table, String> {
    let mut bytes = Vec::new();
    let read =
        File::open(path).and_then(|file| file.take(LARGEST_BYTES + 1).read_to_end(&mut bytes));
    if read.map_err(|error| error.to_string())? as u64 > LARGEST_BYTES {
        return Err("the file is larger than 1 MiB".into());
    }
    match encoding_rs::UTF_8.decode(&bytes) {
        (_, _, true) => Err("the file is not UTF-8, as TOML must be".into()),
        (text, ..) => text.parse().map_err(|error| format!("{error}").trim_end().into()),
    }
}

/// The values of a table and of the tables in it, under keys such as `option.Hash`.
fn flatten(table: Table) -> Vec<(String, Value)> {
    let each = |(key, value)| match value {
        Value::Table(inner) => flatten(inner)
            .into_iter()
            .map(|(name, value)| (format!("{key}.{name}"), value))
            .collect(),
        value => vec![(key, value)],
    };
    table.into_iter().flat_map(each).collect()
}

/// A value as it would be typed after its flag.
fn spell(value: &Value) -> Result<String, String> {
    Ok(match value {
        Value::String(text) => text.clone(),
        Value::Integer(number) => number.to_string(),
        Value::Float(number) => number.to_string(),
        Value::Boolean(is_on) => is_on.to_string(),
        Value::Array(items) => {
            let items = items.iter().map(spell).collect::<Result<Vec<_>, _>>()?;
            if let Some(item) = items.iter().find(|item| item.contains(',')) {
                return Err(format!(
                    "{} has a comma, which parts the items of a list",
                    quoted(item)
                ));
            }
            items.join(",")
        }
        _ => return Err(format!("expected text, a number or a list, not a {}", value.type_str())),
    })
}

struct Config<'a> {
    command: Command,
    /// Paths in the file start from here.
    folder: &'a Path,
}

impl Config<'_> {
    fn flag(&self, key: &str, value: &Value) -> Result<Option<OsString>, String> {
        let text = spell(value)?;
        let (name, text) = match key.strip_prefix("option.") {
            Some(option) => ("option".into(), format!("{option}={text}")),
            None => (key.replace('_', "-"), text),
        };
        let flag = self.command.get_arguments().find(|flag| flag.get_long() == Some(&name));
        let flag = flag.filter(|_| name != "config");
        let flag = flag.ok_or("unknown key; the keys are the long flags of outflank match")?;
        let mut word = OsString::from(format!("--{name}"));
        match (flag.get_action().takes_values(), value.as_bool()) {
            (false, Some(false)) => return Ok(None),
            (false, Some(true)) => {}
            (false, None) => return Err("expected true or false".into()),
            (true, _) => {
                let path = self.folder.join(&text);
                // Openings may be given as moves, in place of a file.
                let is_path = name == "out" || name == "log" || name == "openings" && path.exists();
                word.extend(["=".into(), if is_path { path.into() } else { OsString::from(text) }]);
            }
        }
        // Checked alone, so that the error can name the file.
        match self.command.clone().try_get_matches_from([&OsString::new(), &word]) {
            Err(error) if error.kind() != ErrorKind::MissingRequiredArgument => {
                let message = error.to_string();
                Err(message.lines().next().unwrap_or_default().trim_start_matches("error: ").into())
            }
            _ => Ok(Some(word)),
        }
    }

    fn engines(&self, engines: Value) -> Result<Vec<OsString>, String> {
        let engines: Vec<Table> =
            engines.try_into().or(Err("begin each engine with [[engine]]"))?;
        let mut words = Vec::new();
        for (engine, number) in engines.into_iter().zip(1..) {
            words.extend(self.engine(engine).map_err(|why| format!("engine {number}: {why}"))?);
        }
        Ok(words.into_iter().map(OsString::from).collect())
    }

    fn engine(&self, mut engine: Table) -> Result<Vec<String>, String> {
        let command = engine.remove("command").ok_or("expected command = \"PROTOCOL:COMMAND\"")?;
        let mut words = vec![spell(&command)?];
        let own_folder = engine.remove("dir").as_ref().map(spell).transpose()?;
        let folder = self.folder.join(own_folder.unwrap_or_default());
        if !folder.as_os_str().is_empty() {
            words.push(format!("dir={}", folder.display()));
        }
        for (key, value) in flatten(engine) {
            words.push(format!("{key}={}", spell(&value).map_err(|why| format!("{key}: {why}"))?));
        }
        match words.iter().find(|word| word.starts_with('-')) {
            Some(word) => Err(format!("{} cannot begin with a hyphen", quoted(word))),
            None => Ok([vec!["--engine".into()], words].concat()),
        }
    }
}
