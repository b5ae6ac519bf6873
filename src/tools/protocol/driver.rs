//! The loop itself: decides when each line runs, and passes on the news from the search.

use std::collections::VecDeque;
use std::io;
use std::time::{Duration, Instant};

use crossbeam_channel::{at, never, select_biased};

use super::front_end::{FrontEnd, Turn};
use super::{Choice, LoopError, Protocol, Session, edax};
use crate::engine::Event;
use crate::game::Rules;
use crate::tools::protocol::wire::input::{Flaw, Inbox, Line};

/// Past this, no more input is read until some of the waiting lines have run.
const MOST_WAITING_BYTES: usize = 8 << 20;
const TICK: Duration = Duration::from_secs(1);
/// A GUI speaks first, and a script written for Edax's console waits for the prompt. This much
/// silence tells them apart.
const SILENCE_BEFORE_PROMPT: Duration = Duration::from_millis(250);

/// Runs the loop until `quit` or the end of input.
pub(crate) fn serve(session: Session, choice: Choice, inbox: &Inbox) -> Result<(), LoopError> {
    let rules = session.options.rules;
    let (protocol, first) = match choice {
        Choice::Given(protocol) => (protocol, None),
        Choice::EdaxFlags | Choice::EdaxName if rules == Rules::OTHELLO => {
            let first = inbox.lines.recv_timeout(SILENCE_BEFORE_PROMPT).ok();
            let detect = |line: &Line| Protocol::detect(&line.text, choice, rules);
            (first.as_ref().and_then(detect).unwrap_or(Protocol::Edax), first)
        }
        _ => (Protocol::Uci, None),
    };
    let mut driver = Driver {
        protocol,
        front: protocol.front_end(&session)?,
        selected: matches!(choice, Choice::Given(_)),
        session,
        waiting: VecDeque::new(),
        waiting_bytes: 0,
    };
    driver.front.greet(&mut driver.session);
    if driver.selected {
        edax::warn_of_unused(&mut driver.session, protocol);
    }
    if let Some(line) = first {
        driver.receive(line)?;
    }
    driver.run(inbox)
}

struct Driver {
    session: Session,
    protocol: Protocol,
    front: Box<dyn FrontEnd>,
    selected: bool,
    waiting: VecDeque<Line>,
    waiting_bytes: usize,
}

fn weight(line: &Line) -> usize {
    size_of::<Line>() + line.text.len()
}

impl Driver {
    fn run(&mut self, inbox: &Inbox) -> Result<(), LoopError> {
        let mut next_tick = Instant::now();
        loop {
            self.run_waiting();
            if self.session.input_ended && self.front.is_open_ended() {
                self.front.stop(&mut self.session);
            }
            self.session.check_output()?;
            let busy = self.session.is_busy();
            if self.session.quitting || self.session.input_ended && !busy {
                return Ok(());
            }
            let listening = !self.session.input_ended && self.waiting_bytes < MOST_WAITING_BYTES;
            let lines = if listening { inbox.lines.clone() } else { never() };
            let (events, printed) = (self.session.events(), self.session.printed());
            next_tick = next_tick.max(self.session.started() + TICK);
            let tick = if busy { at(next_tick) } else { never() };
            select_biased! {
                recv(inbox.output_closed) -> _ => {
                    return Err(io::Error::from(io::ErrorKind::BrokenPipe).into());
                }
                recv(events) -> event => self.pass_on(event?),
                recv(printed) -> text => match text {
                    Ok(text) => self.session.say(text),
                    Err(_) => self.session.cancel(),
                },
                recv(lines) -> line => match line {
                    Ok(line) => self.receive(line)?,
                    Err(_) => self.session.input_ended = true,
                },
                recv(tick) -> _ => {
                    next_tick = Instant::now() + TICK;
                    self.front.tick(&mut self.session);
                }
            }
        }
    }

    fn pass_on(&mut self, event: Event) {
        match event {
            Event::Progress(report) => self.front.progress(&mut self.session, &report),
            Event::Done(report) => {
                self.session.cancel();
                self.front.done(&mut self.session, report);
            }
        }
    }

    fn receive(&mut self, line: Line) -> Result<(), LoopError> {
        // Once the console has prompted, it is expected as much as under Edax's name.
        let has_prompted = self.protocol == Protocol::Edax;
        let choice = if has_prompted { Choice::EdaxName } else { Choice::Detected };
        let detect = || Protocol::detect(&line.text, choice, self.session.options.rules);
        if let Some(protocol) = (!self.selected).then(detect).flatten() {
            log::info!("speaking {protocol:?}");
            self.selected = true;
            edax::warn_of_unused(&mut self.session, protocol);
            if protocol != self.protocol {
                self.front.part(&mut self.session);
                (self.protocol, self.front) = (protocol, protocol.front_end(&self.session)?);
                self.front.greet(&mut self.session);
            }
        }
        match self.turn(&line) {
            Turn::AtOnce => self.execute(&line),
            Turn::InOrder | Turn::AfterSearch => {
                self.waiting_bytes += weight(&line);
                self.waiting.push_back(line);
            }
            turn @ (Turn::Stop | Turn::Cancel | Turn::Discard) => {
                let end = if turn == Turn::Stop { FrontEnd::stop } else { FrontEnd::cancel };
                end(&mut *self.front, &mut self.session);
                while let Some(earlier) = self.next_waiting() {
                    if turn != Turn::Discard {
                        self.execute(&earlier);
                        end(&mut *self.front, &mut self.session);
                    }
                }
                self.execute(&line);
            }
        }
        Ok(())
    }

    fn turn(&self, line: &Line) -> Turn {
        match self.front.turn(&line.text) {
            Turn::Stop | Turn::Cancel | Turn::Discard if self.fatal_flaw(line).is_some() => {
                Turn::InOrder
            }
            turn => turn,
        }
    }

    fn fatal_flaw(&self, line: &Line) -> Option<Flaw> {
        line.flaw.filter(|&flaw| !self.front.tolerates(flaw))
    }

    fn run_waiting(&mut self) {
        while let Some(line) = self.waiting.front() {
            if self.turn(line) == Turn::AfterSearch {
                if self.front.is_open_ended() {
                    self.front.stop(&mut self.session);
                } else if self.session.is_busy() {
                    return;
                }
            }
            if let Some(line) = self.next_waiting() {
                self.execute(&line);
            }
        }
    }

    fn next_waiting(&mut self) -> Option<Line> {
        self.waiting.pop_front().inspect(|line| self.waiting_bytes -= weight(line))
    }

    fn execute(&mut self, line: &Line) {
        match self.fatal_flaw(line) {
            _ if self.session.quitting => {}
            Some(flaw) => self.front.reject(&mut self.session, &line.text, flaw),
            None => self.front.execute(&mut self.session, &line.text),
        }
        if let Some(warning) = self.session.take_warning() {
            self.front.warn(&mut self.session, &warning);
        }
    }
}
