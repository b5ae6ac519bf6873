//! The results of all shards, held in a temporary file so that only their places take memory.

use std::collections::BTreeSet;
use std::fs::File;
use std::io::{self, BufRead, BufWriter, Read, Seek, SeekFrom, Write};
use std::ops::Range;

use super::layout::{Layout, Needs, Place, Reading};
use crate::tools::jobs::journal::LONGEST_LINE_BYTES;

struct Block {
    place: Place,
    bytes: Range<u64>,
}

pub(super) struct Spool {
    file: BufWriter<File>,
    length: u64,
    pub(super) layout: Option<Layout>,
    pub(super) needs: Needs,
    /// The rule sets of the source that was added last.
    pub(super) rules: BTreeSet<String>,
    blocks: Vec<Block>,
    /// Whether the next line may belong to the last block.
    is_open: bool,
}

impl Spool {
    pub(super) fn new() -> io::Result<Spool> {
        let file = BufWriter::new(tempfile::tempfile()?);
        let (needs, rules, blocks) = Default::default();
        Ok(Spool { file, length: 0, layout: None, needs, rules, blocks, is_open: false })
    }

    /// Adds the output of a shard, or of several one after another.
    pub(super) fn add(&mut self, mut source: impl BufRead) -> io::Result<()> {
        self.is_open = false;
        self.rules.clear();
        let mut line = String::new();
        for number in 1.. {
            line.clear();
            let at_line = |cause| io::Error::other(format!("line {number}: {cause}"));
            if source.by_ref().take(LONGEST_LINE_BYTES).read_line(&mut line).map_err(at_line)? == 0
            {
                break;
            }
            self.add_line(line.trim_start_matches('\u{feff}'), number == 1).map_err(at_line)?;
        }
        Ok(())
    }

    fn add_line(&mut self, line: &str, is_first: bool) -> io::Result<()> {
        let foreign = || {
            io::Error::other(
                "this is not a result as solve, analyze or review writes it with --json or --csv",
            )
        };
        let differs = || io::Error::other("its format differs from that of the files before");
        if is_first {
            let layout = Layout::of(line).ok_or_else(foreign)?;
            if self.layout.as_ref().is_some_and(|earlier| *earlier != layout) {
                return Err(differs());
            }
            self.layout = Some(layout);
        }
        if line.trim().is_empty() || self.layout.as_ref().is_some_and(|it| it.header() == line) {
            self.is_open = false;
            return Ok(());
        }
        if !line.ends_with('\n') {
            return Err(io::Error::other("the line is cut short; run this shard again"));
        }
        let reading = self.layout.as_ref().and_then(|layout| layout.read(line));
        let Reading { place, rules, record } = reading.ok_or_else(foreign)?;
        let was_open = std::mem::replace(&mut self.is_open, record.is_none());
        if !record.is_none_or(|record| self.needs.add(record)) {
            return Err(differs());
        }
        self.rules.extend(rules);
        let bytes = self.length..self.length + line.len() as u64;
        self.length = bytes.end;
        self.file.write_all(line.as_bytes())?;
        match self.blocks.last_mut().filter(|block| was_open && block.place == place) {
            Some(block) => block.bytes.end = bytes.end,
            None => self.blocks.push(Block { place, bytes }),
        }
        Ok(())
    }

    /// Puts the results in input order, and lists their places.
    pub(super) fn sort(&mut self) -> Vec<Place> {
        self.blocks.sort_by_key(|block| block.place);
        self.blocks.iter().map(|block| block.place).collect()
    }

    /// The text of each result.
    pub(super) fn into_texts(self) -> io::Result<impl Iterator<Item = io::Result<Vec<u8>>>> {
        let mut file = self.file.into_inner()?;
        Ok(self.blocks.into_iter().map(move |Block { bytes, .. }| {
            let mut text = vec![0; (bytes.end - bytes.start) as usize];
            file.seek(SeekFrom::Start(bytes.start))?;
            file.read_exact(&mut text).map(|()| text)
        }))
    }
}
