//! Outflank: an Othello/Reversi engine and exact solver.
//!
//! ```
//! use outflank::{Basis, Engine, Goal, Position, Request, Score};
//!
//! let position = Position::start("4x4".parse()?);
//! let report = Engine::new()?.search(&Request::new(position, Goal::Solve));
//! assert_eq!(report.best().score, Score::from_discs(-10));
//! assert_eq!(report.best().basis, Basis::Exact);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | To | Start at |
//! |---|---|
//! | Play moves | [`Position`], [`Rules`], [`NamedOpening`] |
//! | Search or evaluate | [`Engine`] or [`LocalEngine`], [`Request`], [`Report`], [`Stop`] |
//! | Look in a book | [`Book`] |
//! | Read, edit and write games | [`Game`], [`Reader`], [`Games`], [`Writer`] |
//! | Run a game with undo and clocks | [`GameInProgress`] |
//! | Find a game's mistakes | [`Review`] |
//!
//! With `default-features = false, features = ["data"]`, the library comes without the command and
//! its crates. Without `data` too, it leaves the weights and the book to [`DataFile`]. The
//! `examples` folder has short programs.

#[cfg(doctest)]
#[doc = include_str!("../docs/rust.md")]
struct Manual;

mod book;
mod engine;
mod eval;
mod game;
mod platform;
mod record;
mod search;
mod study;
#[cfg(feature = "tools")]
mod tools;

pub use book::{Book, BookEntry, BookError, BookMove, BookValue};
pub use engine::bench::bench;
pub use engine::data::{DataError, DataFile};
pub use engine::{
    Clock, Engine, EngineError, EngineErrorKind, Event, Goal, Limits, Line, LocalEngine, Report,
    Request, Search, Setting, Stop, Weights,
};
pub use game::{
    Basis, Color, Direction, IllegalMove, IllegalMoveKind, Move, NamedOpening, NotationError,
    Position, Rules, RulesError, RulesErrorKind, Score, Square, SquareSet, Symmetry,
};
pub use record::{
    Ending, Format, Game, GameFile, GameResult, Games, InputError, Loss, Markup, Nag, NodeId,
    Notes, Player, Reader, RecordError, RecordErrorKind, Shape, Tags, TimeControl, WriteError,
    Writer,
};
#[cfg(feature = "lockstep")]
#[doc(hidden)]
pub use search::parallel::lockstep::serial_nodes;
#[cfg(feature = "tune")]
#[doc(hidden)]
pub use search::tuning::{PARAMETERS, Parameter};
pub use study::GameInProgress;
pub use study::board::{BoardBackend, BoardError};
pub use study::review::{Accuracy, Effort, Fault, Review, Verdict};
#[cfg(feature = "tools")]
#[doc(hidden)]
pub use tools::cli::run_command;
#[cfg(all(fuzzing, feature = "tools"))]
#[doc(hidden)]
pub use tools::fuzzing;
#[cfg(all(feature = "lockstep", feature = "tools"))]
#[doc(hidden)]
pub use tools::prove::simulation::simulate as simulate_proof;

/// The formats that the tools add to those of a [`Reader`].
const TOOL_FORMATS: &[record::BinaryFormat] = &[
    #[cfg(feature = "tools")]
    tools::train::data::AS_GAMES,
];
