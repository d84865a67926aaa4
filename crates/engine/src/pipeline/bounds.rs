//! Where ink lies.

use penwalk_core::geom::{self, Rect, rounded};
use penwalk_core::sheet::Sheet;
use serde::Serialize;

/// What someone must know who is to move or resize a drawing by the part of it that they see.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Extent {
    /// The bounds of the ink, without any marks.
    pub ink_mm: [f64; 4],
    /// Those of all that the layout places, with the layers and pens that are left out.
    pub whole_mm: [f64; 4],
}

pub(super) fn ink_bounds(sheets: &[Sheet]) -> Option<Rect> {
    geom::bounds(sheets.iter().filter_map(Sheet::bounds).flat_map(|ink| [ink.min, ink.max]))
}

/// The least x and y, then the greatest.
pub(super) fn sides(rect: Rect) -> [f64; 4] {
    [rect.min.x, rect.min.y, rect.max.x, rect.max.y].map(rounded)
}
