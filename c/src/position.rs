//! Positions and moves.

use std::ffi::c_char;
use std::mem::MaybeUninit;

use outflank::{Color, Game};

use crate::boundary::{Status, guarded, hand_out, padded, release, required, text};

/// The discs, the side to move and the rules.
pub struct Position(pub(crate) outflank::Position);

/// A move.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct Move {
    /// Such as "f5" or "pass", and under the rule `one-way` "f5:w".
    name: [c_char; 8],
    /// From 0 for column a; -1 for a pass.
    column: i8,
    /// From 0 for row 1; -1 for a pass.
    row: i8,
}

impl From<outflank::Move> for Move {
    fn from(played: outflank::Move) -> Move {
        let place = played.square().map(|at| (at.column() as i8, at.row() as i8));
        let (column, row) = place.unwrap_or((-1, -1));
        Move { name: padded(played), column, row }
    }
}

/// What there is to see of a position.
#[repr(C)]
pub struct State {
    /// The squares row by row from a1, then a space and the side to move. X is Black, O is White,
    /// - is an empty square and # is no square.
    board: [c_char; 128],
    /// The number of columns.
    width: u8,
    /// The number of rows.
    height: u8,
    /// Whether Black is to move.
    is_black_to_move: bool,
    /// Whether the game is finished.
    is_over: bool,
    /// The number of Black's discs.
    black_discs: u32,
    /// The number of White's discs.
    white_discs: u32,
    /// The number of empty squares.
    empties: u32,
    /// The score for the side to move if the game ended here. Empty squares go to the winner.
    final_score: i32,
}

/// Reads a position from moves, a board, an opening's name, or a game in any text format. An empty
/// `source` is the start. `rules` are words such as "6x6,anti", or null for those of the source.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn outflank_position_new(
    source: *const c_char,
    rules: *const c_char,
    made: Option<&mut MaybeUninit<*mut Position>>,
) -> Status {
    hand_out(made, || {
        // SAFETY: the header asks for valid strings.
        let (source, words) = unsafe {
            (text(source, "source")?, (!rules.is_null()).then(|| text(rules, "rules")).transpose()?)
        };
        let rules = words.map(str::parse).transpose().map_err(|it| Status::BadRules.because(it))?;
        if source.is_empty() {
            return Ok(Position(outflank::Position::start(rules.unwrap_or_default())));
        }
        let game = Game::parse(source, rules).map_err(|it| Status::BadPosition.because(it))?;
        Ok(Position(game.position()))
    })
}

/// Makes a second position that is equal to `position`.
#[unsafe(no_mangle)]
pub extern "C" fn outflank_position_copy(
    position: Option<&Position>,
    made: Option<&mut MaybeUninit<*mut Position>>,
) -> Status {
    hand_out(made, || Ok(Position(required(position, "position")?.0)))
}

/// Frees a position, which may be null.
#[unsafe(no_mangle)]
pub extern "C" fn outflank_position_free(position: Option<Box<Position>>) {
    release(position);
}

/// Plays a move, or several, as in "f5d6". A forced pass before a move may be left out.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn outflank_position_play(
    position: Option<&mut Position>,
    moves: *const c_char,
) -> Status {
    guarded(|| {
        let Position(position) = required(position, "position")?;
        // SAFETY: the header asks for a valid string.
        let moves = unsafe { text(moves, "moves") }?;
        *position = position.play_line(moves).map_err(|it| Status::BadMove.because(it))?;
        Ok(())
    })
}

/// Fills in `state`.
#[unsafe(no_mangle)]
pub extern "C" fn outflank_position_state(
    position: Option<&Position>,
    state: Option<&mut MaybeUninit<State>>,
) -> Status {
    guarded(|| {
        let Position(position) = required(position, "position")?;
        required(state, "state")?.write(State {
            board: padded(position),
            width: position.rules().width(),
            height: position.rules().height(),
            is_black_to_move: position.side_to_move() == Color::Black,
            is_over: position.is_over(),
            black_discs: position.count(Color::Black),
            white_discs: position.count(Color::White),
            empties: position.empties(),
            final_score: position.final_score().rounded(),
        });
        Ok(())
    })
}

/// Puts the number of legal moves in `count`, and as many of them as fit in `moves`, which may be
/// null if `capacity` is 0. A blocked side has the one move "pass", and a finished game has none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn outflank_position_legal_moves(
    position: Option<&Position>,
    moves: *mut Move,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> Status {
    guarded(|| {
        let legal = required(position, "position")?.0.legal_moves();
        required(Some(moves).filter(|moves| capacity == 0 || !moves.is_null()), "moves")?;
        required(count, "count")?.write(legal.len());
        for (index, played) in legal.into_iter().take(capacity).enumerate() {
            // SAFETY: the caller has room for `capacity` moves.
            unsafe { moves.add(index).write(played.into()) };
        }
        Ok(())
    })
}
