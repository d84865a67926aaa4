//! Paths of lines, Bézier curves and elliptical arcs, and the polylines that stand for them.

use std::f64::consts::FRAC_PI_2;

use lyon_geom::{CubicBezierSegment, Point as PlainPoint};

use super::{Point, Polyline, Rect, Vector, distance_to_segment};

/// After this many halvings a piece is smaller than its coordinates can tell apart.
const DEEPEST_SPLIT: u32 = 52;

/// One step of a path, from wherever the step before it ended.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PathCommand {
    Move(Point),
    Line(Point),
    Cubic(Point, Point, Point),
    Arc(Arc, Point),
    Close,
}

/// Part of an ellipse. The axes are square to each other, and angles are in radians.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Arc {
    pub center: Point,
    pub axes: [Vector; 2],
    pub start: f64,
    pub sweep: f64,
}

impl Arc {
    pub fn at(&self, angle: f64) -> Point {
        let (sin, cos) = libm::sincos(angle);
        self.center + self.axes[0] * cos + self.axes[1] * sin
    }

    /// The direction of travel at `angle`.
    pub fn tangent(&self, angle: f64) -> Vector {
        let (sin, cos) = libm::sincos(angle);
        (self.axes[1] * cos - self.axes[0] * sin) * self.sweep.signum()
    }
}

/// Turns paths into polylines.
pub struct Flattener {
    /// The farthest that a polyline may stray from its curve.
    pub tolerance: f64,
    /// Curves take shortcuts outside this, so that a vast one costs only what is seen of it.
    pub window: Option<Rect>,
    /// How many more points may be made.
    pub points_left: usize,
}

impl Flattener {
    /// One polyline for each subpath that is more than a move. `None` if the points run out.
    pub fn flatten(&mut self, steps: impl Iterator<Item = PathCommand>) -> Option<Vec<Polyline>> {
        let mut polylines = Vec::new();
        let mut points: Vec<Point> = Vec::new();
        let mut finish = |points: &mut Vec<Point>, next| {
            if points.len() > 1 {
                polylines.push(points.clone());
            }
            points.clear();
            points.push(next);
        };
        for step in steps {
            let from = points.last().copied().unwrap_or_default();
            match step {
                PathCommand::Move(to) => finish(&mut points, to),
                PathCommand::Line(to) => self.push(to, &mut points)?,
                PathCommand::Cubic(first, second, to) => {
                    let [from, ctrl1, ctrl2, to] = [from, first, second, to].map(Point::to_untyped);
                    self.cubic(CubicBezierSegment { from, ctrl1, ctrl2, to }, 0, &mut points)?;
                }
                PathCommand::Arc(arc, to) => {
                    // By quarters, so that a circle reaches its full width and height.
                    let parts = (arc.sweep.abs() / FRAC_PI_2 - 1e-9).ceil().clamp(1.0, 4.0);
                    let sweep = arc.sweep / parts;
                    for part in 0..parts as u32 {
                        let start = arc.start + sweep * f64::from(part);
                        self.arc(Arc { start, sweep, ..arc }, 0, &mut points)?;
                    }
                    *points.last_mut()? = to;
                }
                PathCommand::Close => {
                    let start = points.first().copied().unwrap_or_default();
                    self.push(start, &mut points)?;
                    finish(&mut points, start);
                }
            }
        }
        if points.len() > 1 {
            points.shrink_to_fit();
            polylines.push(points);
        }
        Some(polylines)
    }

    fn push(&mut self, point: Point, points: &mut Vec<Point>) -> Option<()> {
        self.points_left = self.points_left.checked_sub(1)?;
        points.push(point);
        Some(())
    }

    fn is_unseen(&self, from: Point, to: Point, bulge: f64) -> bool {
        let extent = Rect::new(from.min(to), from.max(to)).inflate(bulge, bulge);
        self.window.is_some_and(|window| !window.intersects(&extent))
    }

