//! A doodle that was grown, and how well it fills its place.

use crate::geom::Transform;
use crate::problem::Warning;
use crate::walker::Figure;

pub(crate) struct Grown {
    /// Closed lines, longest first.
    pub(crate) figure: Figure,
    pub(crate) placement: Transform,
    /// The lattice points that count, and how many of them a line touches.
    pub(crate) points: usize,
    pub(crate) touched: usize,
    /// Points inside the shape that do not count, because it is too thin there.
    pub(crate) thin_points: usize,
    pub(crate) warnings: Vec<Warning>,
}

impl Grown {
    pub(crate) fn coverage(&self) -> f64 {
        self.touched as f64 / self.points as f64
    }
}
