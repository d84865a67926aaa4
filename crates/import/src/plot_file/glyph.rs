//! Letters for HP-GL labels.

use penwalk_core::geom::{self, Point};
use penwalk_core::sheet::font;

/// A character of the stroke font, centered in the fixed width that a plotter gives each.
pub fn glyph(character: char) -> Vec<Vec<[f64; 2]>> {
    // The width of a usual capital, in its heights. Wider ones are squeezed.
    const CAPITAL: f64 = 2.0 / 3.0;
    let lettering = font::letter(character.encode_utf8(&mut [0; 4]), 1.0);
    let points = lettering.strokes.iter().flat_map(|stroke| stroke.points().iter().copied());
    let Some(ink) = geom::bounds(points) else {
        return Vec::new();
    };
    let width = ink.width().max(CAPITAL);
    let place = |at: &Point| [0.5 + (at.x - ink.center().x) / width, -at.y];
    lettering.strokes.iter().map(|stroke| stroke.points().iter().map(place).collect()).collect()
}
