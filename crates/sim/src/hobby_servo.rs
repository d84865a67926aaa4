//! A hobby servo that lifts a G-code machine's pen. It takes time, and nothing waits for it.

use std::time::Duration;

use super::clock::seconds;
use super::table::TOUCHING_SHARE;

/// It hears of a new position with the next pulse.
const LAG_SECONDS: f64 = 0.02;
/// An SG90 is rated at 0.1 s for 60° without a load.
const STROKE_SECONDS: f64 = 0.12;

/// Heights are shares of the stroke, and 0 is down.
pub(super) struct HobbyServo {
    /// It leaves `from` at `since`, on its way to `target`.
    since: Duration,
    from: f64,
    target: f64,
    /// When the pen will touch or leave the paper.
    crossing: Option<(Duration, bool)>,
}

impl HobbyServo {
    pub(super) fn raised() -> Self {
        Self { since: Duration::ZERO, from: 1.0, target: 1.0, crossing: None }
    }

    pub(super) fn order(&mut self, height: f64, now: Duration) {
        let (since, target) = (now + seconds(LAG_SECONDS), height.clamp(0.0, 1.0));
        let reach = (since - self.since).as_secs_f64() / STROKE_SECONDS;
        let from = self.from + (self.target - self.from).clamp(-reach, reach);
        let touches = |height: f64| height <= TOUCHING_SHARE;
        let way =
            if touches(from) == touches(target) { 0.0 } else { (from - TOUCHING_SHARE).abs() };
        let crossing = Some((since + seconds(way * STROKE_SECONDS), touches(target)));
        *self = Self { since, from, target, crossing };
    }

    pub(super) fn next_event(&self) -> Option<Duration> {
        self.crossing.map(|(time, _)| time)
    }

    /// Whether the pen is down, if that may have changed by now.
    pub(super) fn take_crossing(&mut self, now: Duration) -> Option<bool> {
        self.crossing.take_if(|(time, _)| *time <= now).map(|(_, is_down)| is_down)
    }
}
