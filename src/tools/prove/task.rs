//! One search that needs nothing but the proof's rules, and its name, which says all about it.

use super::cost::Claim;
use super::problem::{Key, Problem};
use crate::game::bits::Board;
use crate::game::{Color, Discs};
use crate::platform::frame::{FrameError, Reader, Writer};

/// The confidence of a task that proves what it finds, in percent.
pub(super) const EXACT: u8 = 100;

/// Asks for the score if it is inside the window, and otherwise for the side on which it lies.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Task {
    pub(super) key: Key,
    pub(super) window: [Discs; 2],
    /// In percent. Below [`EXACT`] the task is a scout.
    pub(super) confidence: u8,
}

impl Task {
    /// Check digits, the board, the side to move, the window and the confidence.
    pub(super) fn name(&self, problem: &Problem) -> String {
        let Task { key: Key { board, side }, window: [Discs(alpha), Discs(beta)], confidence } =
            *self;
        let side = if side == Color::Black { 'b' } else { 'w' };
        let rest = format!("{:x}_{:x}_{side}_{alpha}_{beta}_{confidence}", board.own, board.foe);
        format!("{:08x}_{rest}", crc32fast::hash(rest.as_bytes()) ^ problem.stamp)
    }

    /// `None` unless it is the name of a task of this proof.
    pub(super) fn parse(name: &str, problem: &Problem) -> Option<Task> {
        let [_, own, foe, side, alpha, beta, confidence] = Vec::from_iter(name.split('_'))[..]
        else {
            return None;
        };
        let [own, foe] = [own, foe].map(|digits| u128::from_str_radix(digits, 16).ok());
        let side = if side == "b" { Color::Black } else { Color::White };
        let [alpha, beta] = [alpha, beta].map(|it| Some(Discs(it.parse::<i8>().ok()?.into())));
        let key = Key { board: Board { own: own?, foe: foe? }, side };
        let task = Task { key, window: [alpha?, beta?], confidence: confidence.parse().ok()? };
        (task.name(problem) == name).then_some(task)
    }

    /// Whether its result will tell if `claim` holds.
    pub(super) fn decides(&self, claim: Claim) -> bool {
        let [alpha, beta] = self.window;
        let edge = if claim.is_lower_bound { alpha } else { beta };
        (alpha..=beta).contains(&claim.score) && claim.score != edge
    }

    pub(super) fn write(&self, out: &mut Writer) {
        self.key.write(out);
        out.all(&self.window.map(|score| score.0 as i8));
        out.one(self.confidence);
    }

    pub(super) fn read(input: &mut Reader) -> Result<Task, FrameError> {
        let (key, window) = (Key::read(input)?, input.array::<i8, 2>()?);
        Ok(Task { key, window: window.map(|score| Discs(score.into())), confidence: input.one()? })
    }
}
