//! The game on the whole terminal: running clocks, arrow keys and the mouse.

use std::io::{self, Write};
use std::thread;

use crossbeam_channel::{Receiver, bounded};
use crossterm::cursor::{Hide, MoveTo, Show};
use crossterm::event::{
    self, DisableMouseCapture, EnableMouseCapture, Event, KeyCode, KeyEvent, KeyEventKind,
    KeyModifiers, MouseButton, MouseEventKind,
};
use crossterm::style::Print;
use crossterm::terminal::{
    self, Clear, ClearType, DisableLineWrap, EnableLineWrap, EnterAlternateScreen,
    LeaveAlternateScreen,
};
use crossterm::{execute, queue};
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use super::console::{Console, News};
use super::picture::{View, square_at};
use crate::game::{Move, Position, Square};

const KEYS: &str = "Type a move, click, or use Tab, the arrows and Enter. Or type help.";
/// Longer than any path that a person would type.
const LONGEST_COMMAND_BYTES: usize = 4096;

/// Dropping it gives the terminal back as it was.
pub(crate) struct Screen {
    events: Receiver<Event>,
    typed: String,
    pointer: Option<Square>,
    notes: Vec<String>,
    /// What the terminal shows, so that an unchanged frame is not sent again.
    frame: Vec<u8>,
}

impl Screen {
    pub(crate) fn open() -> io::Result<Screen> {
        let (sender, events) = bounded(0);
        terminal::enable_raw_mode()?;
        let (typed, notes, frame) = Default::default();
        let screen = Screen { events, typed, pointer: None, notes, frame };
        execute!(io::stdout(), EnterAlternateScreen, DisableLineWrap, EnableMouseCapture)?;
        let mut read = std::iter::from_fn(|| event::read().ok());
        thread::Builder::new().spawn(move || read.try_for_each(|event| sender.send(event)))?;
        Ok(screen)
    }

    fn press(&mut self, key: KeyEvent, position: &Position) -> Option<String> {
        // Windows reports AltGr as Control and Alt.
        let is_control = key.modifiers == KeyModifiers::CONTROL;
        match key.code {
            KeyCode::Char('c' | 'd') if is_control => return Some("quit".into()),
            KeyCode::Char('l') if is_control => self.frame.clear(),
            KeyCode::Char('u') if is_control => self.typed.clear(),
            KeyCode::Char('h') if is_control => drop(self.typed.pop()),
            KeyCode::Char('j') if is_control => return self.enter(),
            KeyCode::Char(c) if !is_control && !c.is_control() => {
                self.typed.extend(Some(c).filter(|_| self.typed.len() < LONGEST_COMMAND_BYTES));
            }
            KeyCode::Backspace => drop(self.typed.pop()),
            KeyCode::Esc => (self.typed, self.pointer) = Default::default(),
            KeyCode::Enter => return self.enter(),
            KeyCode::Left => self.nudge(position, -1, 0),
            KeyCode::Right => self.nudge(position, 1, 0),
            KeyCode::Up => self.nudge(position, 0, -1),
            KeyCode::Down => self.nudge(position, 0, 1),
            KeyCode::Tab => {
                let mut legal = position.legal_moves().into_iter().filter_map(Move::square);
                let first = legal.clone().next();
                self.pointer = legal.find(|&square| Some(square) > self.pointer).or(first);
            }
            _ => {}
        }
        None
    }

    fn enter(&mut self) -> Option<String> {
        let typed = std::mem::take(&mut self.typed);
        if typed.trim().is_empty() {
            return self.pointer.map(|square| square.to_string());
        }
        self.pointer = None;
        Some(typed)
    }

    fn nudge(&mut self, position: &Position, right: i8, down: i8) {
        let (width, height) = (position.rules().width(), position.rules().height());
        let (column, row) =
            self.pointer.map_or((width / 2 - 1, height / 2 - 1), |at| (at.column(), at.row()));
        self.pointer = Square::new(
            column.saturating_add_signed(right).min(width - 1),
            row.saturating_add_signed(down).min(height - 1),
        );
    }
}

impl Console for Screen {
    type Event = Event;
    const IS_LIVE: bool = true;

    fn events(&self) -> Receiver<Event> {
        self.events.clone()
    }

    fn command(&mut self, event: Event, position: &Position) -> Option<String> {
        match event {
            Event::Key(key) if key.kind != KeyEventKind::Release => self.press(key, position),
            Event::Mouse(mouse) if mouse.kind == MouseEventKind::Down(MouseButton::Left) => {
                self.pointer = None;
                let square = square_at(mouse.column, mouse.row);
                square.filter(|&it| position.rules().contains(it)).map(|it| it.to_string())
            }
            Event::Resize(..) => {
                self.frame.clear();
                None
            }
            _ => None,
        }
    }

    fn show(&mut self, view: &View, news: News) -> io::Result<()> {
        if news.answers_command {
            self.notes.clear();
        }
        self.notes.extend(news.notes);
        let (columns, rows) = terminal::size().ok().filter(|size| size.1 > 0).unwrap_or((80, 24));
        let mut lines = view.picture(self.pointer);
        lines.extend([String::new(), String::new(), String::new()]);
        let prompt_row = lines.len() as u16 - 2;
        let notes: Vec<String> =
            self.notes.iter().flat_map(|note| wrap(note, columns.max(1).into())).collect();
        let room = usize::from(rows).saturating_sub(lines.len() + 1).max(1);
        lines.extend_from_slice(&notes[notes.len().saturating_sub(room)..]);
        lines.push(if notes.len() > 2 { String::new() } else { KEYS.into() });

        let mut frame = Vec::new();
        queue!(frame, Hide)?;
        for (line, row) in lines.iter().zip(0..rows) {
            queue!(frame, MoveTo(0, row), Clear(ClearType::UntilNewLine), Print(line))?;
        }
        let prompt = format!("{} > {}", view.status(), self.typed);
        queue!(
            frame,
            Clear(ClearType::FromCursorDown),
            MoveTo(0, prompt_row),
            Print(prompt),
            Show
        )?;
        if frame != self.frame {
            let mut out = io::stdout().lock();
            out.write_all(&frame).and_then(|()| out.flush())?;
            self.frame = frame;
        }
        Ok(())
    }
}

/// Breaks a long line at its spaces, and a long word anywhere.
fn wrap(text: &str, columns: usize) -> Vec<String> {
    let mut rows = Vec::new();
    for line in text.lines() {
        let mut row = String::new();
        for letter in line.chars() {
            if row.width() + letter.width().unwrap_or(0) > columns {
                let word = row.split_off(row.rfind(' ').map_or(row.len(), |space| space + 1));
                rows.push(std::mem::replace(&mut row, word));
            }
            row.push(letter);
        }
        rows.push(row);
    }
    rows
}

impl Drop for Screen {
    fn drop(&mut self) {
        // A terminal that has gone needs no restoring.
        execute!(io::stdout(), DisableMouseCapture, EnableLineWrap, LeaveAlternateScreen, Show)
            .ok();
        terminal::disable_raw_mode().ok();
    }
}

#[cfg(test)]
mod tests {
    use super::wrap;

    #[test]
    fn notes_wrap_between_words_and_by_their_width_on_the_screen() {
        assert_eq!(wrap("one two three", 9), ["one two ", "three"]);
        assert_eq!(wrap("f5d6c3d3\n山田太郎", 6), ["f5d6c3", "d3", "山田太", "郎"]);
    }
}
