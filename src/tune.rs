//! Temporary knobs for experiments.
use std::sync::atomic::{AtomicI32, Ordering};
pub(crate) static KNOBS: [AtomicI32; 64] = [const { AtomicI32::new(i32::MIN) }; 64];
#[inline(always)]
pub(crate) fn knob(index: usize, default: i32) -> i32 {
    let value = KNOBS[index].load(Ordering::Relaxed);
    if value == i32::MIN { default } else { value }
}
pub(crate) fn load() {
    for pair in std::env::var("KNOBS").unwrap_or_default().split(',') {
        if let Some((index, value)) = pair.split_once('=') {
            KNOBS[index.parse::<usize>().unwrap()].store(value.parse().unwrap(), Ordering::Relaxed);
        }
    }
}
pub(crate) const FAST: bool = option_env!("FAST").is_some();
pub(crate) const SLIM: bool = FAST || option_env!("SLIM").is_some();
