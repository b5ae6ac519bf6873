//! The log of the traffic.

use std::fs::File;
use std::io::{self, Write};
use std::path::Path;

use env_logger::{Builder, Env, Target};

/// Appends the log to `path`. Without one it is silent unless `RUST_LOG` is set, because some GUIs
/// read standard error as protocol text.
pub(crate) fn start_logging(path: Option<&Path>) -> io::Result<()> {
    let mut builder = Builder::from_env(Env::default().default_filter_or("off"));
    if let Some(path) = path {
        let file = File::options().create(true).append(true).open(path)?;
        builder = Builder::new();
        builder.filter_level(log::LevelFilter::Debug).target(Target::Pipe(Box::new(file)));
    }
    // Both engines of a match may share one file.
    let process = std::process::id();
    builder
        .format(move |out, record| {
            writeln!(out, "{} {process} {}", out.timestamp_millis(), record.args())
        })
        .init();
    Ok(())
}
