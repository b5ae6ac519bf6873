//! The state of the options that only Edax's console has.

use crate::game::Color;
use crate::tools::protocol::wire::edax::PassWord;

/// Whose moves the engine makes unasked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Mode {
    Plays(Color),
    Both,
    Neither,
}

/// How much the console prints.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Verbosity {
    Quiet,
    /// The board, and the result of each search.
    Results,
    /// Each iteration too.
    Iterations,
}

/// The options that only the console has.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Settings {
    pub(super) mode: Mode,
    pub(super) verbosity: Verbosity,
    /// The least depth of an iteration that is shown.
    pub(super) noise: u32,
    pub(super) width: usize,
    pub(super) pass: PassWord,
    /// The confidence of every search to the end, in place of the level's.
    pub(super) confidence: Option<u8>,
    pub(super) auto_start: bool,
    pub(super) auto_swap: bool,
    pub(super) auto_quit: bool,
    /// The games to play, one after another.
    pub(super) repeat: u64,
}

impl Default for Settings {
    fn default() -> Settings {
        Settings {
            mode: Mode::Neither,
            verbosity: Verbosity::Results,
            noise: 0,
            width: 80,
            pass: PassWord::Ps,
            confidence: None,
            auto_start: false,
            auto_swap: false,
            auto_quit: false,
            repeat: 0,
        }
    }
}
