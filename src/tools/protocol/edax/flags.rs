//! Edax's command line, so that Outflank can take its place in an existing set-up.
//!
//! Edax ignores the dashes before a flag, however many there are.

use std::ffi::OsString;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::options::{Change, is_option};
use crate::tools::protocol::{Answer, Choice, NAME, Session, VERSION, refuse};

const PROTOCOLS: [&str; 5] = ["edax", "gtp", "nboard", "xboard", "cassio"];
/// Edax's other jobs, each with what does it here.
const NOT_COVERED: [(&str, &str); 5] = [
    ("bench", "outflank bench"),
    ("test", "outflank bench"),
    ("count", "outflank perft"),
    ("wtest", "outflank solve FILE --empties N"),
    ("ggs", "outflank ggs"),
];
/// What Edax reads from its working directory before its flags.
const OPTION_FILE: &str = "edax.ini";

/// What is left to do about Edax's flags once the rest have been rewritten as ours.
#[derive(Default)]
pub(crate) struct Launch {
    /// With Edax's name or one of its flags, the caller may be waiting for a prompt.
    pub(crate) choice: Choice,
    /// The file of `-solve`.
    pub(crate) problems: Option<PathBuf>,
    changes: Vec<Change>,
}

impl Launch {
    /// Takes Edax's flags out of `arguments`. Those that we have too are rewritten in place, so that
    /// the last one counts. The arguments of a subcommand are left alone.
    pub(crate) fn take_from(arguments: &mut Vec<OsString>) -> Answer<Launch> {
        let mut launch = Launch::default();
        let first = arguments.get(1).map(|first| first.to_string_lossy());
        if arguments.is_empty() || first.is_some_and(|first| !starts_flags(&first)) {
            return Ok(launch);
        }
        let mut rest = arguments.split_off(1).into_iter().peekable();
        let program = Path::new(&arguments[0]).file_name().unwrap_or_default();
        if program.to_string_lossy().to_lowercase().contains("edax") {
            launch.choice = Choice::EdaxName;
            launch
                .changes
                .extend(Path::new(OPTION_FILE).exists().then(|| Change::File(OPTION_FILE.into())));
        }
        while let Some(argument) = rest.next() {
            let next = rest.peek().map(|next| next.to_string_lossy().into_owned());
            let flag = argument.to_string_lossy();
            let name = flag.trim_start_matches('-');
            match next.as_deref() {
                next if is_ours(&flag, next) => {
                    let has_value = flag == "-o" || flag.starts_with("--") && !flag.contains('=');
                    arguments.push(argument);
                    // A value such as the `gtp` of `--protocol gtp` is no flag.
                    arguments.extend(rest.next_if(|_| has_value));
                    continue;
                }
                Some(_) if name == "solve" => launch.problems = rest.next().map(PathBuf::from),
                Some(value) if is_option(name) => {
                    arguments.extend(Change::parse(name, value)?.and_then(|c| launch.rewrite(c)));
                    rest.next();
                }
                _ => arguments.extend(launch.switch(&flag, name)?),
            }
            if launch.choice == Choice::Detected {
                launch.choice = Choice::EdaxFlags;
            }
        }
        Ok(launch)
    }

    /// Our flag for `change`; if there is none, the change is kept for [`Launch::apply`].
    fn rewrite(&mut self, change: Change) -> Option<OsString> {
        let flag = match change {
            Change::Option(name @ ("Threads" | "Hash"), value) => {
                format!("--{}={value}", name.to_lowercase())
            }
            Change::Option(name, value) => format!("--option={name}={value}"),
            _ => {
                self.changes.push(change);
                return None;
            }
        };
        Some(flag.into())
    }

    /// Takes a flag that has no value, and returns ours for it, if there is one.
    fn switch(&mut self, flag: &str, name: &str) -> Answer<Option<OsString>> {
        match name {
            "?" | "help" => return Ok(Some("--help".into())),
            "v" | "version" => drop(writeln!(io::stderr(), "{}", version())),
            _ if PROTOCOLS.contains(&name) => return Ok(Some(format!("--protocol={name}").into())),
            _ if Change::switch(name).is_some() => self.changes.extend(Change::switch(name)),
            _ => match NOT_COVERED.iter().find(|job| job.0 == name) {
                Some((_, ours)) => {
                    return refuse(format!("Edax's {flag} is not covered; use {ours}"));
                }
                None => return refuse(format!("{flag} needs a value")),
            },
        }
        Ok(None)
    }

    /// Sets the options that have no flag of ours.
    pub(crate) fn apply(&mut self, session: &mut Session) -> Answer {
        self.changes.drain(..).try_for_each(|change| change.apply(session))
    }
}

pub(super) fn version() -> String {
    format!("{NAME} version {VERSION}")
}

fn is_edaxs(name: &str) -> bool {
    let jobs = NOT_COVERED.map(|job| job.0);
    let switches = ["solve", "?", "help", "v", "version"];
    is_option(name)
        || Change::switch(name).is_some()
        || [&switches[..], &PROTOCOLS, &jobs].concat().contains(&name)
}

/// Whether a first argument is a flag and not a subcommand, four of which Edax has as flags.
fn starts_flags(first: &str) -> bool {
    first.starts_with('-') || is_edaxs(first) && !["solve", "bench", "ggs", "help"].contains(&first)
}

/// Whether the flag is left as it is: one of ours, or one that neither program has.
fn is_ours(flag: &str, next: Option<&str>) -> bool {
    match (flag, next) {
        ("--depth" | "--help" | "--version", _) => true,
        ("-h", bits) => bits.is_none_or(|bits| bits.parse::<u32>().is_err()),
        ("-o", Some(value)) => {
            let is_file = value.contains(['.', '/', '\\']) || Path::new(value).is_file();
            value.contains('=') || !is_file
        }
        _ => !is_edaxs(flag.trim_start_matches('-')),
    }
}
