//! The layered network in an earlier release's unfinished fit.

use std::sync::Arc;

use super::patterns::{CORNER, MIDDLE_OF_EDGE, diagonal, on_board, row};
use crate::eval::Judge;
use crate::eval::layered::{Features, HIDDEN, LANES, Layered, stack_of};
use crate::eval::weights_file::write_patterns;
use crate::game::Rules;
use crate::platform::frame::{FrameError, Reader, Writer};

/// The floating-point numbers of a stack of layers and of a ply's biases.
const STACK_NUMBERS: usize = HIDDEN * LANES + LANES + 2 * HIDDEN;
const PLY_NUMBERS: usize = 2 * LANES;

/// The network in a checkpoint of `version` 1 or 2, quantised as that release would have done it.
pub(super) fn from_checkpoint(
    input: &mut Reader,
    version: u32,
    rules: &Rules,
) -> Result<Judge, FrameError> {
    let squares = rules.grid().count();
    let stack_count = stack_of(squares | 1) + 1;
    let dense = stack_count * STACK_NUMBERS + (squares + 1) * PLY_NUMBERS;
    let features = if version == 1 {
        let bytes = |rows: usize| (rows * (LANES + 1) + 3 * dense + 1) * size_of::<f32>();
        let fits = |features: &Features| {
            features.selection(rules).is_ok_and(|selection| bytes(selection.rows) == input.0.len())
        };
        first_features(rules)
            .find(fits)
            .ok_or(FrameError::Damaged("its network does not fit the board"))?
    } else {
        let counts = input.array()?;
        Features::read(input, counts)?
    };
    let rows = features.selection(rules)?.rows;
    let mut numbers =
        |count: usize| (0..count).map(|_| input.one()).collect::<Result<Vec<f32>, _>>();
    let (weights, _histories) = (numbers(rows * LANES)?, numbers(rows)?);
    let (layers, _moments) = (numbers(dense)?, numbers(2 * dense)?);
    let (stacks, plies) = layers.split_at(stack_count * STACK_NUMBERS);

    // Each factor is what 1.0 is in that kind of weight.
    let (mut out, whole) = (Writer::default(), |number: &f32, one: f32| (number * one).round());
    write_patterns(&mut out, features.discs.iter().chain(&features.moves));
    weights.iter().for_each(|weight| out.one(whole(weight, 256.0) as i8));
    for ply in plies.chunks(PLY_NUMBERS) {
        ply[..LANES].iter().for_each(|bias| out.one(whole(bias, 256.0) as i16));
        out.one(whole(&ply[LANES], 1600.0 * 1024.0) as i32);
    }
    for stack in stacks.chunks(STACK_NUMBERS) {
        let (hidden, rest) = stack.split_at(HIDDEN * LANES);
        for at in 0..HIDDEN * LANES {
            let (unit, lane) = (at / 4 % HIDDEN, at / (4 * HIDDEN) * 4 + at % 4);
            out.one(whole(&hidden[unit * LANES + lane], 64.0) as i8);
        }
        rest[LANES..][..HIDDEN].iter().for_each(|bias| out.one(whole(bias, 8192.0) as i32));
        rest[LANES + HIDDEN..].iter().for_each(|weight| out.one(whole(weight, 1600.0) as i32));
        rest[..LANES].iter().for_each(|weight| out.one(whole(weight, 6400.0) as i16));
    }
    let counts = [features.discs.len(), features.moves.len(), features.move_chunks.into()];
    let network = Layered::read(&mut out.reader(), rules, counts.map(|count| count as u8))?;
    Ok(Judge::Layered(Arc::new(network)))
}

/// Those that a checkpoint of version 1 can have, since it does not state its own.
fn first_features(rules: &Rules) -> impl Iterator<Item = Features> {
    let places = [
        CORNER.into(),
        row(0),
        MIDDLE_OF_EDGE.into(),
        diagonal(0),
        row(1),
        row(2),
        row(3),
        diagonal(1),
    ];
    let smaller = |patterns: &Vec<Vec<_>>| {
        let mut smaller = patterns.clone();
        smaller.iter_mut().max_by_key(|squares| squares.len())?.pop().map(|_| smaller)
    };
    std::iter::successors(
        Some(places.iter().map(|places| on_board(rules, places)).collect()),
        smaller,
    )
    .map(|discs| Features { discs, moves: Vec::new(), move_chunks: true })
}
