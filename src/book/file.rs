//! A book's file: a header, sorted records in blocks, and an index of the blocks.
//!
//! Opening reads only the header and the index, and a look-up reads one block. `docs/book.md` has
//! the layout.

use std::fmt;
use std::io::{self, Cursor, Read, Seek, SeekFrom, Write};
use std::path::Path;
use std::sync::{Arc, OnceLock};

use parking_lot::Mutex;

use super::entry::Entry;
use super::space::discs;
use super::{BookError, Key, Settings, Space, Tree, margin};
use crate::game::Rules;
use crate::platform::files;
use crate::platform::frame::{Format, FrameError, Number, Reader, Writer, is_intact};

const FORMAT: Format = Format { name: "book", signature: *b"OUTFBOOK", version: 2 };
/// More than the longest rule set needs.
const LONGEST_HEADER: u64 = 1024;
const KEY_BYTES: usize = 16;
const RECORDS_A_BLOCK: usize = 64;
/// A block's first key and its checksum.
const INDEX_BYTES_A_BLOCK: usize = 20;
/// Version 1 has no bounds. Backing them up on opening takes a second for this many positions.
const MOST_CONVERTED: usize = 300_000;

/// Takes the place of the built-in book in a build without the feature `data`.
pub(crate) static SUPPLIED: OnceLock<Vec<u8>> = OnceLock::new();

pub(crate) fn built_in_bytes() -> Option<&'static [u8]> {
    #[cfg(feature = "data")]
    return Some(include_bytes!("../../data/othello.book"));
    #[cfg(not(feature = "data"))]
    SUPPLIED.get().map(Vec::as_slice)
}

pub(super) const EDAX_SIGNATURE: &[u8] = b"XADEKOOB";
pub(super) const EGAROUCID_SIGNATURE: &[u8] = b"DICUORAGE";

/// The program whose books start with these bytes, if it is one that can be imported from.
fn maker_of(start: &[u8]) -> Option<&'static str> {
    let makers = [(EDAX_SIGNATURE, "Edax"), (EGAROUCID_SIGNATURE, "Egaroucid")];
    makers.into_iter().find(|(signature, _)| start.starts_with(signature)).map(|(_, name)| name)
}

/// The order of the records.
fn rank(key: Key) -> (usize, Key) {
    (discs(key), key)
}

trait Source: Read + Seek + Send {}

impl<T: Read + Seek + Send> Source for T {}

struct Block {
    first: Key,
    checksum: u32,
}

/// An opening book: positions, with the values of their best moves and bounds on those values.
///
/// ```
/// use outflank::{Book, Position};
///
/// let book = Book::built_in()?;
/// let tiger = Position::default().play_line("f5d6c3d3c4")?;
/// let entry = book.look_up(&tiger)?.expect("the Tiger is in the book");
/// for choice in &entry.moves {
///     println!("{} {}", choice.played, choice.value);
/// }
/// assert_eq!(entry.moves[0].value.score, entry.value.score);
/// assert!(entry.value.lower < entry.value.score && entry.value.score < entry.value.upper);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// A file is read piece by piece, so even a large one opens at once, and damage may show only in a
/// later look-up. A writer replaces the file rather than changing it, so an open book stays as it
/// was. Clones are cheap, and threads can share one.
#[derive(Clone)]
pub struct Book {
    source: Arc<Mutex<dyn Source>>,
    pub(crate) space: Space,
    settings: Settings,
    is_version_1: bool,
    count: usize,
    records_start: u64,
    index: Arc<[Block]>,
}

impl fmt::Debug for Book {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Book({} positions of {})", self.count, self.rules())
    }
}

/// Only a clone is equal.
impl PartialEq for Book {
    fn eq(&self, other: &Book) -> bool {
        Arc::ptr_eq(&self.source, &other.source)
    }
}

impl Eq for Book {}

