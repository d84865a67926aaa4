//! What a pen of known width covers.

mod canvas;
mod cover;
mod ease;
mod thin;

pub(super) use cover::{DrawnInk, LEEWAY};
pub(super) use ease::ease;
pub(super) use thin::thin;

use penwalk_core::geom;
use penwalk_core::sheet::Stroke;

/// A finer pen hides nothing that the usual tolerance would not.
pub(super) const FINEST_MM: f64 = 0.01;

/// A stroke that is no larger than the leeway is a dot, which the pen need only tap.
pub(super) fn tap(stroke: Stroke, width: f64) -> Stroke {
    let bounds = geom::bounds(stroke.points().iter().copied());
    let speck = bounds.filter(|bounds| bounds.min.distance_to(bounds.max) <= LEEWAY * width);
    speck.map_or(stroke, |bounds| Stroke::dot(bounds.center()))
}
