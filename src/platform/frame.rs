//! The frame around weights, training data and proofs: a signature, a version, a length and a checksum.
//!
//! Numbers are little-endian. Frames can be concatenated.

#[cfg(feature = "tools")]
use std::io::{self, BufRead, Read};

/// The signature, then the version, the payload's length and its checksum.
#[cfg(feature = "tools")]
const HEADER_BYTES: usize = 20;

/// Why bytes are not the frame that they should be.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum FrameError {
    #[error("not an Outflank {0} file")]
    Foreign(&'static str),
    #[error("format version {found} is not supported; this build reads up to version {supported}")]
    Version { found: u32, supported: u32 },
    #[error("the file is truncated")]
    Truncated,
    #[error("the file is damaged: {0}")]
    Damaged(&'static str),
}

/// A fuzzer cannot forge checksums, and would never reach the code behind them.
pub(crate) fn is_intact(bytes: &[u8], checksum: u32) -> bool {
    cfg!(fuzzing) || crc32fast::hash(bytes) == checksum
}

/// Reads the next frame of `source` into the empty `frame`, unchecked, or as much of it as is there.
#[cfg(feature = "tools")]
pub(crate) fn read(source: &mut dyn BufRead, frame: &mut Vec<u8>) -> io::Result<usize> {
    source.take(HEADER_BYTES as u64).read_to_end(frame)?;
    let [.., length, _] = Reader(frame).array::<u32, 5>().unwrap_or_default();
    source.take(length.into()).read_to_end(frame).map(|_| frame.len())
}

pub(crate) struct Format {
    pub(crate) name: &'static str,
    pub(crate) signature: [u8; 8],
    pub(crate) version: u32,
}

impl Format {
    pub(crate) fn frame(&self, payload: Writer) -> Vec<u8> {
        let mut frame = Writer(self.signature.to_vec());
        frame.all(&[self.version, payload.0.len() as u32, crc32fast::hash(&payload.0)]);
        frame.0.extend(payload.0);
        frame.0
    }

    /// Takes a frame off the front of `input`, and returns its payload.
    #[cfg(feature = "tools")]
    pub(crate) fn open<'a>(&self, input: &mut Reader<'a>) -> Result<Reader<'a>, FrameError> {
        self.open_versioned(input).map(|(_, payload)| payload)
    }

    /// The payload of a file that is one frame.
    #[cfg(feature = "tools")]
    pub(crate) fn open_only<'a>(&self, file: &'a [u8]) -> Result<Reader<'a>, FrameError> {
        let mut input = Reader(file);
        let payload = self.open(&mut input)?;
        input.finish().map(|()| payload)
    }

    /// The version, which may be an earlier one, and the payload.
    pub(crate) fn open_versioned<'a>(
        &self,
        input: &mut Reader<'a>,
    ) -> Result<(u32, Reader<'a>), FrameError> {
        let Header { version, length, checksum } = self.header(input)?;
        let payload = input.bytes(length as usize)?;
        if !is_intact(payload, checksum) {
            return Err(FrameError::Damaged("its checksum is wrong"));
        }
        Ok((version, Reader(payload)))
    }

    /// Whether `bytes` are a frame whose end was never written. A frame with a damaged length seems
    /// cut short too, but there `parse`, given the version, finds a whole payload.
    #[cfg(feature = "tools")]
    pub(crate) fn is_torn<T>(
        &self,
        bytes: &[u8],
        parse: fn(u32, &mut Reader) -> Result<T, FrameError>,
    ) -> bool {
        let mut rest = Reader(bytes);
        match self.header(&mut rest) {
            Ok(Header { version, length, .. }) => {
                rest.0.len() < length as usize
                    && !rest.0.windows(self.signature.len()).any(|next| next == self.signature)
                    && parse(version, &mut rest).err() == Some(FrameError::Truncated)
            }
            Err(flaw) => flaw == FrameError::Truncated,
        }
    }

    fn header(&self, input: &mut Reader) -> Result<Header, FrameError> {
        let start = &input.0[..input.0.len().min(self.signature.len())];
        if !self.signature.starts_with(start) {
            return Err(FrameError::Foreign(self.name));
        }
        input.bytes(self.signature.len())?;
        let found = input.one()?;
        if !(1..=self.version).contains(&found) {
            return Err(FrameError::Version { found, supported: self.version });
        }
        let [length, checksum] = input.array::<u32, 2>()?;
        Ok(Header { version: found, length, checksum })
    }
}

struct Header {
    version: u32,
    length: u32,
    checksum: u32,
}

pub(crate) trait Number: Copy + Default {
    fn append(self, bytes: &mut Vec<u8>);
    /// `bytes` has the size of the type.
    fn read(bytes: &[u8]) -> Self;
}

macro_rules! numbers {
    ($($number:ty)*) => {$(
        impl Number for $number {
            fn append(self, bytes: &mut Vec<u8>) {
                bytes.extend(self.to_le_bytes());
            }
            #[inline]
            fn read(bytes: &[u8]) -> Self {
                Self::from_le_bytes(bytes.try_into().unwrap_or_default())
            }
        }
    )*};
}

numbers!(u8 i8 u16 i16 u32 i32 u64 u128 f32);

#[derive(Default)]
pub(crate) struct Writer(Vec<u8>);

impl Writer {
    pub(crate) fn one(&mut self, number: impl Number) {
        number.append(&mut self.0);
    }

    pub(crate) fn all(&mut self, numbers: &[impl Number]) {
        numbers.iter().for_each(|&number| self.one(number));
    }

    #[cfg(feature = "tools")]
    pub(crate) fn reader(&self) -> Reader<'_> {
        Reader(&self.0)
    }

    pub(crate) fn text(&mut self, text: &str) {
        self.one(text.len() as u16);
        self.all(text.as_bytes());
    }
}

#[derive(Clone)]
pub(crate) struct Reader<'a>(pub(crate) &'a [u8]);

impl<'a> Reader<'a> {
    pub(crate) fn bytes(&mut self, count: usize) -> Result<&'a [u8], FrameError> {
        self.0.split_off(..count).ok_or(FrameError::Truncated)
    }

    pub(crate) fn one<T: Number>(&mut self) -> Result<T, FrameError> {
        self.bytes(size_of::<T>()).map(T::read)
    }

    pub(crate) fn fill<T: Number>(&mut self, numbers: &mut [T]) -> Result<(), FrameError> {
        let pieces = self.bytes(size_of_val(numbers))?.chunks_exact(size_of::<T>());
        numbers.iter_mut().zip(pieces).for_each(|(number, bytes)| *number = T::read(bytes));
        Ok(())
    }

    pub(crate) fn array<T: Number, const N: usize>(&mut self) -> Result<[T; N], FrameError> {
        let mut numbers = [T::default(); N];
        self.fill(&mut numbers).map(|()| numbers)
    }

    /// A text, parsed.
    pub(crate) fn text<T: std::str::FromStr>(&mut self) -> Result<T, FrameError> {
        let length = self.one::<u16>()?;
        let text = std::str::from_utf8(self.bytes(length.into())?).ok();
        text.and_then(|text| text.parse().ok())
            .ok_or(FrameError::Damaged("a name in it is unreadable"))
    }

    pub(crate) fn finish(self) -> Result<(), FrameError> {
        if self.0.is_empty() {
            Ok(())
        } else {
            Err(FrameError::Damaged("it has bytes past its end"))
        }
    }
}
