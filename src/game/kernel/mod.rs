//! The innermost bitboard operations, a file for each instruction set.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx2_wide;
#[cfg(target_arch = "x86_64")]
mod avx512;
#[cfg(target_arch = "x86_64")]
mod avx512vl;
mod call_site;
mod last_flips;
#[cfg(target_arch = "aarch64")]
mod neon;
mod portable;
pub(crate) mod rays;
#[cfg(target_feature = "simd128")]
mod simd128;

use std::sync::OnceLock;

#[cfg(target_arch = "aarch64")]
pub(crate) use neon::Neon;
#[cfg(target_feature = "simd128")]
pub(crate) use simd128::Simd128;
#[cfg(target_arch = "x86_64")]
pub(crate) use {avx2::Avx2, avx512::Avx512, avx512vl::Avx512Vl};

pub(crate) use call_site::{CallSite, vectorised};
pub(crate) use last_flips::last_flips;
pub(crate) use portable::Portable;

use super::bits::Board;
use super::lanes::Lanes;

/// Proof that the processor has an instruction set, and the operations written for it.
pub(crate) trait Kernel: Copy + Send + Sync + 'static {
    type Lanes: Lanes<Bits = u64>;
    /// Whether the search is compiled for it under other rules than Othello's, which takes time.
    const SERVES_VARIANTS: bool = true;

    /// Runs `body` through the function of `S` for this instruction set; see [`vectorised!`].
    fn call<S: CallSite, R>(self, body: impl FnOnce() -> R) -> R;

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
    Avx512Vl(Avx512Vl),
    #[cfg(target_arch = "x86_64")]
    Avx512(Avx512),
    #[cfg(target_arch = "aarch64")]
    Neon(Neon),
    #[cfg(target_feature = "simd128")]
    Simd128(Simd128),
}

impl InstructionSet {
    /// Every set that this processor has, slowest first.
    pub(crate) fn available() -> Vec<InstructionSet> {
        let sets = [
            Some(InstructionSet::Portable),
            #[cfg(target_arch = "x86_64")]
            Avx2::detect().map(InstructionSet::Avx2),
            #[cfg(target_arch = "x86_64")]
            Avx512Vl::detect().map(InstructionSet::Avx512Vl),
            #[cfg(target_arch = "x86_64")]
            Avx512::detect().map(InstructionSet::Avx512),
            #[cfg(target_arch = "aarch64")]
            Neon::detect().map(InstructionSet::Neon),
            #[cfg(target_feature = "simd128")]
            Some(InstructionSet::Simd128(Simd128)),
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
            InstructionSet::Avx512Vl(_) => "avx512vl",
            #[cfg(target_arch = "x86_64")]
            InstructionSet::Avx512(_) => "avx512",
            #[cfg(target_arch = "aarch64")]
            InstructionSet::Neon(_) => "neon",
            #[cfg(target_feature = "simd128")]
            InstructionSet::Simd128(_) => "simd128",
        }
    }

    /// The set that stands in for one that does not serve variants.
    pub(crate) fn for_variants(self) -> InstructionSet {
        match self {
            #[cfg(target_arch = "x86_64")]
            InstructionSet::Avx512Vl(Avx512Vl(avx2)) => InstructionSet::Avx2(avx2),
            set => set,
        }
    }

