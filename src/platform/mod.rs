//! All that needs an operating system: memory for large tables, the clock, threads and files.
//!
//! In WebAssembly a search has one thread, and to open a file is an error.

pub(crate) mod clock;
pub(crate) mod files;
pub(crate) mod frame;
pub(crate) mod storage;
pub(crate) mod table_memory;
pub(crate) mod threads;
