//! The figures by which a machine's motion is timed.

use super::{Lifting, SerialLine};
use crate::geom::Vector;

/// Speeds are in mm/s, accelerations in mm/s², and times in seconds.
#[derive(Clone, Debug, PartialEq)]
pub struct Model {
    pub draw_speed: f64,
    pub travel_speed: f64,
    pub draw_acceleration: f64,
    pub travel_acceleration: f64,
    /// The most acceleration that is left once a layer asks for a speed of its own.
    pub gentle_acceleration: f64,
    /// How far the pen may be thought to cut a corner, in mm. It sets the speed there.
    pub junction_deviation: f64,
    /// A move from or to rest skips this much of its ramp, as a stepper motor can.
    pub jump_seconds: f64,
    /// For the pen's whole stroke.
    pub lower_seconds: f64,
    pub raise_seconds: f64,
    /// How many moves the planner holds. It plans to stop after the last of them.
    pub lookahead: Option<usize>,
    /// Whether acceleration and travel speed limit each axis, which makes diagonals quicker.
    pub per_axis: bool,
    /// Whether the travel speed is one that is sent, and so no limit on drawing.
    pub paces_travel: bool,
    /// Every move ends on a grid this fine, or anywhere if it is zero.
    pub step_mm: f64,
    pub lifting: Lifting,
    /// The line to the machine, if that can be slower than the pen.
    pub line: Option<SerialLine>,
    /// The share of time that is added by the sender's checks, and by its caution.
    pub overhead: f64,
}

impl Model {
    /// The benchmark's plotter, assumed when no device is named.
    pub const REFERENCE: Self = Self {
        draw_speed: 50.0,
        travel_speed: 150.0,
        draw_acceleration: 1000.0,
        travel_acceleration: 1000.0,
        gentle_acceleration: f64::INFINITY,
        junction_deviation: 0.02,
        jump_seconds: 0.0,
        lower_seconds: 0.15,
        raise_seconds: 0.15,
        lookahead: None,
        per_axis: false,
        paces_travel: false,
        step_mm: 0.0,
        lifting: Lifting::FIXED,
        line: None,
        overhead: 0.0,
    };

    /// This model for a layer that may ask for its own speed.
    pub fn at_speed(&self, speed: Option<f64>) -> Self {
        let draw_speed = speed
            .map_or(self.draw_speed, |speed| speed.min(self.travel_speed.max(self.draw_speed)));
        let most = speed.map_or(f64::INFINITY, |_| self.gentle_acceleration);
        Self {
            draw_speed,
            draw_acceleration: self.draw_acceleration.min(most),
            travel_acceleration: self.travel_acceleration.min(most),
            ..self.clone()
        }
    }

    /// Whether the pen comes to rest at the end of every move.
    pub fn stops_at_corners(&self) -> bool {
        self.junction_deviation == 0.0
    }

    /// How much more than one axis's limit is possible along `direction`.
    pub(super) fn axis_gain<Frame>(&self, direction: Vector<Frame>) -> f64 {
        let longest = direction.x.abs().max(direction.y.abs());
        if self.per_axis && longest > 0.0 { direction.length() / longest } else { 1.0 }
    }
}
