//! The weights file; `docs/training.md` describes it.

use std::io::{self, Read};
use std::path::Path;
use std::sync::Arc;

use super::Evaluator;
use super::layers::{HIDDEN, Row, WIDTH};
use super::layout::{Layout, Patterns};
use super::network::{Network, PLIES_PER_STACK};
use super::order::{FEATURES, Order, PHASES};
use super::sigma::{Sigma, SigmaModel, TERMS};
use super::tempo::{TEMPO_PHASES, Tempo};
use crate::game::{Rules, Square};
use crate::platform::files;
#[cfg(feature = "tools")]
use crate::platform::frame::Writer;
use crate::platform::frame::{Format, FrameError, Reader};

const FORMAT: Format = Format { name: "weights", signature: *b"OFLKWGTS", version: 3 };
/// More than the largest patterns need.
const MOST_BYTES: u64 = 64 << 20;
/// What this build's code is made for.
const DIMENSIONS: [(&str, usize); 7] = [
    ("accumulator lanes", WIDTH),
    ("hidden units", HIDDEN),
    ("plies to a layer stack", PLIES_PER_STACK),
    ("ordering features", FEATURES),
    ("ordering phases", PHASES),
    ("ProbCut terms", TERMS),
    ("tempo phases", TEMPO_PHASES),
];
/// Version 1 states no dimensions, and has no tempo and no patterns of moves.
const FIRST_DIMENSIONS: [u16; 7] = [64, 32, 8, 16, 64, 8, 101];
const FIRST_PATTERNS: [u8; 3] = [8, 0, 1];
const BAD_PATTERN: FrameError = FrameError::Damaged("a pattern does not fit the board");

