//! Progress on standard error.

use std::fmt::Write;

use indicatif::{HumanDuration, ProgressBar, ProgressState, ProgressStyle};

/// A bar that counts `unit`s toward `total`, or a spinner if that is unknown. Drawn on a terminal only.
pub(crate) fn progress_bar(total: Option<u64>, unit: &str) -> ProgressBar {
    let (bar, template) = match total {
        Some(total) => {
            (ProgressBar::new(total), format!("{{bar:30}} {{pos}}/{{len}} {unit}{{left}} {{msg}}"))
        }
        None => {
            (ProgressBar::new_spinner(), format!("{{spinner}} {{pos}} {unit}, {{elapsed}} {{msg}}"))
        }
    };
    styled(bar, &template)
}

/// A line that shows only its message.
pub(crate) fn status_line() -> ProgressBar {
    styled(ProgressBar::no_length(), "{wide_msg}")
}

fn styled(bar: ProgressBar, template: &str) -> ProgressBar {
    // Nothing is known of the time left until something is done.
    let left = |state: &ProgressState, out: &mut dyn Write| {
        if state.pos() > 0 {
            _ = write!(out, ", {:#} left", HumanDuration(state.eta()));
        }
    };
    let style =
        ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar());
    bar.with_style(style.with_key("left", left)).with_finish(indicatif::ProgressFinish::AndClear)
}
