//! Where the patterns lie on a board, and reading a position's inputs off it.

use std::ops::Range;

use super::digits::Digits;
use super::gather::{Digit, Gathers};
use super::kernel;
use super::node::Node;
use super::patterns::{
    DISC_PATTERNS, Inputs, MOST_SQUARES, ORIENTATIONS, PATTERNS, Patterns, Placements, base_of,
    rows_in,
};
use crate::game::bits::Bits;
use crate::game::kernel::Kernel;
use crate::game::{Rules, Square, Symmetry};

#[derive(Clone)]
pub(crate) struct Layout {
    #[cfg_attr(not(feature = "tools"), allow(dead_code))]
    pub(crate) patterns: Patterns,
    /// Whether the tables are for the bits of a `u64`.
    narrow: bool,
    starts: Placements,
    rows: usize,
    disc_digits: Box<Digits<{ DISC_PATTERNS * ORIENTATIONS / 4 }>>,
    move_digits: Box<Digits<{ (PATTERNS - DISC_PATTERNS) * ORIENTATIONS / 4 }>>,
    gathers: Box<Gathers>,
}

impl Layout {
    /// `None` if a pattern is too large or leaves the board.
    pub(crate) fn new(rules: &Rules, patterns: Patterns) -> Option<Layout> {
        let on_board = |&at: &Square| rules.is_on_grid(at);
        let fits =
            |(squares, most): (&Vec<_>, _)| squares.len() <= most && squares.iter().all(on_board);
        if !patterns.iter().zip(MOST_SQUARES).all(fits) {
            return None;
        }
        let mut layout = Layout {
            patterns,
            narrow: rules.fits_u64(),
            starts: Placements::default(),
            rows: 0,
            disc_digits: Digits::blank(),
            move_digits: Digits::blank(),
            gathers: Box::new(bytemuck::Zeroable::zeroed()),
        };
        for pattern in 0..PATTERNS {
            if layout.narrow {
                layout.place::<u64>(rules, pattern)
            } else {
                layout.place::<u128>(rules, pattern)
            }
        }
        Some(layout)
    }

    fn place<B: Bits>(&mut self, rules: &Rules, pattern: usize) {
        for (orientation, symmetry) in Symmetry::ring(rules).into_iter().enumerate() {
            for (place, &square) in self.patterns[pattern].iter().enumerate() {
                let index = symmetry.square(rules, square).index::<B>();
                let worth = base_of(pattern).pow(place as u32);
                match pattern.checked_sub(DISC_PATTERNS) {
                    None => self.disc_digits.add::<B>(
                        pattern * ORIENTATIONS + orientation,
                        index,
                        worth,
                    ),
                    Some(at) => {
                        self.move_digits.add::<B>(at * ORIENTATIONS + orientation, index, worth)
                    }
                }
                self.gathers.add(Digit { pattern, orientation, index, place });
            }
        }
        self.starts[pattern] = [self.rows as u32; ORIENTATIONS];
        self.rows = self.rows_of(pattern).end;
    }

    pub(crate) fn rows_of(&self, pattern: usize) -> Range<usize> {
        let start = self.starts[pattern][0] as usize;
        start..start + rows_in(&self.patterns, pattern)
    }

    pub(crate) fn rows(&self) -> usize {
        self.rows
    }

    #[inline(always)]
    pub(crate) fn inputs<B: Bits, const WIDTH: usize>(
        &self,
        kernel: impl Kernel,
        node: Node<B>,
    ) -> Inputs<WIDTH> {
        // A square with two discs would be a digit of 3, which selects a row beyond its pattern's.
        debug_assert!((0..B::CHUNKS).all(|at| (node.board.own & node.board.foe).chunk(at) == 0));
        let mut firsts = if B::WORDS > 1 && !self.narrow {
            self.look_up(node)
        } else {
            match kernel::gather(kernel, &self.gathers, node.narrow()) {
                Some(numbers) => numbers,
                None => self.look_up(node.narrow()),
            }
        };
        for (first, start) in firsts.as_flattened_mut().iter_mut().zip(self.starts.as_flattened()) {
            *first = first.wrapping_add(*start).wrapping_mul(WIDTH as u32);
        }
        #[allow(unsafe_code)]
        // SAFETY: a placement's number is less than its pattern's rows, which follow its start.
        unsafe {
            Inputs::new(firsts, self.rows)
        }
    }

    /// The number that each placement reads, by tables.
    #[inline(always)]
    fn look_up<B: Bits>(&self, Node { board, moves }: Node<B>) -> Placements {
        let mut numbers = Placements::default();
        let (of_discs, of_moves) = numbers.split_at_mut(DISC_PATTERNS);
        self.disc_digits.read(board, of_discs.as_flattened_mut());
        self.move_digits.read(moves, of_moves.as_flattened_mut());
        numbers
    }
}