#[derive(Debug, thiserror::Error)]
pub(crate) enum WeightsError {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error(transparent)]
    Frame(#[from] FrameError),
    #[error("it has {found} {name}, and this build needs {needed}")]
    Dimension { name: &'static str, found: u16, needed: usize },
}

impl Evaluator {
    pub(crate) fn load(path: &Path) -> Result<Evaluator, WeightsError> {
        let mut bytes = Vec::new();
        files::open(path)?.take(MOST_BYTES).read_to_end(&mut bytes)?;
        Evaluator::from_bytes(&bytes)
    }

    pub(crate) fn from_bytes(bytes: &[u8]) -> Result<Evaluator, WeightsError> {
        let mut file = Reader(bytes);
        let (version, mut input) = FORMAT.open_versioned(&mut file)?;
        file.finish()?;
        let (is_first, rules) = (version == 1, input.text()?);
        let stated = if is_first { FIRST_DIMENSIONS } else { input.array()? };
        for ((name, needed), found) in DIMENSIONS.into_iter().zip(stated) {
            if usize::from(found) != needed {
                return Err(WeightsError::Dimension { name, found, needed });
            }
        }
        let mut model = SigmaModel {
            midgame: input.array()?,
            endgame: input.array()?,
            ..SigmaModel::UNTRAINED
        };
        let (mut tempo, mut order) = (Tempo::NONE, Order::by_mobility(&rules));
        if !is_first {
            model.solved_empties = input.one()?;
            input.fill(&mut tempo.0)?;
        }
        for weights in order.0.as_flattened_mut() {
            weights.sets = input.array()?;
            weights.margins = input.array()?;
        }
        let network = match input.one::<u8>()? {
            0 => None,
            _ => Some(Arc::new(read_network(&mut input, &rules, is_first)?)),
        };
        let bare_tempo = if version < 3 { Tempo::NONE } else { Tempo(input.array()?) };
        input.finish()?;
        Ok(Evaluator { network, rules, order, sigma: Sigma::new(model), tempo, bare_tempo })
    }

    #[cfg(feature = "tools")]
    pub(crate) fn to_bytes(&self) -> Vec<u8> {
        let mut out = self.what_searches_use();
        out.all(&self.bare_tempo.0);
        FORMAT.frame(out)
    }

    /// By this, data files and checkpoints know the weights that they were begun with. Those of
    /// every version must go on, so it stays the checksum of a file of version 2.
    #[cfg(feature = "tools")]
    pub(crate) fn fingerprint(&self) -> u32 {
        crc32fast::hash(&Format { version: 2, ..FORMAT }.frame(self.what_searches_use()))
    }

    #[cfg(feature = "tools")]
    fn what_searches_use(&self) -> Writer {
        let mut out = Writer::default();
        out.text(&self.rules.to_string());
        out.all(&DIMENSIONS.map(|(_, size)| size as u16));
        out.all(&self.sigma.model.midgame);
        out.all(&self.sigma.model.endgame);
        out.one(self.sigma.model.solved_empties);
        out.all(&self.tempo.0);
        for weights in self.order.0.as_flattened() {
            out.all(&weights.sets);
            out.all(&weights.margins);
        }
        out.one(u8::from(self.network.is_some()));
        if let Some(network) = &self.network {
            write_network(&mut out, network);
        }
        out
    }
}

impl Patterns {
    pub(crate) fn read(input: &mut Reader) -> Result<Patterns, FrameError> {
        let counts = input.array()?;
        Patterns::read_counted(input, counts)
    }

    fn read_counted(
        input: &mut Reader,
        [discs, moves, chunks]: [u8; 3],
    ) -> Result<Patterns, FrameError> {
        let mut pattern = |_| {
            let squares = (0..input.one::<u8>()?).map(|_| {
                let [column, row] = input.array()?;
                Square::new(column, row).ok_or(BAD_PATTERN)
            });
            squares.collect::<Result<Vec<_>, _>>()
        };
        Ok(Patterns {
            discs: (0..discs).map(&mut pattern).collect::<Result<_, _>>()?,
            moves: (0..moves).map(&mut pattern).collect::<Result<_, _>>()?,
            move_chunks: chunks != 0,
        })
    }

    #[cfg(feature = "tools")]
    pub(crate) fn write(&self, out: &mut Writer) {
        out.all(&[self.discs.len() as u8, self.moves.len() as u8, u8::from(self.move_chunks)]);
        for pattern in self.discs.iter().chain(&self.moves) {
            out.one(pattern.len() as u8);
            pattern.iter().for_each(|square| out.all(&[square.column(), square.row()]));
        }
    }
}

fn read_network(
    input: &mut Reader,
    rules: &Rules,
    is_first: bool,
) -> Result<Network, WeightsError> {
    let patterns = if is_first {
        Patterns::read_counted(input, FIRST_PATTERNS)
    } else {
        Patterns::read(input)
    };
    let layout = Layout::new(rules, patterns?).ok_or(BAD_PATTERN)?;
    let mut network = Network::blank(layout, rules.grid().count())?;
    // The first search waits for this loop, which is vectorised only if it reads the rows in place.
    let stored = bytemuck::cast_slice(input.bytes(network.rows.len() * WIDTH)?);
    for (row, weights) in network.rows.iter_mut().zip(stored) {
        *row = Row::new(weights);
    }
    for ply in &mut network.plies {
        input.fill(&mut ply.biases)?;
        ply.output_bias = input.one()?;
    }
    for stack in &mut network.stacks {
        input.fill(stack.hidden_weights.as_flattened_mut().as_flattened_mut())?;
        input.fill(&mut stack.hidden_biases)?;
        input.fill(&mut stack.output_weights)?;
        input.fill(&mut stack.skip_weights)?;
    }
    Ok(network)
}

#[cfg(feature = "tools")]
fn write_network(out: &mut Writer, network: &Network) {
    network.layout.patterns().write(out);
    network.rows.iter().for_each(|row| out.all(&row.weights()));
    for ply in &network.plies {
        out.all(&ply.biases);
        out.one(ply.output_bias);
    }
    for stack in &network.stacks {
        out.all(stack.hidden_weights.as_flattened().as_flattened());
        out.all(&stack.hidden_biases);
        out.all(&stack.output_weights);
        out.all(&stack.skip_weights);
    }
}

#[cfg(all(test, feature = "tools"))]
mod tests {
    use super::*;

    const FIRST: &[u8] = include_bytes!("../../tests/fixtures/version-1.weights");

    #[test]
    fn weights_of_version_1_lose_nothing_in_the_present_one() {
        let first = Evaluator::from_bytes(FIRST).unwrap();
        let second = Evaluator::from_bytes(&first.to_bytes()).unwrap();
        assert!((&second.order, second.sigma.model) == (&first.order, first.sigma.model));
        let rows = second.network.as_ref().unwrap().rows.len() * WIDTH;
        assert!(
            second.tempo == Tempo::NONE
                && FORMAT.frame(second.what_searches_use()).ends_with(&FIRST[FIRST.len() - rows..])
        );
    }

    #[test]
    fn weights_of_other_dimensions_are_refused_by_the_one_that_differs() {
        let mut payload = Writer::default();
        payload.text("othello");
        payload.all(&[128u16, 32, 8, 16, 64, 8, 101]);
        let error = Evaluator::from_bytes(&FORMAT.frame(payload)).err().unwrap();
        assert_eq!(error.to_string(), "it has 128 accumulator lanes, and this build needs 64");
    }
}
