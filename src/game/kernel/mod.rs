//! The innermost bitboard operations, a file for each instruction set.

mod portable;
pub(crate) mod rays;

pub(crate) use portable::Portable;

use super::bits::Board;

/// Proof that the processor has an instruction set, and the operations written for it.
pub(crate) trait Kernel: Copy + Send + Sync + 'static {
    /// Runs `body`, an `#[inline(always)]` closure, as a function compiled for this instruction set.
    fn call<R>(self, body: impl FnOnce() -> R) -> R;

    #[inline(always)]
    fn moves(self, board: Board<u64>) -> u64 {
        portable::moves(board)
    }

    #[inline(always)]
    fn flips(self, board: Board<u64>, index: u32) -> u64 {
        portable::flips(board, index)
    }

    #[inline(always)]
    fn wide_moves(self, board: Board<u128>) -> u128 {
        portable::wide_moves(board)
    }

    #[inline(always)]
    fn wide_flips(self, board: Board<u128>, index: u32) -> u128 {
        portable::wide_flips(board, index)
    }
}

/// Work that is generic over the kernel.
pub(crate) trait KernelTask {
    type Output;
    fn run<K: Kernel>(self, kernel: K) -> Self::Output;
}

/// An instruction set that this processor has.
#[derive(Clone, Copy)]
pub(crate) enum InstructionSet {
    Portable,
}

impl InstructionSet {
    pub(crate) fn best() -> InstructionSet {
        InstructionSet::Portable
    }

    pub(crate) fn dispatch<T: KernelTask>(self, task: T) -> T::Output {
        task.run(Portable)
    }
}
