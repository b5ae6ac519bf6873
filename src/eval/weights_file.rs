//! The weights file; `docs/training.md` describes it.

use std::io::{self, Read};
use std::path::Path;
use std::sync::Arc;

use super::layered::{HIDDEN, Layered, PLIES_PER_STACK};
use super::layout::Layout;
use super::network::{Network, WIDTH};
use super::order::{FEATURES, Order, PHASES};
use super::patterns::{BAD_PATTERN, Patterns, read_pattern};
use super::sigma::{SIGMA_TERMS, Sigma, SigmaModel};
use super::tempo::{TEMPO_PHASES, Tempo};
use super::{Evaluator, Judge, Risk};
use crate::game::Rules;
use crate::platform::files;
#[cfg(feature = "tools")]
use crate::platform::frame::Writer;
use crate::platform::frame::{Format, FrameError, Reader};

const FORMAT: Format = Format { name: "weights", signature: *b"OFLKWGTS", version: 3 };
/// More than the largest patterns need.
const MOST_BYTES: u64 = 64 << 20;
/// What this build's code is made for. The second and third are those of a layered network.
const DIMENSIONS: [(&str, usize); 7] = [
    ("lanes in a row", WIDTH),
    ("hidden units", HIDDEN),
    ("plies to a layer stack", PLIES_PER_STACK),
    ("ordering features", FEATURES),
    ("ordering phases", PHASES),
    ("ProbCut terms", SIGMA_TERMS),
    ("tempo phases", TEMPO_PHASES),
];
/// Version 1 states no dimensions, and has no tempo and no patterns of moves.
const FIRST_DIMENSIONS: [u16; 7] = [64, 32, 8, 16, 64, 8, 101];
const FIRST_PATTERNS: [u8; 3] = [8, 0, 1];
/// The kinds of [`Judge`].
const GENERAL: u8 = 0;
const LAYERED: u8 = 1;
const NETWORK: u8 = 2;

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
        let judge = match input.one()? {
            GENERAL => Judge::General,
            LAYERED => {
                let counts = if is_first { FIRST_PATTERNS } else { input.array()? };
                Judge::Layered(Arc::new(Layered::read(&mut input, &rules, counts)?))
            }
            NETWORK => {
                let network = read_network(&mut input, &rules)?;
                model.risks = input.array()?.map(Risk);
                Judge::Network(Arc::new(network))
            }
            _ => return Err(FrameError::Damaged("its kind of network is unknown").into()),
        };
        let bare_tempo = if version < 3 { Tempo::NONE } else { Tempo(input.array()?) };
        input.finish()?;
        Ok(Evaluator { judge, rules, order, sigma: Sigma::new(model), tempo, bare_tempo })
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
        match &self.judge {
            Judge::General => out.one(GENERAL),
            Judge::Layered(network) => {
                out.one(LAYERED);
                out.all(&network.bytes);
            }
            Judge::Network(network) => {
                out.one(NETWORK);
                write_network(&mut out, network);
                out.all(&self.sigma.model.risks.map(|risk| risk.0));
            }
        }
        out
    }
}

pub(crate) fn read_layout(input: &mut Reader, rules: &Rules) -> Result<Layout, FrameError> {
    let mut patterns = Patterns::default();
    for pattern in &mut patterns {
        *pattern = read_pattern(input)?;
    }
    Layout::new(rules, patterns).ok_or(BAD_PATTERN)
}

#[cfg(feature = "tools")]
pub(crate) fn write_patterns<'a>(
    out: &mut Writer,
    patterns: impl IntoIterator<Item = &'a Vec<crate::game::Square>>,
) {
    for pattern in patterns {
        out.one(pattern.len() as u8);
        pattern.iter().for_each(|square| out.all(&[square.column(), square.row()]));
    }
}

fn read_network(input: &mut Reader, rules: &Rules) -> Result<Network, WeightsError> {
    let mut network = Network::blank(read_layout(input, rules)?, rules.grid().count())?;
    let stored = input.bytes(network.rows.len())?;
    network.rows.copy_from_slice(bytemuck::cast_slice(stored));
    for head in &mut network.heads {
        input.fill(head.weights.as_flattened_mut())?;
        input.fill(&mut head.biases)?;
    }
    Ok(network)
}

#[cfg(feature = "tools")]
fn write_network(out: &mut Writer, network: &Network) {
    write_patterns(out, &network.layout.patterns);
    out.all(&network.rows);
    for head in &network.heads {
        out.all(head.weights.as_flattened());
        out.all(&head.biases);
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
        let Judge::Layered(network) = &second.judge else { panic!() };
        let rows = network.bytes.len() - FIRST_PATTERNS.len();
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
        assert_eq!(error.to_string(), "it has 128 lanes in a row, and this build needs 64");
    }
}
