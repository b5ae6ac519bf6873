//! Reviews as one web page that needs no other file.

use std::path::Path;

use crate::platform::storage;
use crate::tools::jobs::{Failure, Outcome, warn};

/// A page of this many reviews is 20 MB, which a browser still opens at once.
const MOST_GAMES: usize = 1000;

const SCRIPTS: [&str; 5] = [
    include_str!("../drawing/elements.js"),
    include_str!("../drawing/board.js"),
    include_str!("../drawing/graph.js"),
    include_str!("../drawing/verdicts.js"),
    include_str!("page.js"),
];

/// The records of reviews as JSON, from which the page's script draws everything.
#[derive(Default)]
pub(crate) struct Page {
    games: Vec<String>,
    is_cut_short: bool,
}

impl Page {
    pub(crate) fn add(&mut self, game: String) {
        self.is_cut_short = self.games.len() == MOST_GAMES;
        self.games.extend((!self.is_cut_short).then_some(game));
    }

    pub(crate) fn save(&self, path: &Path) -> Outcome {
        if self.games.is_empty() {
            return Ok(());
        } else if self.is_cut_short {
            warn(format!("the page shows the first {MOST_GAMES} games"));
        }
        // In JSON a `<` can only be inside a string, and without one no name can end the element.
        let games = self.games.join(",\n").replace('<', "\\u003c");
        // The modules become one script, in which they need no imports.
        let script = SCRIPTS.iter().flat_map(|module| module.split_inclusive('\n'));
        let page = format!(
            include_str!("page.html"),
            style = concat!(include_str!("../drawing/drawing.css"), include_str!("page.css")),
            script = String::from_iter(script.filter(|line| !line.starts_with("import "))),
            games = games
        );
        storage::replace(path, page.as_bytes()).map_err(|cause| Failure::in_file(path, cause))
    }
}
