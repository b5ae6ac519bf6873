//! Between the model that learns and the network in integers.

use std::io;

use super::model::{BIASES, Model, ROW_ZERO};
use crate::eval::head::{
    Head, LANE_ONE, LINKS, OUTPUT_SHIFT, OUTPUT_WORTH, PRODUCT_SHIFT, Term, WIDENING,
};
use crate::eval::network::{Network, WIDTH};
use crate::eval::patterns::{PATTERNS, base_of};

/// An output of 1.0, in hundredths of a disc.
pub(super) const OUTPUT_ONE: f32 = OUTPUT_WORTH.0 as f32;
/// What 1.0 is in a quantised output.
const BIAS_ONE: f32 = (1 << OUTPUT_SHIFT) as f32;
/// The largest weight that the integers can hold.
pub(super) const WEIGHT_LIMIT: f32 = i16::MAX as f32 / weight_one(Term::Squares);

/// What 1.0 is in a quantised weight of `term`.
const fn weight_one(term: Term) -> f32 {
    let widened = LANE_ONE << WIDENING;
    let term_one = match term {
        Term::Total => widened,
        _ => (widened * widened) >> PRODUCT_SHIFT,
    };
    BIAS_ONE / term_one as f32
}

impl Model {
    /// Takes the heads and the rows of `network`. Where a pattern has gained squares at its end, each
    /// new row starts as the one that it comes from. Where it has lost some, they count as empty.
    pub(super) fn adopt(&mut self, network: &Network) {
        for pattern in 0..PATTERNS {
            let pairs = self.layout.patterns[pattern].iter().zip(&network.layout.patterns[pattern]);
            let shared = pairs.take_while(|(new, old)| new == old).count();
            let old = &network.rows.as_chunks::<WIDTH>().0[network.layout.rows_of(pattern)];
            let old = old[..usize::from(base_of(pattern)).pow(shared as u32)].iter().cycle();
            let new = &mut self.rows.as_chunks_mut::<WIDTH>().0[self.layout.rows_of(pattern)];
            for (new, old) in new.iter_mut().zip(old) {
                *new = old.map(|weight| i16::from(weight) << 8 | ROW_ZERO);
            }
        }
        for (head, old) in self.heads.iter_mut().zip(&network.heads) {
            for ((lanes, old), (term, _)) in head.iter_mut().zip(&old.weights).zip(LINKS) {
                let weight = |lane| f32::from(old[Head::<WIDTH>::place(lane)]) / weight_one(term);
                lanes.0 = std::array::from_fn(weight);
            }
            for (bias, old) in head[BIASES].0.iter_mut().zip(old.biases) {
                *bias = old as f32 / BIAS_ONE;
            }
        }
    }

    pub(super) fn quantised(&self) -> io::Result<Network> {
        let mut network = Network::blank(self.layout.clone(), self.squares())?;
        for (new, weight) in network.rows.iter_mut().zip(&*self.rows) {
            *new = (weight >> 8) as i8;
        }
        for (new, head) in network.heads.iter_mut().zip(&self.heads) {
            for ((new, lanes), (term, _)) in new.weights.iter_mut().zip(head).zip(LINKS) {
                for (lane, weight) in lanes.0.iter().enumerate() {
                    new[Head::<WIDTH>::place(lane)] = (weight * weight_one(term)).round() as i16;
                }
            }
            new.biases = std::array::from_fn(|at| (head[BIASES].0[at] * BIAS_ONE).round() as i32);
        }
        Ok(network)
    }
}
