//! The network's forward pass, a file for each instruction set. All give the same integer.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod portable;

use super::layout::Inputs;
use super::network::{Head, Row, WIDTH};
use crate::game::kernel::{InstructionSet, Kernel};

#[inline(always)]
pub(super) fn forward(
    kernel: impl Kernel,
    rows: &[Row],
    inputs: &Inputs,
    biases: &[i16; WIDTH],
    head: &Head,
) -> i32 {
    match kernel.set() {
        #[cfg(target_arch = "x86_64")]
        InstructionSet::Avx512(proof) => avx512::forward(proof, rows, inputs, biases, head),
        #[cfg(target_arch = "x86_64")]
        InstructionSet::Avx2(proof) => avx2::forward(proof, rows, inputs, biases, head),
        _ => portable::forward(rows, inputs, biases, head),
    }
}
