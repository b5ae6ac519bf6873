//! The rules as the search sees them: one trait, specialised at compile time.
//!
//! [`Standard`] is 8x8 Othello with every rule a constant. [`Small`] adds a mask of squares and
//! `anti`. [`Wide`] plays every rule set. [`dispatch`] picks the fastest that fits.

mod narrow;
mod wide;

pub(crate) use narrow::{Small, Standard};
pub(crate) use wide::Wide;

use super::bits::{Bits, Board};
use super::kernel::{InstructionSet, Kernel, KernelTask};
use super::lanes::Lanes;
use super::{Discs, PackedMove, Rules};

pub(crate) trait Variant: Copy + Send + Sync + 'static {
    type Bits: Bits;
    type Kernel: Kernel;
    type Lanes: Lanes<Bits = Self::Bits>;

    fn kernel(self) -> Self::Kernel;
    /// The squares that take a disc.
    fn squares(self) -> Self::Bits;
    fn is_anti(self) -> bool;
    /// The mover's choices, a bit each; none if it is blocked or the game is over.
    fn moves(self, board: Board<Self::Bits>) -> Self::Bits;
    /// The discs that a disc on the empty square `index` outflanks.
    fn flips(self, board: Board<Self::Bits>, index: u32) -> Self::Bits;

    /// The discs placed and the discs flipped by the first of `moves`, a move in each lane.
    /// For plain moves only.
    fn place(self, board: Board<Self::Bits>, moves: Self::Bits) -> [Self::Lanes; 2];

    /// How many discs the mover, and the opponent, would flip on the only empty square.
    #[inline(always)]
    fn last_flips(self, board: Board<Self::Bits>, index: u32) -> [i32; 2] {
        [self.flips(board, index).count() as i32, self.flips(board.swapped(), index).count() as i32]
    }

    /// See [`Rules::has_plain_moves`]: the premise of the solver's unrolled tiers.
    #[inline(always)]
    fn is_plain(self) -> bool {
        true
    }

    /// Visits the position after each of `moves`.
    #[inline(always)]
    fn for_each_child(
        self,
        board: Board<Self::Bits>,
        moves: Self::Bits,
        mut visit: impl FnMut(PackedMove, Board<Self::Bits>),
    ) {
        for index in moves.indices() {
            visit(PackedMove::place(index), board.after(index, self.flips(board, index)));
        }
    }

    /// For a mover without moves: the position after its pass, or `None` if the game is over.
    #[inline(always)]
    fn after_forced_pass(self, board: Board<Self::Bits>) -> Option<Board<Self::Bits>> {
        self.moves(board.swapped()).any().then_some(board.swapped())
    }

    /// Visits the position after every legal move, a forced pass included.
    #[inline(always)]
    fn for_each_turn(
        self,
        board: Board<Self::Bits>,
        mut visit: impl FnMut(PackedMove, Board<Self::Bits>),
    ) {
        let moves = self.moves(board);
        if moves.any() {
            self.for_each_child(board, moves, visit);
        } else if let Some(passed) = self.after_forced_pass(board) {
            visit(PackedMove::PASS, passed);
        }
    }

    #[inline(always)]
    fn empties(self, board: Board<Self::Bits>) -> Self::Bits {
        self.squares() & !board.occupied()
    }

    /// The number of squares.
    #[inline(always)]
    fn size(self) -> i32 {
        self.squares().count() as i32
    }

    /// The score of a wipe-out.
    #[inline(always)]
    fn max_score(self) -> Discs {
        Discs(self.size())
    }

    /// The step between final scores: on an even number of squares every score is even.
    #[inline(always)]
    fn score_step(self) -> Discs {
        Discs(2 - self.size() % 2)
    }

    /// The mover's score if the game ends on `board`.
    #[inline(always)]
    fn final_score(self, board: Board<Self::Bits>) -> Discs {
        let own = (board.own & self.squares()).count() as i32;
        let foe = (board.foe & self.squares()).count() as i32;
        let score = own - foe + (own - foe).signum() * (self.size() - own - foe);
        Discs(if self.is_anti() { -score } else { score })
    }
}

/// Work that is generic over the variant.
pub(crate) trait VariantTask {
    type Output;
    fn run<V: Variant>(self, variant: V) -> Self::Output;
}

/// Runs `task` on the fastest variant that plays `rules`.
pub(crate) fn dispatch<T: VariantTask>(set: InstructionSet, rules: &Rules, task: T) -> T::Output {
    struct WithRules<'a, T>(&'a Rules, T);

    impl<T: VariantTask> KernelTask for WithRules<'_, T> {
        type Output = T::Output;

        fn run<K: Kernel>(self, kernel: K) -> T::Output {
            let WithRules(rules, task) = self;
            if rules.without_start() == Rules::OTHELLO {
                task.run(Standard(kernel))
            } else if !K::SERVES_VARIANTS {
                dispatch(kernel.set().for_variants(), rules, task)
            } else if rules.fits_u64() && rules.has_plain_moves() {
                task.run(Small::new(kernel, rules))
            } else {
                task.run(Wide::new(kernel, rules))
            }
        }
    }

    set.dispatch(WithRules(rules, task))
}
