//! A move with the position after it, and lists of them.

use crate::eval::Node;
use crate::game::{Centidiscs, PackedMove};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Child<B> {
    pub(crate) node: Node<B>,
    pub(crate) played: PackedMove,
    /// The lowest is searched first.
    pub(crate) cost: i32,
    /// For the side that made the move, where a search has found it.
    pub(super) score: Centidiscs,
}

impl<B> Child<B> {
    #[inline(always)]
    pub(super) fn new(node: Node<B>, played: PackedMove, cost: i32) -> Self {
        Child { node, played, cost, score: -Centidiscs::INFINITY }
    }
}

/// Cheapest first; an insertion sort, since there are few.
#[inline(always)]
pub(super) fn sort<B: Copy>(children: &mut [Child<B>]) {
    for end in 1..children.len() {
        let (child, mut place) = (children[end], end);
        while place > 0 && children[place - 1].cost > child.cost {
            children[place] = children[place - 1];
            place -= 1;
        }
        children[place] = child;
    }
}

/// Puts `first` first, and returns how many children that makes: one, or none if it is not there.
#[inline(always)]
pub(super) fn lead_with<B>(children: &mut [Child<B>], first: PackedMove) -> usize {
    let place = children.iter().position(|child| child.played == first);
    place.map_or(0, |place| {
        children.swap(0, place);
        1
    })
}