    fn cubic(
        &mut self,
        curve: CubicBezierSegment<f64>,
        depth: u32,
        points: &mut Vec<Point>,
    ) -> Option<()> {
        // The two control points never have more than three quarters of the say in a point.
        let stray = |control: PlainPoint<f64>| distance_to_segment(control, curve.from, curve.to);
        let bulge = 0.75 * stray(curve.ctrl1).max(stray(curve.ctrl2));
        let (from, to) = (curve.from.cast_unit(), curve.to.cast_unit());
        if bulge <= self.tolerance || depth == DEEPEST_SPLIT || self.is_unseen(from, to, bulge) {
            return self.push(to, points);
        }
        let (first, second) = curve.split(0.5);
        self.cubic(first, depth + 1, points)?;
        self.cubic(second, depth + 1, points)
    }

    fn arc(&mut self, arc: Arc, depth: u32, points: &mut Vec<Point>) -> Option<()> {
        let bulge = arc.axes[0].length().max(arc.axes[1].length()) * arc.sweep.powi(2) / 8.0;
        let end = arc.at(arc.start + arc.sweep);
        if depth == DEEPEST_SPLIT || self.is_unseen(arc.at(arc.start), end, bulge) {
            return self.push(end, points);
        }
        let chords = (bulge / self.tolerance).sqrt().ceil().max(1.0);
        if chords <= 64.0 {
            return (1..=chords as u32).try_for_each(|chord| {
                self.push(arc.at(arc.start + arc.sweep * f64::from(chord) / chords), points)
            });
        }
        let sweep = arc.sweep / 2.0;
        self.arc(Arc { sweep, ..arc }, depth + 1, points)?;
        self.arc(Arc { start: arc.start + sweep, sweep, ..arc }, depth + 1, points)
    }
}

#[cfg(test)]
mod tests {
    use std::f64::consts::TAU;

    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;
    use crate::geom::{point, vector};

    fn flatten(steps: [PathCommand; 2], window: Option<Rect>) -> Vec<Point> {
        let mut flattener = Flattener { tolerance: 0.01, window, points_left: 2000 };
        flattener.flatten(steps.into_iter()).unwrap().remove(0)
    }

    fn distance(at: Point, line: &[Point]) -> f64 {
        line.windows(2).map(|p| distance_to_segment(at, p[0], p[1])).fold(f64::MAX, f64::min)
    }

    #[test]
    fn a_vast_circle_costs_only_what_is_seen() {
        let axes = [vector(1e9, 0.0), vector(0.0, 1e9)];
        let arc = Arc { center: point(50.0, 1e9 + 50.0), axes, start: 0.3, sweep: TAU };
        let window = Rect::new(point(0.0, 0.0), point(100.0, 100.0));
        let line = flatten(
            [PathCommand::Move(arc.at(0.3)), PathCommand::Arc(arc, arc.at(0.3))],
            Some(window),
        );
        assert!(distance(point(50.0, 50.0), &line) <= 0.01);
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(4), ..Default::default() })]

        /// Points on a coarse grid, so that cusps, loops and overshoots are common.
        #[test]
        fn cubics_stay_within_the_tolerance(grid in [(0..4, 0..4), (0..4, 0..4), (0..4, 0..4), (0..4, 0..4)]) {
            let [a, b, c, d]: [Point; 4] = grid.map(|(x, y)| point(f64::from(x), f64::from(y)) * 40.0);
            let line = flatten([PathCommand::Move(a), PathCommand::Cubic(b, c, d)], None);
            let [from, ctrl1, ctrl2, to] = [a, b, c, d].map(Point::to_untyped);
            for step in 0..=100 {
                let at = CubicBezierSegment { from, ctrl1, ctrl2, to }.sample(f64::from(step) / 100.0);
                prop_assert!(distance(at.cast_unit(), &line) <= 0.01);
            }
        }
    }
}
