//! Judging positions and moves without search.

mod built_in;
mod digits;
mod gather;
mod general;
pub(crate) mod head;
mod judgement;
mod kernel;
pub(crate) mod layered;
pub(crate) mod layout;
pub(crate) mod network;
mod node;
pub(crate) mod order;
pub(crate) mod patterns;
pub(crate) mod sigma;
pub(crate) mod tempo;
pub(crate) mod weights_file;

use std::sync::Arc;

use crate::game::bits::Bits;
use crate::game::variant::Variant;
use crate::game::{Centidiscs, Rules, Shape};
pub(crate) use built_in::BuiltIn;
pub(crate) use judgement::{Judgement, Risk};
use layered::Layered;
use network::Network;
pub(crate) use node::Node;
use order::Order;
use sigma::{Sigma, SigmaModel};
use tempo::Tempo;

/// What gives a position its score.
#[derive(Clone)]
pub(crate) enum Judge {
    /// General principles, which need no training.
    General,
    Network(Arc<Network>),
    Layered(Arc<Layered>),
}

/// All that is fitted to one rule set.
#[derive(Clone)]
pub(crate) struct Evaluator {
    pub(crate) judge: Judge,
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
            judge: Judge::General,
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
    pub(crate) fn judge<V: Variant>(
        &self,
        variant: V,
        shape: &Shape<V::Bits>,
        node: Node<V::Bits>,
        bonus: Centidiscs,
    ) -> Judgement {
        let empties = variant.empties(node.board).count();
        let judgement = match &self.judge {
            Judge::Network(network) => {
                let [score, error] = network.judge(variant.kernel(), node, empties);
                Judgement { score, risk: Risk::from_mean_error(error) }
            }
            Judge::General => general::score(variant, shape, node).into(),
            Judge::Layered(network) => network.score(node, empties).into(),
        };
        judgement.with_bonus(bonus, variant.max_score())
    }
}
