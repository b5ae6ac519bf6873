//! Writing an Edax book.

use std::collections::HashMap;
use std::io::{self, Write};

use jiff::tz::Offset;

use super::{DEEPEST_LEVEL, Horizon, NO_MOVE, NO_SCORE, SIGNATURE, VERSION, proves, square_of};
use crate::book::entry::{Entry, Leaf};
use crate::book::{Book, BookError, Key};
use crate::game::{Rules, Score};
use crate::platform::frame::Number;

/// Edax's default margins, in discs, for a midgame search and for a selective one to the end.
const MIDGAME_ERROR: i16 = 2;
const ENDGAME_ERROR: i16 = 1;

/// What Edax notes about the lines from a position, for its mover.
#[derive(Clone, Copy)]
struct Outlook {
    /// Proved wins, draws and losses, and then all lines.
    counts: [u32; 4],
    lower: i16,
    upper: i16,
}

impl Outlook {
    const NONE: Outlook =
        Outlook { counts: [0; 4], lower: NO_SCORE as i16, upper: NO_SCORE as i16 };

    fn proved(score: Score) -> Outlook {
        let discs = score.rounded() as i16;
        let counts = [discs > 0, discs == 0, discs < 0, true].map(u32::from);
        Outlook { counts, lower: discs, upper: discs }
    }

    fn of_leaf(leaf: Leaf, level: u8, empties: u32) -> Outlook {
        if leaf.is_proved {
            return Outlook::proved(leaf.score);
        }
        let discs = leaf.score.rounded() as i16;
        let (centre, error) = match Horizon::at(level, empties) {
            // Edax takes a search to favour the side that moved last in it.
            Horizon::Midgame => {
                (discs - i16::from(level % 2) + (empties % 2) as i16, MIDGAME_ERROR)
            }
            _ => (discs, ENDGAME_ERROR),
        };
        Outlook { counts: [0, 0, 0, 1], lower: centre - error, upper: centre + error }
    }

    fn with_reply(self, reply: Outlook) -> Outlook {
        let [losses, draws, wins, lines] = reply.counts;
        let more = [wins, draws, losses, lines];
        Outlook {
            counts: std::array::from_fn(|index| self.counts[index].saturating_add(more[index])),
            lower: self.lower.max(-reply.upper),
            upper: self.upper.max(-reply.lower),
        }
    }
}

fn header(book: &Book) -> io::Result<Vec<u8>> {
    let count = i32::try_from(book.len()).map_err(|_| io::Error::other("too large for Edax"))?;
    let now = Offset::UTC.to_datetime(crate::platform::clock::now());
    let mut bytes = [SIGNATURE, &[VERSION, VERSION]].concat();
    now.year().append(&mut bytes);
    bytes.extend(
        [now.month(), now.day(), now.hour(), now.minute(), now.second(), 0].map(|n| n as u8),
    );
    let (level, empties) = (book.settings.depth.into(), book.settings.horizon.into());
    for number in [level, empties, MIDGAME_ERROR.into(), ENDGAME_ERROR.into(), 0, count] {
        number.append(&mut bytes);
    }
    Ok(bytes)
}

/// The level nearest to the entry's depth at which Edax takes the leaf as proved only if it is.
fn level(entry: Entry, empties: u32) -> u8 {
    let Some(leaf) = entry.leaf() else { return entry.depth() };
    let fitting = (0..=DEEPEST_LEVEL).filter(|&level| proves(level, empties) == leaf.is_proved);
    fitting.min_by_key(|level| level.abs_diff(entry.depth())).unwrap_or(entry.depth())
}

/// Writes a position whose children have their outlooks in `known`, and returns its own.
fn write_record(
    book: &Book,
    key: Key,
    entry: Entry,
    known: &[HashMap<Key, Outlook>],
    out: &mut Vec<u8>,
) -> Outlook {
    let empties = book.space.empties(key);
    let (level, value) = (level(entry, empties), entry.value.score(Score::ZERO));
    let leaf = book.open_leaf(key, entry).map(|(leaf, _)| leaf);
    let (mut outlook, last) = match leaf {
        Some(leaf) => (
            Outlook::of_leaf(leaf, level, empties),
            [leaf.score.rounded() as u8, square_of(leaf.step)],
        ),
        None if book.space.children(key).next().is_none() => {
            (Outlook::proved(value), [value.rounded() as u8, NO_MOVE])
        }
        None => (Outlook::NONE, [NO_SCORE as u8, NO_MOVE]),
    };
    let mut links = Vec::new();
    for (step, child, entry) in book.links(key) {
        links.push((-entry.value.score(Score::ZERO).rounded(), square_of(step)));
        let reply = known.iter().find_map(|layer| layer.get(&child));
        outlook = reply.map_or(outlook, |&reply| outlook.with_reply(reply));
    }
    links.sort_by_key(|&(discs, _)| -discs);
    [key.own, key.foe].iter().for_each(|discs| discs.append(out));
    outlook.counts.iter().for_each(|count| count.append(out));
    [value.rounded() as i16, outlook.lower, outlook.upper]
        .iter()
        .for_each(|discs| discs.append(out));
    out.extend([links.len() as u8, level]);
    out.extend(links.into_iter().flat_map(|(discs, square)| [discs as u8, square]).chain(last));
    outlook
}

/// Scores are rounded to whole discs, as Edax has them.
pub(crate) fn export(book: &Book, output: &mut impl Write) -> Result<(), BookError> {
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
            let outlook = write_record(book, key, book.layers[discs][&key], &known, &mut record);
            known[0].insert(key, outlook);
            output.write_all(&record)?;
        }
    }
    Ok(())
}
