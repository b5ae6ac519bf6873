//! The arguments of `go`.

use std::time::Duration;

use crate::engine::options::parse_number;
use crate::engine::{Clock, Goal, Limits, Request};
use crate::game::{Color, Position, Score, quoted};
use crate::tools::protocol::wire::parse_window;
use crate::tools::protocol::wire::uci::Dialect;
use crate::tools::protocol::{Answer, Session, refuse};

const KEYWORDS: [&str; 19] = [
    "btime",
    "wtime",
    "binc",
    "winc",
    "p1time",
    "p2time",
    "p1inc",
    "p2inc",
    "movestogo",
    "movetime",
    "depth",
    "nodes",
    "infinite",
    "ponder",
    "searchmoves",
    "solve",
    "wld",
    "window",
    "perft",
];
/// No game is longer, passes included.
const DEEPEST: u64 = 255;
/// About 35 years.
const MOST_MILLISECONDS: u64 = 1 << 40;

#[derive(Default)]
pub(super) struct Go {
    pub(super) perft: Option<u32>,
    pub(super) infinite: bool,
    pub(super) ponder: bool,
    proof: Option<Goal>,
    window: Option<(Score, Score)>,
    limits: Limits,
    times: [Option<Duration>; 2],
    increments: [Duration; 2],
    moves_to_go: Option<u32>,
    moves: String,
}

/// GUIs send a negative time once a flag has fallen; it counts as none left.
fn milliseconds(keyword: &str, text: &str) -> Answer<Duration> {
    let fallen = keyword != "movetime" && text.parse::<i64>().is_ok_and(|time| time < 0);
    let time = if fallen { 0 } else { parse_number(keyword, text, 0..=MOST_MILLISECONDS)? };
    Ok(Duration::from_millis(time))
}

impl Go {
    pub(super) fn parse(arguments: &str, dialect: Dialect) -> Answer<Go> {
        let mut go = Go::default();
        let mut words = arguments.split_whitespace().peekable();
        while let Some(keyword) = words.next() {
            let mut value = || words.next().unwrap_or("");
            let side = || match keyword {
                "btime" | "binc" => Color::Black,
                "wtime" | "winc" => Color::White,
                "p1time" | "p1inc" => dialect.first_mover(),
                _ => dialect.first_mover().opponent(),
            };
            match keyword {
                "btime" | "wtime" | "p1time" | "p2time" => {
                    go.times[side().index()] = Some(milliseconds(keyword, value())?)
                }
                "binc" | "winc" | "p1inc" | "p2inc" => {
                    go.increments[side().index()] = milliseconds(keyword, value())?
                }
                "movestogo" => {
                    let moves = parse_number(keyword, value(), 0..=u32::MAX.into())?;
                    go.moves_to_go = (moves > 0).then_some(moves as u32);
                }
                "movetime" => go.limits.move_time = Some(milliseconds(keyword, value())?),
                "depth" => {
                    go.limits.depth = Some(parse_number(keyword, value(), 1..=DEEPEST)? as u32)
                }
                "nodes" => go.limits.nodes = Some(parse_number(keyword, value(), 1..=u64::MAX)?),
                "perft" => go.perft = Some(parse_number(keyword, value(), 0..=DEEPEST)? as u32),
                "infinite" => go.infinite = true,
                "ponder" => go.ponder = true,
                "solve" => go.proof = Some(Goal::Solve),
                "wld" => go.proof = Some(Goal::Wld),
                "window" => go.window = Some(parse_window(value())?),
                "searchmoves" => {
                    while let Some(word) = words.next_if(|word| !KEYWORDS.contains(word)) {
                        go.moves.extend([word, " "]);
                    }
                    if go.moves.is_empty() {
                        return refuse("searchmoves needs at least one move");
                    }
                }
                _ => {
                    return refuse(format!(
                        "go does not take {}; it takes {}",
                        quoted(keyword),
                        KEYWORDS.join(", ")
                    ));
                }
            }
        }
        if go.window.is_some() && go.proof != Some(Goal::Solve) {
            return refuse("window goes with solve");
        }
        Ok(go)
    }

    pub(super) fn request(
        &self,
        position: Position,
        dialect: Dialect,
        session: &Session,
    ) -> Answer<Request> {
        let moves = dialect.parse_moves(&self.moves)?;
        moves.iter().try_for_each(|&candidate| position.play(candidate).map(drop))?;
        let mover = position.side_to_move().index();
        let clock = self.times[mover].map(|remaining| Clock {
            remaining,
            increment: self.increments[mover],
            moves_to_go: self.moves_to_go,
        });
        let given = Limits { clock, ..self.limits };
        let in_game = self.times.iter().any(Option::is_some);
        let limits = match self.proof {
            _ if self.infinite => self.limits,
            Some(_) => given,
            None if in_game => session.defaults.for_move(given),
            None => session.defaults.fill(given),
        };
        let lines = session.options.lines;
        let compares_moves = lines > 1 || !moves.is_empty();
        let analyses = self.infinite || limits == Limits::default() || compares_moves && !in_game;
        let goal = self.proof.unwrap_or(if analyses { Goal::Analyze } else { Goal::Play });
        Ok(Request {
            position,
            goal,
            limits,
            lines,
            moves,
            ponder: self.ponder,
            window: self.window,
        })
    }
}
