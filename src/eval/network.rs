//! The quantised network: an accumulator sums the weights of a position's features, and a small
//! layer stack turns it into a score.
//!
//! The four orientations of a pattern share their weights. So that the stack can still tell them
//! apart, a row's four groups of lanes are rotated by the orientation before they are added.

use std::io;

use super::kernel;
use super::layers::{HIDDEN, LayerStack, OUTPUT_SHIFT, Row, WIDTH};
use super::layout::Layout;
use super::node::Node;
use crate::game::Centidiscs;
use crate::game::bits::Bits;
use crate::game::variant::Variant;
use crate::platform::table_memory::TableMemory;

/// A layer stack serves this many plies, of one parity.
pub(super) const PLIES_PER_STACK: usize = 8;

/// What depends on the exact number of empty squares.
#[derive(Clone)]
pub(crate) struct Ply {
    pub(crate) biases: [i16; WIDTH],
    pub(crate) output_bias: i32,
}

pub(crate) struct Network {
    pub(crate) layout: Layout,
    pub(crate) rows: TableMemory<Row>,
    pub(crate) plies: Vec<Ply>,
    pub(crate) stacks: Vec<LayerStack>,
}

pub(crate) const fn stack_of(empties: usize) -> usize {
    empties / PLIES_PER_STACK * 2 + empties % 2
}

impl Network {
    pub(crate) const fn stacks_for(squares: usize) -> usize {
        stack_of(squares | 1) + 1
    }

    /// At least the size of all else that a weights file holds.
    #[cfg(feature = "tools")]
    pub(crate) const fn bytes_beside_rows(squares: usize) -> usize {
        const ORDERING_AND_FRAME: usize = 5600;
        Self::stacks_for(squares) * size_of::<LayerStack>()
            + (squares + 1) * size_of::<Ply>()
            + ORDERING_AND_FRAME
    }

    /// A network for a board of `squares` squares, whose weights are still to be set.
    pub(crate) fn blank(layout: Layout, squares: usize) -> io::Result<Network> {
        let stack = LayerStack {
            hidden_weights: [[[0; 4]; HIDDEN]; WIDTH / 4],
            hidden_biases: [0; HIDDEN],
            output_weights: [0; HIDDEN],
            skip_weights: [0; WIDTH],
        };
        Ok(Network {
            rows: TableMemory::new(layout.rows())?,
            layout,
            plies: vec![Ply { biases: [0; WIDTH], output_bias: 0 }; squares + 1],
            stacks: vec![stack; Network::stacks_for(squares)],
        })
    }

    #[inline(always)]
    pub(crate) fn score<V: Variant>(&self, variant: V, node: Node<V::Bits>) -> Centidiscs {
        let empties = variant.empties(node.board).count() as usize;
        let (ply, stack) = (&self.plies[empties], &self.stacks[stack_of(empties)]);
        let inputs = self.layout.inputs(variant.kernel(), node);
        let output = kernel::forward(variant.kernel(), &self.rows, &inputs, &ply.biases, stack);
        Centidiscs(output.wrapping_add(ply.output_bias) >> OUTPUT_SHIFT)
    }
}
