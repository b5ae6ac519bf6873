//! The moves of a game as a tree: walking it, and editing it.

use super::{Game, Notes};
use crate::game::{IllegalMove, Move, Position};

/// A place in a game's tree: the start, or the position after one of its moves.
///
/// It stays valid through every edit but the removal of its own node. A method of [`Game`] panics
/// if it is given a node that the game does not have; [`Game::node`] tells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct NodeId(u32);

impl NodeId {
    /// The start, before any move.
    pub const ROOT: NodeId = NodeId(0);

    /// A number for the node, which [`Game::node`] takes. A parent's is less than its children's.
    pub fn index(self) -> usize {
        self.0 as usize
    }

    /// The root is nobody's child or sibling, so as a link it stands for none.
    fn linked(self) -> Option<NodeId> {
        (self != NodeId::ROOT).then_some(self)
    }
}

/// It holds neither a position nor notes, since databases have millions of bare moves.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Node {
    /// `None` at the root, and once the node is removed.
    played: Option<Move>,
    parent: NodeId,
    first_child: NodeId,
    last_child: NodeId,
    next_sibling: NodeId,
    /// The place of its notes in the tree, from 1.
    notes: u32,
}

/// The nodes of a game. Each first child is on its parent's line.
#[derive(Clone, Debug)]
pub(super) struct Tree {
    pub(super) nodes: Vec<Node>,
    pub(super) notes: Vec<Notes>,
    /// The last node of the main line, and the number of moves before it.
    pub(super) end: NodeId,
    pub(super) plies: usize,
}

impl Default for Tree {
    fn default() -> Tree {
        Tree { nodes: vec![Node::default()], notes: Vec::new(), end: NodeId::ROOT, plies: 0 }
    }
}

/// Trees are equal by their moves and notes, in whichever order those were added.
impl PartialEq for Tree {
    fn eq(&self, other: &Tree) -> bool {
        let shape = |tree: &Tree, at| (tree.get(at).played, tree.children(at).count());
        let mut pairs = self.descendants(NodeId::ROOT).zip(other.descendants(NodeId::ROOT));
        pairs.all(|(a, b)| shape(self, a) == shape(other, b) && self.notes(a) == other.notes(b))
    }
}

impl Tree {
    fn notes_of(&self, node: &Node) -> Option<&Notes> {
        self.notes.get((node.notes as usize).checked_sub(1)?)
    }

    #[inline]
    fn get(&self, at: NodeId) -> &Node {
        let node = &self.nodes[at.index()];
        assert!(node.played.is_some() || at == NodeId::ROOT, "the node has been removed");
        node
    }

    #[inline]
    fn children(&self, at: NodeId) -> impl Iterator<Item = NodeId> + '_ {
        let first = self.get(at).first_child.linked();
        std::iter::successors(first, |child| self.nodes[child.index()].next_sibling.linked())
    }

    /// `top` and all below it, each before its children.
    fn descendants(&self, top: NodeId) -> impl Iterator<Item = NodeId> + '_ {
        std::iter::successors(Some(top), move |&at| {
            let above = std::iter::successors(Some(at), |&at| Some(self.get(at).parent));
            let mut above = above.take_while(|&at| at != top);
            let first = self.get(at).first_child.linked();
            first.or_else(|| above.find_map(|at| self.get(at).next_sibling.linked()))
        })
    }

    /// `None` where nothing is noted.
    #[inline]
    pub(super) fn notes(&self, at: NodeId) -> Option<&Notes> {
        self.notes_of(self.get(at)).filter(|notes| !notes.is_empty())
    }

    /// The moves of the main line, each with its notes.
    pub(super) fn main_line(&self) -> impl ExactSizeIterator<Item = (Move, Option<&Notes>)> {
        let mut node = &self.nodes[0];
        (0..self.plies).map(move |_| {
            node = &self.nodes[node.first_child.index()];
            (node.played.unwrap_or(Move::Pass), self.notes_of(node))
        })
    }

    /// Adds a move that is known to be legal, as the last child of `parent`.
    #[inline(always)]
    pub(super) fn link(&mut self, parent: NodeId, played: Move) -> NodeId {
        let child = NodeId(self.nodes.len() as u32);
        self.nodes.push(Node { played: Some(played), parent, ..Node::default() });
        self.attach(parent, child);
        if parent == self.end {
            (self.end, self.plies) = (child, self.plies + 1);
        }
        child
    }

    #[inline(always)]
    fn attach(&mut self, parent: NodeId, child: NodeId) {
        match std::mem::replace(&mut self.nodes[parent.index()].last_child, child).linked() {
            Some(sibling) => self.nodes[sibling.index()].next_sibling = child,
            None => self.nodes[parent.index()].first_child = child,
        }
    }

    /// Leaves `parent` with just these of its children, in this order.
    fn set_children(&mut self, parent: NodeId, children: Vec<NodeId>) {
        let node = &mut self.nodes[parent.index()];
        (node.first_child, node.last_child) = Default::default();
        for child in children {
            self.nodes[child.index()].next_sibling = NodeId::ROOT;
            self.attach(parent, child);
        }
    }

    pub(super) fn all_mut(&mut self) -> (impl Iterator<Item = &mut Move>, &mut [Notes]) {
        (self.nodes.iter_mut().filter_map(|node| node.played.as_mut()), &mut self.notes)
    }
}

