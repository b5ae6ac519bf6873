//! The time. The standard library has no clock in a browser, so there it is JavaScript's.

use jiff::Timestamp;
pub(crate) use web_time::Instant;
use web_time::SystemTime;

/// The time of day, in whole seconds.
pub(crate) fn now() -> Timestamp {
    let seconds = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs();
    Timestamp::from_second(seconds as i64).unwrap_or_default()
}
