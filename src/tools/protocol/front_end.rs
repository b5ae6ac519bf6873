//! What each protocol supplies to the loop.

use super::Session;
use super::wire::input::Flaw;
use crate::engine::Report;

/// When a line runs if a search is under way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Turn {
    /// Ahead of the lines that wait.
    AtOnce,
    /// After the lines that wait, whether or not a search is running.
    InOrder,
    /// After a bounded search has finished; an open-ended one is stopped for it.
    AfterSearch,
    /// At once, after stopping the running search and each waiting one. All of them answer.
    Stop,
    /// Like `Stop`, but none of the searches answers.
    Cancel,
    /// Like `Cancel`, and the lines that wait never run.
    Discard,
}

/// What a protocol makes of lines and of the search's news.
pub(super) trait FrontEnd {
    /// Speaks before the first line.
    fn greet(&mut self, _session: &mut Session) {}

    /// Makes way for the protocol that the first command turns out to belong to.
    fn part(&mut self, _session: &mut Session) {}

    fn turn(&self, line: &str) -> Turn;

    fn execute(&mut self, session: &mut Session, line: &str);

    /// Whether a line with this flaw is executed all the same.
    fn tolerates(&self, flaw: Flaw) -> bool {
        flaw != Flaw::TooLong
    }

    /// Answers a line that cannot be executed; `start` is as much of it as is known.
    fn reject(&mut self, session: &mut Session, start: &str, flaw: Flaw);

    /// Tells the user of something that is no error. By default it goes to standard error, for
    /// protocols in which the engine may only answer.
    fn warn(&mut self, session: &mut Session, warning: &str) {
        session.say_aside(format_args!("warning: {warning}"));
    }

    /// Whether work is under way that only a command ends, such as analysis or pondering.
    fn is_open_ended(&self) -> bool {
        false
    }

    fn progress(&mut self, _session: &mut Session, _report: &Report) {}

    /// Called every second of a search.
    fn tick(&mut self, _session: &mut Session) {}

    fn done(&mut self, session: &mut Session, report: Report);

    /// Ends the work under way and gives the answer that is owed for it.
    fn stop(&mut self, session: &mut Session) {
        if let Some(report) = session.conclude() {
            self.done(session, report);
        }
    }

    /// Ends the work under way without an answer.
    fn cancel(&mut self, session: &mut Session) {
        session.cancel();
    }
}