impl Book {
    /// The book inside the library, which is for standard Othello.
    pub fn built_in() -> Result<Book, BookError> {
        let missing = || io::Error::other("othello.book is neither built in nor supplied");
        Book::read(Cursor::new(built_in_bytes().ok_or_else(missing)?))
    }

    /// The book in a file that `outflank book` wrote.
    pub fn open(path: impl AsRef<Path>) -> Result<Book, BookError> {
        // Opening a named pipe would wait for ever.
        files::refuse_irregular(path.as_ref())?;
        Book::read(files::open(path.as_ref())?)
    }

    /// The book whose file has these bytes.
    pub fn from_bytes(bytes: impl Into<Vec<u8>>) -> Result<Book, BookError> {
        Book::read(Cursor::new(bytes.into()))
    }

    /// The rules that its positions are played under.
    pub fn rules(&self) -> Rules {
        self.space.rules()
    }

    /// How many positions it holds; mirror images count as one.
    pub fn positions(&self) -> usize {
        self.count
    }

    fn read(mut source: impl Source + 'static) -> Result<Book, BookError> {
        let mut start = Vec::new();
        source.by_ref().take(LONGEST_HEADER).read_to_end(&mut start)?;
        if let Some(program) = maker_of(&start) {
            return Err(BookError::Unconverted(program));
        }
        let mut rest = Reader(&start);
        let (version, mut header) = FORMAT.open_versioned(&mut rest)?;
        let space = Space::new(header.text()?)?;
        let [depth, horizon] = header.array()?;
        let count: u64 = header.one()?;
        header.finish()?;

        let is_version_1 = version == 1;
        let records_start = (start.len() - rest.0.len()) as u64;
        let index_start =
            count.saturating_mul(record_bytes(is_version_1) as u64).saturating_add(records_start);
        if index_start > source.seek(SeekFrom::End(0))? {
            return Err(FrameError::Truncated.into());
        }
        source.seek(SeekFrom::Start(index_start))?;
        let count = count as usize;
        let index = read_index(&mut source, version, count.div_ceil(RECORDS_A_BLOCK))?.into();
        let (source, settings) = (Arc::new(Mutex::new(source)), Settings { depth, horizon });
        let book = Book { source, space, settings, is_version_1, count, records_start, index };
        if is_version_1 && count <= MOST_CONVERTED { book.load()?.into_book() } else { Ok(book) }
    }

    fn block(&self, number: usize) -> Result<Vec<u8>, BookError> {
        let (before, size) = (number * RECORDS_A_BLOCK, record_bytes(self.is_version_1));
        let mut bytes = vec![0; RECORDS_A_BLOCK.min(self.count - before) * size];
        let mut source = self.source.lock();
        source.seek(SeekFrom::Start(self.records_start + before as u64 * size as u64))?;
        source.read_exact(&mut bytes)?;
        if !is_intact(&bytes, self.index[number].checksum) {
            return Err(FrameError::Damaged("a block's checksum is wrong").into());
        }
        Ok(bytes)
    }

