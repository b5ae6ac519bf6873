//! Root moves that lead to mirror images of one position. Only one of them is searched, since the
//! network and the pruning would score them a little apart.

use super::child::Child;
use super::report::Line;
use crate::eval::Node;
use crate::game::bits::{Bits, Board};
use crate::game::{Move, Position, Rules, Symmetry};

struct SymmetricMove {
    searched: Move,
    played: Move,
    /// Maps the position after `searched` to that after `played`.
    symmetry: Symmetry,
}

pub(super) struct SymmetricMoves {
    rules: Rules,
    symmetric: Vec<SymmetricMove>,
}

impl SymmetricMoves {
    /// Takes out of `children` each move that is the image of an earlier one.
    pub(super) fn take_from<B: Bits>(
        children: &mut Vec<Child<B>>,
        root: &Position,
        squares: B,
    ) -> SymmetricMoves {
        let (mut symmetric, mut kept) = (Vec::new(), Vec::new());
        children.retain(|child| {
            let (played, counts) = (child.played.to_move::<B>(), invariants(&child.node, squares));
            let mut alike = kept.iter().filter(|&&(_, earlier)| earlier == counts);
            let other =
                alike.find_map(|&(searched, _)| SymmetricMove::find(root, searched, played));
            let is_new = other.is_none();
            symmetric.extend(other);
            kept.extend(is_new.then_some((played, counts)));
            is_new
        });
        SymmetricMoves { rules: root.rules(), symmetric }
    }

    /// `line`, and its image for each move that is symmetric to its first.
    pub(super) fn of(&self, line: Line) -> Vec<Line> {
        let image = |other: &SymmetricMove| {
            let map = |&played| other.symmetry.map_move(&self.rules, played);
            let rest = line.moves[1..].iter().map_while(map);
            Line { moves: [other.played].into_iter().chain(rest).collect(), ..line }
        };
        let symmetric = self.symmetric.iter().filter(|other| other.searched == line.moves[0]);
        let mut lines: Vec<Line> = symmetric.map(image).collect();
        lines.insert(0, line);
        lines
    }
}

/// Counts that no symmetry changes, and that tell nearly all other positions apart at once.
fn invariants<B: Bits>(node: &Node<B>, squares: B) -> [u32; 5] {
    let (Board { own, foe }, moves) = (node.board.map(|discs| discs & squares), node.moves);
    [own, moves.own, moves.foe, own.neighbours() & squares, foe.neighbours() & squares]
        .map(B::count)
}

impl SymmetricMove {
    fn find(root: &Position, searched: Move, played: Move) -> Option<SymmetricMove> {
        let (one, other) = (root.play(searched).ok()?, root.play(played).ok()?);
        let maps = |symmetry: &Symmetry| symmetry.map_position(&one) == Some(other);
        Symmetry::all().find(maps).map(|symmetry| SymmetricMove { searched, played, symmetry })
    }
}
