//! The forward pass, written once for every instruction set that has vectors.
#![allow(unsafe_code)]

use bytemuck::{Pod, Zeroable};

use crate::eval::head::{Head, LINKS, OUTPUTS, TERMS, Term};
use crate::eval::patterns::{Inputs, ORIENTATIONS};

/// The lanes that are worked on together: a cache line of a row.
const LINE: usize = 64;

/// An instruction set in which `N` registers hold a cache line. A value of the type proves that the
/// processor has it.
pub(super) trait Vector<const N: usize>: Copy {
    type Register: Pod;

    /// Adds signed bytes, and saturates.
    fn add_8(self, one: Self::Register, other: Self::Register) -> Self::Register;
    fn add_16(self, one: Self::Register, other: Self::Register) -> Self::Register;
    fn add_32(self, one: Self::Register, other: Self::Register) -> Self::Register;
    /// The even bytes or the odd ones as 16-bit numbers, shifted up by `WIDENING`.
    fn widen(self, bytes: Self::Register, odd: bool) -> Self::Register;
    /// The products of the 16-bit numbers, rounded and shifted down by `PRODUCT_SHIFT`.
    fn product(self, one: Self::Register, other: Self::Register) -> Self::Register;
    /// The products of the 16-bit numbers, summed two to a 32-bit lane.
    fn dot_pairs(self, one: Self::Register, other: Self::Register) -> Self::Register;
    /// The sum of the 32-bit numbers in each register.
    fn sum_32(self, registers: [Self::Register; OUTPUTS]) -> [i32; OUTPUTS];
}

/// For each orientation, the sum of its rows' cache line from `lane` on.
#[inline(always)]
fn sums<const N: usize, const LANES: usize, V: Vector<N>>(
    vector: V,
    rows: &[i8],
    inputs: &Inputs<LANES>,
    lane: usize,
) -> [[V::Register; N]; ORIENTATIONS] {
    assert!(inputs.limit() <= rows.len() && lane + LINE <= LANES);
    // Loads from memory are free; the compiler would rather take the registers apart.
    let firsts = std::hint::black_box(inputs.firsts());
    let mut sums = [[V::Register::zeroed(); N]; ORIENTATIONS];
    // As many orientations at once as there are registers to spare.
    for (group, sums) in sums.chunks_exact_mut(ORIENTATIONS / N).enumerate() {
        for firsts in firsts {
            for (sum, &first) in sums.iter_mut().zip(&firsts[group * (ORIENTATIONS / N)..]) {
                // SAFETY: no row reaches the limit that was checked above, since no square of a
                // `Board` has a disc of each side. Any bytes make a register.
                let line: [V::Register; N] = unsafe {
                    rows.as_ptr().add(first as usize + lane).cast::<[_; N]>().read_unaligned()
                };
                for at in 0..N {
                    sum[at] = vector.add_8(sum[at], line[at]);
                }
            }
        }
    }
    sums
}

/// The terms of some lanes, from their widened sums in the order of the ring.
#[inline(always)]
fn terms<const N: usize, V: Vector<N>>(
    vector: V,
    ring: [V::Register; ORIENTATIONS],
) -> [V::Register; TERMS] {
    let mut terms = [V::Register::zeroed(); TERMS];
    for at in (0..ORIENTATIONS).step_by(2) {
        let (one, other, next) = (ring[at], ring[at + 1], ring[(at + 2) % ORIENTATIONS]);
        for (term, more) in [
            (Term::Total, vector.add_16(one, other)),
            (Term::Squares, vector.add_16(vector.product(one, one), vector.product(other, other))),
            (Term::Edges, vector.product(one, other)),
            (Term::Corners, vector.product(other, next)),
        ] {
            terms[term as usize] = vector.add_16(terms[term as usize], more);
        }
    }
    terms
}

#[inline(always)]
pub(super) fn forward<const N: usize, const LANES: usize, V: Vector<N>>(
    vector: V,
    rows: &[i8],
    inputs: &Inputs<LANES>,
    head: &Head<LANES>,
) -> [i32; OUTPUTS] {
    let mut outputs = [V::Register::zeroed(); OUTPUTS];
    for line in 0..LANES / LINE {
        let sums = sums(vector, rows, inputs, line * LINE);
        for at in 0..N {
            for odd in [false, true] {
                let mut ring = [V::Register::zeroed(); ORIENTATIONS];
                for (wide, sums) in ring.iter_mut().zip(&sums) {
                    *wide = vector.widen(sums[at], odd);
                }
                let terms = terms(vector, ring);
                let first = Head::<LANES>::place(line * LINE + at * (LINE / N) + usize::from(odd));
                for (&(term, output), weights) in LINKS.iter().zip(&head.weights) {
                    let weights = bytemuck::cast_slice(&weights[first..first + LINE / N / 2]);
                    let more = vector
                        .dot_pairs(terms[term as usize], bytemuck::pod_read_unaligned(weights));
                    outputs[output as usize] = vector.add_32(outputs[output as usize], more);
                }
            }
        }
    }
    vector.sum_32(outputs)
}
