//! A book's file: a header, sorted records in blocks, and an index of the blocks.
//!
//! Opening reads only the header and the index, and a look-up reads one block. `docs/book.md` has
//! the layout.

use std::fs::File;
use std::io::{self, Cursor, Read, Seek, SeekFrom, Write};
use std::path::Path;
use std::sync::OnceLock;

use super::entry::Entry;
use super::space::discs;
use super::{Book, BookError, Key, Settings, Space, edax};
use crate::platform::frame::{Format, FrameError, Number, Reader, Writer, is_intact};

const FORMAT: Format = Format { name: "book", signature: *b"OUTFBOOK", version: 1 };
/// More than the longest rule set needs.
const LONGEST_HEADER: u64 = 1024;
const RECORD_BYTES: usize = 16 + Entry::BYTES;
const RECORDS_A_BLOCK: usize = 64;
/// A block's first key and its checksum.
const INDEX_BYTES_A_BLOCK: usize = 20;

/// Takes the place of the built-in book in a build without the feature `data`.
pub(crate) static SUPPLIED: OnceLock<Vec<u8>> = OnceLock::new();

pub(crate) fn built_in_bytes() -> Option<&'static [u8]> {
    #[cfg(feature = "data")]
    return Some(include_bytes!("../../data/othello.book"));
    #[cfg(not(feature = "data"))]
    SUPPLIED.get().map(Vec::as_slice)
}

/// The order of the records.
fn rank(key: Key) -> (usize, Key) {
    (discs(key), key)
}

fn decode(record: &[u8]) -> (Key, Entry) {
    let [own, foe, entry] = [0, 8, 16].map(|offset| u64::read(&record[offset..offset + 8]));
    (Key { own, foe }, Entry::from_bytes(entry.to_le_bytes()))
}

trait Source: Read + Seek + Send {}

impl<T: Read + Seek + Send> Source for T {}

struct Block {
    first: Key,
    checksum: u32,
}

/// A book that is read piece by piece. A writer replaces the file rather than changing it, so an
/// open book stays whole.
pub(crate) struct BookFile {
    source: Box<dyn Source>,
    pub(crate) space: Space,
    pub(crate) settings: Settings,
    count: usize,
    records_start: u64,
    index: Vec<Block>,
}

impl BookFile {
    pub(crate) fn open(path: &Path) -> Result<BookFile, BookError> {
        // Opening a named pipe would wait for ever.
        if !path.metadata()?.is_file() {
            return Err(io::Error::other("not a regular file").into());
        }
        BookFile::read(File::open(path)?)
    }

    pub(crate) fn built_in() -> Result<BookFile, BookError> {
        let missing = || io::Error::other("othello.book is neither built in nor supplied");
        BookFile::read(Cursor::new(built_in_bytes().ok_or_else(missing)?))
    }

    pub(crate) fn read(
        mut source: impl Read + Seek + Send + 'static,
    ) -> Result<BookFile, BookError> {
        let mut start = Vec::new();
        source.by_ref().take(LONGEST_HEADER).read_to_end(&mut start)?;
        if start.starts_with(edax::SIGNATURE) {
            return Err(BookError::Unconverted);
        }
        let mut rest = Reader(&start);
        let mut header = FORMAT.open(&mut rest)?;
        let space = Space::new(header.text()?)?;
        let [depth, horizon] = header.array()?;
        let count: u64 = header.one()?;
        header.finish()?;

        let records_start = (start.len() - rest.0.len()) as u64;
        let index_start = count.saturating_mul(RECORD_BYTES as u64).saturating_add(records_start);
        if index_start > source.seek(SeekFrom::End(0))? {
            return Err(FrameError::Truncated.into());
        }
        source.seek(SeekFrom::Start(index_start))?;
        let count = count as usize;
        let index = read_index(&mut source, count.div_ceil(RECORDS_A_BLOCK))?;
        let settings = Settings { depth, horizon };
        Ok(BookFile { source: Box::new(source), space, settings, count, records_start, index })
    }

