//! The engine loop, driven through its pipes as GUIs drive it.

mod book;
mod cassio;
mod cecp;
mod dialects;
mod dialogue;
mod edax;
mod games;
mod ggs;
mod gtp;
mod launch;
mod limits;
mod native;
mod nboard;
mod process;
mod recorded;
mod refusals;
mod seeds;
mod storm;
