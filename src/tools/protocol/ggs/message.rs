//! Reading what the server says.
//!
//! A message is a line that names its sender, and the lines after it that start with `|`. The server
//! puts that bar after every line break in a user's words, so those can never pass for a message.

use std::io::{self, BufRead, Read};

use super::command::Id;
use super::terms::{GameType, GgsClock, Offer};
use crate::game::{Color, Position, Rules, quoted};
use crate::record::Turn;
use crate::tools::protocol::wire::split_word;

/// The longest real ones are help pages and whole games, of a few kilobytes.
const LONGEST_MESSAGE_BYTES: usize = 1 << 18;

fn too_long() -> io::Error {
    io::Error::other(format!(
        "the server sent a message of more than {LONGEST_MESSAGE_BYTES} bytes"
    ))
}

/// The next line, without its end and the bells. A line that was cut off is dropped.
pub(super) fn read_line(source: &mut impl BufRead) -> io::Result<String> {
    let mut bytes = Vec::new();
    source.take(LONGEST_MESSAGE_BYTES as u64).read_until(b'\n', &mut bytes)?;
    match bytes.strip_suffix(b"\n") {
        Some(line) => Ok(String::from_utf8_lossy(line).trim_end_matches('\r').replace('\x07', "")),
        None if bytes.len() == LONGEST_MESSAGE_BYTES => Err(too_long()),
        None => Err(io::Error::other("the server closed the connection")),
    }
}

/// Passes on the text of each message, with line breaks for its bars, until the source fails.
pub(super) fn read_messages(
    source: &mut impl BufRead,
    mut hear: impl FnMut(String) -> io::Result<()>,
) -> io::Result<()> {
    let mut message = String::new();
    loop {
        let line = read_line(source)?;
        if let Some(more) = line.strip_prefix('|') {
            message.extend(["\n", more]);
            if message.len() > LONGEST_MESSAGE_BYTES {
                return Err(too_long());
            }
            continue;
        }
        let whole = std::mem::replace(&mut message, line);
        if !["", "READY", "ALERT"].contains(&whole.as_str()) {
            hear(whole)?;
        }
    }
}

/// A player, as shown above a board.
#[derive(Clone, Debug)]
pub(super) struct Seat {
    pub(super) name: String,
    pub(super) rating: Option<f64>,
    /// `None` until the bids of a komi game are in.
    pub(super) color: Option<Color>,
    pub(super) clock: GgsClock,
}

/// A position with its players, Black first.
#[derive(Clone, Debug)]
pub(super) struct Diagram {
    pub(super) seats: [Seat; 2],
    pub(super) position: Position,
}

/// What a `join` or an `update` shows.
#[derive(Debug)]
pub(super) struct Snapshot {
    pub(super) id: Id,
    pub(super) game_type: GameType,
    /// What is taken from Black's result.
    pub(super) komi: Option<f64>,
    /// In a `join` that has moves: the start, with the clocks as they were set.
    pub(super) start: Option<Diagram>,
    /// All the moves in a `join`, and the last one in an `update`.
    pub(super) turns: Vec<Turn>,
    pub(super) plies: usize,
    pub(super) now: Diagram,
}

/// How a match, or one game of a synchro match, has ended.
#[derive(Debug)]
pub(super) struct End {
    pub(super) id: Id,
    pub(super) players: [String; 2],
    /// The discs that the first player leads by, after komi; `None` if it was adjourned or aborted.
    pub(super) lead: Option<f64>,
}

/// An adjourned match.
#[derive(Debug)]
pub(super) struct Stored {
    pub(super) id: Id,
    pub(super) players: [String; 2],
    pub(super) game_type: GameType,
}

