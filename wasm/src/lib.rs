//! What the JavaScript in `wasm/js` and `wasm/site` calls. Values cross as JSON, so that it has no
//! objects to free.

mod board;
mod engine;
mod game;
mod job;
mod position;

use std::fmt::Display;

use outflank::Rules;
use wasm_bindgen::prelude::*;

/// Why a call was refused. JavaScript catches a string, or a [`job::MissingFile`]. Any other exception
/// means that the module has crashed.
pub struct Refusal(JsValue);

pub type Outcome<T = String> = Result<T, Refusal>;

impl<Cause: Display> From<Cause> for Refusal {
    fn from(cause: Cause) -> Refusal {
        Refusal(cause.to_string().into())
    }
}

impl From<Refusal> for JsValue {
    fn from(refusal: Refusal) -> JsValue {
        refusal.0
    }
}

#[wasm_bindgen(start)]
fn start() {
    std::panic::set_hook(Box::new(|panic| wasm_bindgen::throw_str(&panic.to_string())));
}

#[wasm_bindgen]
pub fn version() -> String {
    env!("CARGO_PKG_VERSION").into()
}

fn parse_rules(words: Option<String>) -> Outcome<Option<Rules>> {
    Ok(words.map(|words| words.parse()).transpose()?)
}
