//! What a search is asked to do.

use std::time::Duration;

use crate::game::{Move, Position, Score};

/// What the search is for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Goal {
    /// Choose a move in a game: the book and the level apply, and a clock is spent sparingly.
    Play,
    /// Score the best moves at full strength, deepening until a limit or a proof is reached.
    #[default]
    Analyze,
    /// Prove the exact score, with no more midgame search than speeds up the proof.
    Solve,
    /// Prove win, draw or loss.
    Wld,
}

/// The mover's clock.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Clock {
    /// The time left.
    pub remaining: Duration,
    /// The time added after each move.
    pub increment: Duration,
    /// The moves to make before the clock is filled again; `None` for the rest of the game.
    pub moves_to_go: Option<u32>,
}

impl Clock {
    /// A clock for the rest of the game.
    pub const fn new(remaining: Duration, increment: Duration) -> Clock {
        Clock { remaining, increment, moves_to_go: None }
    }
}

/// When a search ends: at the first limit reached, or when the result is proved.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Limits {
    /// The deepest iteration, in plies. A depth that reaches the end of the game is an exact solve.
    pub depth: Option<u32>,
    /// With this many empty squares or fewer, `depth` does not apply.
    pub solve_from: u32,
    /// Stop after the first search to the end that has at least this percentage of confidence.
    pub confidence: Option<u8>,
    /// The most nodes to visit.
    pub nodes: Option<u64>,
    /// The time to search for.
    pub move_time: Option<Duration>,
    /// The mover's clock, of which the engine takes a share.
    pub clock: Option<Clock>,
}

impl Limits {
    /// These limits, with [`depth`](Limits::depth) set.
    pub const fn with_depth(self, plies: u32) -> Limits {
        Limits { depth: Some(plies), ..self }
    }

    /// These limits, with [`solve_from`](Limits::solve_from) set.
    pub const fn with_solve_from(self, empties: u32) -> Limits {
        Limits { solve_from: empties, ..self }
    }

    /// These limits, with [`confidence`](Limits::confidence) set.
    pub const fn with_confidence(self, percent: u8) -> Limits {
        Limits { confidence: Some(percent), ..self }
    }

    /// These limits, with [`nodes`](Limits::nodes) set.
    pub const fn with_nodes(self, nodes: u64) -> Limits {
        Limits { nodes: Some(nodes), ..self }
    }

    /// These limits, with [`move_time`](Limits::move_time) set.
    pub const fn with_move_time(self, time: Duration) -> Limits {
        Limits { move_time: Some(time), ..self }
    }

    /// These limits, with [`clock`](Limits::clock) set.
    pub const fn with_clock(self, clock: Clock) -> Limits {
        Limits { clock: Some(clock), ..self }
    }
}

/// A position, and how to search it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Request {
    /// The position to search.
    pub position: Position,
    /// What the search is for.
    pub goal: Goal,
    /// When it ends.
    pub limits: Limits,
    /// How many of the best moves get a line of their own; more than there are means all.
    pub lines: usize,
    /// The moves to choose from. Illegal ones are ignored; if none is left, all moves are searched.
    pub moves: Vec<Move>,
    /// Think on the opponent's time: time limits count from the ponder hit.
    pub ponder: bool,
    /// The scores of interest lie between these two, alpha and beta. A search to the end then does
    /// not find out how far outside a score is, which saves time: a score at or below alpha is an
    /// upper bound, and one at or above beta a lower bound. A midgame search and [`Goal::Wld`]
    /// ignore the window.
    pub window: Option<(Score, Score)>,
}

impl Request {
    /// A request for the best move, without limits.
    pub fn new(position: Position, goal: Goal) -> Request {
        Request {
            position,
            goal,
            limits: Limits::default(),
            lines: 1,
            moves: Vec::new(),
            ponder: false,
            window: None,
        }
    }

    /// The same request within `limits`.
    pub fn within(self, limits: Limits) -> Request {
        Request { limits, ..self }
    }

    /// The same request with a [`window`](Request::window).
    pub fn with_window(self, alpha: Score, beta: Score) -> Request {
        Request { window: Some((alpha, beta)), ..self }
    }
}
