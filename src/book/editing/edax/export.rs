//! Writing an Edax book.

use std::collections::HashMap;
use std::io::{self, Write};

use jiff::tz::Offset;

use super::{NO_MOVE, NO_SCORE, SIGNATURE, VERSION, square_of};
use crate::book::entry::{Entry, Leaf};
use crate::book::{BookError, BookValue, Key, Tree};
use crate::game::{Rules, Score};
use crate::platform::frame::Number;
use crate::search::nominal;

/// Edax's default margins, in discs, for a midgame search and for a selective one to the end.
const MIDGAME_ERROR: i32 = 2;
const ENDGAME_ERROR: i32 = 1;

/// Edax's counts of the lines from a position: its mover's proved wins, draws and losses, and all.
#[derive(Clone, Copy, Default)]
struct Lines([u32; 4]);

impl Lines {
    fn ending_in(value: BookValue) -> Lines {
        let sign = value.is_proved().then(|| value.score.rounded().signum());
        Lines([sign == Some(1), sign == Some(0), sign == Some(-1), true].map(u32::from))
    }

    fn with_reply(self, Lines([losses, draws, wins, all]): Lines) -> Lines {
        let more = [wins, draws, losses, all];
        Lines(std::array::from_fn(|index| self.0[index].saturating_add(more[index])))
    }
}

fn header(book: &Tree) -> io::Result<Vec<u8>> {
    let count = i32::try_from(book.len()).map_err(|_| io::Error::other("too large for Edax"))?;
    let now = Offset::UTC.to_datetime(crate::platform::clock::now());
    let mut bytes = [SIGNATURE, &[VERSION, VERSION]].concat();
    now.year().append(&mut bytes);
    bytes.extend(
        [now.month(), now.day(), now.hour(), now.minute(), now.second(), 0].map(|n| n as u8),
    );
    let (level, empties) = (book.remembered.depth.into(), book.remembered.horizon.into());
    for number in [level, empties, MIDGAME_ERROR, ENDGAME_ERROR, 0, count] {
        number.append(&mut bytes);
    }
    Ok(bytes)
}

/// The level nearest to the leaf's depth at which Edax takes it as proved only if it is. Its records
/// tell a proof in no other way.
fn level(leaf: Leaf, empties: u32) -> u8 {
    let fitting =
        (0..=nominal::DEEPEST).filter(|&level| nominal::solves(level, empties) == leaf.is_proved());
    fitting.min_by_key(|level| level.abs_diff(leaf.depth)).unwrap_or(leaf.depth)
}

/// Writes a position whose children have their lines in `known`, and returns its own.
fn write_record(
    book: &Tree,
    key: Key,
    entry: Entry,
    known: &[HashMap<Key, Lines>],
    out: &mut Vec<u8>,
) -> Lines {
    let (Entry { leaf, .. }, value) = (entry, entry.value.bounded());
    let has_search = book.exits(key).next().is_some();
    let level = if has_search { level(leaf, book.space.empties(key)) } else { leaf.depth };
    let (mut lines, last) = if book.after_leaf(key, leaf).is_some() {
        let last = [leaf.score().rounded() as u8, square_of(leaf.step())];
        (Lines::ending_in(leaf.value().bounded()), last)
    } else if book.space.children(key).next().is_none() {
        (Lines::ending_in(value), [value.score.rounded() as u8, NO_MOVE])
    } else {
        (Lines::default(), [NO_SCORE as u8, NO_MOVE])
    };
    let mut links = Vec::new();
    for (step, child, entry) in book.links(key) {
        links.push((-entry.value.score(Score::ZERO).rounded(), square_of(step)));
        let reply = known.iter().find_map(|layer| layer.get(&child));
        lines = reply.map_or(lines, |&reply| lines.with_reply(reply));
    }
    links.sort_by_key(|&(discs, _)| -discs);
    [key.own, key.foe].iter().for_each(|discs| discs.append(out));
    lines.0.iter().for_each(|count| count.append(out));
    [value.score.discs().round(), value.lower.discs().floor(), value.upper.discs().ceil()]
        .iter()
        .for_each(|&discs| (discs as i16).append(out));
    out.extend([links.len() as u8, level]);
    out.extend(links.into_iter().flat_map(|(discs, square)| [discs as u8, square]).chain(last));
    lines
}

/// Scores are rounded to whole discs, as Edax has them.
pub(crate) fn export(book: &Tree, output: &mut impl Write) -> Result<(), BookError> {
    if book.space.rules() != Rules::OTHELLO {
        return Err(BookError::NotForEdax(book.space.rules()));
    }
    output.write_all(&header(book)?)?;
    // This layer, for passes, and the one after it.
    let mut known = [HashMap::new(), HashMap::new()];
    let mut record = Vec::new();
    for discs in (0..book.layers.len()).rev() {
        known.swap(0, 1);
        known[0].clear();
        for key in book.children_first(discs) {
            record.clear();
            let lines = write_record(book, key, book.layers[discs][&key], &known, &mut record);
            known[0].insert(key, lines);
            output.write_all(&record)?;
        }
    }
    Ok(())
}
