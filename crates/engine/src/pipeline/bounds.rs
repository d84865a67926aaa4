//! Where ink lies.

use penwalk_core::geom::{self, Rect, rounded};
use penwalk_core::sheet::Sheet;

pub(super) fn ink_bounds(sheets: &[Sheet]) -> Option<Rect> {
    geom::bounds(sheets.iter().filter_map(Sheet::bounds).flat_map(|ink| [ink.min, ink.max]))
}

/// The least x and y, then the greatest.
pub(super) fn sides(rect: Rect) -> [f64; 4] {
    [rect.min.x, rect.min.y, rect.max.x, rect.max.y].map(rounded)
}
