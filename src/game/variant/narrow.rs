//! The variants that fit a `u64`.

use super::Variant;
use crate::game::Rules;
use crate::game::bits::{Bits, Board};
use crate::game::kernel::{Kernel, last_flips};

/// 8x8 Othello.
#[derive(Clone, Copy)]
pub(crate) struct Standard<K>(pub(crate) K);

impl<K: Kernel> Variant for Standard<K> {
    type Bits = u64;
    type Kernel = K;
    type Lanes = K::Lanes;

    #[inline(always)]
    fn kernel(self) -> K {
        self.0
    }
    #[inline(always)]
    fn squares(self) -> u64 {
        u64::MAX
    }
    #[inline(always)]
    fn is_anti(self) -> bool {
        false
    }
    #[inline(always)]
    fn moves(self, board: Board<u64>) -> u64 {
        self.0.moves(board)
    }
    #[inline(always)]
    fn flips(self, board: Board<u64>, index: u32) -> u64 {
        self.0.flips(board, index)
    }
    #[inline(always)]
    fn place(self, board: Board<u64>, moves: u64) -> [K::Lanes; 2] {
        self.0.place(board, moves)
    }
    #[inline(always)]
    fn last_flips(self, board: Board<u64>, index: u32) -> [i32; 2] {
        last_flips(board.own, index)
    }
}

/// Plain moves on any part of the 8x8 grid. A missing square breaks a line just as an empty one
/// does, so the same kernels serve.
#[derive(Clone, Copy)]
pub(crate) struct Small<K> {
    kernel: K,
    squares: u64,
    anti: bool,
}

impl<K> Small<K> {
    pub(crate) fn new(kernel: K, rules: &Rules) -> Self {
        Small { kernel, squares: u64::from_wide(rules.playable()), anti: rules.anti }
    }
}

impl<K: Kernel> Variant for Small<K> {
    type Bits = u64;
    type Kernel = K;
    type Lanes = K::Lanes;

    #[inline(always)]
    fn kernel(self) -> K {
        self.kernel
    }
    #[inline(always)]
    fn squares(self) -> u64 {
        self.squares
    }
    #[inline(always)]
    fn is_anti(self) -> bool {
        self.anti
    }
    #[inline(always)]
    fn moves(self, board: Board<u64>) -> u64 {
        self.kernel.moves(board) & self.squares
    }
    #[inline(always)]
    fn flips(self, board: Board<u64>, index: u32) -> u64 {
        self.kernel.flips(board, index)
    }
    #[inline(always)]
    fn place(self, board: Board<u64>, moves: u64) -> [K::Lanes; 2] {
        self.kernel.place(board, moves)
    }
}
