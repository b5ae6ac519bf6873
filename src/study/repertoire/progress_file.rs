//! The file that holds progress from one run to the next.

use std::io;
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::Progress;
use crate::platform::storage;

const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
struct Saved<Boxes> {
    outflank_progress: u32,
    #[serde(default)]
    boxes: Boxes,
}

impl Progress {
    /// Where there is no file, nothing has been asked yet.
    pub(crate) fn load(path: &Path) -> io::Result<Progress> {
        let bytes = match path.metadata() {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Progress::default()),
            Ok(found) if !found.is_file() => return Err(io::Error::other("not a regular file")),
            _ => std::fs::read(path)?,
        };
        let foreign = |_| io::Error::other("not a file of a drill's progress, or a damaged one");
        match serde_json::from_slice::<Saved<serde_json::Value>>(&bytes).map_err(foreign)? {
            Saved { outflank_progress: VERSION, boxes } => {
                serde_json::from_value(boxes).map_err(foreign)
            }
            Saved { outflank_progress: found, .. } => {
                Err(io::Error::other(format!("format version {found} is not supported")))
            }
        }
    }

    pub(crate) fn save(&self, path: &Path) -> io::Result<()> {
        let saved = serde_json::json!(Saved { outflank_progress: VERSION, boxes: self });
        storage::replace(path, format!("{saved:#}\n").as_bytes())
    }
}
