//! The files of the page. Their paths are those under `src/tools`, so imports need no build step.

macro_rules! sources {
    ($($path:literal),* $(,)?) => {
        &[$(($path, include_str!(concat!("../", $path)))),*]
    };
}

const INDEX: &str = "web/page/index.html";
const FILES: &[(&str, &str)] = sources![
    "web/page/analysis.js",
    "web/page/backend.js",
    "web/page/browser-games.js",
    "web/page/clock.js",
    "web/page/drill.js",
    "web/page/edits.js",
    "web/page/explore.js",
    "web/page/export.js",
    "web/page/form.js",
    "web/page/icon.svg",
    "web/page/index.html",
    "web/page/keeper.js",
    "web/page/keys.js",
    "web/page/library.js",
    "web/page/link.js",
    "web/page/main.js",
    "web/page/moves.js",
    "web/page/notes.js",
    "web/page/notice.js",
    "web/page/open.js",
    "web/page/page.css",
    "web/page/play.js",
    "web/page/review.js",
    "web/page/session.js",
    "web/page/setup.js",
    "web/page/sgf.js",
    "web/page/state.js",
    "web/page/study.js",
    "web/page/table.js",
    "web/page/transport.js",
    "web/page/tree.js",
    "output/drawing/board.js",
    "output/drawing/drawing.css",
    "output/drawing/elements.js",
    "output/drawing/graph.js",
    "output/drawing/verdicts.js",
];

/// A file's media type and text.
pub(super) fn find(path: &str) -> Option<(&'static str, &'static str)> {
    let path = if path.is_empty() { INDEX } else { path };
    let &(_, text) = FILES.iter().find(|(name, _)| *name == path)?;
    let kind = match path.rsplit_once('.')?.1 {
        "html" => "text/html; charset=utf-8",
        "css" => "text/css; charset=utf-8",
        "svg" => "image/svg+xml",
        _ => "text/javascript; charset=utf-8",
    };
    Some((kind, text))
}
