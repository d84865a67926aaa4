//! How long a move takes to reach the machine.

use crate::geom::Vector;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SerialLine {
    pub byte_seconds: f64,
    pub wording: Wording,
    /// How many moves can wait in the machine, to tide it over a run of short ones.
    pub moves_ahead: f64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Wording {
    /// Each move takes about so many bytes.
    Absolute(f64),
    /// Each takes so many, and the digits of its length in steps along each axis.
    Relative(f64),
}

impl SerialLine {
    pub(super) fn seconds<Frame>(&self, step: Vector<Frame>, step_mm: f64) -> f64 {
        // Which way the machine's axes point is not known here, so half of all numbers get a sign.
        let characters = |mm: f64| match (mm.abs() / step_mm).round() as u64 {
            0 => 1.0,
            steps => f64::from(steps.ilog10()) + 1.5,
        };
        self.byte_seconds
            * match self.wording {
                Wording::Absolute(bytes) => bytes,
                Wording::Relative(bytes) => bytes + characters(step.x) + characters(step.y),
            }
    }
}
