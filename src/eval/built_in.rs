//! The weights that come with the engine, and the rule sets that each one serves.

use std::sync::OnceLock;

use super::Evaluator;
use crate::game::bits::Bits;
use crate::game::{Rules, Shape};

/// One file of weights. Without the feature `data` it has no bytes, and the program supplies them.
pub(crate) struct BuiltIn {
    pub(crate) name: &'static str,
    side: u8,
    kind: Kind,
    bytes: Option<&'static [u8]>,
    unpacked: OnceLock<Evaluator>,
}

#[derive(Clone, Copy)]
enum Kind {
    Usual,
    Anti,
    /// The usual aim, where a move flips only one line.
    OneWay,
}

macro_rules! built_in {
    ($name:literal, $side:literal, $kind:ident) => {
        BuiltIn {
            name: $name,
            side: $side,
            kind: Kind::$kind,
            #[cfg(feature = "data")]
            bytes: Some(include_bytes!(concat!("../../data/", $name))),
            #[cfg(not(feature = "data"))]
            bytes: None,
            unpacked: OnceLock::new(),
        }
    };
}

/// The first that suits a rule set serves it.
static BUILT_IN: [BuiltIn; 6] = [
    built_in!("one-way.weights", 8, OneWay),
    built_in!("othello.weights", 8, Usual),
    built_in!("anti.weights", 8, Anti),
    built_in!("6x6.weights", 6, Usual),
    built_in!("6x6-anti.weights", 6, Anti),
    built_in!("10x10.weights", 10, Usual),
];

impl BuiltIn {
    /// The nearest trained weights for `rules`, if they beat the general evaluation.
    pub(crate) fn serving(rules: &Rules) -> Option<&'static BuiltIn> {
        BUILT_IN.iter().find(|weights| weights.suits(rules)).filter(|_| has_usual_corners(rules))
    }

    fn suits(&self, rules: &Rules) -> bool {
        let is_same_kind = match self.kind {
            Kind::Usual => !rules.anti,
            Kind::Anti => rules.anti,
            Kind::OneWay => !rules.anti && rules.is_one_way(),
        };
        is_same_kind && (rules.width, rules.height) == (self.side, self.side)
    }

    pub(crate) fn is_present(&self) -> bool {
        self.bytes.is_some() || self.unpacked.get().is_some()
    }

    /// Makes `bytes` these weights, unless there are some already.
    pub(crate) fn supply(&self, bytes: &[u8]) -> Result<&Evaluator, String> {
        let evaluator = Evaluator::from_bytes(bytes).map_err(|error| error.to_string())?;
        if !self.suits(&evaluator.rules) {
            return Err(format!("these weights are for the rules {}", evaluator.rules));
        }
        Ok(self.unpacked.get_or_init(|| evaluator))
    }

    fn evaluator(&self) -> Result<&Evaluator, String> {
        // The threads of a batch all begin at once, and only one should unpack.
        static UNPACKING: std::sync::Mutex<()> = std::sync::Mutex::new(());
        let _turn = UNPACKING.lock();
        match self.unpacked.get() {
            Some(evaluator) => Ok(evaluator),
            None => self.supply(self.bytes.ok_or("neither built in nor supplied")?),
        }
    }
}

impl Evaluator {
    /// The nearest trained weights for `rules`, or else the general evaluation.
    pub(crate) fn built_in(rules: Rules) -> Evaluator {
        let trained = BuiltIn::serving(&rules).and_then(|weights| {
            weights.evaluator().inspect_err(|error| log::error!("{}: {error}", weights.name)).ok()
        });
        trained.cloned().unwrap_or_else(|| Evaluator::general(rules))
    }
}

/// Trained weights beat the general evaluation on a board with holes, but lose heavily where the
/// holes or the outline move the corners.
fn has_usual_corners(rules: &Rules) -> bool {
    let (right, bottom) = (rules.width() - 1, rules.height() - 1);
    let usual = rules
        .grid()
        .filter(|at| [0, right].contains(&at.column()) && [0, bottom].contains(&at.row()));
    Shape::<u128>::new(rules).corners == u128::from_squares(usual)
}

#[cfg(all(test, feature = "data"))]
mod tests {
    use super::*;

    #[test]
    fn trained_weights_serve_the_boards_that_keep_their_corners() {
        let serving = |words: &str| BuiltIn::serving(&words.parse().unwrap()).map(|it| it.name);
        for (words, name) in [
            ("othello", "othello"),
            ("holes=c3+b7", "othello"),
            ("anti", "anti"),
            ("anti,one-way", "anti"),
            ("one-way", "one-way"),
            ("6x6", "6x6"),
            ("6x6,parallel", "6x6"),
            ("6x6,anti", "6x6-anti"),
            ("10x10", "10x10"),
        ] {
            assert_eq!(serving(words), Some(&*format!("{name}.weights")), "{words}");
        }
        for words in ["octagon", "cross", "holes=a1", "holes=d1", "8x6", "10x10,anti"] {
            assert_eq!(serving(words), None, "{words}");
        }
    }

    #[test]
    fn each_file_was_trained_for_the_rules_that_it_serves() {
        for weights in &BUILT_IN {
            assert_eq!(weights.evaluator().err(), None, "{}", weights.name);
        }
        let refusal = BUILT_IN[2].supply(BUILT_IN[3].bytes.unwrap()).err();
        assert_eq!(refusal.unwrap(), "these weights are for the rules 6x6");
    }
}
