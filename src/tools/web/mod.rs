//! The analysis board in the browser: a server on the loopback, the page that it serves, and the
//! folder in which the page's games are kept. `study::board` answers what the page asks.

mod assets;
mod folder;
mod guard;
mod opener;
mod server;

pub(crate) use folder::Folder;
pub(crate) use opener::open_in_browser;
pub(crate) use server::Server;
