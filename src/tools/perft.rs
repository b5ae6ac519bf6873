//! Counting the lines of play on several threads.

use std::io;

use crate::game::Position;
use crate::tools::jobs::Pool;

/// Subtrees this shallow take well under a millisecond, and are not split between threads.
const SMALLEST_SPLIT_DEPTH: u32 = 6;
/// Enough subtrees that no thread is left alone with a long one at the end.
const SUBTREES_PER_THREAD: usize = 64;

pub(crate) fn perft(position: &Position, mut depth: u32, threads: usize) -> io::Result<u64> {
    let mut subtrees = vec![*position];
    while depth > SMALLEST_SPLIT_DEPTH && subtrees.len() < threads * SUBTREES_PER_THREAD {
        let (finished, open): (Vec<_>, Vec<_>) = subtrees.into_iter().partition(Position::is_over);
        let children = open.iter().flat_map(Position::children).map(|(_, child)| child);
        subtrees = children.chain(finished).collect();
        depth -= 1;
    }
    let workers = vec![move |subtree: Position| subtree.perft(depth); threads.min(subtrees.len())];
    Pool::spawn(workers)?.in_order(subtrees.into_iter(), SUBTREES_PER_THREAD).sum()
}
