//! The network: a factorisation machine over patterns, in integers.
//!
//! Each orientation sums the rows that its patterns select. The score is a weighted sum of those
//! sums' squares and products, so any two patterns that lie near each other act together.

use std::io;

use super::head::Head;
use super::kernel;
use super::layout::Layout;
use super::node::Node;
use crate::game::Centidiscs;
use crate::game::bits::Bits;
use crate::game::kernel::Kernel;
use crate::platform::table_memory::TableMemory;

/// The width of this build's networks, whose rows each fill one cache line.
pub(crate) const WIDTH: usize = 64;

/// Each row has `LANES` weights, a multiple of 64.
pub(crate) struct Network<const LANES: usize = WIDTH> {
    pub(crate) layout: Layout,
    pub(crate) rows: TableMemory<i8>,
    /// By the number of empty squares.
    pub(crate) heads: Vec<Head<LANES>>,
}

impl<const LANES: usize> Network<LANES> {
    /// At least the size of a weights file with this many rows.
    #[cfg(feature = "tools")]
    pub(crate) fn file_bytes(rows: usize, squares: usize) -> usize {
        const ORDERING_AND_FRAME: usize = 5600;
        rows * LANES + (squares + 1) * size_of::<Head<LANES>>() + ORDERING_AND_FRAME
    }

    /// A network for a board of `squares` squares, whose weights are still to be set.
    pub(crate) fn blank(layout: Layout, squares: usize) -> io::Result<Self> {
        let rows = TableMemory::new(layout.rows() * LANES)?;
        Ok(Network { rows, layout, heads: bytemuck::zeroed_vec(squares + 1) })
    }

    /// The score, and its mean error.
    #[inline(always)]
    pub(crate) fn judge<B: Bits>(
        &self,
        kernel: impl Kernel,
        node: Node<B>,
        empties: u32,
    ) -> [Centidiscs; 2] {
        let (inputs, head) = (self.layout.inputs(kernel, node), &self.heads[empties as usize]);
        head.finish(kernel::forward(kernel, &self.rows, &inputs, head))
    }
}
