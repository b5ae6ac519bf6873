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

static BUILT_IN: [BuiltIn; 0] = [];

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
