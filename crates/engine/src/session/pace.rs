//! Slows a simulator down so that people can watch it.

use std::thread;
use std::time::{Duration, Instant};

/// A longer sleep would make a stop feel slow.
const LONGEST_NAP: Duration = Duration::from_millis(250);

pub(super) struct Pace {
    /// The simulator's seconds to one of the wall clock.
    speed: f64,
    simulated_seconds: Option<f64>,
    due: Instant,
}

impl Pace {
    /// A plot of `seconds` takes about `wanted`, or its own time if that is less.
    pub(super) fn new(seconds: f64, wanted: Duration) -> Self {
        let speed = (seconds / wanted.as_secs_f64()).max(1.0);
        Self { speed, simulated_seconds: None, due: Instant::now() }
    }

    /// Waits until the wall clock has caught up with the simulator's. Lost time is not made up.
    pub(super) fn keep(&mut self, simulated_seconds: f64) {
        let before = self.simulated_seconds.replace(simulated_seconds).unwrap_or(simulated_seconds);
        let step = Duration::try_from_secs_f64((simulated_seconds - before) / self.speed);
        let now = Instant::now();
        let earliest = now.checked_sub(LONGEST_NAP).unwrap_or(now);
        self.due = self.due.max(earliest) + step.unwrap_or_default().min(LONGEST_NAP);
        thread::sleep(self.due.saturating_duration_since(now));
    }
}