    pub(crate) fn dispatch<T: KernelTask>(self, task: T) -> T::Output {
        match self {
            // A second search would double what a page must fetch and compile, and never run.
            #[cfg(all(target_feature = "simd128", not(test)))]
            InstructionSet::Portable => task.run(Simd128),
            #[cfg(any(not(target_feature = "simd128"), test))]
            InstructionSet::Portable => task.run(Portable),
            #[cfg(target_arch = "x86_64")]
            InstructionSet::Avx2(kernel) => task.run(kernel),
            #[cfg(target_arch = "x86_64")]
            InstructionSet::Avx512Vl(kernel) => task.run(kernel),
            #[cfg(target_arch = "x86_64")]
            InstructionSet::Avx512(kernel) => task.run(kernel),
            #[cfg(target_arch = "aarch64")]
            InstructionSet::Neon(kernel) => task.run(kernel),
            #[cfg(target_feature = "simd128")]
            InstructionSet::Simd128(kernel) => task.run(kernel),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Rules;
    use crate::game::bits::Bits;

    /// A 10x10 board. Few discs of the mover's, and few empty squares, make long runs.
    fn random_board(random: &mut fastrand::Rng, squares: u128) -> Board<u128> {
        let mut sparse = || (0..random.u32(1..=4)).fold(!0, |set, _| set & random.u128(..));
        let (own, filled) = (sparse(), !sparse() & squares);
        Board { own: own & filled, foe: !own & filled }
    }

    #[inline(always)]
    fn check_wide(kernel: impl Kernel, board: Board<u128>, squares: u128) {
        assert_eq!(kernel.wide_moves(board) & squares, Portable.wide_moves(board) & squares);
        for index in (squares & !board.occupied()).indices() {
            assert_eq!(kernel.wide_flips(board, index), Portable.wide_flips(board, index));
        }
    }

    #[inline(always)]
    fn check_narrow(kernel: impl Kernel, board: Board<u64>) {
        assert_eq!(kernel.moves(board), Portable.moves(board), "{board:x?}");
        for index in (!board.occupied()).indices() {
            assert_eq!(kernel.flips(board, index), Portable.flips(board, index), "{board:x?}");
            let full = Board { own: board.own, foe: !board.own ^ u64::bit(index) };
            let counts =
                [full, full.swapped()].map(|side| Portable.flips(side, index).count() as i32);
            assert_eq!(last_flips(full.own, index), counts);
        }
    }

    /// Sets that need every operation of [`Lanes`], from empty ones to full ones.
    #[inline(always)]
    fn derived<L: Lanes<Bits = u64>>(board: Board<u64>, [disc, flips]: [L; 2]) -> [L; 6] {
        let (own, foe) = (disc.splat(board.own) ^ flips ^ disc, disc.splat(board.foe) ^ flips);
        [disc, flips, foe.reach(own), own.neighbours(), disc & foe, !disc | own]
    }

    #[inline(always)]
    fn check_lanes<K: Kernel>(kernel: K, board: Board<u64>, moves: u64, weights: [i8; 6]) {
        let sets = derived(board, kernel.place(board, moves));
        let (mut stored, mut sums) = ([[0; 8]; 6], [0; 8]);
        sets.iter().zip(&mut stored).for_each(|(set, out)| set.store(out));
        Lanes::weigh(&sets, &weights, &mut sums);
        for (lane, index) in moves.indices().take(K::Lanes::COUNT).enumerate() {
            let expected = derived(board, [u64::bit(index), Portable.flips(board, index)]);
            assert_eq!(stored.map(|set| set[lane]), expected, "{board:x?}");
            let terms = expected.iter().zip(weights);
            let sum: i32 = terms.map(|(set, weight)| set.count() as i32 * i32::from(weight)).sum();
            assert_eq!(sums[lane], sum as i16, "{board:x?} {weights:?}");
        }
    }

    struct AgainstPortable;

    impl KernelTask for AgainstPortable {
        type Output = ();

        fn run<K: Kernel>(self, kernel: K) {
            println!("checking {}", kernel.set().name());
            let mut random = fastrand::Rng::with_seed(2);
            let squares = "10x10".parse::<Rules>().unwrap().playable();
            for _ in 0..4000 {
                let wide = random_board(&mut random, squares);
                let board = wide.map(u64::from_wide);
                let later_moves = Portable.moves(board) & u64::MAX << random.u32(..64);
                let weights = [(); 6].map(|()| random.i8(..));
                vectorised!(kernel, {
                    check_wide(kernel, wide, squares);
                    check_narrow(kernel, board);
                    for moves in [Portable.moves(board), later_moves] {
                        check_lanes(kernel, board, moves, weights);
                    }
                });
            }
        }
    }

    #[test]
    #[cfg_attr(target_family = "wasm", allow(unsafe_code), unsafe(no_mangle))]
    fn every_kernel_equals_its_portable_twin() {
        for set in InstructionSet::available() {
            set.dispatch(AgainstPortable);
        }
    }

    /// Keeps an emulator that lacks an instruction set from passing by never running its kernel.
    #[test]
    fn the_best_kernel_is_the_one_named_or_else_the_fastest() {
        let fastest = InstructionSet::available().pop().unwrap().name();
        let expected = std::env::var("OUTFLANK_KERNEL").unwrap_or(fastest.into());
        assert_eq!(InstructionSet::best().name(), expected);
    }
}
