//! The innermost bitboard operations, a file for each instruction set.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod lanes;
mod last_flips;
mod portable;
pub(crate) mod rays;

use std::sync::OnceLock;

#[cfg(target_arch = "x86_64")]
pub(crate) use {avx2::Avx2, avx512::Avx512};

pub(crate) use lanes::Lanes;
pub(crate) use last_flips::last_flips;
pub(crate) use portable::Portable;

use super::bits::Board;

/// Proof that the processor has an instruction set, and the operations written for it.
pub(crate) trait Kernel: Copy + Send + Sync + 'static {
    type Lanes: Lanes<Bits = u64>;

    /// Runs `body`, an `#[inline(always)]` closure, as a function compiled for this instruction set.
    fn call<R>(self, body: impl FnOnce() -> R) -> R;

    /// The discs placed and the discs flipped by the first of `moves`, a move in each lane.
    fn place(self, board: Board<u64>, moves: u64) -> [Self::Lanes; 2];

    #[inline(always)]
    fn set(self) -> InstructionSet {
        InstructionSet::Portable
    }

    #[inline(always)]
    fn moves(self, board: Board<u64>) -> u64 {
        board.own.reach(board.foe) & !board.occupied()
    }

    #[inline(always)]
    fn flips(self, board: Board<u64>, index: u32) -> u64 {
        portable::flips(board, index)
    }

    #[inline(always)]
    fn wide_moves(self, board: Board<u128>) -> u128 {
        board.own.reach(board.foe) & !board.occupied()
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
    #[cfg(target_arch = "x86_64")]
    Avx2(Avx2),
    #[cfg(target_arch = "x86_64")]
    Avx512(Avx512),
}

impl InstructionSet {
    /// Every set that this processor has, slowest first.
    pub(crate) fn available() -> Vec<InstructionSet> {
        let sets = [
            Some(InstructionSet::Portable),
            #[cfg(target_arch = "x86_64")]
            Avx2::detect().map(InstructionSet::Avx2),
            #[cfg(target_arch = "x86_64")]
            Avx512::detect().map(InstructionSet::Avx512),
        ];
        sets.into_iter().flatten().collect()
    }

    /// The set that `OUTFLANK_KERNEL` names, if the processor has it, or else the fastest.
    pub(crate) fn best() -> InstructionSet {
        static BEST: OnceLock<InstructionSet> = OnceLock::new();
        *BEST.get_or_init(|| {
            let wanted = std::env::var("OUTFLANK_KERNEL").unwrap_or_default();
            let sets = Self::available().into_iter();
            sets.max_by_key(|set| set.name() == wanted).unwrap_or(InstructionSet::Portable)
        })
    }

    pub(crate) fn name(self) -> &'static str {
        match self {
            InstructionSet::Portable => "portable",
            #[cfg(target_arch = "x86_64")]
            InstructionSet::Avx2(_) => "avx2",
            #[cfg(target_arch = "x86_64")]
            InstructionSet::Avx512(_) => "avx512",
        }
    }

    pub(crate) fn dispatch<T: KernelTask>(self, task: T) -> T::Output {
        #[cfg(target_arch = "x86_64")]
        if const { crate::tune::SLIM } {
            return task.run(Avx2::detect().unwrap());
        }
        match self {
            InstructionSet::Portable => task.run(Portable),
            #[cfg(target_arch = "x86_64")]
            InstructionSet::Avx2(kernel) => task.run(kernel),
            #[cfg(target_arch = "x86_64")]
            InstructionSet::Avx512(kernel) => task.run(kernel),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Rules;
    use crate::game::bits::Bits;

    struct AgainstPortable;

    impl KernelTask for AgainstPortable {
        type Output = ();

        fn run<K: Kernel>(self, kernel: K) {
            let mut random = fastrand::Rng::with_seed(2);
            let wide_squares = "10x10".parse::<Rules>().unwrap().playable();
            for round in 0..4000 {
                // Few discs of the mover's make long runs.
                let own = random.u128(..) & if round % 2 == 0 { random.u128(..) } else { !0 };
                let filled = (random.u128(..) | random.u128(..)) & wide_squares;
                let wide = Board { own: own & filled, foe: !own & filled };
                assert_eq!(
                    kernel.wide_moves(wide) & wide_squares,
                    Portable.wide_moves(wide) & wide_squares
                );
                for index in (wide_squares & !filled).indices() {
                    assert_eq!(kernel.wide_flips(wide, index), Portable.wide_flips(wide, index));
                }

                let board = wide.map(u64::from_wide);
                let moves = Portable.moves(board);
                assert_eq!(kernel.moves(board), moves);
                for index in (!board.occupied()).indices() {
                    assert_eq!(kernel.flips(board, index), Portable.flips(board, index));
                    let full = Board { own: board.own, foe: !board.own ^ u64::bit(index) };
                    let counts = [full, full.swapped()]
                        .map(|side| Portable.flips(side, index).count() as i32);
                    assert_eq!(last_flips(full.own, index), counts);
                }

                let (mut placed, mut flipped, mut sums) = ([0; 8], [0; 8], [0; 8]);
                let [discs, flips] = kernel.place(board, moves);
                discs.store(&mut placed);
                flips.store(&mut flipped);
                Lanes::weigh(&[discs, flips], &[100, -7], &mut sums);
                for (lane, index) in moves.indices().take(K::Lanes::COUNT).enumerate() {
                    let flips = Portable.flips(board, index);
                    assert_eq!((placed[lane], flipped[lane]), (u64::bit(index), flips));
                    assert_eq!(sums[lane], 100 - 7 * flips.count() as i16);
                }
            }
        }
    }

    #[test]
    fn every_kernel_equals_its_portable_twin() {
        for set in InstructionSet::available() {
            set.dispatch(AgainstPortable);
        }
    }
}
