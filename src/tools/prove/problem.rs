//! What is to be proved, and how the positions of its tree are told apart.

use crate::game::bits::{Bits, Board};
use crate::game::{Color, Discs, Position, Rules};
use crate::platform::frame::{Format, FrameError, Reader, Writer};

const FORMAT: Format = Format { name: "proof", signature: *b"OFLKPROF", version: 1 };

/// A task gives up at this many times the task size, and its position is split. With less, too much
/// work is lost; with more, a round waits too long for the one task whose prediction was far off.
const PATIENCE: u64 = 16;
/// A dispatcher splits a long task as soon as workers are idle, so its tasks go on this many times longer.
const DISPATCHED_PATIENCE: u64 = 16;

/// A position without its rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Key {
    /// In the layout of a `u64` where the rules allow it, which keeps the names of tasks short.
    pub(super) board: Board<u128>,
    pub(super) side: Color,
}

fn is_narrow(rules: Rules) -> bool {
    rules.fits_u64() && rules.has_plain_moves()
}

impl Key {
    fn as_it_is(position: &Position) -> Key {
        let narrow = || position.board::<u64>().map(u128::from);
        let board = if is_narrow(position.rules()) { narrow() } else { position.board() };
        Key { board, side: position.side_to_move() }
    }

    /// The same for all mirror images.
    pub(super) fn of(position: &Position) -> Key {
        Key::as_it_is(&position.canonical().0)
    }

    pub(super) fn position(self, rules: Rules) -> Position {
        if is_narrow(rules) {
            Position::from_board(rules, self.board.map(|set| set as u64), self.side)
        } else {
            Position::from_board(rules, self.board, self.side)
        }
    }

    pub(super) fn write(self, out: &mut Writer) {
        out.all(&[self.board.own, self.board.foe]);
        out.one(self.side.index() as u8);
    }

    pub(super) fn read(input: &mut Reader) -> Result<Key, FrameError> {
        let [own, foe] = input.array()?;
        let side = if input.one::<u8>()? == 0 { Color::Black } else { Color::White };
        Ok(Key { board: Board { own, foe }, side })
    }
}

#[derive(Clone, Copy)]
pub(super) struct Problem {
    pub(super) root: Position,
    /// Whether only the sign of the value is wanted.
    pub(super) is_wld: bool,
    /// A position that is predicted to take more nodes than this is split.
    pub(super) task_size: u64,
    /// The nodes after which a task gives up.
    pub(super) patience: u64,
    /// Marks the tasks and files of this position under these rules.
    pub(super) stamp: u32,
    /// The score of a wipe-out.
    pub(super) most: Discs,
}

impl Problem {
    pub(super) fn new(root: Position, is_wld: bool, task_size: u64) -> Problem {
        let Key { board: Board { own, foe }, side } = Key::as_it_is(&root);
        let identity = format!("{} {own:x} {foe:x} {}", root.rules(), side.symbol());
        let most = Discs(root.rules().playable().count() as i32);
        let stamp = crc32fast::hash(identity.as_bytes());
        Problem {
            root,
            is_wld,
            task_size,
            patience: task_size.saturating_mul(PATIENCE),
            stamp,
            most,
        }
    }

    pub(super) fn position(&self, key: Key) -> Position {
        key.position(self.root.rules())
    }

    /// The step between final scores.
    pub(super) fn step(&self) -> Discs {
        Discs(2 - self.most.0 % 2)
    }

    /// The proof does not tell scores beyond this from each other.
    pub(super) fn ceiling(&self) -> Discs {
        if self.is_wld { self.step() } else { self.most }
    }

    /// As the tasks of a dispatcher see it.
    pub(super) fn dispatched(self) -> Problem {
        Problem { patience: self.patience.saturating_mul(DISPATCHED_PATIENCE), ..self }
    }

    pub(super) fn to_bytes(self) -> Vec<u8> {
        let mut out = Writer::default();
        out.text(&self.root.rules().to_string());
        Key::as_it_is(&self.root).write(&mut out);
        out.one(u8::from(self.is_wld));
        out.one(self.task_size);
        FORMAT.frame(out)
    }

    pub(super) fn from_bytes(bytes: &[u8]) -> Result<Problem, FrameError> {
        let mut input = FORMAT.open_only(bytes)?;
        let rules = input.text()?;
        let root = Key::read(&mut input)?.position(rules);
        Ok(Problem::new(root, input.one::<u8>()? != 0, input.one()?))
    }

    /// The start of a payload that belongs to this proof.
    pub(super) fn stamped(&self) -> Writer {
        let mut out = Writer::default();
        out.one(self.stamp);
        out
    }

    /// The rest of such a payload.
    pub(super) fn open<'a>(&self, format: &Format, bytes: &'a [u8]) -> Result<Reader<'a>, Flaw> {
        let mut input = format.open_only(bytes)?;
        if input.one::<u32>()? == self.stamp { Ok(input) } else { Err(Flaw::OtherProof) }
    }
}

/// Why a file in the folder cannot be used.
#[derive(Debug, thiserror::Error)]
pub(super) enum Flaw {
    #[error(transparent)]
    Frame(#[from] FrameError),
    #[error(transparent)]
    Unreadable(#[from] std::io::Error),
    #[error("it belongs to another proof")]
    OtherProof,
    #[error("it holds the result of another task")]
    OtherTask,
}
