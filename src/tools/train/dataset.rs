//! The files that a fit learns from. They are checked once and then read a piece at a time, so
//! their size is not bound by memory.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use parking_lot::Mutex;

use super::data::{Batch, Label};
use super::{TrainError, labels};
use crate::game::Rules;
use crate::platform::frame::{self, Reader};

/// Positions of a table that make one piece: about as many as a batch of games has.
const PIECE_POSITIONS: usize = 10_000;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Content {
    /// A frame of a data file.
    Games,
    /// [`labels::Labelled`] positions.
    Positions,
}

pub(super) struct Piece {
    pub(super) content: Content,
    /// The positions that have a score.
    pub(super) size: u64,
    file: usize,
    /// Whether `start` is in the spool, and not in the file.
    is_spooled: bool,
    start: u64,
    bytes: usize,
}

/// Data of one rule set.
pub(crate) struct Data {
    pub(crate) rules: Rules,
    pub(super) pieces: Vec<Piece>,
    paths: Vec<PathBuf>,
    /// Holds what cannot be read twice, or not quickly: pipes and tables.
    spool: Option<Mutex<File>>,
    hasher: crc32fast::Hasher,
}

impl Data {
    /// `given` are the rules of tables that do not state theirs.
    pub(crate) fn load(paths: &[PathBuf], given: Option<Rules>) -> Result<Data, TrainError> {
        let mut data = Data::empty(given);
        for path in paths {
            let file = File::open(path).map_err(TrainError::io(path))?;
            let is_file = file.metadata().is_ok_and(|metadata| metadata.is_file());
            data.add(path, file, is_file, given)?;
        }
        if data.pieces.is_empty() { Err(TrainError::TooLittleData) } else { Ok(data) }
    }

    #[cfg(fuzzing)]
    pub(crate) fn from_bytes(bytes: &[u8]) -> Result<Data, TrainError> {
        let mut data = Data::empty(None);
        data.add(Path::new("bytes"), io::Cursor::new(bytes.to_vec()), false, None).map(|()| data)
    }

    fn empty(rules: Option<Rules>) -> Data {
        let (pieces, paths, spool, hasher) = Default::default();
        Data { rules: rules.unwrap_or_default(), pieces, paths, spool, hasher }
    }

    fn add(
        &mut self,
        path: &Path,
        source: impl Read + Send + 'static,
        is_file: bool,
        given: Option<Rules>,
    ) -> Result<(), TrainError> {
        self.paths.push(path.into());
        let mut source = BufReader::new(source);
        if labels::is_text(source.fill_buf().map_err(TrainError::io(path))?) {
            return self.add_table(path, source, given);
        }
        let (mut frame, mut start) = (Vec::new(), 0);
        while frame::read(&mut source, &mut frame).map_err(TrainError::io(path))? > 0 || start == 0
        {
            let batch = Batch::read(&mut Reader(&frame)).map_err(TrainError::frame(path))?;
            self.check_rules(path, batch.rules, given)?;
            let size =
                batch.games.iter().flatten().filter(|turn| turn.label != Label::None).count();
            self.add_piece(Content::Games, size, &frame, is_file.then_some(start))?;
            start += frame.len() as u64;
            frame.clear();
        }
        Ok(())
    }

    fn add_table(
        &mut self,
        path: &Path,
        source: impl Read + Send + 'static,
        given: Option<Rules>,
    ) -> Result<(), TrainError> {
        let known = given.or((!self.pieces.is_empty()).then_some(self.rules));
        let mut rows = labels::read(path, source, known).peekable();
        while rows.peek().is_some() {
            let mut positions = Vec::new();
            for row in rows.by_ref().take(PIECE_POSITIONS) {
                let (rules, labelled) = row?;
                self.check_rules(
                    path,
                    rules,
                    given.or((!positions.is_empty()).then_some(self.rules)),
                )?;
                positions.push(labelled);
            }
            self.add_piece(
                Content::Positions,
                positions.len(),
                bytemuck::cast_slice(&positions),
                None,
            )?;
        }
        Ok(())
    }

    /// Games from different starting positions can be learned from together.
    fn check_rules(
        &mut self,
        path: &Path,
        found: Rules,
        given: Option<Rules>,
    ) -> Result<(), TrainError> {
        if self.pieces.is_empty() && given.is_none() {
            self.rules = found;
        } else if found.without_start() != self.rules.without_start() {
            return Err(TrainError::other_rules(path, found, self.rules));
        }
        Ok(())
    }

    /// Without a `start` in the last file, the bytes go to the spool.
    fn add_piece(
        &mut self,
        content: Content,
        size: usize,
        bytes: &[u8],
        start: Option<u64>,
    ) -> Result<(), TrainError> {
        self.hasher.update(bytes);
        let is_spooled = start.is_none();
        let start = start
            .map_or_else(|| self.spool(bytes), Ok)
            .map_err(TrainError::io(std::env::temp_dir()))?;
        let (file, size, bytes) = (self.paths.len() - 1, size as u64, bytes.len());
        self.pieces.push(Piece { content, size, file, is_spooled, start, bytes });
        Ok(())
    }

    fn spool(&mut self, bytes: &[u8]) -> io::Result<u64> {
        let spool = match &mut self.spool {
            Some(spool) => spool,
            none => none.insert(Mutex::new(tempfile::tempfile()?)),
        };
        let file = spool.get_mut();
        let start = file.stream_position()?;
        file.write_all(bytes).map(|()| start)
    }

    pub(super) fn path_of(&self, piece: &Piece) -> &Path {
        &self.paths[piece.file]
    }

    pub(super) fn read(&self, piece: &Piece) -> Result<Vec<u8>, TrainError> {
        let read = |mut file: &File| {
            let mut bytes = vec![0; piece.bytes];
            file.seek(SeekFrom::Start(piece.start))?;
            file.read_exact(&mut bytes).map(|()| bytes)
        };
        match self.spool.as_ref().filter(|_| piece.is_spooled) {
            Some(spool) => read(&spool.lock()),
            None => File::open(self.path_of(piece)).and_then(|file| read(&file)),
        }
        .map_err(TrainError::io(self.path_of(piece)))
    }

    /// At most `count` pieces, spread evenly.
    pub(super) fn some_pieces(&self, count: usize) -> impl Iterator<Item = &Piece> {
        self.pieces.iter().step_by(self.pieces.len().div_ceil(count).max(1))
    }

    pub(super) fn checksum(&self) -> u32 {
        self.hasher.clone().finalize()
    }
}
