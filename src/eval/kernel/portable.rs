//! The forward pass in plain arithmetic, which defines what the vector kernels must give.

use crate::eval::head::{Head, LINKS, OUTPUTS, PRODUCT_SHIFT, TERMS, Term, WIDENING};
use crate::eval::patterns::{Inputs, ORIENTATIONS};

#[inline(always)]
fn product(one: i16, other: i16) -> i16 {
    ((i32::from(one) * i32::from(other) + (1 << (PRODUCT_SHIFT - 1))) >> PRODUCT_SHIFT) as i16
}

#[inline(always)]
pub(super) fn forward<const LANES: usize>(
    rows: &[i8],
    inputs: &Inputs<LANES>,
    head: &Head<LANES>,
) -> [i32; OUTPUTS] {
    let mut ring = [[0i16; LANES]; ORIENTATIONS];
    for (orientation, wide) in ring.iter_mut().enumerate() {
        let mut sums = [0i8; LANES];
        for firsts in inputs.firsts() {
            for (sum, weight) in sums.iter_mut().zip(&rows[firsts[orientation] as usize..][..LANES])
            {
                *sum = sum.saturating_add(*weight);
            }
        }
        for (lane, sum) in sums.into_iter().enumerate() {
            wide[Head::<LANES>::place(lane)] = i16::from(sum) << WIDENING;
        }
    }
    let mut terms = [[0i16; LANES]; TERMS];
    for (orientation, sums) in ring.iter().enumerate() {
        let next = &ring[(orientation + 1) % ORIENTATIONS];
        let shared = if orientation % 2 == 0 { Term::Edges } else { Term::Corners };
        for lane in 0..LANES {
            terms[Term::Total as usize][lane] += sums[lane];
            terms[Term::Squares as usize][lane] += product(sums[lane], sums[lane]);
            terms[shared as usize][lane] += product(sums[lane], next[lane]);
        }
    }
    let mut outputs = [0i32; OUTPUTS];
    for (&(term, output), weights) in LINKS.iter().zip(&head.weights) {
        let pairs = terms[term as usize].iter().zip(weights);
        let products = pairs.map(|(&term, &weight)| i32::from(term) * i32::from(weight));
        outputs[output as usize] = products.fold(outputs[output as usize], i32::wrapping_add);
    }
    outputs
}
