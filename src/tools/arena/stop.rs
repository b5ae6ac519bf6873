//! A signal that ends every wait of a run at once.

use std::convert::Infallible;
use std::sync::Arc;

use crossbeam_channel::{Receiver, Sender, TryRecvError, bounded};
use parking_lot::Mutex;

/// Raised once, from any thread, and seen by every clone.
#[derive(Clone)]
pub(crate) struct Stop {
    lowered: Arc<Mutex<Option<Sender<Infallible>>>>,
    signal: Receiver<Infallible>,
}

impl Stop {
    pub(crate) fn new() -> Stop {
        let (lowered, signal) = bounded(0);
        Stop { lowered: Arc::new(Mutex::new(Some(lowered))), signal }
    }

    pub(crate) fn raise(&self) {
        self.lowered.lock().take();
    }

    pub(crate) fn is_raised(&self) -> bool {
        self.signal.try_recv() == Err(TryRecvError::Disconnected)
    }

    /// A channel that becomes ready, by closing, when the signal is raised.
    pub(super) fn signal(&self) -> &Receiver<Infallible> {
        &self.signal
    }
}
