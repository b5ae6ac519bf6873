//! No command destroys its own input.

use std::path::Path;

use super::{Failure, Outcome};
use crate::platform::storage::is_input;
use crate::record::files_of;

/// Refuses an `output` that is among the files which `inputs` lead to, under any of its names.
pub(crate) fn spare_inputs(
    output: &Path,
    inputs: impl IntoIterator<Item = impl AsRef<Path>>,
) -> Outcome {
    if output.exists()
        && is_input(output, inputs.into_iter().flat_map(|input| files_of(input.as_ref())))
    {
        return Err(Failure::in_file(output, "this is an input, which the output would replace"));
    }
    Ok(())
}
