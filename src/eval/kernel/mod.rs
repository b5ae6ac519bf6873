//! The network's forward pass, and a file of its operations for each instruction set. All give the
//! same integers.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
#[cfg(target_arch = "aarch64")]
mod neon;
mod portable;
#[cfg(target_feature = "simd128")]
mod simd128;
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64", target_feature = "simd128"))]
mod vector;

use super::Node;
use super::gather::Gathers;
use super::head::{Head, OUTPUTS};
use super::patterns::{Inputs, Placements};
#[cfg(target_arch = "x86_64")]
use crate::game::kernel::Avx512Vl;
use crate::game::kernel::{InstructionSet, Kernel};

/// The weighted terms of each output.
#[inline(always)]
pub(super) fn forward<const LANES: usize>(
    kernel: impl Kernel,
    rows: &[i8],
    inputs: &Inputs<LANES>,
    head: &Head<LANES>,
) -> [i32; OUTPUTS] {
    match kernel.set() {
        #[cfg(target_arch = "x86_64")]
        InstructionSet::Avx512(proof) => vector::forward(proof, rows, inputs, head),
        #[cfg(target_arch = "x86_64")]
        InstructionSet::Avx2(proof) | InstructionSet::Avx512Vl(Avx512Vl(proof)) => {
            vector::forward(proof, rows, inputs, head)
        }
        #[cfg(target_arch = "aarch64")]
        InstructionSet::Neon(proof) => vector::forward(proof, rows, inputs, head),
        #[cfg(target_feature = "simd128")]
        InstructionSet::Simd128(proof) => vector::forward(proof, rows, inputs, head),
        _ => portable::forward(rows, inputs, head),
    }
}

/// The number that each placement reads; `None` if the processor has no faster way than tables.
#[inline(always)]
pub(super) fn gather(
    kernel: impl Kernel,
    gathers: &Gathers,
    node: Node<u64>,
) -> Option<Placements> {
    match (kernel.set(), gathers, node) {
        #[cfg(target_arch = "x86_64")]
        (InstructionSet::Avx512(proof), gathers, node) => {
            Some(avx512::gather(proof, &gathers.permutations, node))
        }
        #[cfg(target_arch = "x86_64")]
        (
            InstructionSet::Avx2(proof) | InstructionSet::Avx512Vl(Avx512Vl(proof)),
            gathers,
            node,
        ) => Some(avx2::gather(proof, &gathers.shuffles, node)),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use std::array::from_fn;

    use fastrand::Rng;

    use super::*;
    use crate::eval::layout::Layout;
    use crate::eval::network::Network;
    use crate::eval::patterns::MOST_SQUARES;
    use crate::game::bits::{Bits, Board};
    use crate::game::kernel::{KernelTask, Portable, vectorised};
    use crate::game::{Centidiscs, Rules, Symmetry};

    #[derive(Clone, Copy, Debug)]
    enum Weights {
        /// As after training: few sums saturate.
        Small,
        Any,
        /// The least and the greatest of each type: whatever can saturate or wrap does.
        Extreme,
        Least,
        Greatest,
    }

    impl Weights {
        /// A number that fits a signed integer of `bits` bits.
        fn draw(self, random: &mut Rng, bits: u32) -> i32 {
            let (least, greatest) = (i32::MIN >> (32 - bits), i32::MAX >> (32 - bits));
            match self {
                Weights::Small => random.i32(least..=greatest) >> 3,
                Weights::Any => random.i32(least..=greatest),
                Weights::Extreme => [least, greatest][random.usize(..2)],
                Weights::Least => least,
                Weights::Greatest => greatest,
            }
        }

        fn head<const LANES: usize>(self, random: &mut Rng) -> Head<LANES> {
            let weights = from_fn(|_| from_fn(|_| self.draw(random, 16) as i16));
            Head { weights, biases: from_fn(|_| self.draw(random, 32)) }
        }
    }

    /// The patterns at the places in `full` have the most squares allowed.
    fn random_layout(random: &mut Rng, rules: &Rules, full: &[usize]) -> Layout {
        let mut squares: Vec<_> = rules.playable().squares().collect();
        let patterns = from_fn(|at| {
            random.shuffle(&mut squares);
            squares[..if full.contains(&at) { MOST_SQUARES[at] } else { at % 6 }].to_vec()
        });
        Layout::new(rules, patterns).unwrap()
    }

    fn random_node(random: &mut Rng, rules: &Rules) -> Node<u128> {
        let [own, filled, own_moves, foe_moves] = from_fn(|_| random.u128(..) & rules.playable());
        Node {
            board: Board { own: own & filled, foe: !own & filled },
            moves: Board { own: own_moves & !filled, foe: foe_moves & !filled },
        }
    }

    struct Forward<'a, const LANES: usize>(&'a Network<LANES>, Node<u128>);

    impl<const LANES: usize> KernelTask for Forward<'_, LANES> {
        type Output = [Centidiscs; 2];

        fn run<K: Kernel>(self, kernel: K) -> Self::Output {
            vectorised!(kernel, self.0.judge(kernel, self.1, 0))
        }
    }

    /// Every kernel judges a turned or mirrored position as the portable one judges the original.
    fn check<const LANES: usize>(random: &mut Rng, rules: &str, full: &[usize]) {
        use Weights::*;
        const KINDS: [Weights; 5] = [Small, Any, Extreme, Least, Greatest];
        let rules: &Rules = &rules.parse().unwrap();
        let mut network = Network::<LANES>::blank(random_layout(random, rules, full), 0).unwrap();
        for in_rows in KINDS {
            network.rows.fill_with(|| in_rows.draw(random, 8) as i8);
            for in_head in KINDS.repeat(20) {
                network.heads[0] = in_head.head(random);
                let node = random_node(random, rules);
                let symmetry = random.choice(Symmetry::of(rules)).unwrap();
                let [board, moves] =
                    [node.board, node.moves].map(|sets| sets.map(|set| symmetry.set(rules, set)));
                for set in InstructionSet::available() {
                    assert_eq!(
                        set.dispatch(Forward(&network, Node { board, moves })),
                        network.judge(Portable, node, 0),
                        "{} on {rules} with {in_rows:?} and {in_head:?}",
                        set.name()
                    );
                }
            }
        }
    }

    #[test]
    #[cfg_attr(target_family = "wasm", allow(unsafe_code), unsafe(no_mangle))]
    fn every_forward_pass_equals_its_portable_twin() {
        let random = &mut Rng::with_seed(3);
        check::<64>(random, "8x8", &[1, 6, 12, 15]);
        check::<64>(random, "10x10", &[4, 13]);
        check::<128>(random, "6x4", &[]);
    }
}
