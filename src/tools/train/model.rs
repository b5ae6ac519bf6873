//! The network as it learns, with all that learning changes.

use std::{io, thread};

use bytemuck::{Pod, Zeroable};

use crate::eval::head::{LINKS, OUTPUTS, Output, Term};
use crate::eval::layout::Layout;
use crate::eval::network::WIDTH;
use crate::platform::table_memory::TableMemory;

/// A number for each lane, aligned so that no vector straddles two cache lines.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub(super) struct Lanes(pub(super) [f32; WIDTH]);

impl Lanes {
    pub(super) const ZERO: Lanes = Lanes([0.0; WIDTH]);

    #[inline(always)]
    pub(super) fn add_scaled(&mut self, scale: f32, lanes: &Lanes) {
        for lane in 0..WIDTH {
            self.0[lane] += scale * lanes.0[lane];
        }
    }

    #[inline(always)]
    pub(super) fn add_product(&mut self, one: &Lanes, other: &Lanes) {
        for lane in 0..WIDTH {
            self.0[lane] += one.0[lane] * other.0[lane];
        }
    }

    /// In halves, which vectors can add.
    #[inline(always)]
    pub(super) fn sum(mut self) -> f32 {
        for step in (0..WIDTH.ilog2()).rev() {
            for lane in 0..1 << step {
                self.0[lane] += self.0[lane + (1 << step)];
            }
        }
        self.0[0]
    }
}

/// A number for each weight of a head: those of each link, and then the outputs' biases.
pub(super) type Dense = [Lanes; LINKS.len() + 1];
pub(super) const BIASES: usize = LINKS.len();
const ZEROS: Dense = [Lanes::ZERO; LINKS.len() + 1];
const _: () = assert!(OUTPUTS <= WIDTH);

/// The middle of the numbers in the rows that stand for zero.
pub(super) const ROW_ZERO: i16 = 0x80;

/// The heads learn together, so that few examples go far: they move along one straight line for
/// each stretch of this many plies, of either parity.
const KNOT_PLIES: usize = 8;

/// The directions in which the head for `empties` moves, each with its share. The first moves all.
#[inline(always)]
pub(super) fn directions(empties: usize) -> [(usize, f32); 3] {
    let below = 1 + empties / KNOT_PLIES * 2 + empties % 2;
    let beyond = (empties % KNOT_PLIES) as f32 / KNOT_PLIES as f32;
    [(0, 1.0), (below, 1.0 - beyond), (below + 2, beyond)]
}

pub(super) struct Model {
    pub(super) layout: Layout,
    /// The high byte is the network's weight, and the low one collects the steps that are smaller.
    pub(super) rows: TableMemory<i16>,
    /// Adagrad's sum of the squared gradients that each row has seen.
    pub(super) row_history: Vec<f32>,
    /// By the number of empty squares.
    pub(super) heads: Vec<Dense>,
    /// Those of the heads, in the batch so far.
    pub(super) gradients: Vec<Dense>,
    /// For each of the [`directions`], Adam's running means of the gradients and of their squares.
    pub(super) moments: Vec<[Dense; 2]>,
    /// Without squares and products, the score is linear in the patterns.
    pub(super) linear: bool,
}

impl Model {
    pub(super) fn zeros(layout: Layout, squares: usize, linear: bool) -> io::Result<Model> {
        Ok(Model {
            rows: TableMemory::new(layout.rows() * WIDTH)?,
            row_history: vec![0.0; layout.rows()],
            layout,
            heads: vec![ZEROS; squares + 1],
            gradients: vec![ZEROS; squares + 1],
            moments: vec![[ZEROS; 2]; directions(squares | 1)[2].0 + 1],
            linear,
        })
    }

    /// Whether the weights of a link stay zero.
    #[inline(always)]
    pub(super) fn lacks(&self, link: usize) -> bool {
        self.linear && LINKS.get(link).is_some_and(|&link| link != (Term::Total, Output::Score))
    }

    /// All heads start alike, so that a lane comes to mean the same in every phase.
    pub(super) fn randomise(&mut self, random: &mut fastrand::Rng) {
        let mut head = ZEROS;
        for (at, link) in LINKS.into_iter().enumerate().filter(|(at, _)| !self.lacks(*at)) {
            head[at].0.fill_with(|| match link {
                (_, Output::Error) => 0.0,
                (Term::Total, _) | (_, Output::Factor | Output::Cofactor) => {
                    (random.f32() - 0.5) * 0.2
                }
                (_, Output::Score) => {
                    if random.bool() {
                        0.35
                    } else {
                        -0.35
                    }
                }
            });
        }
        self.heads.fill(head);
        self.rows.fill_with(|| ROW_ZERO + random.i16(-320..320));
    }

