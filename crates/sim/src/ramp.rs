//! Speed along one straight move: change speed, cruise, brake.

#[derive(Clone, Copy, Debug)]
pub(super) struct Ramp {
    length: f64,
    entry: f64,
    peak: f64,
    exit: f64,
    acceleration: f64,
}

impl Ramp {
    /// Ends as near to `exit` as the length allows. Millimeters and seconds.
    pub(super) fn new(length: f64, entry: f64, cruise: f64, exit: f64, acceleration: f64) -> Self {
        let change = 2.0 * acceleration * length;
        let slowest = (entry * entry - change).max(0.0).sqrt();
        let exit = exit.min(cruise).min((entry * entry + change).sqrt()).max(slowest);
        let peak = ((change + entry * entry + exit * exit) / 2.0).sqrt().min(cruise).max(exit);
        Self { length, entry, peak, exit, acceleration }
    }

    pub(super) fn duration(&self) -> f64 {
        self.phases().iter().sum()
    }

    /// The distance covered and the speed after `time`.
    pub(super) fn after(&self, time: f64) -> (f64, f64) {
        let [change, cruise, brake] = self.phases();
        if time < change {
            let speed = self.entry + (self.peak - self.entry) * time / change;
            ((self.entry + speed) / 2.0 * time, speed)
        } else if time < change + cruise {
            ((self.entry + self.peak) / 2.0 * change + self.peak * (time - change), self.peak)
        } else {
            let left = (change + cruise + brake - time).max(0.0);
            let speed = self.exit + self.acceleration * left;
            (self.length - (self.exit + speed) / 2.0 * left, speed)
        }
    }

    fn phases(&self) -> [f64; 3] {
        let change = (self.peak - self.entry).abs() / self.acceleration;
        let brake = (self.peak - self.exit) / self.acceleration;
        let ramps = ((self.entry + self.peak) * change + (self.peak + self.exit) * brake) / 2.0;
        let cruise = if self.peak > 0.0 { (self.length - ramps).max(0.0) / self.peak } else { 0.0 };
        [change, cruise, brake]
    }
}
