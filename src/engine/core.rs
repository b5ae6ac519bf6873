//! What the search thread works with: the options in force and the state kept between searches.

use super::{EngineError, Setting};
use crate::search::{self, Control, Report, Request};

/// An engine without a thread of its own, for callers that already run on the thread they want.
#[derive(Default)]
pub(crate) struct Core {}

impl Core {
    /// On an error the earlier value stays in force.
    pub(crate) fn configure(&mut self, _setting: Setting) -> Result<(), EngineError> {
        Ok(())
    }

    /// Forgets all that earlier searches left behind.
    pub(crate) fn new_game(&mut self) {}

    /// Searches on this thread; `progress` hears of each finished iteration.
    pub(crate) fn search(
        &mut self,
        request: &Request,
        control: &Control,
        progress: &mut dyn FnMut(&Report),
    ) -> Report {
        search::search(request, control, progress)
    }

    /// [`Core::search`] with no way to stop it or watch it.
    pub(crate) fn answer(&mut self, request: &Request) -> Report {
        self.search(request, &Control::new(), &mut |_| {})
    }
}