    pub(super) fn squares(&self) -> usize {
        self.heads.len() - 1
    }

    /// All that learning changes.
    pub(super) fn state(&mut self) -> (&mut [i16], [&mut [f32]; 3]) {
        let [heads, moments] = [&mut self.heads[..], self.moments.as_flattened_mut()];
        let [heads, moments] = [heads, moments].map(bytemuck::cast_slice_mut);
        (&mut self.rows, [&mut self.row_history, heads, moments])
    }

    /// Takes the state of a model of the same shape.
    pub(super) fn copy(&mut self, other: &mut Model) {
        let ((rows, parts), (other_rows, others)) = (self.state(), other.state());
        rows.copy_from_slice(other_rows);
        parts.into_iter().zip(others).for_each(|(to, from)| to.copy_from_slice(from));
    }

    /// Makes itself and all `others` the mean of the first `count` of them, with a thread for each.
    pub(super) fn average(&mut self, others: &mut [Model], count: usize) -> io::Result<()> {
        if others.is_empty() {
            return Ok(());
        }
        // A thread's share is the same stretch of every model, part by part.
        let threads = 1 + others.len();
        let mut shares =
            Vec::from_iter((0..threads).map(|_| (Vec::new(), <[Vec<_>; 3]>::default())));
        for model in [self].into_iter().chain(others) {
            let (rows, parts) = model.state();
            for (share, stretch) in shares.iter_mut().zip(stretches(rows, threads)) {
                share.0.push(stretch);
            }
            for (at, part) in parts.into_iter().enumerate() {
                for (share, stretch) in shares.iter_mut().zip(stretches(part, threads)) {
                    share.1[at].push(stretch);
                }
            }
        }
        thread::scope(|scope| {
            shares.into_iter().try_for_each(|(rows, parts)| {
                let work = move || {
                    average(rows, count, nearest);
                    parts.into_iter().for_each(|part| average(part, count, |mean| mean));
                };
                thread::Builder::new().spawn_scoped(scope, work).map(drop)
            })
        })
    }
}

/// The nearest whole number, in a way that the compiler vectorises. `number` must fit.
#[inline(always)]
pub(super) fn nearest(number: f32) -> i16 {
    /// Adding this leaves the whole part in the lowest bits.
    const ALIGN: f32 = (3 << 22) as f32;
    (number + ALIGN).to_bits() as i16
}

fn stretches<T>(numbers: &mut [T], count: usize) -> impl Iterator<Item = &mut [T]> {
    numbers.chunks_mut(numbers.len().div_ceil(count))
}

/// Makes each of `stretches` the mean of the first `count`.
fn average<T: Copy + Into<f32>>(
    mut stretches: Vec<&mut [T]>,
    count: usize,
    narrow: impl Fn(f32) -> T,
) {
    const BLOCK: usize = 1024;
    let length = stretches.first().map_or(0, |stretch| stretch.len());
    for start in (0..length).step_by(BLOCK) {
        let mut sums = [0.0; BLOCK];
        for stretch in &stretches[..count] {
            sums.iter_mut().zip(&stretch[start..]).for_each(|(sum, &number)| *sum += number.into());
        }
        for stretch in &mut stretches {
            for (number, sum) in stretch[start..].iter_mut().zip(&sums) {
                *number = narrow(sum / count as f32);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tools::train::patterns;

    #[test]
    fn every_model_becomes_the_mean_of_those_that_learned() {
        let layout = patterns::layout(&"4x4".parse().unwrap(), 60).unwrap();
        let mut models = [1i16, 2, 6, 100].map(|number| {
            let mut model = Model::zeros(layout.clone(), 16, false).unwrap();
            let (rows, parts) = model.state();
            rows.fill(-number);
            parts.into_iter().for_each(|part| part.fill(number.into()));
            model
        });
        let [first, others @ ..] = &mut models;
        first.average(others, 3).unwrap();
        for (rows, parts) in models.iter_mut().map(Model::state) {
            assert!(rows.iter().all(|&weight| weight == -3));
            assert!(parts.into_iter().flatten().all(|number| *number == 3.0));
        }
    }
}
