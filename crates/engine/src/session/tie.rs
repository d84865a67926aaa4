//! What still holds of a machine that is kept between two tasks.

use std::time::Instant;

/// How far a machine that is held between tasks has been tied to the page.
#[derive(Clone, Copy)]
pub(super) enum Tie {
    /// Only the pen's height may change.
    Height,
    Origin,
    /// And a sheet is being drawn, a little at a time.
    Sheet(Started),
}

/// When work on a sheet began, by both clocks.
#[derive(Clone, Copy)]
pub(super) struct Started {
    pub(super) real: Instant,
    pub(super) simulator_seconds: f64,
}

impl Started {
    pub(super) fn now(simulator_seconds: Option<f64>) -> Self {
        Self { real: Instant::now(), simulator_seconds: simulator_seconds.unwrap_or(0.0) }
    }
}
