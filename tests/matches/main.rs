//! `outflank match`, run as a user runs it, with mock engines and with Outflank itself.

mod adjudication;
mod builds;
mod calls;
mod config;
mod fairness;
mod faults;
mod games;
mod instant_engine;
mod mock;
mod openings;
mod peers;
mod saving;
mod standings;
mod workspace;
