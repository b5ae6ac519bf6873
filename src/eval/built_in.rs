//! The weights inside the binary, and the rule sets that each one serves.

use std::sync::OnceLock;

use super::Evaluator;
use crate::game::Rules;

struct BuiltIn {
    side: u8,
    anti: bool,
    bytes: &'static [u8],
    unpacked: OnceLock<Option<Evaluator>>,
}

const fn built_in(side: u8, anti: bool, bytes: &'static [u8]) -> BuiltIn {
    BuiltIn { side, anti, bytes, unpacked: OnceLock::new() }
}

static BUILT_IN: [BuiltIn; 4] = [
    built_in(8, false, include_bytes!("../../data/othello.weights")),
    built_in(8, true, include_bytes!("../../data/anti.weights")),
    built_in(6, false, include_bytes!("../../data/6x6.weights")),
    built_in(10, false, include_bytes!("../../data/10x10.weights")),
];

impl Evaluator {
    /// The nearest trained weights for `rules`, or else the general evaluation.
    pub(crate) fn built_in(rules: Rules) -> Evaluator {
        let serves = |weights: &&BuiltIn| {
            (rules.width, rules.height, rules.anti) == (weights.side, weights.side, weights.anti)
        };
        let trained = BUILT_IN.iter().find(serves).and_then(|weights| {
            let unpack = || {
                Evaluator::from_bytes(weights.bytes)
                    .inspect_err(|error| log::error!("built-in weights: {error}"))
                    .ok()
            };
            weights.unpacked.get_or_init(unpack).clone()
        });
        trained.unwrap_or_else(|| Evaluator::general(rules))
    }
}
