//! One line of ink.

use crate::geom::{self, FARTHEST_MM, Point, Rect, Transform};
use crate::problem::{Error, Result};

/// A line that only touches a rectangle must not leave a dot in it.
const CRUMB_MM: f64 = 1e-4;

/// What the pen draws between one lowering and the next lift. It has at least one point.
#[derive(Clone, Debug, PartialEq)]
pub struct Stroke(Vec<Point>);

impl Stroke {
    /// A line through arrays, pairs or points, less any that repeat. `None` if there are none.
    pub fn through(points: impl IntoIterator<Item = impl Into<[f64; 2]>>) -> Option<Self> {
        Self::new(points.into_iter().map(|point| point.into().into()).collect())
    }

    /// The sides of a rectangle.
    pub fn outline(rect: Rect) -> Self {
        let mut corners = geom::closed(&geom::corners(rect));
        corners.dedup();
        Self(corners)
    }

    /// In the order of drawing. A dot has one.
    pub fn points(&self) -> &[Point] {
        &self.0
    }

    /// How far the pen draws.
    pub fn length(&self) -> f64 {
        geom::path_length(&self.0)
    }

    /// Moves every point.
    pub fn transform(&mut self, transform: &Transform) {
        self.0.iter_mut().for_each(|point| *point = transform.transform_point(*point));
    }

    pub(super) fn pieces_in(&self, rect: Rect) -> Vec<Self> {
        let is_inside = self.0.iter().all(|&at| rect.contains_inclusive(at));
        if is_inside || self.length() < 2.0 * CRUMB_MM {
            return Vec::from_iter(rect.contains_inclusive(self.start()).then(|| self.clone()));
        }
        let pieces = geom::polyline_in_rect(&self.0, rect).into_iter().filter_map(Self::new);
        pieces.filter(|piece| piece.length() >= CRUMB_MM).collect()
    }
}

#[doc(hidden)]
impl Stroke {
    /// Drops repeated points, so that a dot always has exactly one. `None` if there are no points.
    pub fn new(mut points: Vec<Point>) -> Option<Self> {
        points.dedup();
        (!points.is_empty()).then_some(Self(points))
    }

    /// Refuses a coordinate that is not a number, or lies more than 100 m out.
    pub fn check(&self) -> Result<()> {
        let is_near = |point: &&Point| point.to_array().iter().all(|mm| mm.abs() <= FARTHEST_MM);
        let Some(stray) = self.0.iter().find(|point| !is_near(point)) else { return Ok(()) };
        let cause = format!("the point {stray:?} is not on any page");
        Err(Error::usage(cause).with_remedy("give millimeters"))
    }

    pub fn line(from: Point, to: Point) -> Self {
        Self(if from == to { vec![from] } else { vec![from, to] })
    }

    pub fn dot(at: Point) -> Self {
        Self(vec![at])
    }

    pub fn into_points(self) -> Vec<Point> {
        self.0
    }

    pub fn start(&self) -> Point {
        self.0[0]
    }

    pub fn end(&self) -> Point {
        self.0[self.0.len() - 1]
    }

    pub fn is_dot(&self) -> bool {
        self.0.len() == 1
    }
}