/// # The tree
///
/// A node's first child continues its line, and the others begin variations. The *main line* follows
/// the first children from the start; it is the game that [`Game::moves`] gives. An edit that
/// changes the main line drops the recorded result, which belonged to the old one.
///
/// ```
/// use outflank::{Format, Game, Nag, NodeId};
///
/// let mut game: Game = "f5d6c3".parse()?;
/// let f5 = game.children(NodeId::ROOT).next().unwrap();
/// let f6 = game.add_move(f5, "f6".parse()?)?;
/// game.notes_mut(f6).comment = "The diagonal opening".into();
/// game.notes_mut(f6).nags.insert(Nag::INTERESTING);
/// let pgn = game.to_text(Format::Pgn)?;
/// assert!(pgn.ends_with("1. f5 d6 (1... f6!? {The diagonal opening}) 2. c3 *"));
///
/// game.promote(f6);
/// assert_eq!(game.to_text(Format::Transcript)?, "f5f6");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
impl Game {
    /// The node with this [`NodeId::index`], if the game has it.
    pub fn node(&self, index: usize) -> Option<NodeId> {
        let is_there = index == 0 || self.tree.nodes.get(index)?.played.is_some();
        is_there.then_some(NodeId(index as u32))
    }

    /// The last node of the main line.
    pub fn end(&self) -> NodeId {
        self.tree.end
    }

