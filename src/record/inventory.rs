//! What a file of games holds, to tell whether rewriting it would lose anything.

use super::{Format, Game, Reader};

type Count = fn(&Game) -> usize;

const CONTENTS: [(&str, Count); 17] = [
    ("games", |_| 1),
    ("moves", |game| game.moves().filter_map(|played| played.square()).count()),
    (NAMES, |game| game.players.iter().filter(|it| it.name.is_some()).count()),
    (EVENTS, |game| game.event.iter().count()),
    ("dates", |game| game.date.iter().count()),
    ("results", |game| game.result().iter().count()),
    ("scores", |game| game.turns().filter(|it| it.score.is_some()).count()),
    ("move times", |game| game.turns().filter(|it| it.time.is_some()).count()),
    ("variations", |game| game.nodes().count() - game.positions().count()),
    ("notes on moves", |game| {
        game.tree.all_notes().filter(|it| !it.comment.is_empty() || !it.nags.is_empty()).count()
    }),
    ("tags", |game| game.tags.iter().count()),
    ("bad variations", |game| usize::from(!game.unread.is_empty())),
    ("answers", |game| game.answers.len()),
    ("clocks and ratings", |game| {
        game.players.iter().map(|it| it.clock.iter().count() + it.rating.iter().count()).sum()
    }),
    ("notes", |game| [&game.site, &game.round, &game.comment].into_iter().flatten().count()),
    ("komi", |game| game.komi.iter().count()),
    ("columns", |game| game.row.as_ref().map_or(0, |row| other_cells(game, &row.cells))),
];
const NAMES: &str = "names";
const EVENTS: &str = "events";

/// The filled cells of a row beyond those that the game itself accounts for.
fn other_cells(game: &Game, cells: &[String]) -> usize {
    let read = [
        true,
        game.has_moves() && game.start() != Game::default().start(),
        game.players[0].name.is_some(),
        game.players[1].name.is_some(),
        game.event.is_some(),
        game.date.is_some(),
        game.recorded_result.is_some(),
    ];
    let filled = cells.iter().filter(|cell| !cell.trim().is_empty()).count();
    filled.saturating_sub(read.into_iter().filter(|&is_read| is_read).count())
}

fn inventory(reader: &mut Reader) -> [usize; CONTENTS.len()] {
    reader.flatten().fold(Default::default(), |sums, game| {
        std::array::from_fn(|kind| sums[kind] + CONTENTS[kind].1(&game))
    })
}

/// The kinds of thing of which `new`, a file in `format`, holds less than `old`.
pub(super) fn losses(mut old: Reader, mut new: Reader, format: Format) -> Vec<&'static str> {
    let counts = inventory(&mut old).into_iter().zip(inventory(&mut new));
    let lost = CONTENTS.iter().zip(counts).filter(|(_, (old, new))| new < old);
    // WTHOR has these in its name files.
    let is_elsewhere = |what: &&str| format == Format::Wthor && [NAMES, EVENTS].contains(what);
    let unread = old.has_skipped().then_some("comments, variations or other text");
    lost.map(|((what, _), _)| *what).filter(|what| !is_elsewhere(what)).chain(unread).collect()
}
