//! Reading Egaroucid's `.egbk3`.
//!
//! After the signature come a version byte, the number of records as `i32`, and the records. Bit 0
//! of a board is h8. That is our board turned half round, which folding undoes.

use std::io::{BufRead, BufReader, Read};

use super::foreign::{Losses, fill, score_of};
use crate::book::entry::{Entry, Leaf};
use crate::book::file::EGAROUCID_SIGNATURE as SIGNATURE;
use crate::book::{BookError, Key, Noise, Settings, Tree};
use crate::game::bits::Board;
use crate::game::{PackedMove, Rules, Score};
use crate::platform::frame::{FrameError, Reader};
use crate::search::nominal;

const VERSION: u8 = 3;
const RECORD_BYTES: usize = 25;

struct Record {
    board: Board<u64>,
    value: i8,
    level: i8,
    /// The best move out of the book; 64 and more stand for none.
    leaf_square: u8,
    leaf_value: i8,
    leaf_level: i8,
}

impl Record {
    fn read(source: &mut impl Read) -> Result<Record, BookError> {
        let mut bytes = [0; RECORD_BYTES];
        fill(source, &mut bytes)?;
        let mut fields = Reader(&bytes);
        let [own, foe] = fields.array()?;
        let [value, level, _lines @ .., leaf_value, square, leaf_level] =
            fields.array::<i8, 9>()?;
        let (board, leaf_square) = (Board { own, foe }, square as u8);
        Ok(Record { board, value, level, leaf_square, leaf_value, leaf_level })
    }
}

/// Egaroucid lets its users type values and overwrite levels, so a level never counts as a proof.
/// One that was typed or is unknown counts as the lowest.
fn leaf(tree: &Tree, key: Key, step: PackedMove, score: Score, level: i8) -> Leaf {
    let depth = if (1..=nominal::DEEPEST as i8).contains(&level) { level as u8 } else { 1 };
    Leaf::new(step, score, Noise::IMPORTED.margin_at_depth(tree.space.empties(key), depth), depth)
}

fn read_count(source: &mut impl Read) -> Result<u32, BookError> {
    let mut bytes = [0; SIGNATURE.len() + 5];
    fill(source, &mut bytes)?;
    let mut header = Reader(&bytes[SIGNATURE.len()..]);
    match header.one()? {
        VERSION => Ok(header.one()?),
        version => Err(BookError::Unreadable(format!(
            "an Egaroucid book of version {version}; Egaroucid can save it as .egbk3"
        ))),
    }
}

pub(super) fn import(source: impl Read) -> Result<(Tree, Losses), BookError> {
    let mut source = BufReader::with_capacity(1 << 16, source);
    let (mut tree, mut losses) =
        (Tree::new(Rules::OTHELLO, Settings::of_depth(1))?, Losses::default());
    let (mut leaves, mut levels) = (Vec::new(), 0);
    for _ in 0..read_count(&mut source)? {
        let record = Record::read(&mut source)?;
        let key = tree.space.fold(record.board);
        let Some(value) = score_of(record.value.into()).filter(|_| tree.space.holds(key)) else {
            losses.positions += 1;
            continue;
        };
        let own = leaf(&tree, key, PackedMove::NONE, value, record.level);
        tree.insert(key, Entry::new(own));
        levels += u64::from(own.depth);
        if record.leaf_square < 64 {
            let after =
                tree.space.child(record.board, PackedMove::place(record.leaf_square.into()));
            match tree.space.children(key).find(|&(_, child)| Some(child) == after) {
                Some((step, _)) => leaves.push((key, step, record.leaf_value, record.leaf_level)),
                None => losses.moves += 1,
            }
        }
    }
    if !source.fill_buf()?.is_empty() {
        return Err(FrameError::Damaged("it has bytes past its end").into());
    }
    // The file names no level for new searches.
    let mean_level = (levels / tree.len().max(1)) as u8;
    tree.remembered = Settings::of_depth(mean_level.max(Settings::USUAL_DEPTH));
    tree.settings = tree.remembered;
    add_passes(&mut tree);
    for (key, step, value, level) in leaves {
        add_leaf(&mut tree, key, step, score_of(value.into()), level);
    }
    Ok((tree, losses))
}

/// Egaroucid stores the position after a forced pass, and not the one before it.
fn add_passes(tree: &mut Tree) {
    let before =
        tree.entries().map(|(key, entry)| (tree.space.fold(key.swapped()), entry.leaf.depth));
    for (key, depth) in Vec::from_iter(before.filter(|&(key, _)| tree.space.must_pass(key))) {
        tree.insert(key, Entry::new(Leaf::none(depth)));
    }
}

/// Egaroucid's values do not depend on its leaves, which are often from far shallower searches. So
/// a leaf may not raise a value, and at the end of a line it takes the position's value.
fn add_leaf(tree: &mut Tree, key: Key, step: PackedMove, score: Option<Score>, level: i8) {
    let Some(Entry { leaf: own, .. }) = tree.get(key) else { return };
    let found = match score {
        _ if tree.links(key).next().is_none() => {
            Leaf::new(step, own.score(), own.margin(), own.depth)
        }
        Some(score) => leaf(tree, key, step, score.min(own.score()), level),
        None => return,
    };
    if tree.after_leaf(key, found).is_some() {
        tree.insert(key, Entry::new(found));
    }
}
