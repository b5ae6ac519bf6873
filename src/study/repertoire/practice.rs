//! Practising a repertoire by Leitner's boxes: what was missed comes back until it is known.

use std::collections::BTreeMap;

use fastrand::Rng;
use serde::{Deserialize, Serialize};

use super::lines::{Folded, Node, Repertoire};
use crate::game::{IllegalMove, Move, Position};
use crate::record::Game;

/// A missed position goes to box 0, and each right answer moves a position up by one.
const UNSEEN: u8 = 1;
const KNOWN: u8 = 4;

/// The box of each position that has been asked. It is keyed by the board, so it outlasts changes
/// to the repertoire.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct Progress(BTreeMap<String, u8>);

impl Progress {
    fn box_of(&self, position: &Position) -> u8 {
        self.0.get(&Folded::of(position).0.to_string()).copied().unwrap_or(UNSEEN)
    }

    pub(crate) fn note(&mut self, position: &Position, is_right: bool) {
        let next = if is_right { self.box_of(position).saturating_add(1).min(KNOWN) } else { 0 };
        self.0.insert(Folded::of(position).0.to_string(), next);
    }

    /// The box of one position alone.
    pub(crate) fn at(&self, position: &Position) -> Progress {
        Progress([(Folded::of(position).0.to_string(), self.box_of(position))].into())
    }

    #[cfg(feature = "tools")]
    pub(crate) fn update(&mut self, news: Progress) {
        self.0.extend(news.0);
    }
}

/// One line of a repertoire as it is being played. Its fields are all its state.
pub(crate) struct Rehearsal {
    /// Which line it is.
    pub(crate) number: usize,
    /// The moves so far.
    pub(crate) line: Game,
}

impl Repertoire {
    /// Where a line is taken up: after the last place at which it is not the player's first choice,
    /// since the player could otherwise steer clear of it for ever.
    fn first_asked(&self, line: &[usize]) -> usize {
        let is_second_choice = |step: &[usize]| {
            let node = &self.nodes[step[0]];
            node.position.side_to_move() == self.side && node.children[0] != step[1]
        };
        let asks_after = |ply: usize| {
            line[ply + 1..line.len() - 1].iter().any(|&it| self.asks(&self.nodes[it].position))
        };
        let mut forks = line
            .windows(2)
            .enumerate()
            .filter(|&(ply, step)| is_second_choice(step) && asks_after(ply));
        forks.next_back().map_or(0, |(ply, _)| ply + 1)
    }

    /// The lowest box of each line's questions.
    fn boxes(&self, progress: &Progress) -> Vec<u8> {
        let of_node =
            |node: &Node| self.asks(&node.position).then(|| progress.box_of(&node.position));
        let boxes = Vec::from_iter(self.nodes.iter().map(of_node));
        let lowest = |line: &Vec<usize>| {
            line[self.first_asked(line)..line.len() - 1].iter().filter_map(|&it| boxes[it]).min()
        };
        self.lines.iter().map(|line| lowest(line).unwrap_or(KNOWN)).collect()
    }

    /// How many lines hold a position that was missed when it was last asked.
    pub(crate) fn lines_missed(&self, progress: &Progress) -> usize {
        self.boxes(progress).into_iter().filter(|&it| it == 0).count()
    }

    /// One of the least known lines, but not `last` again at once. `None` if there is no line.
    pub(crate) fn next_line(
        &self,
        progress: &Progress,
        last: Option<usize>,
        random: &mut Rng,
    ) -> Option<Rehearsal> {
        let boxes = self.boxes(progress).into_iter().enumerate();
        let ranks =
            boxes.map(|(number, known)| (Some(number) == last, known, random.u32(..), number));
        let (.., number) = ranks.min()?;
        let places = &self.lines[number];
        let mut line = Game::new(self.nodes[places[0]].position);
        for &place in &places[1..=self.first_asked(places)] {
            line.play(self.move_to(&line.position(), place)?).ok()?;
        }
        Some(Rehearsal { number, line })
    }
}

impl Rehearsal {
    /// The move that goes on with the line, or with whichever other the player has chosen. `None` at its end.
    pub(crate) fn due(&self, repertoire: &Repertoire) -> Option<Move> {
        let (position, line) = (self.line.position(), repertoire.lines.get(self.number)?);
        let place = repertoire.place_of(&position)?;
        let next = match line.iter().position(|&it| it == place) {
            Some(ply) => line.get(ply + 1),
            None => repertoire.nodes[place].children.first(),
        };
        repertoire.move_to(&position, *next?)
    }

    /// Makes the next move if it is the opponent's or leaves no choice.
    pub(crate) fn reply(&mut self, repertoire: &Repertoire) -> Option<Move> {
        let played = self.due(repertoire).filter(|_| !repertoire.asks(&self.line.position()))?;
        self.line.play(played).ok().map(|()| played)
    }

    /// Whether the player's move is one of the repertoire's. If so it is made; otherwise the one that was due.
    pub(crate) fn answer(
        &mut self,
        repertoire: &Repertoire,
        played: Move,
    ) -> Result<bool, IllegalMove> {
        let position = self.line.position();
        let after = Folded::of(&position.play(played)?);
        let is_alike =
            |own: Move| position.play(own).is_ok_and(|child| Folded::of(&child) == after);
        let is_right = repertoire.moves(&position).into_iter().any(is_alike);
        self.line.play(self.due(repertoire).filter(|_| !is_right).unwrap_or(played))?;
        Ok(is_right)
    }
}
