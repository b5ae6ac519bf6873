//! The back end of the analysis board, for the static site.

use outflank::BoardBackend;
use wasm_bindgen::prelude::*;

use crate::{Outcome, job};

/// A worker's analysis gets half of this, and its other searches less.
const HASH_MEGABYTES: usize = 96;

#[wasm_bindgen]
pub struct Board(BoardBackend);

#[wasm_bindgen]
impl Board {
    #[wasm_bindgen(constructor)]
    pub fn new(seed: u32) -> Board {
        Board(BoardBackend::new(HASH_MEGABYTES, seed.into()))
    }

    pub fn answer(&self, name: &str, body: &[u8]) -> Outcome {
        self.0.answer(name, body, &job::stop(), &mut |json| job::tell(&json)).or_else(|error| {
            job::require(error.missing_data())?;
            Err(error.into())
        })
    }
}
