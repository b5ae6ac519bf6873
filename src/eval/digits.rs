//! Reading patterns off a board by tables, which any processor can do on any board.

use crate::game::bits::{Bits, Board};

/// For half a chunk and each set of its squares, what they add to the number of each placement.
/// Half chunks keep the tables in the nearest cache. A word holds four placements, which never
/// carry into each other; given 16-bit numbers, the compiler would load them one by one.
#[derive(Clone, bytemuck::Zeroable)]
#[repr(align(64))]
pub(super) struct Digits<const WORDS: usize>([[[u64; WORDS]; 16]; 2 * u128::CHUNKS]);

impl<const WORDS: usize> Digits<WORDS> {
    pub(super) fn blank() -> Box<Self> {
        bytemuck::zeroed_box()
    }

    /// Makes the square at `index` a digit of `placement`.
    pub(super) fn add<B: Bits>(&mut self, placement: usize, index: u32, worth: u16) {
        let (chunk, bit) = (index / B::CHUNK_BITS, index % B::CHUNK_BITS);
        for set in (0..16).filter(|set| set >> (bit % 4) & 1 == 1) {
            let words = &mut self.0[(2 * chunk + bit / 4) as usize][set];
            bytemuck::cast_slice_mut::<_, u16>(words)[placement] += worth;
        }
    }

    /// Gives each placement its number. A square counts one in `own`, and two in `foe`.
    #[inline(always)]
    pub(super) fn read<B: Bits>(&self, Board { own, foe }: Board<B>, numbers: &mut [u32]) {
        let mut words = [0u64; WORDS];
        for bits in [foe, own] {
            for word in &mut words {
                *word <<= 1;
            }
            for half in 0..2 * B::CHUNKS {
                let digits = &self.0[half][bits.chunk(half / 2) >> (half % 2 * 4) & 15];
                for word in 0..WORDS {
                    words[word] = words[word].wrapping_add(digits[word]);
                }
            }
        }
        // Seen through, the words are taken apart in ordinary registers.
        let narrow: &[u16] = bytemuck::cast_slice(std::hint::black_box(&words));
        for (number, &narrow) in numbers.iter_mut().zip(narrow) {
            *number = narrow.into();
        }
    }
}
