//! Cuts a large drawing into districts, and finds where the pen passes from each to the next.

use penwalk_core::geom::{self, Point};
use penwalk_core::parallel;
use penwalk_core::sheet::Stroke;
use rayon::prelude::*;

/// Where the pen is before some strokes and where it goes after them, if that matters.
#[derive(Clone, Copy)]
pub(super) struct Leg {
    pub(super) from: Option<Point>,
    pub(super) to: Option<Point>,
}

/// Cuts the drawing into columns and those into districts, to be visited down one and up the next.
pub(super) fn districts(strokes: Vec<Stroke>, most_strokes: usize) -> Vec<Vec<Stroke>> {
    let count = strokes.len().div_ceil(most_strokes);
    let Some(bounds) = geom::bounds(strokes.iter().map(middle)) else {
        return Vec::new();
    };
    let columns = (count as f64 * bounds.width() / bounds.height()).sqrt().round() as usize;
    let columns = columns.clamp(1, count);
    let size = strokes.len().div_ceil(count);
    let mut placed: Vec<_> = strokes.into_iter().map(|stroke| (middle(&stroke), stroke)).collect();
    placed.par_sort_by(|a, b| a.0.x.total_cmp(&b.0.x));
    parallel::map(
        placed.chunks_mut(size * count.div_ceil(columns)).enumerate(),
        |(index, column)| {
            column.sort_by(|a, b| a.0.y.total_cmp(&b.0.y));
            if index % 2 == 1 {
                column.reverse();
            }
        },
    );
    let mut strokes = placed.into_iter().map(|(_, stroke)| stroke);
    (0..count).map(|_| strokes.by_ref().take(size).collect()).collect()
}

/// Where the pen should pass from one district to the next.
pub(super) fn gate(district: &[Stroke], next: &[Stroke]) -> Option<Point> {
    let center = geom::bounds(district.iter().map(middle))?.center();
    let distance2 = |at: &Point| (*at - center).square_length();
    next.iter().map(Stroke::start).min_by(|a, b| distance2(a).total_cmp(&distance2(b)))
}

fn middle(stroke: &Stroke) -> Point {
    stroke.start().lerp(stroke.end(), 0.5)
}
