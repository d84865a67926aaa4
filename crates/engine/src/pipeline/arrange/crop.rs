//! Keeps the ink inside a rectangle, and that on its sides.

use penwalk_core::geom::{Point, Rect, point};
use penwalk_core::problem::{Error, ErrorKind, Result, message};
use penwalk_core::sheet::{Bulk, Sheet, Stroke};

use crate::pipeline::bounds::ink_bounds;

/// A line that is meant to lie on a side misses it by less than this, through a file's rounding.
const SLACK_MM: f64 = 0.005;

pub(super) fn apply(mut sheets: Vec<Sheet>, patch: Rect) -> Result<Vec<Sheet>> {
    check_size(&sheets, patch)?;
    let ink = ink_bounds(&sheets);
    for sheet in &mut sheets {
        for layer in &mut sheet.layers {
            let points = std::mem::take(&mut layer.strokes).into_iter().map(Stroke::into_points);
            let onto_sides = |points: Vec<_>| points.into_iter().map(|at| onto_side(at, patch));
            layer.strokes = points.filter_map(|it| Stroke::new(onto_sides(it).collect())).collect();
        }
        *sheet = sheet.cropped(patch);
    }
    match ink {
        Some(ink) if sheets.iter().all(|sheet| sheet.layers.is_empty()) => {
            let remedy = format!(
                "the ink lies from {:.1} to {:.1} mm from the left edge, and from {:.1} to {:.1} mm from the top",
                ink.min.x, ink.max.x, ink.min.y, ink.max.y
            );
            let cause = message!("there is no ink inside [crop]");
            Err(Error::new(ErrorKind::NothingToDraw, cause).with_remedy(remedy))
        }
        _ => Ok(sheets),
    }
}

/// Each line that comes into the patch begins a stroke, so one zigzag can become millions.
fn check_size(sheets: &[Sheet], patch: Rect) -> Result<()> {
    let lines = sheets.iter().flat_map(Sheet::strokes).flat_map(|it| it.points().windows(2));
    let may_come_in = |ends: &&[Point]| {
        !patch.contains_inclusive(ends[0]) && Rect::from_points(*ends).intersects(&patch)
    };
    Bulk { points: 0, strokes: lines.filter(may_come_in).count() }
        .check(message!("cut up by [crop], the drawing"), message!("give another [crop]"))
}

/// A wider rectangle would do too, but a line that only touches it would leave a dot.
fn onto_side(at: Point, patch: Rect) -> Point {
    let nearest = at.clamp(patch.min, patch.max);
    let snapped = |own: f64, side: f64| if (own - side).abs() <= SLACK_MM { side } else { own };
    point(snapped(at.x, nearest.x), snapped(at.y, nearest.y))
}
