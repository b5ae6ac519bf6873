//! What a running call needs from its worker: a stop, a listener, and the files of data.

use outflank::{DataFile, Stop};
use wasm_bindgen::prelude::*;

use crate::{Outcome, Refusal};

#[wasm_bindgen(raw_module = "./job.js")]
extern "C" {
    #[wasm_bindgen(js_name = isStopped)]
    fn is_stopped() -> bool;

    /// Passes on progress, as JSON.
    pub fn tell(json: &str);
}

pub fn stop() -> Stop {
    Stop::when(is_stopped)
}

/// Asks the worker to fetch a file, and then to call again.
#[wasm_bindgen]
pub struct MissingFile(DataFile);

#[wasm_bindgen]
impl MissingFile {
    #[wasm_bindgen(getter)]
    pub fn name(&self) -> String {
        self.0.name().into()
    }

    pub fn supply(self, bytes: &[u8]) -> Outcome<()> {
        Ok(self.0.supply(bytes)?)
    }
}

pub fn require(missing: Vec<DataFile>) -> Outcome<()> {
    missing.first().map_or(Ok(()), |&file| Err(Refusal(MissingFile(file).into())))
}
