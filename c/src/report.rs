//! What a search has found.

use std::ptr::slice_from_raw_parts_mut;

use crate::boundary::release;
use crate::position::Move;

/// What a score rests on.
#[repr(C)]
pub enum Basis {
    /// From the evaluation.
    Estimate = 0,
    /// From the opening book.
    Book = 1,
    /// Searched to the end of the game, at less than full confidence.
    Selective = 2,
    /// Only the sign is proved.
    Wld = 3,
    /// Proved.
    Exact = 4,
}

/// A move, the play that is expected after it, and its score.
#[repr(C)]
pub struct Line {
    /// The moves, passes included.
    moves: *const Move,
    /// Their number, which is 0 in a finished game.
    move_count: usize,
    /// The final difference in discs for the side to move, or an estimate of it.
    score: f64,
    /// What the score rests on.
    basis: Basis,
    /// For a selective score, the confidence in percent; else 0.
    confidence: u32,
    /// The plies searched; the empty squares, for a search to the end.
    depth: u32,
}

/// The state of a search after an iteration, or at its end.
#[repr(C)]
pub struct Report {
    /// The best lines, best first.
    lines: *const Line,
    /// Their number, which is at least 1.
    line_count: usize,
    /// The nodes visited.
    nodes: u64,
    /// The time taken.
    seconds: f64,
}

/// An array that lasts until [`free_array`].
fn array<T>(items: impl Iterator<Item = T>) -> (*const T, usize) {
    let items = Box::into_raw(Box::<[T]>::from_iter(items));
    (items.cast(), items.len())
}

/// # Safety
///
/// Both come from [`array`], and are not used again.
unsafe fn free_array<T>(first: *const T, count: usize) {
    // SAFETY: this is the box that `array` gave up.
    drop(unsafe { Box::from_raw(slice_from_raw_parts_mut(first.cast_mut(), count)) });
}

impl From<&outflank::Line> for Line {
    fn from(line: &outflank::Line) -> Line {
        let (moves, move_count) = array(line.moves.iter().map(|&played| played.into()));
        let (basis, confidence) = match line.basis {
            outflank::Basis::Exact => (Basis::Exact, 0),
            outflank::Basis::Wld => (Basis::Wld, 0),
            outflank::Basis::Selective(percent) => (Basis::Selective, percent.into()),
            outflank::Basis::Book => (Basis::Book, 0),
            _ => (Basis::Estimate, 0),
        };
        Line { moves, move_count, score: line.score.discs(), basis, confidence, depth: line.depth }
    }
}

impl From<&outflank::Report> for Report {
    fn from(report: &outflank::Report) -> Report {
        let (lines, line_count) = array(report.lines.iter().map(Line::from));
        Report { lines, line_count, nodes: report.nodes, seconds: report.elapsed.as_secs_f64() }
    }
}

impl Drop for Line {
    fn drop(&mut self) {
        // SAFETY: only `from` makes a line, and C may only read it.
        unsafe { free_array(self.moves, self.move_count) }
    }
}

impl Drop for Report {
    fn drop(&mut self) {
        // SAFETY: only `from` makes a report, and C may only read it.
        unsafe { free_array(self.lines, self.line_count) }
    }
}

/// Frees a report with its lines. It may be null, and its fields must not have been changed.
#[unsafe(no_mangle)]
pub extern "C" fn outflank_report_free(report: Option<Box<Report>>) {
    release(report);
}
