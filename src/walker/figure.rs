//! Lines on a lattice, however they were made.

use super::lattice::{Lattice, Spot};
use crate::drawing::Stroke;
use crate::geom::{self, Rect, Transform};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Figure {
    pub(crate) lattice: Lattice,
    /// The corners of each line. A closed line repeats its first corner at its end.
    pub(crate) lines: Vec<Vec<Spot>>,
}

impl Figure {
    pub(crate) fn moves(&self) -> usize {
        self.lines.iter().map(|line| line.len().saturating_sub(1)).sum()
    }

    /// Both ends of every move.
    pub(super) fn segments(&self) -> impl Iterator<Item = (Spot, Spot)> {
        self.lines.iter().flat_map(|line| line.windows(2).map(|pair| (pair[0], pair[1])))
    }

    /// The placement that centers the figure in `area` and makes it as large as fits.
    pub(crate) fn fit(&self, area: Rect) -> Transform {
        let corners = self.lines.iter().flatten().map(|&spot| self.lattice.position(spot));
        geom::fit(geom::bounds(corners).unwrap_or_default(), area)
    }

    pub(crate) fn strokes(&self, placement: &Transform) -> Vec<Stroke> {
        let place = |&spot| placement.transform_point(self.lattice.position(spot));
        self.lines.iter().filter_map(|line| Stroke::new(line.iter().map(place).collect())).collect()
    }
}
