//! The network's forward pass, and a file of its operations for each instruction set. All give the
//! same integer.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
mod byte_dots;
#[cfg(target_arch = "aarch64")]
mod neon;
mod portable;
#[cfg(target_feature = "simd128")]
mod simd128;
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64", target_feature = "simd128"))]
mod vector;

use super::Node;
use super::gather::Gathers;
use super::inputs::{Inputs, QUADS, Quad};
use super::layers::{LayerStack, Row, WIDTH};
#[cfg(target_arch = "x86_64")]
use crate::game::kernel::Avx512Vl;
use crate::game::kernel::{InstructionSet, Kernel};

#[inline(always)]
pub(super) fn forward(
    kernel: impl Kernel,
    rows: &[Row],
    inputs: &Inputs,
    biases: &[i16; WIDTH],
    stack: &LayerStack,
) -> i32 {
    match kernel.set() {
        #[cfg(target_arch = "x86_64")]
        InstructionSet::Avx512(proof) => vector::forward(proof, rows, inputs, biases, stack),
        #[cfg(target_arch = "x86_64")]
        InstructionSet::Avx2(proof) | InstructionSet::Avx512Vl(Avx512Vl(proof)) => {
            vector::forward(proof, rows, inputs, biases, stack)
        }
        #[cfg(target_arch = "aarch64")]
        InstructionSet::Neon(proof) => vector::forward(proof, rows, inputs, biases, stack),
        #[cfg(target_feature = "simd128")]
        InstructionSet::Simd128(proof) => vector::forward(proof, rows, inputs, biases, stack),
        _ => portable::forward(rows, inputs, biases, stack),
    }
}

/// The number that each placement reads; `None` if the processor has no faster way than tables.
#[inline(always)]
pub(super) fn gather(
    kernel: impl Kernel,
    gathers: &Gathers,
    node: Node<u64>,
) -> Option<[Quad; QUADS]> {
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
    use crate::eval::layout::{Layout, Patterns};
    use crate::game::Rules;
    use crate::game::bits::{Bits, Board};
    use crate::game::kernel::{KernelTask, Portable, vectorised};

    #[derive(Clone, Copy, Debug)]
    enum Weights {
        /// As after training: most sums lie where the activation is not clipped.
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
                Weights::Small => random.i32(least..=greatest) >> (bits / 2 - 1),
                Weights::Any => random.i32(least..=greatest),
                Weights::Extreme => [least, greatest][random.usize(..2)],
                Weights::Least => least,
                Weights::Greatest => greatest,
            }
        }

        fn stack(self, random: &mut Rng) -> LayerStack {
            LayerStack {
                hidden_weights: from_fn(|_| from_fn(|_| from_fn(|_| self.draw(random, 8) as i8))),
                hidden_biases: from_fn(|_| self.draw(random, 32)),
                output_weights: from_fn(|_| self.draw(random, 32)),
                skip_weights: from_fn(|_| self.draw(random, 16) as i16),
            }
        }
    }

    /// One pattern of each kind has the most squares allowed.
    fn random_layout(random: &mut Rng, rules: &Rules, [discs, moves]: [usize; 2]) -> Layout {
        let mut squares: Vec<_> = rules.playable().squares().collect();
        let mut patterns = |count: usize, longest: usize| {
            Vec::from_iter((0..count).map(|at| {
                random.shuffle(&mut squares);
                squares[..if at == 1 { longest } else { at % 5 + 1 }].to_vec()
            }))
        };
        let (discs, moves) =
            (patterns(discs, if moves == 2 { 10 } else { 4 }), patterns(moves, 10));
        Layout::new(rules, Patterns { discs, move_chunks: moves.len() < 2, moves }).unwrap()
    }

    fn random_node(random: &mut Rng, rules: &Rules) -> Node<u128> {
        let [own, filled, own_moves, foe_moves] = from_fn(|_| random.u128(..) & rules.playable());
        Node {
            board: Board { own: own & filled, foe: !own & filled },
            moves: Board { own: own_moves & !filled, foe: foe_moves & !filled },
        }
    }

    struct Forward<'a>(&'a Layout, &'a [Row], Node<u128>, &'a [i16; WIDTH], &'a LayerStack);

    impl KernelTask for Forward<'_> {
        type Output = i32;

        fn run<K: Kernel>(self, kernel: K) -> i32 {
            let Forward(layout, rows, node, biases, stack) = self;
            vectorised!(kernel, forward(kernel, rows, &layout.inputs(kernel, node), biases, stack))
        }
    }

    fn check(random: &mut Rng, rules: &Rules, layout: &Layout, rows: &[Row], kinds: [Weights; 2]) {
        let stack = kinds[1].stack(random);
        for _ in 0..20 {
            let biases = from_fn(|_| kinds[0].draw(random, 16) as i16);
            let node = random_node(random, rules);
            let expected = portable::forward(rows, &layout.inputs(Portable, node), &biases, &stack);
            for set in InstructionSet::available() {
                let output = set.dispatch(Forward(layout, rows, node, &biases, &stack));
                assert_eq!(output, expected, "{} on {rules} with {kinds:?}", set.name());
            }
        }
    }

    #[test]
    #[cfg_attr(target_family = "wasm", allow(unsafe_code), unsafe(no_mangle))]
    fn every_forward_pass_equals_its_portable_twin() {
        use Weights::*;
        const KINDS: [Weights; 5] = [Small, Any, Extreme, Least, Greatest];
        let random = &mut Rng::with_seed(3);
        for (rules, counts) in
            [("8x8", [12, 2]), ("8x8", [8, 0]), ("6x4", [5, 1]), ("10x10", [12, 1])]
        {
            let rules: Rules = rules.parse().unwrap();
            let layout = random_layout(random, &rules, counts);
            for in_rows in KINDS {
                let rows: Vec<Row> = (0..layout.rows())
                    .map(|_| Row::new(&from_fn(|_| in_rows.draw(random, 8) as i8)))
                    .collect();
                for in_stack in KINDS {
                    check(random, &rules, &layout, &rows, [in_rows, in_stack]);
                }
            }
        }
    }
}
