//! Which move to try first: a linear model of what a move costs to search, lowest first.
//!
//! Every feature is the size of a set of squares, so a vector kernel rates several moves at once.

use super::node::Node;
use crate::game::bits::{Bits, Board};
use crate::game::lanes::Lanes;
use crate::game::variant::Variant;
use crate::game::{Centidiscs, Rules, Shape};

pub(crate) const FEATURES: usize = 16;
/// The first features, which are all that [`Aim::QuickProof`] uses.
pub(crate) const QUICK_FEATURES: usize = 6;
/// Positions with more empty squares use the last weights.
pub(crate) const PHASES: usize = 64;
/// The moves that are rated together.
pub(crate) const BATCH: usize = 8;
/// Within this distance of the bound, a better score makes a move much likelier to refute.
const DOUBTFUL_MARGIN: Centidiscs = Centidiscs(600);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct OrderWeights {
    pub(crate) sets: [i8; FEATURES],
    /// For each disc of [`margin_features`], where the move's score has been estimated.
    pub(crate) margins: [i8; 2],
}

/// How far a move's estimated score is above the bound, in full and within the range of doubt.
#[inline(always)]
pub(crate) fn margin_features(margin: Centidiscs) -> [Centidiscs; 2] {
    [margin, margin.clamp(-DOUBTFUL_MARGIN, DOUBTFUL_MARGIN)]
}

impl OrderWeights {
    #[inline(always)]
    pub(crate) fn margin_cost(&self, margin: Centidiscs) -> i32 {
        let [full, doubtful] = margin_features(margin);
        (full * i32::from(self.margins[0]) + doubtful * i32::from(self.margins[1])).whole_discs().0
    }
}

/// What the first move should be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Aim {
    /// The cheapest refutation, judged by the sets alone.
    QuickProof,
    /// The cheapest refutation, judged with an estimate of the score.
    Proof,
    /// The best score, judged by the sets alone.
    Score,
}

/// Weights by aim and number of empty squares. Files have a fourth set, which no search uses.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Order(pub(crate) Box<[[OrderWeights; PHASES]; 4]>);

impl Order {
    /// Fewest replies first, and corners, unless they are a burden.
    pub(crate) fn by_mobility(rules: &Rules) -> Order {
        let corner = if rules.anti { -32 } else { 32 };
        let mut weights = OrderWeights { sets: [0; FEATURES], margins: [-8, 0] };
        weights.sets[..4].copy_from_slice(&[32, corner, -corner, -12]);
        Order(Box::new([[weights; PHASES]; 4]))
    }

    #[inline(always)]
    pub(crate) fn weights(&self, aim: Aim, empties: u32) -> &OrderWeights {
        &self.0[aim as usize][(empties as usize).min(PHASES - 1)]
    }
}

/// The positions after some moves, and the sets that describe those moves.
#[inline(always)]
pub(crate) fn features<L: Lanes<Bits: Bits>>(
    shape: &Shape<L::Bits>,
    board: Board<L::Bits>,
    [disc, flips]: [L; 2],
) -> (Node<L>, [L; FEATURES]) {
    let before = shape.squares & !board.occupied();
    let odd = disc.splat(shape.odd_quadrants(before));
    let risky = shape.beside_open_corners(before);
    let (diagonal_risks, risky) = (disc.splat(risky & !shape.edges), disc.splat(risky));
    let (corners, edges) = (disc.splat(shape.corners), disc.splat(shape.edges));
    let (own, foe) = (disc.splat(board.own) ^ flips ^ disc, disc.splat(board.foe) ^ flips);
    let empties = disc.splat(before) ^ disc;
    let (replies, next_moves) = (foe.reach(own) & empties, own.reach(foe) & empties);
    let alone = empties & !empties.neighbours();
    let sets = [
        replies,                                    // the opponent's mobility
        replies & corners,                          // the corners that it can take
        disc & corners,                             // the move takes a corner
        disc & odd,                                 // parity: the move is into an odd quadrant
        replies & alone,                            // replies into a region of one square
        own & edges & (own & corners).neighbours(), // edge discs that a corner makes stable
        next_moves,                                 // the mover's own mobility
        next_moves & corners,                       // the corners that it threatens
        next_moves & !replies,                      // the squares that only it can play
        own.neighbours() & empties,                 // the opponent's potential mobility
        replies & risky,                            // replies beside an empty corner
        disc & diagonal_risks,                      // the move is to an X square
        disc & disc.splat(!before.neighbours()),    // the move fills a region of one square
        flips,                                      // the discs flipped
        flips & edges,                              // those of them on an edge
        own & diagonal_risks,                       // the mover's X squares
    ];
    (
        Node {
            board: Board { own: foe, foe: own },
            moves: Board { own: replies, foe: next_moves },
        },
        sets,
    )
}

