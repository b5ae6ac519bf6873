//! The positions of a repertoire, and its moves at each.

use std::collections::HashMap;

use crate::game::{Color, Move, Position};
use crate::record::Game;

/// A position as the least of its mirror images.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Folded(pub(super) Position);

impl Folded {
    pub(super) fn of(position: &Position) -> Folded {
        Folded(position.canonical().0)
    }
}

/// A position of the repertoire, however it is reached.
pub(super) struct Node {
    /// As it was first written.
    pub(super) position: Position,
    /// The moves that first led to it, and the position that they began at.
    #[cfg_attr(not(feature = "tools"), allow(dead_code))]
    pub(super) stem: (Position, Vec<Move>),
    /// Indices of nodes, in the order written.
    pub(super) children: Vec<usize>,
    pub(super) comment: String,
}

#[cfg(feature = "tools")]
impl Node {
    pub(super) fn line(&self) -> Game {
        let mut line = Game::new(self.stem.0);
        self.stem.1.iter().for_each(|&played| line.play(played).expect("a game's moves are legal"));
        line
    }
}

/// The lines of some games and of all their variations, for the player of one colour. Transpositions
/// and mirror images are one position.
pub(crate) struct Repertoire {
    pub(crate) side: Color,
    pub(super) nodes: Vec<Node>,
    places: HashMap<Folded, usize>,
    /// Each line that was written, as nodes, up to the player's last choice in it.
    pub(super) lines: Vec<Vec<usize>>,
}

impl Repertoire {
    /// Without `side`, the player is the one who never has two moves at a position while the other
    /// does. `None` if that does not tell.
    pub(crate) fn new(games: &[Game], side: Option<Color>) -> Option<Repertoire> {
        let (nodes, places, lines) = Default::default();
        let mut repertoire = Repertoire { side: Color::Black, nodes, places, lines };
        games.iter().for_each(|game| repertoire.add(game));
        let branches = |color| {
            repertoire
                .nodes
                .iter()
                .any(|it| it.position.side_to_move() == color && it.children.len() > 1)
        };
        repertoire.side = side.or(match (branches(Color::Black), branches(Color::White)) {
            (false, true) => Some(Color::Black),
            (true, false) => Some(Color::White),
            _ => None,
        })?;
        repertoire.trim_lines();
        Some(repertoire)
    }

    fn add(&mut self, game: &Game) {
        let mut known = HashMap::new();
        for (id, position) in game.nodes() {
            let place = *self.places.entry(Folded::of(&position)).or_insert_with(|| {
                let (stem, children, comment) =
                    ((game.start(), game.moves_to(id)), Vec::new(), String::new());
                self.nodes.push(Node { position, stem, children, comment });
                self.nodes.len() - 1
            });
            known.insert(id.index(), place);
            if self.nodes[place].comment.is_empty() {
                self.nodes[place].comment.clone_from(&game.notes(id).comment);
            }
            if let Some(parent) =
                game.parent(id).map(|parent| &mut self.nodes[known[&parent.index()]])
                && !parent.children.contains(&place)
            {
                parent.children.push(place);
            }
            if game.children(id).next().is_none() {
                let path = std::iter::successors(Some(id), |&id| game.parent(id));
                let mut line = Vec::from_iter(path.map(|id| known[&id.index()]));
                line.reverse();
                self.lines.push(line);
            }
        }
    }

    /// Drops what asks nothing of the player, and each line that only begins another.
    fn trim_lines(&mut self) {
        let mut lines = std::mem::take(&mut self.lines);
        for line in &mut lines {
            let asks = |step: &[usize]| self.asks(&self.nodes[step[0]].position);
            line.truncate(line.windows(2).rposition(asks).map_or(0, |last| last + 2));
        }
        lines.sort_unstable();
        let next = lines.iter().skip(1).map(Some).chain([None]);
        let is_whole = |(line, next): &(&Vec<usize>, Option<&Vec<usize>>)| {
            !line.is_empty() && next.is_none_or(|next| !next.starts_with(line))
        };
        self.lines =
            lines.iter().zip(next).filter(is_whole).map(|(line, _)| line.clone()).collect();
    }

    /// Whether the player has a choice to make there. Mirror images of one move are none.
    pub(crate) fn asks(&self, position: &Position) -> bool {
        let mut children = position.children().into_iter().map(|(_, child)| Folded::of(&child));
        position.side_to_move() == self.side
            && children.next().is_some_and(|first| children.any(|other| other != first))
    }

    pub(crate) fn line_count(&self) -> usize {
        self.lines.len()
    }

    /// Where its first game begins.
    #[cfg(feature = "tools")]
    pub(crate) fn start(&self) -> Option<Position> {
        self.nodes.first().map(|node| node.position)
    }

    pub(super) fn place_of(&self, position: &Position) -> Option<usize> {
        self.places.get(&Folded::of(position)).copied()
    }

    /// The move from `position` to a node; of mirror images, the one that was written if it fits.
    pub(super) fn move_to(&self, position: &Position, place: usize) -> Option<Move> {
        let (written, children) = (self.nodes[place].position, position.children());
        let leading =
            children.into_iter().filter(|(_, child)| Folded::of(child) == Folded::of(&written));
        leading.min_by_key(|(_, child)| *child != written).map(|(played, _)| played)
    }

    /// Its moves at `position`, in that orientation and in the order written.
    pub(crate) fn moves(&self, position: &Position) -> Vec<Move> {
        let children = self.place_of(position).map_or(&[][..], |place| &self.nodes[place].children);
        children.iter().filter_map(|&child| self.move_to(position, child)).collect()
    }

    /// What the player noted at `position`.
    pub(crate) fn comment(&self, position: &Position) -> Option<&str> {
        Some(self.nodes[self.place_of(position)?].comment.as_str()).filter(|it| !it.is_empty())
    }
}
