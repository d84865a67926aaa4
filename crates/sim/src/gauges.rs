//! Instruments on an EBB's carriage, so that a test can hold a sender to its limits.

use std::time::Duration;

/// The highest values so far, in millimeters and seconds.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Peaks {
    pub speed: f64,
    /// Within one `LM`. Timed moves have none.
    pub acceleration: f64,
    /// The sudden change of speed where a move begins, which is how timed moves accelerate.
    pub speed_jump: f64,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Gauges {
    pub drawing: Peaks,
    pub traveling: Peaks,
    /// The two step counters.
    pub steps: [i64; 2],
    last_seen: Duration,
    last_speed: f64,
}

impl Gauges {
    pub(super) fn begin_move(
        &mut self,
        now: Duration,
        speed: f64,
        acceleration: f64,
        is_down: bool,
    ) {
        let before = if now == self.last_seen { self.last_speed } else { 0.0 };
        let peaks = self.peaks(is_down);
        peaks.acceleration = peaks.acceleration.max(acceleration);
        peaks.speed_jump = peaks.speed_jump.max((speed - before).abs());
        self.pass(now, speed, is_down);
    }

    pub(super) fn pass(&mut self, now: Duration, speed: f64, is_down: bool) {
        (self.last_seen, self.last_speed) = (now, speed);
        let peaks = self.peaks(is_down);
        peaks.speed = peaks.speed.max(speed);
    }

    fn peaks(&mut self, is_down: bool) -> &mut Peaks {
        if is_down { &mut self.drawing } else { &mut self.traveling }
    }
}