    fn block(&mut self, number: usize) -> Result<Vec<u8>, BookError> {
        let before = number * RECORDS_A_BLOCK;
        let mut bytes = vec![0; RECORDS_A_BLOCK.min(self.count - before) * RECORD_BYTES];
        let offset = self.records_start + before as u64 * RECORD_BYTES as u64;
        self.source.seek(SeekFrom::Start(offset))?;
        self.source.read_exact(&mut bytes)?;
        if !is_intact(&bytes, self.index[number].checksum) {
            return Err(FrameError::Damaged("a block's checksum is wrong").into());
        }
        Ok(bytes)
    }

    pub(super) fn get(&mut self, key: Key) -> Result<Option<Entry>, BookError> {
        let after = self.index.partition_point(|block| rank(block.first) <= rank(key));
        let Some(number) = after.checked_sub(1) else { return Ok(None) };
        let block = self.block(number)?;
        let mut records = block.chunks_exact(RECORD_BYTES).map(decode);
        Ok(records.find(|record| record.0 == key).map(|(_, entry)| entry))
    }

    /// Reads and verifies every record.
    pub(crate) fn load(mut self) -> Result<Book, BookError> {
        let mut book = Book::new(self.space.rules(), self.settings)?;
        let mut previous = None;
        for number in 0..self.index.len() {
            let block = self.block(number)?;
            for (place, (key, entry)) in block.chunks_exact(RECORD_BYTES).map(decode).enumerate() {
                if previous >= Some(rank(key)) || place == 0 && key != self.index[number].first {
                    return Err(FrameError::Damaged("its positions are out of order").into());
                } else if !self.space.holds(key) || self.space.fold(key) != key {
                    return Err(FrameError::Damaged("it holds an impossible board").into());
                }
                previous = Some(rank(key));
                book.insert(key, entry);
            }
        }
        Ok(book)
    }
}

fn read_index(source: &mut impl Read, blocks: usize) -> Result<Vec<Block>, BookError> {
    let most = blocks * INDEX_BYTES_A_BLOCK + LONGEST_HEADER as usize;
    let mut bytes = Vec::with_capacity(most);
    source.take(most as u64).read_to_end(&mut bytes)?;
    let mut rest = Reader(&bytes);
    let mut payload = FORMAT.open(&mut rest).map_err(|error| match error {
        FrameError::Truncated => error,
        _ => FrameError::Damaged("its index is unreadable"),
    })?;
    let mut read_block = || {
        let [own, foe] = payload.array()?;
        Ok(Block { first: Key { own, foe }, checksum: payload.one()? })
    };
    let index = (0..blocks).map(|_| read_block()).collect::<Result<_, FrameError>>()?;
    payload.finish().and(rest.finish())?;
    Ok(index)
}

impl Book {
    /// The same book always gives the same bytes.
    pub(crate) fn write(&self, output: &mut impl Write) -> io::Result<()> {
        let mut header = Writer::default();
        header.text(&self.space.rules().to_string());
        header.all(&[self.settings.depth, self.settings.horizon]);
        header.one(self.len());
        output.write_all(&FORMAT.frame(header))?;

        let mut records = self.layers.iter().flat_map(|layer| {
            let mut records: Vec<_> = layer.iter().collect();
            records.sort_unstable_by_key(|(key, _)| **key);
            records
        });
        let mut index = Writer::default();
        while let Some(first) = records.next() {
            let mut block = Vec::with_capacity(RECORDS_A_BLOCK * RECORD_BYTES);
            for (key, entry) in [first].into_iter().chain(&mut records).take(RECORDS_A_BLOCK) {
                block.extend(
                    [key.own.to_le_bytes(), key.foe.to_le_bytes(), entry.to_bytes()].as_flattened(),
                );
            }
            index.all(&[first.0.own, first.0.foe]);
            index.one(crc32fast::hash(&block));
            output.write_all(&block)?;
        }
        output.write_all(&FORMAT.frame(index))
    }
}