#[derive(Debug)]
pub(super) enum Message {
    Request(Id, Offer),
    Join(Box<Snapshot>),
    Update(Box<Snapshot>),
    /// A `join` on a board that the engine does not have, with the names of its players.
    Unplayable(Id, GameType, Vec<String>),
    Timeout(Id),
    MoveRefused(Id, String),
    GameEnded(End),
    MatchEnded(End),
    /// The matches that we are playing.
    Matches(Vec<Id>),
    Stored(Vec<Stored>),
    /// A command was refused.
    Error(String),
    /// The words of the tournament director.
    Director(String),
    /// Other users' words, and news that needs no answer.
    Other,
}

/// Whether a message comes from the Othello service.
pub(super) fn is_from_service(text: &str) -> bool {
    text.starts_with("/os: ")
}

impl Message {
    /// An error is about a message that should have been acted on.
    pub(super) fn parse(text: &str) -> Result<Message, String> {
        let mut lines = text.split('\n');
        let heading = lines.next().unwrap_or_default();
        let words: Vec<&str> = heading.split_whitespace().collect();
        let rest_after = |count| (0..count).fold(heading, |rest, _| split_word(rest).1).to_owned();
        let read = || {
            Some(match words[..] {
                _ if heading.starts_with("/td: ") => Message::Director(rest_after(1)),
                _ if heading.starts_with(": ERR ") => Message::Error(rest_after(2)),
                _ if !is_from_service(heading) => Message::Other,
                [_, "ERR", ..] => Message::Error(rest_after(2)),
                [_, "+", id, ref terms @ ..] if id.starts_with('.') => {
                    Message::Request(id.parse().ok()?, offer(terms)?)
                }
                [_, "-", "match", id, _, first, _, second, _, _, ref result @ ..] => {
                    Message::MatchEnded(end(id, [first, second], result)?)
                }
                [_, "end", id, "(", first, "vs.", second, ")", ref result @ ..] => {
                    Message::GameEnded(end(id, [first, second], result)?)
                }
                [_, kind @ ("join" | "update"), id, game_type, komi] => {
                    let (id, game_type) = (id.parse().ok()?, game_type.parse::<GameType>().ok()?);
                    match (kind, game_type.rules()) {
                        ("join", Some(_)) => Message::Join(snapshot(id, game_type, komi, lines)?),
                        (_, Some(_)) => Message::Update(snapshot(id, game_type, komi, lines)?),
                        ("join", None) => {
                            let names = lines.filter_map(seat).map(|seat| seat.name);
                            Message::Unplayable(id, game_type, names.collect())
                        }
                        (_, None) => Message::Other,
                    }
                }
                [_, "timeout" | "fatal-timeout", id, ..] => Message::Timeout(id.parse().ok()?),
                [_, "error", id, ..] => Message::MoveRefused(id.parse().ok()?, rest_after(3)),
                [_, "match", _] => {
                    Message::Matches(lines.filter_map(|it| split_word(it).0.parse().ok()).collect())
                }
                [_, "stored", _, _] => Message::Stored(lines.filter_map(stored).collect()),
                [_, "join" | "update" | "end", ..] | [_, "-", "match", ..] => return None,
                _ => Message::Other,
            })
        };
        read().ok_or_else(|| format!("cannot read the server's message {}", quoted(heading)))
    }
}

/// `1720.0 bob 01:00//02:00 s8r14 R 1720.0 ann [CLOCK] [.STORED]`
fn offer(words: &[&str]) -> Option<Offer> {
    let [_, from, clock, game_type, flag, _, to, ref rest @ ..] = *words else { return None };
    let own_clock = rest.first().filter(|word| !word.starts_with('.')).unwrap_or(&clock);
    Some(Offer {
        from: from.into(),
        to: to.into(),
        game_type: game_type.parse().ok()?,
        clocks: [clock.parse().ok()?, own_clock.parse().ok()?],
        is_rated: flag != "U",
        is_stored: flag == "S",
    })
}

fn discs(word: &str) -> Option<f64> {
    word.parse().ok().filter(|discs: &f64| discs.abs() < 2000.0)
}

