//! The sample from which the tempo bonus and the errors of searches are fitted.

use crate::eval::Risk;
use crate::game::Centidiscs;

/// A position's scores at each depth from 0 on, and at the end of the game.
pub(crate) struct Deepened {
    pub(super) empties: u32,
    pub(super) risk: Risk,
    pub(super) scores: Vec<Centidiscs>,
    pub(super) solved: Option<Centidiscs>,
}
