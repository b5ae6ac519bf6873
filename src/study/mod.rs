//! What people ask of games: judging one, finding some, and practising on them.

pub(crate) mod archive;
pub(crate) mod drill;
pub(crate) mod review;
