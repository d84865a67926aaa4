//! Where ink lies.

use crate::drawing::Drawing;
use crate::geom::{self, Rect, rounded};

pub(super) fn ink_bounds(sheets: &[Drawing]) -> Option<Rect> {
    geom::bounds(sheets.iter().filter_map(Drawing::bounds).flat_map(|ink| [ink.min, ink.max]))
}

/// The least x and y, then the greatest.
pub(super) fn sides(rect: Rect) -> [f64; 4] {
    [rect.min.x, rect.min.y, rect.max.x, rect.max.y].map(rounded)
}
