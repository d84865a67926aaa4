//! A DrawCore's pause button, which is asked about between the lines of the stream.

use std::time::Duration;

use crate::driver::link::Wire;

pub(super) const QUESTION: &str = "$B";
const INTERVAL_SECONDS: f64 = 0.25;

#[derive(Default)]
pub(super) struct Button {
    asked_at: Duration,
    /// While a question is open: how many lines will be answered before it.
    lines_ahead: Option<usize>,
}

impl Button {
    /// Says whether it is time to ask, and notes that `lines_ahead` are still unanswered.
    pub(super) fn asks(&mut self, wire: &Wire, lines_ahead: usize) -> bool {
        let is_due = !self.is_open() && wire.seconds_since(self.asked_at) >= INTERVAL_SECONDS;
        if is_due {
            (self.asked_at, self.lines_ahead) = (wire.now(), Some(lines_ahead));
        }
        is_due
    }

    pub(super) fn is_open(&self) -> bool {
        self.lines_ahead.is_some()
    }

    /// Says whether the `ok` that has just come is the question's own.
    pub(super) fn takes_ok(&mut self) -> bool {
        let is_own = self.lines_ahead == Some(0);
        self.lines_ahead = self.lines_ahead.and_then(|lines| lines.checked_sub(1));
        is_own
    }

    pub(super) fn forget(&mut self) {
        self.lines_ahead = None;
    }
}
