//! The network's features: which of its rows a position selects.
//!
//! Each pattern of squares is laid on the board in four orientations. Each placement reads its
//! squares as the digits of a number, which selects a row: in base 3 for the discs, and in base 2
//! for one side's moves.

use std::ops::Range;

use super::gather::{Digit, Gathers};
use super::inputs::{Inputs, MOST_CHUNKS, QUAD, QUAD_PATTERNS, QUADS, Quad};
use super::kernel;
use super::layers::ORIENTATIONS;
use super::node::Node;
use crate::game::bits::{Bits, Board};
use crate::game::kernel::Kernel;
use crate::game::{Rules, Square, Symmetry};

pub(crate) const MOST_DISC_PATTERNS: usize = (QUADS - 1) * QUAD_PATTERNS;
/// Each is read once for either side.
pub(crate) const MOST_MOVE_PATTERNS: usize = QUAD_PATTERNS / 2;
/// Three states on each of ten squares still fit a `u16`.
const MOST_SQUARES: usize = 10;

/// What a network looks at.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Patterns {
    pub(crate) discs: Vec<Vec<Square>>,
    pub(crate) moves: Vec<Vec<Square>>,
    /// Whether each side's moves also select a row for each chunk of the bitboard.
    pub(crate) move_chunks: bool,
}

/// A run of rows, and what selects among them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Feature {
    Discs(Vec<Square>),
    Moves { of_mover: bool, squares: Vec<Square> },
    MoveChunks,
}

/// For half a chunk and each set of its squares, what they add to the number of each placement.
/// Half chunks keep the tables in the nearest cache. A word holds a pattern's four placements, which
/// never carry into each other; given 16-bit numbers, the compiler would load them one by one.
#[derive(Clone)]
#[repr(align(64))]
struct Digits<const N: usize>([[[u64; N]; 16]; 2 * MOST_CHUNKS]);

#[derive(Clone)]
pub(crate) struct Layout {
    patterns: Patterns,
    features: Vec<(Feature, Range<usize>)>,
    /// Whether chunks are those of a `u64`.
    narrow: bool,
    quad_count: usize,
    starts: [Quad; QUADS],
    disc_digits: Box<Digits<MOST_DISC_PATTERNS>>,
    move_digits: Box<Digits<MOST_MOVE_PATTERNS>>,
    gathers: Box<Gathers>,
    /// Where the rows of each chunk of moves start: the mover's, then the opponent's.
    chunk_starts: [[u32; MOST_CHUNKS]; 2],
    /// The bits of each chunk that are on the board.
    chunk_masks: [u8; MOST_CHUNKS],
    rows: usize,
}

impl<const N: usize> Digits<N> {
    fn blank() -> Box<Self> {
        Box::new(Digits([[[0; N]; 16]; 2 * MOST_CHUNKS]))
    }

    fn add<B: Bits>(&mut self, placement: usize, index: u32, worth: u16) {
        let (chunk, bit) = (index / B::CHUNK_BITS, index % B::CHUNK_BITS);
        for set in (0..16).filter(|set| set >> (bit % 4) & 1 == 1) {
            let words = &mut self.0[(2 * chunk + bit / 4) as usize][set];
            bytemuck::cast_slice_mut::<_, u16>(words)[placement] += worth;
        }
    }

    #[inline(always)]
    fn read<B: Bits>(&self, bits: B) -> [u64; N] {
        let mut words = [0u64; N];
        for half in 0..2 * B::CHUNKS {
            let digits = &self.0[half][bits.chunk(half / 2) >> (half % 2 * 4) & 15];
            for pattern in 0..N {
                words[pattern] = words[pattern].wrapping_add(digits[pattern]);
            }
        }
        words
    }
}

impl Layout {
    /// `None` if there are too many patterns, or one is too large or leaves the board.
    pub(crate) fn new(rules: &Rules, patterns: Patterns) -> Option<Layout> {
        let on_board = |at: &Square| at.column() < rules.width() && at.row() < rules.height();
        let fits = |squares: &Vec<_>| squares.len() <= MOST_SQUARES && squares.iter().all(on_board);
        if patterns.discs.len() > MOST_DISC_PATTERNS
            || patterns.moves.len() > MOST_MOVE_PATTERNS
            || !patterns.discs.iter().chain(&patterns.moves).all(fits)
        {
            return None;
        }
        let disc_quads = patterns.discs.len().div_ceil(QUAD_PATTERNS);
        let mut layout = Layout {
            features: Vec::new(),
            narrow: rules.fits_u64(),
            quad_count: if patterns.moves.is_empty() { disc_quads } else { QUADS },
            patterns,
            starts: [[0; QUAD]; QUADS],
            disc_digits: Digits::blank(),
            move_digits: Digits::blank(),
            gathers: Box::new(bytemuck::Zeroable::zeroed()),
            chunk_starts: [[0; MOST_CHUNKS]; 2],
            chunk_masks: [0; MOST_CHUNKS],
            rows: 0,
        };
        if layout.narrow {
            layout.fill::<u64>(rules)
        } else {
            layout.fill::<u128>(rules)
        }
        Some(layout)
    }

