//! A position as the evaluation and the search see it.

use crate::game::bits::{Bits, Board};
use crate::game::variant::Variant;

/// A position with the moves that each side would have in it.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Node<B> {
    pub(crate) board: Board<B>,
    pub(crate) moves: Board<B>,
}

impl<B: Bits> Node<B> {
    #[inline(always)]
    pub(crate) fn new<V: Variant<Bits = B>>(variant: V, board: Board<B>) -> Self {
        Node {
            board,
            moves: Board { own: variant.moves(board), foe: variant.moves(board.swapped()) },
        }
    }

    /// On the bits of a `u64`, for a board that fits them.
    #[inline(always)]
    pub(super) fn narrow(self) -> Node<u64> {
        let narrow =
            |bits: B| if B::WORDS > 1 { u64::from_wide(bits.to_wide()) } else { bits.word(0) };
        Node { board: self.board.map(narrow), moves: self.moves.map(narrow) }
    }

    /// For a mover without moves: the position after its pass, or `None` if the game is over.
    #[inline(always)]
    pub(crate) fn after_forced_pass<V: Variant<Bits = B>>(self, variant: V) -> Option<Self> {
        let goes_on = self.moves.foe.any()
            && (variant.is_plain() || variant.after_forced_pass(self.board).is_some());
        goes_on.then_some(Node { board: self.board.swapped(), moves: self.moves.swapped() })
    }
}
