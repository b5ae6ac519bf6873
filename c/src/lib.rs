//! Outflank for C. The doc comments become those of `include/outflank.h`.

#[cfg(panic = "abort")]
compile_error!("a panic would end the caller's process; build with `--profile unwind`");

mod boundary;
mod engine;
mod position;
mod report;

use std::ffi::c_char;

/// The library's version, such as "0.2.0".
#[unsafe(no_mangle)]
pub extern "C" fn outflank_version() -> *const c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}