/// The positions after up to [`BATCH`] moves, and their costs.
#[repr(C, align(64))]
pub(crate) struct ChildBatch<B> {
    own: [B; BATCH],
    foe: [B; BATCH],
    own_moves: [B; BATCH],
    foe_moves: [B; BATCH],
    pub(crate) costs: [i16; BATCH],
}

impl<B: Bits> ChildBatch<B> {
    /// Plays the first `MOST` of `moves`, which must be plain. Later slots hold nonsense.
    /// With fewer than all features, the children lack their opponent's moves.
    #[inline(always)]
    pub(crate) fn new<V: Variant<Bits = B>, const USED: usize, const MOST: usize>(
        variant: V,
        shape: &Shape<B>,
        weights: &OrderWeights,
        board: Board<B>,
        mut moves: B,
    ) -> Self {
        let none = [B::NONE; BATCH];
        let mut batch = ChildBatch {
            own: none,
            foe: none,
            own_moves: none,
            foe_moves: none,
            costs: [0; BATCH],
        };
        batch.play::<V, USED>(variant, shape, weights, board, moves, 0);
        let mut slot = V::Lanes::COUNT;
        while slot < MOST.min(moves.count() as usize + slot - V::Lanes::COUNT) {
            for _ in 0..V::Lanes::COUNT {
                moves = moves.without_first();
            }
            // Keeps the rare later rounds from burdening the first with saved results.
            let board = board.map(B::opaque);
            batch.play::<V, USED>(variant, shape, weights, board, moves, slot);
            slot += V::Lanes::COUNT;
        }
        batch
    }

    #[inline(always)]
    fn play<V: Variant<Bits = B>, const USED: usize>(
        &mut self,
        variant: V,
        shape: &Shape<B>,
        weights: &OrderWeights,
        board: Board<B>,
        moves: B,
        slot: usize,
    ) {
        let (node, sets) = features(shape, board, variant.place(board, moves));
        node.board.own.store(&mut self.own[slot..]);
        node.board.foe.store(&mut self.foe[slot..]);
        node.moves.own.store(&mut self.own_moves[slot..]);
        if USED == FEATURES {
            node.moves.foe.store(&mut self.foe_moves[slot..]);
        }
        Lanes::weigh(&sets[..USED], &weights.sets, &mut self.costs[slot..]);
    }

    #[inline(always)]
    pub(crate) fn node(&self, slot: usize) -> Node<B> {
        Node {
            board: Board { own: self.own[slot], foe: self.foe[slot] },
            moves: Board { own: self.own_moves[slot], foe: self.foe_moves[slot] },
        }
    }
}

/// The slots of a [`ChildBatch`], cheapest first. Most searches want only the first, so it never sorts.
pub(crate) struct MovePicker<const MOST: usize> {
    /// A slot's number below its cost; all ones if it has no move, or has been picked.
    keys: [u64; MOST],
}

impl<const MOST: usize> MovePicker<MOST> {
    /// Takes the moves that `batch` has played out of `moves`.
    #[inline(always)]
    pub(crate) fn new<B: Bits>(batch: &ChildBatch<B>, moves: &mut B) -> Self {
        let count = moves.count() as usize;
        let mut keys = [0; MOST];
        for (slot, key) in keys.iter_mut().enumerate() {
            let cost = (batch.costs[slot] as u64).in_register().wrapping_sub(i16::MIN as u64);
            let absent = (count as i64 - 1 - slot as i64) >> 63;
            *key = ((cost * MOST as u64 + slot as u64) | absent as u64).in_register();
        }
        if count <= MOST {
            *moves = B::NONE;
        } else {
            (0..MOST).for_each(|_| *moves = moves.without_first());
        }
        MovePicker { keys }
    }
}

impl<const MOST: usize> Iterator for MovePicker<MOST> {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        // The search waits for this, so it is a tournament and not a chain.
        let mut keys = self.keys;
        for round in 1..=MOST.ilog2() {
            for pair in 0..MOST >> round {
                keys[pair] = keys[2 * pair].min(keys[2 * pair + 1]).in_register();
            }
        }
        let (least, slot) = (keys[0], keys[0] as usize % MOST);
        self.keys[slot] = u64::MAX;
        (least != u64::MAX).then_some(slot)
    }
}
