//! Cuts a sheet's ink down to a rectangle.

use penwalk_core::geom::{self, Rect};
use penwalk_core::sheet::{Layer, Sheet, Stroke};

/// A line that only touches the rectangle must not leave a dot in it.
const CRUMB_MM: f64 = 1e-4;

/// The ink of `sheet` that lies in `rect`, where it is. Layers that have none there are left out.
pub(super) fn inside(sheet: &Sheet, rect: Rect) -> Sheet {
    let layers = sheet.layers.iter().filter_map(|layer| {
        let strokes = Vec::from_iter(layer.strokes.iter().flat_map(|it| pieces(it, rect)));
        (!strokes.is_empty()).then(|| Layer { name: layer.name.clone(), strokes, ..*layer })
    });
    Sheet { page: sheet.page, layers: layers.collect() }
}

fn pieces(stroke: &Stroke, rect: Rect) -> Vec<Stroke> {
    let is_inside = stroke.points().iter().all(|&at| rect.contains_inclusive(at));
    if is_inside || stroke.length() < 2.0 * CRUMB_MM {
        return Vec::from_iter(rect.contains_inclusive(stroke.start()).then(|| stroke.clone()));
    }
    let pieces = geom::polyline_in_rect(stroke.points(), rect).into_iter().filter_map(Stroke::new);
    pieces.filter(|piece| piece.length() >= CRUMB_MM).collect()
}
