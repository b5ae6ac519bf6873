//! The networks in weights files before version 3, which are read but no longer made.
//!
//! Their rows are summed into one accumulator, with the lanes rotated by each of four orientations.
//! A hidden layer and a linear path lead from there to the score.

use super::digits::Digits;
use super::node::Node;
use super::patterns::{BAD_PATTERN, read_pattern};
use crate::game::bits::{Bits, Board};
use crate::game::{Centidiscs, Rules, Square, Symmetry};
use crate::platform::frame::{FrameError, Reader};

pub(crate) const LANES: usize = 64;
pub(crate) const HIDDEN: usize = 32;
/// A stack of layers serves this many plies, of one parity.
pub(crate) const PLIES_PER_STACK: usize = 8;
const ROTATIONS: usize = 4;
const MOST_DISC_PATTERNS: usize = 12;
const MOST_MOVE_PATTERNS: usize = 2;
const MOST_SQUARES: usize = 10;
/// The placements of the patterns of moves, and the chunks of the largest board.
const MOVE_PLACEMENTS: usize = MOST_MOVE_PATTERNS * ROTATIONS + u128::CHUNKS;

/// What such a network looks at.
pub(crate) struct Features {
    pub(crate) discs: Vec<Vec<Square>>,
    /// Each is read once for either side.
    pub(crate) moves: Vec<Vec<Square>>,
    /// Whether each side's moves also select a row for each chunk of the bitboard.
    pub(crate) move_chunks: bool,
}

/// Which number selects a row, the first row that it selects among, and how far to rotate it.
struct Placement {
    number: usize,
    start: usize,
    rotation: usize,
}

/// How the features select rows. The numbers are those of the discs, of the mover's moves and of
/// the opponent's.
pub(crate) struct Selection {
    narrow: bool,
    disc_digits: Box<Digits<MOST_DISC_PATTERNS>>,
    move_digits: Box<Digits<{ MOVE_PLACEMENTS / 4 }>>,
    placements: Vec<Placement>,
    pub(crate) rows: usize,
}

const MOVE_NUMBERS: [usize; 2] =
    [MOST_DISC_PATTERNS * ROTATIONS, MOST_DISC_PATTERNS * ROTATIONS + MOVE_PLACEMENTS];

impl Features {
    pub(crate) fn read(
        input: &mut Reader,
        [discs, moves, chunks]: [u8; 3],
    ) -> Result<Features, FrameError> {
        let mut patterns =
            |count| (0..count).map(|_| read_pattern(input)).collect::<Result<_, _>>();
        Ok(Features { discs: patterns(discs)?, moves: patterns(moves)?, move_chunks: chunks != 0 })
    }

    pub(crate) fn selection(&self, rules: &Rules) -> Result<Selection, FrameError> {
        let on_board = |&at: &Square| rules.is_on_grid(at);
        let fits = |squares: &Vec<_>| squares.len() <= MOST_SQUARES && squares.iter().all(on_board);
        if self.discs.len() > MOST_DISC_PATTERNS
            || self.moves.len() > MOST_MOVE_PATTERNS
            || !self.discs.iter().chain(&self.moves).all(fits)
        {
            return Err(BAD_PATTERN);
        }
        Ok(if rules.fits_u64() {
            self.laid_out::<u64>(rules)
        } else {
            self.laid_out::<u128>(rules)
        })
    }

    fn laid_out<B: Bits>(&self, rules: &Rules) -> Selection {
        let (mut disc_digits, mut move_digits) = (Digits::blank(), Digits::blank());
        let (mut placements, mut rows) = (Vec::new(), 0);
        let mut add_rows = |first: usize, rotations: usize, count: usize| {
            let placement =
                |rotation| Placement { number: first + rotation, start: rows, rotation };
            placements.extend((0..rotations).map(placement));
            rows += count;
        };
        let is_square = rules.width() == rules.height();
        let symmetries = if is_square { Symmetry::ROTATIONS } else { Symmetry::REFLECTIONS };
        let digits = |patterns: &[Vec<Square>], base: u16, add: &mut dyn FnMut(usize, u32, u16)| {
            for (at, squares) in patterns.iter().enumerate() {
                for (placement, symmetry) in (at * ROTATIONS..).zip(symmetries) {
                    for (place, &square) in (0..).zip(squares) {
                        add(
                            placement,
                            symmetry.square(rules, square).index::<B>(),
                            base.pow(place),
                        );
                    }
                }
            }
        };
        digits(&self.discs, 3, &mut |at, index, worth| disc_digits.add::<B>(at, index, worth));
        digits(&self.moves, 2, &mut |at, index, worth| move_digits.add::<B>(at, index, worth));

        // The patterns come in fours, and one that is missing has one row.
        let length =
            |patterns: &[Vec<Square>], at: usize| patterns.get(at).map_or(0, Vec::len) as u32;
        let disc_count = if self.moves.is_empty() { self.discs.len() } else { MOST_DISC_PATTERNS };
        for at in 0..disc_count.next_multiple_of(4) {
            add_rows(at * ROTATIONS, ROTATIONS, 3usize.pow(length(&self.discs, at)));
        }
        for side in MOVE_NUMBERS.into_iter().filter(|_| !self.moves.is_empty()) {
            for at in 0..MOST_MOVE_PATTERNS {
                add_rows(side + at * ROTATIONS, ROTATIONS, 1 << length(&self.moves, at));
            }
        }
        for chunk in (0..B::CHUNKS).filter(|_| self.move_chunks) {
            let squares = B::from_squares(rules.grid()).chunk(chunk);
            let placement = MOST_MOVE_PATTERNS * ROTATIONS + chunk;
            for bit in (squares as u64).indices() {
                move_digits.add::<B>(placement, chunk as u32 * B::CHUNK_BITS + bit, 1 << bit);
            }
            MOVE_NUMBERS.into_iter().for_each(|side| add_rows(side + placement, 1, squares + 1));
        }
        Selection { narrow: rules.fits_u64(), disc_digits, move_digits, placements, rows }
    }
}

