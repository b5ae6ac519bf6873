//! A run's settings as the flags that would ask for them.

use std::fmt::Display;

use crate::engine::Limits;

/// ` --name VALUE`, or nothing.
pub(super) fn option(name: &str, value: Option<impl Display>) -> String {
    value.map_or(String::new(), |value| format!(" --{name} {value}"))
}

pub(super) fn switch(name: &str, is_on: bool) -> String {
    if is_on { format!(" --{name}") } else { String::new() }
}

pub(super) fn limit_options(limits: Option<Limits>) -> String {
    let Limits { depth, move_time, nodes, confidence, .. } = limits.unwrap_or_default();
    let time = move_time.map(|time| time.as_millis());
    let confidence = option("confidence", confidence);
    [option("depth", depth), option("movetime", time), option("nodes", nodes), confidence].concat()
}
