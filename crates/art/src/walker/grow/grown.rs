//! A doodle that was grown, and how well it fills its place.

use penwalk_core::geom::Transform;
use penwalk_core::problem::Warning;

use crate::walker::Figure;

pub struct Grown {
    /// Closed lines, longest first.
    pub figure: Figure,
    pub placement: Transform,
    /// The lattice points that count, and how many of them a line touches.
    pub points: usize,
    pub touched: usize,
    /// Points inside the shape that do not count, because it is too thin there.
    pub thin_points: usize,
    pub warnings: Vec<Warning>,
}

impl Grown {
    pub fn coverage(&self) -> f64 {
        self.touched as f64 / self.points as f64
    }
}