impl Selection {
    #[inline(always)]
    fn numbers<B: Bits>(&self, Node { board, moves }: Node<B>, numbers: &mut [u32]) {
        self.disc_digits.read(board, numbers);
        for (side, own) in MOVE_NUMBERS.into_iter().zip([moves.own, moves.foe]) {
            self.move_digits.read(Board { own, foe: B::NONE }, &mut numbers[side..]);
        }
    }
}

struct Stack {
    /// By hidden unit, and then by lane.
    hidden_weights: [[i16; LANES]; HIDDEN],
    hidden_biases: [i32; HIDDEN],
    output_weights: [i32; HIDDEN],
    skip_weights: [i16; LANES],
}

pub(crate) struct Layered {
    /// As a file of version 2 has it, from the counts of the patterns on.
    pub(super) bytes: Vec<u8>,
    first_row: usize,
    selection: Selection,
    /// By the number of empty squares: the biases of the accumulator, and that of the output.
    biases: Vec<([i16; LANES], i32)>,
    stacks: Vec<Stack>,
}

pub(crate) const fn stack_of(empties: usize) -> usize {
    empties / PLIES_PER_STACK * 2 + empties % 2
}

impl Layered {
    /// `counts` are those of the patterns of each kind.
    pub(crate) fn read(
        input: &mut Reader,
        rules: &Rules,
        counts: [u8; 3],
    ) -> Result<Layered, FrameError> {
        let (whole, squares) = (input.0, rules.grid().count());
        let selection = Features::read(input, counts)?.selection(rules)?;
        let first_row = counts.len() + whole.len() - input.0.len();
        input.bytes(selection.rows * LANES)?;
        let biases = (0..=squares).map(|_| Ok((input.array()?, input.one()?)));
        let biases = biases.collect::<Result<_, FrameError>>()?;
        let stacks = (0..=stack_of(squares | 1)).map(|_| {
            let fours: [i8; LANES * HIDDEN] = input.array()?;
            let weight =
                |unit: usize, lane: usize| fours[(lane / 4 * HIDDEN + unit) * 4 + lane % 4].into();
            Ok(Stack {
                hidden_weights: std::array::from_fn(|unit| {
                    std::array::from_fn(|lane| weight(unit, lane))
                }),
                hidden_biases: input.array()?,
                output_weights: input.array()?,
                skip_weights: input.array()?,
            })
        });
        let stacks = stacks.collect::<Result<_, FrameError>>()?;
        let bytes = [&counts, &whole[..whole.len() - input.0.len()]].concat();
        Ok(Layered { bytes, first_row, selection, biases, stacks })
    }

    #[inline(never)]
    pub(super) fn score<B: Bits>(&self, node: Node<B>, empties: u32) -> Centidiscs {
        let mut numbers = [0; MOVE_NUMBERS[1] + MOVE_PLACEMENTS];
        if self.selection.narrow {
            self.selection.numbers(node.narrow(), &mut numbers);
        } else {
            self.selection.numbers(node, &mut numbers);
        }
        let rows: &[[u8; LANES]] = self.bytes[self.first_row..].as_chunks().0;
        let mut sums = [[0i16; LANES]; ROTATIONS];
        for &Placement { number, start, rotation } in &self.selection.placements {
            for (sum, weight) in
                sums[rotation].iter_mut().zip(rows[start + numbers[number] as usize])
            {
                *sum += i16::from(weight as i8);
            }
        }
        let (mut accumulator, mut output) = self.biases[empties as usize];
        for (rotation, sums) in sums.iter_mut().enumerate() {
            sums.rotate_right(rotation * LANES / ROTATIONS);
            for (lane, sum) in accumulator.iter_mut().zip(*sums) {
                *lane = lane.wrapping_add(sum);
            }
        }
        let dot = |one: &[i16; LANES], other: &[i16; LANES]| {
            let products =
                one.iter().zip(other).map(|(&one, &other)| i32::from(one) * i32::from(other));
            products.fold(0, i32::wrapping_add)
        };
        let stack = &self.stacks[stack_of(empties as usize)];
        let active = accumulator.map(|sum| (sum >> 1).clamp(0, 127));
        for (unit, weights) in stack.hidden_weights.iter().enumerate() {
            let fired = stack.hidden_biases[unit].wrapping_add(dot(&active, weights)).max(0) >> 3;
            output = output.wrapping_add(fired.wrapping_mul(stack.output_weights[unit]));
        }
        Centidiscs(output.wrapping_add(dot(&accumulator, &stack.skip_weights)) >> 10)
    }
}
