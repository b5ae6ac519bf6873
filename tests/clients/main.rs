//! Whole games driven by real clients. `make test-clients` installs them and runs these.

#[allow(dead_code)]
#[path = "../protocols/games.rs"]
mod games;
#[allow(dead_code)]
#[path = "../protocols/process.rs"]
mod process;

mod desktop;
mod othellotk;
mod pyffish;
mod quarry;
mod referee;
mod uci2wb;
mod xboard;
