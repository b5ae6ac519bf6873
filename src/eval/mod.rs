//! Judging positions and moves without search.

mod built_in;
mod gather;
mod general;
pub(crate) mod inputs;
mod kernel;
pub(crate) mod layers;
pub(crate) mod layout;
pub(crate) mod network;
mod node;
pub(crate) mod order;
pub(crate) mod sigma;
pub(crate) mod tempo;
mod weights_file;

use crate::game::variant::Variant;
use crate::game::{Centidiscs, Rules, Shape};
pub(crate) use built_in::BuiltIn;
use network::Network;
pub(crate) use node::Node;
use order::Order;
use sigma::{Sigma, SigmaModel};
use tempo::Tempo;

/// All that is fitted to one rule set.
#[derive(Clone)]
pub(crate) struct Evaluator {
    /// Without one, positions are judged on general principles.
    pub(crate) network: Option<std::sync::Arc<Network>>,
    pub(crate) rules: Rules,
    pub(crate) order: Order,
    pub(crate) sigma: Sigma,
    pub(crate) tempo: Tempo,
    /// The bonus for an evaluation that is shown without any search.
    pub(crate) bare_tempo: Tempo,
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
            sigma: Sigma::new(SigmaModel::UNTRAINED),
            tempo: Tempo::NONE,
            bare_tempo: Tempo::NONE,
        }
    }

    /// Whether these weights mean something under `rules`.
    pub(crate) fn suits(&self, rules: &Rules) -> bool {
        let essence = |rules: &Rules| (rules.width, rules.height, rules.anti);
        essence(&self.rules) == essence(rules)
    }

    /// The expected final score of a position in which the mover has a move, with `bonus` added.
    #[inline(always)]
    pub(crate) fn score<V: Variant>(
        &self,
        variant: V,
        shape: &Shape<V::Bits>,
        node: Node<V::Bits>,
        bonus: Centidiscs,
    ) -> Centidiscs {
        let score = match &self.network {
            Some(network) => network.score(variant, node),
            None => general::score(variant, shape, node),
        };
        let score = score + bonus;
        // Only a finished game is certain to be won by every disc.
        let most = variant.max_score().centidiscs() - Centidiscs::ONE;
        score.min(most).max(-most)
    }
}
