//! Where a game is shown and its commands come from, and the plain way of doing both.

use std::io::{self, Write};
use std::thread;

use crossbeam_channel::{Receiver, bounded};

use super::picture::View;
use crate::game::Position;
use crate::tools::protocol::wire::input::Inbox;

/// What has happened since a console last showed the game.
#[derive(Default)]
pub(crate) struct News {
    pub(crate) notes: Vec<String>,
    /// Whether more has changed than the time.
    pub(crate) has_new_picture: bool,
    /// Whether the player has given a command, and so has read the earlier notes.
    pub(crate) answers_command: bool,
}

pub(crate) trait Console {
    type Event;
    /// Whether it redraws as time passes, and takes commands while the engine thinks.
    const IS_LIVE: bool;

    /// Disconnected at the end of input.
    fn events(&self) -> Receiver<Self::Event>;
    /// The command that `event` completes, if any.
    fn command(&mut self, event: Self::Event, position: &Position) -> Option<String>;
    fn show(&mut self, view: &View, news: News) -> io::Result<()>;
}

/// One board after another, for pipes, screen readers and terminals that can do no more.
pub(crate) struct Transcript {
    lines: Receiver<String>,
}

impl Transcript {
    pub(crate) fn open() -> io::Result<Transcript> {
        let (sender, lines) = bounded(0);
        let mut typed = Inbox::of_process()?.into_texts();
        thread::Builder::new().spawn(move || typed.try_for_each(|line| sender.send(line)))?;
        Ok(Transcript { lines })
    }
}

impl Console for Transcript {
    type Event = String;
    const IS_LIVE: bool = false;

    fn events(&self) -> Receiver<String> {
        self.lines.clone()
    }

    fn command(&mut self, line: String, _: &Position) -> Option<String> {
        Some(line).filter(|line| !line.is_empty())
    }

    fn show(&mut self, view: &View, news: News) -> io::Result<()> {
        let mut lines = news.notes;
        if news.has_new_picture && !view.session.awaits_engine() {
            lines.push(String::new());
            lines.extend(view.picture(None));
            lines.push(view.status());
        }
        lines.iter().try_for_each(|line| writeln!(io::stdout(), "{line}"))
    }
}
