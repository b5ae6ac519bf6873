//! What the page can ask for. `page/types.d.ts` has the shape of each call and of its answer.

use std::error::Error;

use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::hall::Hall;
use super::tabs::Tab;
use super::{drill, explore, shelf, study, thinking};
use crate::engine::Control;
use crate::engine::options::LEVELS;

const MOST_CALL_BYTES: usize = 2 << 20;
const MOST_UPLOAD_BYTES: usize = 32 << 20;

/// An error is shown to the user as it stands.
pub(super) type Answer<T = Value> = Result<T, Box<dyn Error>>;
pub(super) type Handler = fn(&Call) -> Answer;

pub(super) struct Call<'a> {
    pub(super) hall: &'a Hall,
    pub(super) tab: &'a Tab,
    pub(super) body: &'a [u8],
    /// Is stopped when the page no longer waits for the answer.
    pub(super) control: &'a Control,
    /// Sends news ahead of the answer.
    pub(super) send: &'a dyn Fn(Value),
}

impl Call<'_> {
    pub(super) fn arguments<T: DeserializeOwned>(&self) -> Answer<T> {
        Ok(serde_json::from_slice(self.body).map_err(|error| format!("malformed call: {error}"))?)
    }
}

/// A call's handler, and the most bytes that it takes.
pub(super) fn find(name: &str) -> Option<(Handler, usize)> {
    let handler: Handler = match name {
        "hello" => hello,
        "ping" => |_| Ok(json!({})),
        "new" => study::new,
        "play" => study::play,
        "write" => study::write,
        "upload" => return Some((shelf::upload, MOST_UPLOAD_BYTES)),
        "list" => shelf::list,
        "open" => shelf::open,
        "analyse" => thinking::analyse,
        "reply" => thinking::reply,
        "review" => thinking::review,
        "explore" => explore::explore,
        "drill" => drill::drill,
        _ => return None,
    };
    Some((handler, MOST_CALL_BYTES))
}

/// What the command was started with.
fn hello(Call { hall, .. }: &Call) -> Answer {
    Ok(json!({
        "rules": hall.rules.map(|rules| rules.to_string()),
        "has_file": hall.file.is_some(),
        "has_archives": hall.archives.is_some(),
        "top_level": LEVELS.end(),
        "most_upload_bytes": MOST_UPLOAD_BYTES,
    }))
}
