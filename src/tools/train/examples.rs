//! Turning games into positions, each with the score to learn.

use super::TrainError;
use super::data::{Batch, Label, Turn};
use super::dataset::{Content, Data, Piece};
use super::labels::Labelled;
use crate::game::bits::{Bits, Board};
use crate::game::kernel::vectorised;
use crate::game::variant::Variant;
use crate::game::{Move, Position};
use crate::platform::frame::{FrameError, Reader};

/// One game in this many is kept out of fitting, to measure the error on.
const HELD_OUT_EVERY: u64 = 100;
/// These hold out 200,000 positions, which give the error to a hundredth of a disc.
const HELD_OUT_PIECES: usize = 2000;
/// The lambda of TD(lambda): how much of a position's target comes from the next position's, and
/// so from the exact scores at the end of the game. The rest is its own search score.
const FUTURE_WEIGHT: f32 = 0.8;
/// Positions with fewer empty squares are solved and seldom evaluated; few of them are kept.
const SELDOM_EVALUATED: u32 = 8;

#[derive(Clone, Copy)]
#[repr(C, packed(2))]
pub(super) struct Example<B> {
    pub(super) board: Board<B>,
    /// In hundredths of a disc.
    pub(super) target: i16,
}

pub(super) struct Examples<B> {
    pub(super) fitted: Vec<Example<B>>,
    pub(super) held_out: Vec<Example<B>>,
}

impl<B: Bits> Examples<B> {
    pub(super) fn of<'a, V: Variant<Bits = B>>(
        variant: V,
        data: &Data,
        pieces: impl IntoIterator<Item = &'a Piece>,
    ) -> Result<Self, TrainError> {
        let mut examples = Examples { fitted: Vec::new(), held_out: Vec::new() };
        for piece in pieces {
            let bytes = data.read(piece)?;
            match piece.content {
                Content::Games => Batch::read(&mut Reader(&bytes))
                    .and_then(|batch| examples.add_games(variant, &batch))
                    .map_err(TrainError::frame(data.path_of(piece)))?,
                Content::Positions => examples.add_positions(bytemuck::cast_slice(&bytes)),
            }
        }
        Ok(examples)
    }

    /// Positions that no fit learns from: all of them, or enough.
    pub(super) fn held_out<V: Variant<Bits = B>>(
        variant: V,
        data: &Data,
    ) -> Result<Vec<Example<B>>, TrainError> {
        data.some_pieces(HELD_OUT_PIECES).try_fold(Vec::new(), |mut held_out, piece| {
            held_out.extend(Examples::of(variant, data, [piece])?.held_out);
            Ok(held_out)
        })
    }

    fn list_for(&mut self, number: u64) -> &mut Vec<Example<B>> {
        if number.is_multiple_of(HELD_OUT_EVERY) { &mut self.held_out } else { &mut self.fitted }
    }

    fn add_games<V: Variant<Bits = B>>(
        &mut self,
        variant: V,
        batch: &Batch,
    ) -> Result<(), FrameError> {
        let (start, mut boards) = (Position::start(batch.rules).board(), Vec::new());
        for (offset, game) in (0..).zip(&batch.games) {
            let replayed = &mut boards;
            vectorised!(variant.kernel(), replay(variant, start, game, replayed))
                .ok_or(FrameError::Damaged("a move is illegal"))?;
            let (list, mut following) =
                (self.list_for(batch.first_game.wrapping_add(offset)), 0.0f32);
            for (turn, &board) in game.iter().zip(&boards).rev() {
                let future =
                    if turn.deviates || turn.label == Label::Exact { 0.0 } else { FUTURE_WEIGHT };
                following = f32::from(turn.score) * (1.0 - future) - following * future;
                if turn.label != Label::None
                    && (turn.played != Move::Pass || variant.moves(board).any())
                {
                    list.push(Example { board, target: following.round() as i16 });
                }
            }
        }
        Ok(())
    }

    fn add_positions(&mut self, positions: &[Labelled]) {
        for (number, &Labelled { own, foe, score }) in (1..).zip(positions) {
            let board = Board { own, foe }.map(B::from_wide);
            self.list_for(number).push(Example { board, target: score });
        }
    }

    /// Drops at random the fitted examples that the network has least use for.
    pub(super) fn thinned<V: Variant<Bits = B>>(
        mut self,
        variant: V,
        random: &mut fastrand::Rng,
    ) -> Self {
        let share = |board| kept_share(variant.empties(board).count(), variant.size());
        self.fitted.retain(|example| random.f32() < share(example.board));
        self
    }

    /// All of them, by the number of empty squares.
    pub(super) fn by_empties<V: Variant<Bits = B>>(self, variant: V) -> Vec<Vec<Example<B>>> {
        let mut lists = vec![Vec::new(); variant.size() as usize + 1];
        for example in self.fitted.into_iter().chain(self.held_out) {
            lists[variant.empties(example.board).count() as usize].push(example);
        }
        lists
    }
}

/// All phases share the network's rows, so the opening, where few searches end, gets fewer examples.
fn kept_share(empties: u32, squares: i32) -> f32 {
    let left = empties as f32 / squares as f32;
    if empties < SELDOM_EVALUATED { 0.125 } else { (2.25 - 2.5 * left).max(0.25) }
}

/// Fills `boards` with the position before each turn; `None` if a move is illegal.
#[inline(always)]
fn replay<V: Variant>(
    variant: V,
    mut board: Board<V::Bits>,
    game: &[Turn],
    boards: &mut Vec<Board<V::Bits>>,
) -> Option<()> {
    boards.clear();
    for turn in game {
        boards.push(board);
        let moves = variant.moves(board);
        if !moves.any() {
            board = variant.after_forced_pass(board).filter(|_| turn.played == Move::Pass)?;
            continue;
        }
        let (square, mut next) = (turn.played.square().map_or(moves, |square| square.bit()), None);
        variant.for_each_child(
            board,
            moves & square,
            #[inline(always)]
            |step, child| {
                next = next.or((step.to_move::<V::Bits>() == turn.played).then_some(child));
            },
        );
        board = next?;
    }
    Some(())
}