    /// Each record's key, and the bytes of its entry.
    fn records<'a>(&self, block: &'a [u8]) -> impl Iterator<Item = (Key, &'a [u8])> + use<'a> {
        block.chunks_exact(record_bytes(self.is_version_1)).map(|record| {
            let [own, foe] = [0, 8].map(|offset| u64::read(&record[offset..offset + 8]));
            (Key { own, foe }, &record[KEY_BYTES..])
        })
    }

    fn decode(&self, key: Key, bytes: &[u8]) -> Entry {
        if self.is_version_1 {
            let margin_at =
                |depth| margin::of_version_1(self.rules(), self.space.empties(key), depth);
            return Entry::from_version_1(bytemuck::pod_read_unaligned(bytes), margin_at);
        }
        Entry::from_bytes(bytemuck::pod_read_unaligned(bytes))
    }

    pub(super) fn get(&self, key: Key) -> Result<Option<Entry>, BookError> {
        let after = self.index.partition_point(|block| rank(block.first) <= rank(key));
        let Some(number) = after.checked_sub(1) else { return Ok(None) };
        let block = self.block(number)?;
        let found = self.records(&block).find(|record| record.0 == key);
        Ok(found.map(|(key, bytes)| self.decode(key, bytes)))
    }

    /// Reads and verifies every record.
    pub(crate) fn load(&self) -> Result<Tree, BookError> {
        let mut tree = Tree::new(self.rules(), self.settings)?;
        let mut previous = None;
        for number in 0..self.index.len() {
            let block = self.block(number)?;
            for (place, (key, bytes)) in self.records(&block).enumerate() {
                if previous >= Some(rank(key)) || place == 0 && key != self.index[number].first {
                    return Err(FrameError::Damaged("its positions are out of order").into());
                } else if !self.space.holds(key) || self.space.fold(key) != key {
                    return Err(FrameError::Damaged("it holds an impossible board").into());
                }
                previous = Some(rank(key));
                tree.insert(key, self.decode(key, bytes));
            }
        }
        if self.is_version_1 {
            tree.back_up();
        }
        Ok(tree)
    }
}

fn record_bytes(is_version_1: bool) -> usize {
    KEY_BYTES + if is_version_1 { Entry::BYTES / 2 } else { Entry::BYTES }
}

fn read_index(
    source: &mut impl Read,
    version: u32,
    blocks: usize,
) -> Result<Vec<Block>, BookError> {
    let most = blocks * INDEX_BYTES_A_BLOCK + LONGEST_HEADER as usize;
    let mut bytes = Vec::with_capacity(most);
    source.take(most as u64).read_to_end(&mut bytes)?;
    let mut rest = Reader(&bytes);
    let mut payload = match FORMAT.open_versioned(&mut rest) {
        Ok((found, payload)) if found == version => payload,
        Err(FrameError::Truncated) => return Err(FrameError::Truncated.into()),
        _ => return Err(FrameError::Damaged("its index is unreadable").into()),
    };
    let mut read_block = || {
        let [own, foe] = payload.array()?;
        Ok(Block { first: Key { own, foe }, checksum: payload.one()? })
    };
    let index = (0..blocks).map(|_| read_block()).collect::<Result<_, FrameError>>()?;
    payload.finish().and(rest.finish())?;
    Ok(index)
}

impl Tree {
    /// The same book always gives the same bytes.
    pub(crate) fn write(&self, output: &mut impl Write) -> io::Result<()> {
        let mut header = Writer::default();
        header.text(&self.space.rules().to_string());
        header.all(&[self.remembered.depth, self.remembered.horizon]);
        header.one(self.len());
        output.write_all(&FORMAT.frame(header))?;

        let mut records = self.layers.iter().flat_map(|layer| {
            let mut records: Vec<_> = layer.iter().collect();
            records.sort_unstable_by_key(|(key, _)| **key);
            records
        });
        let mut index = Writer::default();
        while let Some(first) = records.next() {
            let mut block = Vec::with_capacity(RECORDS_A_BLOCK * record_bytes(false));
            for (key, entry) in [first].into_iter().chain(&mut records).take(RECORDS_A_BLOCK) {
                block.extend([key.own, key.foe].map(u64::to_le_bytes).as_flattened());
                block.extend(entry.to_bytes());
            }
            index.all(&[first.0.own, first.0.foe]);
            index.one(crc32fast::hash(&block));
            output.write_all(&block)?;
        }
        output.write_all(&FORMAT.frame(index))
    }

    /// Backs up the values, and makes a book to read from without a file.
    pub(crate) fn into_book(mut self) -> Result<Book, BookError> {
        self.back_up();
        let mut bytes = Vec::new();
        self.write(&mut bytes)?;
        Book::from_bytes(bytes)
    }
}
