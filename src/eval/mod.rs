//! Judging positions and moves without search.

mod built_in;
mod general;
mod kernel;
pub(crate) mod layout;
pub(crate) mod network;
pub(crate) mod order;
pub(crate) mod spread;
mod weights_file;

use crate::game::bits::{Bits, Board};
use crate::game::variant::Variant;
use crate::game::{Rules, Shape};
use network::Network;
use order::Order;
use spread::Spread;

/// Scores in the evaluation and the midgame search are hundredths of a disc.
pub(crate) const DISC: i32 = 100;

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

    /// For a mover without moves: the position after its pass, or `None` if the game is over.
    #[inline(always)]
    pub(crate) fn after_forced_pass<V: Variant<Bits = B>>(self, variant: V) -> Option<Self> {
        let goes_on = self.moves.foe.any()
            && (variant.is_plain() || variant.after_forced_pass(self.board).is_some());
        goes_on.then_some(Node { board: self.board.swapped(), moves: self.moves.swapped() })
    }
}

/// All that is fitted to one rule set.
#[derive(Clone)]
pub(crate) struct Evaluator {
    /// Without one, positions are judged on general principles.
    pub(crate) network: Option<std::sync::Arc<Network>>,
    pub(crate) rules: Rules,
    pub(crate) order: Order,
    pub(crate) spread: Spread,
}

impl Evaluator {
    /// In place of a weights file, this name stands for [`Evaluator::general`].
    pub(crate) const GENERAL: &str = "general";

    /// The evaluation that needs no training.
    pub(crate) fn general(rules: Rules) -> Evaluator {
        Evaluator {
            network: None,
            rules,
            order: Order::by_mobility(&rules),
            spread: Spread::untrained(),
        }
    }

    /// Whether these weights mean something under `rules`.
    pub(crate) fn suits(&self, rules: &Rules) -> bool {
        let essence = |rules: &Rules| (rules.width, rules.height, rules.anti);
        essence(&self.rules) == essence(rules)
    }

    /// The expected final score of a position in which the mover has a move.
    #[inline(always)]
    pub(crate) fn score<V: Variant>(
        &self,
        variant: V,
        shape: &Shape<V::Bits>,
        node: Node<V::Bits>,
    ) -> i32 {
        let score = match &self.network {
            Some(network) => network.score(variant, node),
            None => general::score(variant, shape, node),
        };
        // Only a finished game is certain to be won by every disc.
        let most = variant.size() * DISC - 1;
        score.min(most).max(-most)
    }
}
