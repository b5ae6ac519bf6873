//! Running this build on files of positions, and reading its answers.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use serde_json::Value;

use super::Fallible;

pub const THIS_BUILD: &str = env!("CARGO_BIN_EXE_outflank");

#[derive(clap::Args)]
pub struct Build {
    /// The binary to measure
    #[arg(long, default_value = THIS_BUILD, value_name = "FILE")]
    pub outflank: PathBuf,
}

impl Build {
    /// The objects that a subcommand prints for `input`, a file or a position.
    pub fn answers(&self, arguments: &str, input: impl AsRef<Path>) -> Fallible<Vec<Value>> {
        self.objects(arguments.split_whitespace().map(OsStr::new).chain([input.as_ref().as_ref()]))
    }

    /// The objects that the subcommand at the start of `arguments` prints.
    pub fn objects(
        &self,
        arguments: impl IntoIterator<Item = impl AsRef<OsStr>>,
    ) -> Fallible<Vec<Value>> {
        let (mut command, mut arguments) = (Command::new(&self.outflank), arguments.into_iter());
        command.args(arguments.next()).arg("--json").args(arguments);
        let lines = output_of(&mut command)?;
        Ok(lines.lines().map(serde_json::from_str).collect::<Result<_, _>>()?)
    }
}

/// What `command`, which must succeed, prints.
pub fn output_of(command: &mut Command) -> Fallible<String> {
    let output = command.stderr(Stdio::inherit()).output()?;
    if !output.status.success() {
        return Err(format!("{command:?} failed ({})", output.status).into());
    }
    Ok(String::from_utf8(output.stdout)?)
}
