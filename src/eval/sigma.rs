//! How far a deep search's score strays from a shallow one's: what ProbCut needs to know.

use std::array::from_fn;
use std::sync::Arc;

use super::Risk;
use crate::game::Centidiscs;

pub(crate) const SIGMA_TERMS: usize = 8;
/// The model levels off beyond these, where it was not measured.
pub(crate) const MOST_EMPTIES: usize = 56;
const MOST_SHALLOW: usize = 8;
const MOST_GAP: usize = 12;
const LEAST_SIGMA: i16 = 60;
const MOST_SIGMA: i16 = 3000;

/// The standard deviation in hundredths of a disc, as a weighted sum of [`terms`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct SigmaModel {
    /// Against a deeper midgame search.
    pub(crate) midgame: [f32; SIGMA_TERMS],
    /// Against the exact score.
    pub(crate) endgame: [f32; SIGMA_TERMS],
    /// The most empty squares at which that was measured.
    pub(crate) solved_empties: u8,
    /// By the number of empty squares: the mean risk of the positions that were measured.
    pub(crate) risks: [Risk; MOST_EMPTIES + 1],
}

/// `gap` is the plies that the deeper search adds, or 0 against the exact score.
pub(crate) fn terms(empties: u32, shallow: u32, gap: u32) -> [f32; SIGMA_TERMS] {
    let phase = empties.min(MOST_EMPTIES as u32) as f32 / 32.0;
    let known = (shallow.min(MOST_SHALLOW as u32) as f32).sqrt();
    let gap = (gap.min(MOST_GAP as u32) as f32).sqrt();
    [1.0, phase, phase * phase, known, known * phase, gap, gap * phase, gap * known]
}

impl SigmaModel {
    /// Wide enough for the general evaluation.
    pub(crate) const UNTRAINED: SigmaModel = SigmaModel {
        midgame: [350.0, 0.0, 0.0, -70.0, 0.0, 150.0, 0.0, 0.0],
        endgame: [1100.0, 0.0, 0.0, -130.0, 0.0, 0.0, 0.0, 0.0],
        solved_empties: 20,
        risks: [Risk::USUAL; MOST_EMPTIES + 1],
    };

    /// How `risk` compares with that of its phase, in percent.
    pub(crate) fn percent(&self, empties: u32, risk: Risk) -> i32 {
        100 * i32::from(risk.0)
            / i32::from(self.risks[(empties as usize).min(MOST_EMPTIES)].0.max(1))
    }

    pub(crate) fn at(&self, empties: u32, shallow: u32, gap: u32) -> Centidiscs {
        let (weights, empties) = match gap {
            0 => (&self.endgame, empties.min(self.solved_empties.into())),
            _ => (&self.midgame, empties),
        };
        let products = terms(empties, shallow, gap)
            .into_iter()
            .zip(weights)
            .map(|(term, weight)| term * weight);
        // The cast makes zero of a sum that is not a number.
        Centidiscs((products.sum::<f32>() as i16).clamp(LEAST_SIGMA, MOST_SIGMA).into())
    }
}

/// A [`SigmaModel`], worked out once for every case at [`Risk::USUAL`].
#[derive(Clone)]
pub(crate) struct Sigma {
    pub(crate) model: SigmaModel,
    /// By empty squares, shallow depth and gap.
    table: Arc<[[[i16; MOST_GAP + 1]; MOST_SHALLOW + 1]; MOST_EMPTIES + 1]>,
}

impl Sigma {
    pub(crate) fn new(model: SigmaModel) -> Sigma {
        let table = from_fn(|empties| {
            let percent = model.percent(empties as u32, Risk::USUAL);
            let sigma = |shallow, gap| model.at(empties as u32, shallow, gap).percent(percent).0;
            from_fn(|shallow| {
                from_fn(|gap| sigma(shallow as u32, gap as u32).min(MOST_SIGMA.into()) as i16)
            })
        });
        Sigma { model, table: Arc::new(table) }
    }

    /// Between searches of `shallow` and of `deep` plies.
    #[inline(always)]
    pub(crate) fn midgame(&self, empties: u32, shallow: u32, deep: u32) -> Centidiscs {
        let by_shallow = &self.table[(empties as usize).min(MOST_EMPTIES)];
        let by_gap = &by_shallow[(shallow as usize).min(MOST_SHALLOW)];
        Centidiscs(by_gap[((deep - shallow) as usize).min(MOST_GAP)].into())
    }

    /// Between a search of `shallow` plies and the exact score.
    #[inline(always)]
    pub(crate) fn endgame(&self, empties: u32, shallow: u32) -> Centidiscs {
        self.midgame(empties, shallow, shallow)
    }
}
