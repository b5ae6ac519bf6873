//! Reading an Edax book.

use std::io::{BufRead, BufReader, Read, Seek};

use super::{NO_MOVE, SIGNATURE, VERSION, step_of};
use crate::book::editing::foreign::{Losses, fill, score_of};
use crate::book::entry::{Entry, Leaf};
use crate::book::{BookError, Key, Noise, Settings, Tree};
use crate::game::bits::Board;
use crate::game::{PackedMove, Rules, Score};
use crate::platform::frame::{FrameError, Reader};
use crate::search::nominal;

const HEADER_BYTES: usize = 42;
const BYTES_BEFORE_MOVES: usize = 40;

#[derive(Default)]
struct Record {
    board: Board<u64>,
    value: i16,
    level: u8,
    /// A score and a square for each link, then for the leaf.
    moves: Vec<u8>,
}

/// The settings, and the number of records.
fn read_header(source: &mut impl Read) -> Result<(Settings, i32), BookError> {
    let mut bytes = [0; HEADER_BYTES];
    fill(source, &mut bytes)?;
    let mut header = Reader(&bytes[SIGNATURE.len()..]);
    let [version, _release_and_date @ ..] = header.array::<u8, 10>()?;
    let [level, empties, _, _, _, count] = header.array::<i32, 6>()?;
    if version != VERSION {
        return Err(BookError::Unreadable(format!(
            "a book of Edax {version}, not of Edax {VERSION}"
        )));
    }
    let depth = level.clamp(1, nominal::DEEPEST.into()) as u8;
    Ok((Settings { depth, horizon: empties.clamp(0, 64) as u8 }, count))
}

/// Reads the whole file, and returns its settings.
fn for_each_record(
    source: &mut (impl Read + Seek),
    mut visit: impl FnMut(&Record),
) -> Result<Settings, BookError> {
    source.rewind()?;
    let mut source = BufReader::with_capacity(1 << 16, source);
    let (settings, count) = read_header(&mut source)?;
    let (mut record, mut found) = (Record::default(), 0);
    while !source.fill_buf()?.is_empty() {
        let mut bytes = [0; BYTES_BEFORE_MOVES];
        fill(&mut source, &mut bytes)?;
        let mut fields = Reader(&bytes);
        let [own, foe, _games @ ..] = fields.array::<u64, 4>()?;
        let [value, _bounds @ ..] = fields.array::<i16, 3>()?;
        let [links, level] = fields.array::<u8, 2>()?;
        record = Record { board: Board { own, foe }, value, level, ..record };
        record.moves.resize(2 * (usize::from(links) + 1), 0);
        fill(&mut source, &mut record.moves)?;
        visit(&record);
        found += 1;
    }
    if found < i64::from(count) { Err(FrameError::Truncated.into()) } else { Ok(settings) }
}

impl Record {
    /// Only a leaf with a move can be a proof: a position's own value may come from other levels.
    fn leaf(&self, step: PackedMove, score: Score, empties: u32) -> Leaf {
        let depth = self.level.min(nominal::DEEPEST);
        let is_proved = step != PackedMove::NONE && nominal::solves(self.level, empties);
        let margin = Noise::IMPORTED.margin_at_depth(empties, depth);
        Leaf::new(step, score, if is_proved { Score::ZERO } else { margin }, depth)
    }

    /// Each link and the leaf, with the position after it; `None` for a faulty one.
    fn moves<'a>(&'a self, book: &'a Tree, key: Key) -> impl Iterator<Item = Option<(Leaf, Key)>> {
        self.moves.chunks_exact(2).filter(|pair| pair[1] != NO_MOVE).map(move |pair| {
            let (score, mut step) = (score_of((pair[0] as i8).into())?, step_of(pair[1]));
            let child = book.space.child(self.board, step)?;
            if key != self.board {
                step = book.space.children(key).find(|found| found.1 == child)?.0;
            }
            Some((self.leaf(step, score, book.space.empties(key)), child))
        })
    }
}

/// Reads the file twice, first for its positions and then for the moves that lead out of them, so
/// that its links are never held in memory. Values are yet to be backed up.
pub(in crate::book) fn import(mut source: impl Read + Seek) -> Result<(Tree, Losses), BookError> {
    let mut book = Tree::new(Rules::OTHELLO, Settings::of_depth(1))?;
    let mut losses = Losses::default();
    book.settings = for_each_record(&mut source, |record| {
        let key = book.space.fold(record.board);
        let first_move = || Some(record.moves(&book, key).flatten().next()?.0.score());
        let value = book.space.holds(key).then(|| score_of(record.value).or_else(first_move));
        let Some(Some(value)) = value else { return losses.positions += 1 };
        book.insert(key, Entry::new(record.leaf(PackedMove::NONE, value, book.space.empties(key))));
    })?;
    for_each_record(&mut source, |record| {
        let key = book.space.fold(record.board);
        let Some(entry) = book.get(key) else { return };
        // A link to a position that the file lacks leaves the book, just as the leaf does.
        let mut best = Some(entry.leaf).filter(|leaf| leaf.step() != PackedMove::NONE);
        for found in record.moves(&book, key) {
            match found {
                None => losses.moves += 1,
                Some((_, child)) if book.contains(child) => {}
                Some((leaf, _)) => {
                    best = best.filter(|best| best.score() > leaf.score()).or(Some(leaf))
                }
            }
        }
        book.insert(key, best.map_or(entry, Entry::new));
    })?;
    book.remembered = book.settings;
    Ok((book, losses))
}
