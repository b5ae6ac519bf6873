//! An evaluation for any rule set, from the shape of its board alone.

use super::Node;
use crate::game::Shape;
use crate::game::bits::Bits;
use crate::game::kernel::Lanes;
use crate::game::variant::Variant;

/// Hundredths of a disc for each unit of a feature, on an empty board and on a full one.
type Weights = [(i32, i32); 8];

const USUAL: Weights = [
    (130, 110),
    (-45, -25),
    (900, 250),
    (-650, -100),
    (-180, -60),
    (60, 75),
    (-15, 25),
    (250, 250),
];
const ANTI: Weights =
    [(110, 130), (-15, 0), (-900, -300), (150, 0), (0, 0), (-70, -70), (-20, -35), (-80, -80)];

#[inline(always)]
pub(super) fn score<V: Variant>(variant: V, shape: &Shape<V::Bits>, node: Node<V::Bits>) -> i32 {
    let empties = variant.empties(node.board);
    let (exposed, risky) = (empties.neighbours(), shape.beside_open_corners(empties));
    let weights = if variant.is_anti() { &ANTI } else { &USUAL };
    let (size, left) = (variant.size(), empties.count() as i32);
    let mut sum = 0;
    for (sign, discs, moves) in
        [(1, node.board.own, node.moves.own), (-1, node.board.foe, node.moves.foe)]
    {
        let (discs, moves) = (discs & shape.squares, moves & shape.squares);
        let features = [
            moves,
            discs & exposed,
            discs & shape.corners,
            discs & risky & !shape.edges,
            discs & risky & shape.edges,
            shape.stable(node.board, discs, u32::MAX),
            discs,
            moves & shape.corners,
        ];
        for index in 0..features.len() {
            let (early, late) = weights[index];
            sum += sign * features[index].count() as i32 * (early * left + late * (size - left));
        }
    }
    sum / size
}
