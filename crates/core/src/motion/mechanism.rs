//! What lifts the pen, and which shortcuts it may take.

use crate::geom::Vector;

/// A longer hop may meet a ripple in the paper, so it gets the full height.
const SHORT_HOP_MM: f64 = 15.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lifting {
    pub mechanism: Mechanism,
    /// The share of its stroke above which the pen is surely off the paper.
    pub clearance: f64,
    /// Whether to travel while the pen moves above its clearance.
    pub overlap: bool,
    /// Whether to lift only to the clearance for a short hop.
    pub low: bool,
    /// What a lift adds to the usual hop, once that is worked out.
    pub usual_seconds: Option<f64>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mechanism {
    /// The machine sees to its pen, or the commands for it cannot be varied.
    Fixed,
    /// A servo whose orders go between moves without stopping them.
    Queued(Sweep),
    /// A servo that takes orders only at rest, and is then waited for.
    Awaited {
        /// The firmware rounds a wait up to a multiple of this, unless it is zero.
        tick: f64,
        /// What each order takes before the wait begins.
        delay: f64,
        /// The part of each wait that a shorter move needs too.
        lag: f64,
    },
    Axis(Axis),
}

/// What is known of a servo's motion, in seconds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sweep {
    /// The time that its signal takes over the whole stroke.
    pub rise: f64,
    pub fall: f64,
    /// What any move costs, and what the whole stroke adds to that when the signal is quick.
    pub lag: f64,
    pub stroke: f64,
    /// The time between two pulses.
    pub period: f64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Axis {
    pub stroke_mm: f64,
    pub acceleration: f64,
    pub raising_speed: f64,
    pub lowering_speed: f64,
}

impl Sweep {
    /// By the maker's formula, the time for a share of the stroke. `signal` is `rise` or `fall`.
    pub fn seconds(&self, signal: f64, share: f64) -> f64 {
        let blended =
            ((self.lag + self.stroke * share).powi(4) + (signal * share).powi(4)).sqrt().sqrt();
        // The signal changes only with a pulse, and one may just have gone.
        blended.max((signal * share / self.period - 1e-6).ceil() * self.period)
    }
}

impl Lifting {
    pub const FIXED: Self = Self {
        mechanism: Mechanism::Fixed,
        clearance: 1.0,
        overlap: false,
        low: false,
        usual_seconds: None,
    };

    pub(super) fn is_low<Frame>(&self, hop: Vector<Frame>) -> bool {
        self.low && hop.length() <= SHORT_HOP_MM
    }
}
