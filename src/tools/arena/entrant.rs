//! An engine as it is entered in a match.

use std::env::consts::EXE_EXTENSION;
use std::fs::File;
use std::io::{BufRead, BufReader};
use std::path::{self, Path, PathBuf};
use std::process::Command;

use super::{Limit, Protocol};
use crate::engine::options::same_name;

/// An argument that ends so is the engine's code, which the program only runs.
const SCRIPTS: [&str; 10] = ["py", "js", "mjs", "cjs", "jar", "sh", "rb", "lua", "dll", "wasm"];

/// A value for one of an engine's options.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct EngineOption {
    pub(crate) name: String,
    pub(crate) value: String,
    /// Whether an engine without this option is refused, or just goes without.
    pub(crate) required: bool,
}

impl EngineOption {
    pub(crate) fn is(&self, name: &str) -> bool {
        same_name(&self.name, name)
    }
}

/// How to start an engine, and how it is to play.
#[derive(Clone, Debug)]
pub(crate) struct Entrant {
    pub(crate) name: String,
    /// Whether the user chose the name.
    pub(crate) is_named: bool,
    pub(crate) protocol: Protocol,
    pub(crate) program: String,
    pub(crate) arguments: Vec<String>,
    pub(crate) folder: Option<PathBuf>,
    pub(crate) options: Vec<EngineOption>,
    pub(crate) limit: Limit,
    /// The [`checksum`] of its [`Entrant::inputs`] when the run began.
    pub(crate) build: u32,
}

impl Entrant {
    /// How the engine was entered, in words that stay the same in later releases.
    pub(super) fn identity(&self) -> String {
        format!("{}\t{}\t{}\t{}", self.name, self.protocol, self.program, self.settings())
    }

    /// All that decides how the engine plays, beside its files.
    pub(super) fn settings(&self) -> String {
        let mut words = self.arguments.clone();
        words.extend(self.options.iter().map(|option| format!("{}={}", option.name, option.value)));
        words.push(self.limit.to_string());
        words.join("\t")
    }

    /// The regular file that the option `EvalFile` names, as the engine finds it.
    pub(super) fn weights_file(&self) -> Option<PathBuf> {
        let option = self.options.iter().rfind(|option| option.is("EvalFile"))?;
        self.find_file(&option.value)
    }

    /// The files that the engine is known to read: its program, its weights and its book.
    pub(crate) fn inputs(&self) -> impl Iterator<Item = PathBuf> {
        let program = self.program_path();
        let program = which::which(&program).ok().or(Some(program).filter(|it| it.is_file()));
        let named = self.options.iter().filter(|it| it.is("EvalFile") || it.is("BookFile"));
        let named = named.filter_map(|option| self.find_file(&option.value));
        program.into_iter().chain(self.files_in_arguments()).chain(named)
    }

    /// Programs, scripts and weights. Any other file may be a log, which changes as the engine plays.
    fn files_in_arguments(&self) -> impl Iterator<Item = PathBuf> {
        let earlier = std::iter::once("").chain(self.arguments.iter().map(String::as_str));
        earlier.zip(&self.arguments).filter_map(|(earlier, word)| {
            let (flag, value) = word.rsplit_once('=').unwrap_or((earlier, word));
            let path = path::absolute(self.find_file(value)?).ok()?;
            let is_script = path.extension().is_some_and(|end| SCRIPTS.iter().any(|it| end == *it));
            let is_weights = flag.to_ascii_lowercase().contains("eval");
            (is_script || is_weights || which::which(&path).is_ok()).then_some(path)
        })
    }

    fn find_file(&self, name: &str) -> Option<PathBuf> {
        Some(self.folder.clone().unwrap_or_default().join(name)).filter(|it| it.is_file())
    }

    /// Whether the user has chosen its seed, by an option or on its command line.
    pub(super) fn has_seed(&self) -> bool {
        let sets_seed = |word: &String| {
            let word = word.to_ascii_lowercase();
            word.contains("seed=") || word.trim_start_matches('-') == "seed"
        };
        self.options.iter().any(|option| option.is("Seed") || option.is("outflank-seed"))
            || self.arguments.iter().any(sets_seed)
    }

    pub(super) fn command(&self) -> Command {
        let mut command = Command::new(self.program_path());
        command.args(&self.arguments);
        if let Some(folder) = &self.folder {
            command.current_dir(folder);
        }
        command
    }

    /// Systems disagree on what a relative program path means beside a working directory. Here it
    /// is looked for in the engine's folder, then in the runner's.
    fn program_path(&self) -> PathBuf {
        let program = Path::new(&self.program);
        let Some(folder) = &self.folder else { return program.into() };
        let is_bare_name = program.components().count() == 1;
        let found = match folder.join(program) {
            inside if inside.is_file() => inside,
            inside if cfg!(windows) && inside.with_extension(EXE_EXTENSION).is_file() => inside,
            _ if is_bare_name => return program.into(),
            _ => program.into(),
        };
        path::absolute(&found).unwrap_or(found)
    }
}

/// The CRC-32 of the files' contents, one after another, as far as they can be read.
pub(super) fn checksum(files: impl Iterator<Item = PathBuf>) -> u32 {
    let mut hasher = crc32fast::Hasher::new();
    for mut file in files.flat_map(File::open).map(|file| BufReader::with_capacity(1 << 16, file)) {
        while let Ok(bytes @ [_, ..]) = file.fill_buf() {
            hasher.update(bytes);
            let length = bytes.len();
            file.consume(length);
        }
    }
    hasher.finalize()
}