fn end(id: &str, players: [&str; 2], result: &[&str]) -> Option<End> {
    let lead = match result {
        ["aborted"] | [_, "left", ..] | ["player", _, "left"] => None,
        [lead, ..] => Some(discs(lead)?),
        [] => return None,
    };
    Some(End { id: id.parse().ok()?, players: players.map(String::from), lead })
}

/// `.12 31 Dec 2026 01:07:50 bob ann s8r14:l`, in which a `k` is followed by the komi.
fn stored(line: &str) -> Option<Stored> {
    let [id, .., first, second, info] = line.split_whitespace().collect::<Vec<_>>()[..] else {
        return None;
    };
    let info = info.split(':').next()?;
    let game_type = info.split_once('k').map_or(info.into(), |(before, after)| {
        [before, "k", after.trim_start_matches(|c: char| !c.is_ascii_alphabetic())].concat()
    });
    let players = [first, second].map(String::from);
    Some(Stored { id: id.parse().ok()?, players, game_type: game_type.parse().ok()? })
}

/// `ann      (2210.5 *) 04:51,2:0//02:00,2:0`
fn seat(line: &str) -> Option<Seat> {
    let (name, rest) = split_word(line);
    let (inside, clock) = rest.strip_prefix('(')?.split_once(')')?;
    let (rating, color) = split_word(inside);
    Some(Seat {
        name: name.into(),
        rating: rating.parse().ok().filter(|rating: &f64| rating.is_finite()),
        color: Color::from_symbol(color.parse().ok()?),
        clock: clock.trim().parse().ok()?,
    })
}

/// The server passes a move on as it was typed, and takes `f05` and `f +5` for `f5`.
fn turn(written: &str) -> Option<Turn> {
    let (played, notes) = written.split_once('/').unwrap_or((written, ""));
    let (column, row) = played.trim().split_at_checked(1)?;
    let played = row.trim().parse::<u8>().map_or(played.into(), |row| format!("{column}{row}"));
    Turn::from_ggf(&format!("{played}/{notes}")).ok()
}

/// The octagon's missing corners are left blank.
fn position(squares: &[char], mover: &str, rules: Rules) -> Option<Position> {
    let mut squares = squares.iter().copied();
    let fill = |square| if rules.contains(square) { squares.next() } else { Some('#') };
    let board: String = rules.grid().map(fill).collect::<Option<_>>()?;
    let position = Position::parse(&(board + mover), rules).ok()?;
    (squares.next().is_none() && position.rules() == rules).then_some(position)
}

fn snapshot<'a>(
    id: Id,
    game_type: GameType,
    komi: &str,
    lines: impl Iterator<Item = &'a str>,
) -> Option<Box<Snapshot>> {
    let komi = match komi.strip_prefix('K')? {
        "?" => None,
        komi => Some(discs(komi)?),
    };
    let (mut diagrams, mut turns, mut plies) = (Vec::new(), Vec::new(), 0);
    let (mut seats, mut squares) = (Vec::new(), Vec::new());
    for line in lines {
        let (first, rest) = split_word(line);
        if let Some(seat) = seat(line) {
            seats.push(seat);
        } else if let Some(number) = first.strip_suffix(':') {
            plies = number.parse().ok()?;
            // Move 0 is a placeholder.
            if plies > 0 {
                turns.push(turn(rest)?);
            }
        } else if rest == "to move" {
            let position = position(&std::mem::take(&mut squares), first, game_type.rules()?)?;
            diagrams.push(Diagram { seats: std::mem::take(&mut seats).try_into().ok()?, position });
        } else if first.parse::<u8>().is_ok() {
            squares.extend(rest.chars().filter(|symbol| "*O-".contains(*symbol)));
        }
    }
    let now = diagrams.pop()?;
    Some(Box::new(Snapshot { id, game_type, komi, start: diagrams.pop(), turns, plies, now }))
}
