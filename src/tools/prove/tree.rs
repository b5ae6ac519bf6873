//! The top of the game tree, in which transpositions and mirror images are one node.

use std::collections::HashMap;

use super::cost::Traits;
use super::problem::{Flaw, Key, Problem};
use crate::game::{Centidiscs, Position};
use crate::platform::frame::{Format, FrameError, Reader};

const FORMAT: Format = Format { name: "proof tree", signature: *b"OFLKTREE", version: 1 };

/// A node's place in the tree.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Id(u32);

impl Id {
    pub(super) const ROOT: Id = Id(0);

    pub(super) fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Estimate {
    pub(super) score: Centidiscs,
    /// The nodes that went into it.
    pub(super) effort: u64,
    /// Whether its search reached a proof, so that a task will too.
    pub(super) is_easy: bool,
}

#[derive(Clone, Debug)]
pub(super) struct Node {
    pub(super) key: Key,
    pub(super) traits: Traits,
    /// Whether the game is over. Its result is then the estimate.
    pub(super) is_over: bool,
    pub(super) estimate: Estimate,
    /// None for a leaf, and otherwise all.
    pub(super) children: Vec<Id>,
}

impl Node {
    pub(super) fn leaf(position: &Position, mut estimate: Estimate) -> Node {
        let (key, traits, is_over) = (Key::of(position), Traits::of(position), position.is_over());
        if is_over {
            estimate.score = Centidiscs(position.final_score().centidiscs());
        }
        Node { key, traits, is_over, estimate, children: Vec::new() }
    }

    fn read(input: &mut Reader, problem: &Problem, count: u32) -> Result<Node, FrameError> {
        let key = Key::read(input)?;
        let [_empties, moves, replies, is_over, is_easy] = input.array::<u8, 5>()?;
        let (score, effort) = (Centidiscs(input.one::<i16>()?.into()), input.one()?);
        let width = input.one::<u16>()?;
        let child = |_| match input.one()? {
            place if place < count => Ok(Id(place)),
            _ => Err(FrameError::Damaged("a move leads nowhere")),
        };
        let children = (0..width).map(child).collect::<Result<_, _>>()?;
        let estimate = Estimate { score, effort, is_easy: is_easy != 0 };
        let traits = Traits::with_moves(&problem.position(key), [moves, replies]);
        Ok(Node { key, traits, is_over: is_over != 0, estimate, children })
    }
}

pub(super) struct Tree {
    nodes: Vec<Node>,
    places: HashMap<Key, Id>,
    /// The nodes searched for its estimates.
    pub(super) effort: u64,
}

impl std::ops::Index<Id> for Tree {
    type Output = Node;

    fn index(&self, id: Id) -> &Node {
        &self.nodes[id.index()]
    }
}

impl Tree {
    pub(super) fn new(root: Node) -> Tree {
        Tree::of(root.estimate.effort, vec![root])
    }

    fn of(effort: u64, nodes: Vec<Node>) -> Tree {
        let places = nodes.iter().zip(0..nodes.len() as u32).map(|(it, place)| (it.key, Id(place)));
        Tree { places: places.collect(), nodes, effort }
    }

    pub(super) fn nodes(&self) -> &[Node] {
        &self.nodes
    }

    pub(super) fn find(&self, key: Key) -> Option<Id> {
        self.places.get(&key).copied()
    }

    /// Gives a leaf its children. Those that the tree has already stay as they are.
    pub(super) fn split(&mut self, leaf: Id, children: Vec<Node>) {
        let mut ids = Vec::from_iter(children.into_iter().map(|child| {
            *self.places.entry(child.key).or_insert_with(|| {
                self.nodes.push(child);
                Id(self.nodes.len() as u32 - 1)
            })
        }));
        ids.sort();
        ids.dedup();
        self.nodes[leaf.index()].children = ids;
    }

    pub(super) fn to_bytes(&self, problem: &Problem) -> Vec<u8> {
        let mut out = problem.stamped();
        out.one(self.effort);
        out.one(self.nodes.len() as u32);
        for Node { key, traits, is_over, estimate, children } in &self.nodes {
            key.write(&mut out);
            out.all(&[traits.mover.empties, traits.mover.replies, traits.opponent.replies]);
            out.all(&[*is_over, estimate.is_easy].map(u8::from));
            out.one(estimate.score.0 as i16);
            out.one(estimate.effort);
            out.one(children.len() as u16);
            children.iter().for_each(|child| out.one(child.0));
        }
        FORMAT.frame(out)
    }

    pub(super) fn from_bytes(bytes: &[u8], problem: &Problem) -> Result<Tree, Flaw> {
        let mut input = problem.open(&FORMAT, bytes)?;
        let (effort, count) = (input.one()?, input.one::<u32>()?);
        let nodes = (0..count.max(1)).map(|_| Node::read(&mut input, problem, count));
        Ok(Tree::of(effort, nodes.collect::<Result<_, _>>()?))
    }
}
