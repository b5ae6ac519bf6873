//! Cassio's engine protocol: the client owns the game and the clock, and asks for searches.

use super::front_end::{FrontEnd, Turn};
use super::{Answer, NAME, Session, VERSION, refuse, split_word};
use crate::engine::options::parse_number;
use crate::engine::{Goal, Limits, Report, Request};
use crate::game::{Basis, Color, Position, Score, quoted};
use crate::tools::protocol::wire::edax::{PassWord, split_board};
use crate::tools::protocol::wire::input::Flaw;

const PREFIX: &str = "ENGINE-PROTOCOL";
const READY: &str = "ready.";
/// The lowest precision that the protocol names: a midgame search promises no more.
const LOWEST_PRECISION: u8 = 73;
const LEAST_WIN: Score = Score::from_discs(1);
const BEST_SCORE: Score = Score::from_discs(64);

#[derive(Default)]
pub(super) struct Cassio {
    /// The position and the window of the last search.
    position: Position,
    window: (Score, Score),
}

pub(super) fn is_prefix(word: &str) -> bool {
    word.eq_ignore_ascii_case(PREFIX)
}

/// The position and the `N` words after it. As in Edax, further words are ignored.
fn arguments<const N: usize>(text: &str) -> Answer<(Position, [&str; N])> {
    let (position, rest) = split_board(text)?;
    match Vec::from_iter(rest.split_whitespace().take(N)).try_into() {
        Ok(words) => Ok((position, words)),
        Err(_) => refuse(format!("expected {N} numbers after the position, not {}", quoted(rest))),
    }
}

fn parse_bound(text: &str) -> Answer<Score> {
    match text.parse::<f64>() {
        Ok(bound) if bound.is_finite() => {
            Ok(Score::from_centidiscs((bound.clamp(-1000.0, 1000.0) * 100.0).round() as i32))
        }
        _ => refuse(format!("{} is not a score", quoted(text))),
    }
}

fn request(
    position: Position,
    [alpha, beta, precision]: [&str; 3],
    depth: Option<&str>,
) -> Answer<Request> {
    let window = (parse_bound(alpha)?, parse_bound(beta)?);
    if window.0 >= window.1 {
        return refuse(format!("alpha {alpha} is not below beta {beta}"));
    }
    let precision = parse_number("the precision", precision, 0..=100)? as u8;
    let depth = depth.map(|depth| parse_number("the depth", depth, 0..=64)).transpose()?;
    let goal = match depth {
        Some(_) => Goal::Analyze,
        None if precision == 100 && window.0 >= -LEAST_WIN && window.1 <= LEAST_WIN => Goal::Wld,
        None => Goal::Solve,
    };
    Ok(Request::new(position, goal).with_window(window.0, window.1).within(Limits {
        depth: depth.map(|depth| depth.max(1) as u32),
        confidence: (precision < 100).then_some(precision),
        ..Limits::default()
    }))
}

impl Cassio {
    fn run(&mut self, session: &mut Session, line: &str) -> Answer {
        match split_word(line) {
            ("init", _) => {
                session.engine.new_game();
                session.say(READY);
            }
            ("new-position" | "stop", _) => session.say(READY),
            ("get-version", _) => session.say(format_args!("version: {NAME} {VERSION}\n{READY}")),
            ("midgame-search", text) => {
                let (position, [alpha, beta, depth, precision]) = arguments(text)?;
                self.start(session, request(position, [alpha, beta, precision], Some(depth))?);
            }
            ("endgame-search", text) => {
                let (position, numbers) = arguments(text)?;
                self.start(session, request(position, numbers, None)?);
            }
            ("get-search-infos", _) => match session.effort() {
                Some((nodes, time)) => {
                    session.say(format_args!("node {nodes}, time {:.3}", time.as_secs_f64()))
                }
                None => session.say(READY),
            },
            // Another program's bounds are no proof, so they stay out of the table.
            ("feed-hash", _) => {}
            ("empty-hash", _) => session.engine.new_game(),
            ("quit", _) => {
                session.say("bye bye.");
                session.quitting = true;
            }
            (command, _) => return refuse(format!("unknown command {}", quoted(command))),
        }
        Ok(())
    }

    fn start(&mut self, session: &mut Session, request: Request) {
        (self.position, self.window) = (request.position, request.window.unwrap_or_default());
        session.start(request);
    }

    fn complain(session: &mut Session, line: &str, cause: impl std::fmt::Display) {
        session.say_line(format_args!("ERROR: {cause}"));
        if is_prefix(split_word(line).0) {
            session.say(READY);
        }
    }
}

impl FrontEnd for Cassio {
    fn turn(&self, line: &str) -> Turn {
        let (prefix, rest) = split_word(line);
        match (is_prefix(prefix), split_word(rest).0) {
            _ if line.is_empty() => Turn::AtOnce,
            (true, "get-search-infos") => Turn::AtOnce,
            (true, "stop") => Turn::Discard,
            (true, "quit") => Turn::Stop,
            _ => Turn::AfterSearch,
        }
    }

    fn execute(&mut self, session: &mut Session, line: &str) {
        let outcome = match split_word(line) {
            ("", _) => return session.say(if session.is_busy() { "ok." } else { READY }),
            (prefix, command) if is_prefix(prefix) => self.run(session, command),
            _ => refuse(format!("expected {PREFIX} before {}", quoted(line))),
        };
        if let Err(cause) = outcome {
            Cassio::complain(session, line, cause);
        }
    }

    fn reject(&mut self, session: &mut Session, start: &str, flaw: Flaw) {
        Cassio::complain(session, start, flaw);
    }

    fn done(&mut self, session: &mut Session, report: Report) {
        let (best, side) = (report.best(), self.position.side_to_move());
        let mut line = PassWord::Pa.spell_line(&best.moves, side, Color::Black).concat();
        if line.is_empty() {
            line = "--".into();
        }
        let (alpha, beta) = self.window;
        let (lower, upper) = match best.basis {
            Basis::Wld if best.score > Score::ZERO => (LEAST_WIN, BEST_SCORE),
            Basis::Wld if best.score < Score::ZERO => (-BEST_SCORE, -LEAST_WIN),
            Basis::Bound | Basis::Selective(_) if best.score <= alpha => (-BEST_SCORE, best.score),
            Basis::Bound | Basis::Selective(_) if best.score >= beta => (best.score, BEST_SCORE),
            _ => (best.score, best.score),
        };
        let precision = match best.basis {
            Basis::Exact | Basis::Wld | Basis::Bound => 100,
            Basis::Selective(percent) => percent,
            Basis::Estimate | Basis::Book => LOWEST_PRECISION,
        };
        let mover = if side == Color::Black { 'B' } else { 'W' };
        session.say(format_args!(
            "{}, move {}, depth {}, @{precision}%, {mover}{:+.2} <= v <= {mover}{:+.2}, {line}, \
             node {}, time {:.3}\n{READY}",
            self.position.to_string().replace(' ', ""),
            &line[..2],
            best.depth,
            lower.discs(),
            upper.discs(),
            report.nodes,
            report.elapsed.as_secs_f64()
        ));
    }
}
