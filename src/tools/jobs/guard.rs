//! No command destroys its own input.

use std::path::Path;

use super::{Failure, Outcome};
use crate::platform::storage::is_input;

/// Refuses an `output` that is among the `inputs`, under any of its names.
pub(crate) fn spare_inputs(
    output: &Path,
    inputs: impl IntoIterator<Item = impl AsRef<Path>>,
) -> Outcome {
    if is_input(output, inputs) {
        return Err(Failure::in_file(output, "this is an input, which the output would replace"));
    }
    Ok(())
}
