//! Standard input from a person or a program that waits for each answer.

use std::io::{self, Read};
use std::time::Duration;

use crossbeam_channel::{Receiver, RecvTimeoutError};

use crate::record::Reader;

const PAUSE: Duration = Duration::from_millis(500);

/// It reports each pause, so that a game which could go on in the next line is answered meanwhile.
struct LiveInput {
    chunks: Receiver<io::Result<Vec<u8>>>,
    current: io::Cursor<Vec<u8>>,
}

pub(crate) fn live_input() -> Reader {
    let (sender, chunks) = crossbeam_channel::bounded(2);
    std::thread::spawn(move || {
        let mut buffer = vec![0; 1 << 16];
        loop {
            let chunk = io::stdin().read(&mut buffer).map(|length| buffer[..length].to_vec());
            if chunk.as_ref().is_ok_and(Vec::is_empty) || sender.send(chunk).is_err() {
                break;
            }
        }
    });
    Reader::new(LiveInput { chunks, current: io::Cursor::default() })
}

impl Read for LiveInput {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        if self.current.position() == self.current.get_ref().len() as u64 {
            self.current = match self.chunks.recv_timeout(PAUSE) {
                Ok(chunk) => io::Cursor::new(chunk?),
                Err(RecvTimeoutError::Timeout) => return Err(io::ErrorKind::WouldBlock.into()),
                Err(RecvTimeoutError::Disconnected) => return Ok(0),
            };
        }
        self.current.read(out)
    }
}
