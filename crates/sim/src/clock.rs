//! Arithmetic on the virtual clock.

use std::time::Duration;

/// A span of time that is safe to add to the clock, whatever the number.
pub(super) fn seconds(seconds: f64) -> Duration {
    Duration::from_nanos((seconds.clamp(0.0, 1e8) * 1e9) as u64)
}

pub(super) fn earliest<const N: usize>(times: [Option<Duration>; N]) -> Option<Duration> {
    times.into_iter().flatten().min()
}