    fn fill<B: Bits>(&mut self, rules: &Rules) {
        // A pattern that is missing from a quad has no squares, and so one row.
        let nth =
            |patterns: &[Vec<Square>], at: usize| patterns.get(at).cloned().unwrap_or_default();
        for slot in 0..self.quad_count * QUAD_PATTERNS {
            let feature = match slot.checked_sub(MOST_DISC_PATTERNS) {
                None => Feature::Discs(nth(&self.patterns.discs, slot)),
                Some(at) => Feature::Moves {
                    of_mover: at < MOST_MOVE_PATTERNS,
                    squares: nth(&self.patterns.moves, at % MOST_MOVE_PATTERNS),
                },
            };
            let first = self.rows;
            self.place::<B>(rules, slot, &feature);
            self.features.push((feature, first..self.rows));
        }
        if self.patterns.move_chunks {
            let (first, grid) = (self.rows, B::from_squares(rules.grid()));
            for chunk in 0..B::CHUNKS {
                self.chunk_masks[chunk] = grid.chunk(chunk) as u8;
                for starts in &mut self.chunk_starts {
                    starts[chunk] = self.rows as u32;
                    self.rows += grid.chunk(chunk) + 1;
                }
            }
            self.features.push((Feature::MoveChunks, first..self.rows));
        }
    }

    fn place<B: Bits>(&mut self, rules: &Rules, slot: usize, feature: &Feature) {
        let (squares, base) = match feature {
            Feature::Discs(squares) => (squares, 3u16),
            Feature::Moves { squares, .. } => (squares, 2),
            Feature::MoveChunks => return,
        };
        let square_board = rules.width() == rules.height();
        let orientations = if square_board { Symmetry::ROTATIONS } else { Symmetry::REFLECTIONS };
        for (orientation, symmetry) in orientations.into_iter().enumerate() {
            let placement = slot * ORIENTATIONS + orientation;
            let (quad, lane) = (placement / QUAD, placement % QUAD);
            self.starts[quad][lane] = self.rows as u32;
            for (place, &square) in squares.iter().enumerate() {
                let (mut index, worth) =
                    (symmetry.square(rules, square).index::<B>(), base.pow(place as u32));
                match feature {
                    Feature::Moves { of_mover: true, .. } => {
                        self.move_digits.add::<B>(lane, index, worth)
                    }
                    Feature::Moves { .. } => index += 64,
                    _ => self.disc_digits.add::<B>(placement, index, worth),
                }
                self.gathers.add(Digit { placement, index, base, place });
            }
        }
        self.rows += usize::from(base).pow(squares.len() as u32);
    }

    #[cfg(feature = "tools")]
    pub(crate) fn patterns(&self) -> &Patterns {
        &self.patterns
    }

    /// Each feature, with its rows.
    #[cfg(feature = "tools")]
    pub(crate) fn features(&self) -> &[(Feature, Range<usize>)] {
        &self.features
    }

    pub(crate) fn rows(&self) -> usize {
        self.rows
    }

    #[inline(always)]
    pub(crate) fn inputs<B: Bits>(&self, kernel: impl Kernel, node: Node<B>) -> Inputs {
        // A square with two discs would be a digit of 3, which selects a row beyond its pattern's.
        debug_assert!((0..B::CHUNKS).all(|at| (node.board.own & node.board.foe).chunk(at) == 0));
        if B::WORDS > 1 && !self.narrow {
            return self.with_chunks(self.look_up(node), node.moves);
        }
        let narrow =
            |bits: B| if B::WORDS > 1 { u64::from_wide(bits.to_wide()) } else { bits.word(0) };
        let node = Node { board: node.board.map(narrow), moves: node.moves.map(narrow) };
        let numbers = match kernel::gather(kernel, &self.gathers, node) {
            Some(numbers) => numbers,
            None => self.look_up(node),
        };
        self.with_chunks(numbers, node.moves)
    }

    /// The number that each placement reads, by tables.
    #[inline(always)]
    fn look_up<B: Bits>(&self, Node { board, moves }: Node<B>) -> [Quad; QUADS] {
        let mut words = [0; QUADS * QUAD_PATTERNS];
        let (own, foe) = (self.disc_digits.read(board.own), self.disc_digits.read(board.foe));
        for pattern in 0..MOST_DISC_PATTERNS {
            words[pattern] = own[pattern].wrapping_add(foe[pattern].wrapping_mul(2));
        }
        if self.quad_count == QUADS {
            let (own, foe) = words[MOST_DISC_PATTERNS..].split_at_mut(MOST_MOVE_PATTERNS);
            own.copy_from_slice(&self.move_digits.read(moves.own));
            foe.copy_from_slice(&self.move_digits.read(moves.foe));
        }
        // Seen through, the words are taken apart in ordinary registers.
        let numbers: &[u16] = bytemuck::cast_slice(std::hint::black_box(&words));
        let mut quads = [[0; QUAD]; QUADS];
        for (wide, &number) in quads.as_flattened_mut().iter_mut().zip(numbers) {
            *wide = number.into();
        }
        quads
    }

    #[inline(always)]
    fn with_chunks<B: Bits>(&self, mut quads: [Quad; QUADS], moves: Board<B>) -> Inputs {
        for (row, start) in quads.as_flattened_mut().iter_mut().zip(self.starts.as_flattened()) {
            *row = row.wrapping_add(*start);
        }
        let (chunks, quad_count) = ([0; 2 * MOST_CHUNKS], self.quad_count);
        let mut inputs = Inputs { quads, chunks, quad_count, chunk_count: 0, limit: self.rows };
        if self.patterns.move_chunks {
            inputs.chunk_count = 2 * B::CHUNKS;
            for chunk in 0..B::CHUNKS {
                let select =
                    |bits: B| (bits.chunk(chunk) & usize::from(self.chunk_masks[chunk])) as u32;
                inputs.chunks[chunk] = self.chunk_starts[0][chunk] + select(moves.own);
                inputs.chunks[B::CHUNKS + chunk] = self.chunk_starts[1][chunk] + select(moves.foe);
            }
        }
        inputs
    }
}