    /// The root and then the nodes of the main line: one for each of [`Game::positions`].
    pub fn main_line(&self) -> impl Iterator<Item = NodeId> + '_ {
        std::iter::successors(Some(NodeId::ROOT), |&at| self.children(at).next())
    }

    /// Every node with its position, depth first: the root, the main line, then the variations.
    pub fn nodes(&self) -> impl Iterator<Item = (NodeId, Position)> + '_ {
        let mut path = vec![(NodeId::ROOT, self.start())];
        self.tree.descendants(NodeId::ROOT).filter_map(move |at| {
            if let Node { played: Some(played), parent, .. } = *self.tree.get(at) {
                path.truncate(path.iter().rposition(|&(above, _)| above == parent)? + 1);
                path.push((at, path.last()?.1.play(played).ok()?));
            }
            path.last().copied()
        })
    }

    /// The nodes one move after `at`.
    #[inline]
    pub fn children(&self, at: NodeId) -> impl Iterator<Item = NodeId> + '_ {
        self.tree.children(at)
    }

    /// The node one move before `at`; `None` at the root.
    pub fn parent(&self, at: NodeId) -> Option<NodeId> {
        at.linked().map(|at| self.tree.get(at).parent)
    }

    /// The move that leads to `at`; `None` at the root.
    #[inline]
    pub fn move_at(&self, at: NodeId) -> Option<Move> {
        self.tree.get(at).played
    }

    /// The moves from the start to `at`, with every pass.
    pub fn moves_to(&self, at: NodeId) -> Vec<Move> {
        let path = std::iter::successors(Some(at), |&at| self.parent(at));
        let mut moves = Vec::from_iter(path.filter_map(|at| self.move_at(at)));
        moves.reverse();
        moves
    }

    /// The position at a node. It is replayed from the start, so use [`Game::nodes`] for many.
    pub fn position_at(&self, at: NodeId) -> Position {
        let play = |position: Position, played| position.play(played).unwrap_or(position);
        self.moves_to(at).into_iter().fold(self.start(), play)
    }

    /// Whether any node has more than one child.
    pub fn has_variations(&self) -> bool {
        let nodes = &self.tree.nodes;
        nodes.len() > self.tree.plies + 1
            && nodes.iter().any(|node| node.next_sibling != NodeId::ROOT)
    }

    /// Whether what follows `top` has variations, comments, marks or markup.
    pub(crate) fn has_own_work_after(&self, top: NodeId) -> bool {
        self.tree.descendants(top).skip(1).any(|at| {
            self.tree.get(at).next_sibling != NodeId::ROOT || self.notes(at).has_own_work()
        })
    }

    /// What is noted about the move that leads to `at`, and about the position there.
    pub fn notes(&self, at: NodeId) -> &Notes {
        self.tree.notes(at).unwrap_or(Notes::none())
    }

    /// The notes of a node, for changing.
    pub fn notes_mut(&mut self, at: NodeId) -> &mut Notes {
        if self.tree.get(at).notes == 0 {
            self.tree.notes.push(Notes::default());
            self.tree.nodes[at.index()].notes = self.tree.notes.len() as u32;
        }
        &mut self.tree.notes[self.tree.nodes[at.index()].notes as usize - 1]
    }

    /// The node that a move from `at` leads to. Unless it is there, it is added as the last child.
    /// A forced pass before the move may be left out. An illegal move changes nothing.
    pub fn add_move(&mut self, at: NodeId, played: Move) -> Result<NodeId, IllegalMove> {
        let position = self.position_at(at);
        let skips_pass = played != Move::Pass && position.must_pass();
        let from = if skips_pass { self.children(at).next() } else { Some(at) };
        let mut siblings = from.into_iter().flat_map(|from| self.children(from));
        let known = siblings.find(|&child| self.move_at(child) == Some(played));
        drop(siblings);
        let child = known.map_or_else(|| Ok(self.append((at, position), played)?.0), Ok)?;
        // A forced pass at the end changes no result.
        if known.is_none() && child == self.end() && (skips_pass || !position.must_pass()) {
            self.forget_result();
        }
        Ok(child)
    }

    /// Deletes a move and all that follows it. At the root, deletes every move.
    pub fn remove(&mut self, at: NodeId) {
        let parent = self.parent(at).unwrap_or(NodeId::ROOT);
        self.keep_children(parent, |child| child != at && at != NodeId::ROOT);
    }

    /// Makes a node the first among its siblings, so that it continues its parent's line.
    pub fn promote(&mut self, at: NodeId) {
        let Some(parent) = self.parent(at) else { return };
        let others = self.children(parent).filter(|&child| child != at);
        self.tree.set_children(parent, std::iter::once(at).chain(others).collect());
        self.find_end();
    }

    /// Promotes a node and all before it, so that the main line passes through it.
    pub fn promote_to_main_line(&mut self, at: NodeId) {
        let path = Vec::from_iter(std::iter::successors(Some(at), |&at| self.parent(at)));
        path.into_iter().for_each(|at| self.promote(at));
    }

    /// Keeps the first `plies` moves of the main line, passes counted, and their variations.
    pub fn truncate(&mut self, plies: usize) {
        let last = self.main_line().nth(plies);
        last.into_iter().for_each(|last| self.keep_children(last, |_| false));
    }

    fn keep_children(&mut self, parent: NodeId, keeps: impl Fn(NodeId) -> bool) {
        let (kept, gone): (_, Vec<_>) = self.children(parent).partition(|&child| keeps(child));
        for at in Vec::from_iter(gone.into_iter().flat_map(|top| self.tree.descendants(top))) {
            let notes = std::mem::take(&mut self.tree.nodes[at.index()]).notes as usize;
            if notes > 0 {
                self.tree.notes[notes - 1] = Notes::default();
            }
        }
        self.tree.set_children(parent, kept);
        self.find_end();
    }

    fn find_end(&mut self) {
        let (plies, end) = self.main_line().enumerate().last().unwrap_or_default();
        if end != self.end() {
            (self.tree.plies, self.tree.end, self.position) = (plies, end, self.position_at(end));
            self.forget_result();
        }
    }

    /// Adds a move as a new child, even beside the same move: that is how a record says what might
    /// have followed its last one. A forced pass that is left out is shared.
    pub(crate) fn append(
        &mut self,
        (mut at, position): (NodeId, Position),
        played: Move,
    ) -> Result<(NodeId, Position), IllegalMove> {
        let after = match position.play(played) {
            Err(_) if position.must_pass() => {
                let after = position.play(Move::Pass)?.play(played)?;
                let pass = self.children(at).next();
                at = pass.unwrap_or_else(|| self.tree.link(at, Move::Pass));
                after
            }
            after => after?,
        };
        let child = self.tree.link(at, played);
        if child == self.end() {
            self.position = after;
        }
        Ok((child, after))
    }
}
