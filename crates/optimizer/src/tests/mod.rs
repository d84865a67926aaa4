//! Tests of the optimizer as a whole. Their checks look at every line and share no code with it.
#![allow(clippy::disallowed_methods)]

mod examples;
mod extremes;
mod promises;

use penwalk_core::geom::{Point, distance_to_segment, point};
use penwalk_core::sheet::Page;

use super::*;

fn stroke(points: &[(f64, f64)]) -> Stroke {
    Stroke::new(points.iter().map(|&at| at.into()).collect()).unwrap()
}

fn circle(center: (f64, f64), radius: f64) -> Stroke {
    let at = |step: i32| {
        let (sin, cos) = f64::from(step % 24 * 15).to_radians().sin_cos();
        point(center.0 + radius * cos, center.1 + radius * sin)
    };
    Stroke::new((0..=24).map(at).collect()).unwrap()
}

fn sheet(strokes: impl IntoIterator<Item = Stroke>) -> Sheet {
    Sheet::in_black(Page::A4, "test", strokes.into_iter().collect())
}

fn optimized(drawing: &Sheet, options: &Options) -> (Sheet, Outcome) {
    optimize(drawing.clone(), options, &Model::REFERENCE, &|_| {})
}

fn lines(strokes: &[Stroke]) -> Vec<[Point; 2]> {
    let lines_of = |stroke: &Stroke| match stroke.points() {
        &[dot] => vec![[dot; 2]],
        points => points.windows(2).map(|pair| [pair[0], pair[1]]).collect(),
    };
    strokes.iter().flat_map(lines_of).collect()
}

/// The furthest that a point of `strokes` is from `others`.
fn farthest(strokes: &[Stroke], others: &[Stroke]) -> f64 {
    let others = lines(others);
    let samples = lines(strokes)
        .into_iter()
        .flat_map(|[from, to]| (0..=12).map(move |step| from.lerp(to, f64::from(step) / 12.0)));
    let distance = |at: Point| {
        others.iter().map(|&[from, to]| distance_to_segment(at, from, to)).fold(f64::MAX, f64::min)
    };
    samples.map(distance).fold(0.0, f64::max)
}

fn distance_both_ways(a: &Layer, b: &Layer) -> f64 {
    farthest(&a.strokes, &b.strokes).max(farthest(&b.strokes, &a.strokes))
}
