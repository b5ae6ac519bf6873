//! The rows of feature weights that a position selects.

use super::layers::ORIENTATIONS;
use crate::game::bits::Bits;

/// Patterns are worked on four at a time, whose placements fill a vector.
pub(crate) const QUAD_PATTERNS: usize = 4;
pub(crate) const QUAD: usize = QUAD_PATTERNS * ORIENTATIONS;
/// Three quads read the discs, and the last reads the moves.
pub(crate) const QUADS: usize = 4;
pub(crate) const MOST_CHUNKS: usize = u128::CHUNKS;

/// A row for each placement of four patterns: by pattern, then orientation.
pub(crate) type Quad = [u32; QUAD];

#[repr(C, align(64))]
pub(crate) struct Inputs {
    pub(super) quads: [Quad; QUADS],
    pub(super) chunks: [u32; 2 * MOST_CHUNKS],
    pub(super) quad_count: usize,
    pub(super) chunk_count: usize,
    /// Every selected row is less than this, provided that no square has a disc of each side.
    pub(super) limit: usize,
}

impl Inputs {
    #[inline(always)]
    pub(crate) fn quads(&self) -> &[Quad] {
        &self.quads[..self.quad_count]
    }

    /// The rows that moves select a chunk of the board at a time, which have no orientation.
    #[inline(always)]
    pub(crate) fn chunks(&self) -> &[u32] {
        &self.chunks[..self.chunk_count]
    }
}
