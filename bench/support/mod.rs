//! What the cases share.

mod build;
mod footprint;
pub mod matches;

use std::path::PathBuf;

use serde_json::Value;

pub use build::{Build, THIS_BUILD, output_of};
pub use footprint::{Footprint, MemoryWatch};
pub use matches::launch;

pub type Fallible<T> = Result<T, Box<dyn std::error::Error>>;

/// The flags of the cases that run a command over all of WTHOR.
#[derive(clap::Args)]
pub struct WthorArgs {
    /// The folder with WTHOR's yearly files
    #[arg(long, default_value = "../shared/samples/wthor", value_name = "FOLDER")]
    pub wthor: PathBuf,
    #[command(flatten)]
    pub build: Build,
}

/// A number in a command's output; NaN, which meets no target, if there is none.
pub fn number(value: &Value) -> f64 {
    value.as_f64().unwrap_or(f64::NAN)
}

/// Prints a finding, with whether it meets its target.
pub fn judge(is_met: bool, finding: &str) -> bool {
    println!("{}: {finding}", if is_met { "met" } else { "MISSED" });
    is_met
}

/// Whether every target was met; one that is missed does not stop the others.
pub fn all(verdicts: impl IntoIterator<Item = Fallible<bool>>) -> Fallible<bool> {
    verdicts.into_iter().try_fold(true, |all, is_met| Ok(all & is_met?))
}
