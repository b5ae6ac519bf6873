//! The analysis board in the browser: a server on the loopback, and the page that it serves.
//!
//! The page keeps the game and draws it. Whatever needs the rules, a record or a search, it asks
//! for by a call, which `calls.rs` lists.

mod assets;
mod calls;
mod drill;
mod explore;
mod guard;
mod hall;
mod server;
mod shelf;
mod study;
mod tabs;
mod thinking;

pub(crate) use hall::Launch;
pub(crate) use server::Server;
