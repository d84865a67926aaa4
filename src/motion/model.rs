//! The figures by which a machine's motion is timed.

use super::{Lifting, SerialLine};
use crate::geom::Vector;

/// Speeds are in mm/s, accelerations in mm/s², and times in seconds.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Model {
    pub(crate) draw_speed: f64,
    pub(crate) travel_speed: f64,
    pub(crate) draw_acceleration: f64,
    pub(crate) travel_acceleration: f64,
    /// The most acceleration that is left once a layer asks for a speed of its own.
    pub(crate) gentle_acceleration: f64,
    /// How far the pen may be thought to cut a corner, in mm. It sets the speed there.
    pub(crate) junction_deviation: f64,
    /// For the pen's whole stroke.
    pub(crate) lower_seconds: f64,
    pub(crate) raise_seconds: f64,
    /// How many moves the planner holds. It plans to stop after the last of them.
    pub(crate) lookahead: Option<usize>,
    /// Whether acceleration and travel speed limit each axis, which makes diagonals quicker.
    pub(crate) per_axis: bool,
    /// Whether the travel speed is one that is sent, and so no limit on drawing.
    pub(crate) paces_travel: bool,
    /// Every move ends on a grid this fine, or anywhere if it is zero.
    pub(crate) step_mm: f64,
    pub(crate) lifting: Lifting,
    /// The line to the machine, if that can be slower than the pen.
    pub(crate) line: Option<SerialLine>,
    /// The share of time that is added by the sender's checks, and by its caution.
    pub(crate) overhead: f64,
}

impl Model {
    /// The benchmark's plotter, assumed when no device is named.
    pub(crate) const REFERENCE: Self = Self {
        draw_speed: 50.0,
        travel_speed: 150.0,
        draw_acceleration: 1000.0,
        travel_acceleration: 1000.0,
        gentle_acceleration: f64::INFINITY,
        junction_deviation: 0.02,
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
    pub(crate) fn at_speed(&self, speed: Option<f64>) -> Self {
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
    pub(crate) fn stops_at_corners(&self) -> bool {
        self.junction_deviation == 0.0
    }

    /// How much more than one axis's limit is possible along `direction`.
    pub(super) fn axis_gain<Frame>(&self, direction: Vector<Frame>) -> f64 {
        let longest = direction.x.abs().max(direction.y.abs());
        if self.per_axis && longest > 0.0 { direction.length() / longest } else { 1.0 }
    }
}
