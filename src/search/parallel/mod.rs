//! Young Brothers Wait with work stealing: how the threads of one search share its moves.

#[cfg(feature = "lockstep")]
pub(crate) mod lockstep;
mod siblings;
pub(super) mod split;
pub(super) mod team;
