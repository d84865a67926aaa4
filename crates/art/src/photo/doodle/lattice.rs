//! One pen's lattice, turned against the picture.

use penwalk_core::geom::{Point, Rect, Transform, point};

use crate::photo::MAX_PENS;
use crate::plane::Plane;
use crate::walker::grow::{BORDER, WIDE_REACH};

/// The tangents of the lattices' angles, for the boldest pen first: 0°, ±29°, 22°, and then between
/// those. Lattices beat against each other least when they are far apart. Tangents need no
/// trigonometry, whose last digits differ between platforms.
const SLOPES: [f64; MAX_PENS] = [0.0, 0.55, -0.55, 0.4, -0.33, 1.0, 0.18, -0.15];

/// A place on a plane, as its column and row.
type LatticePlace = [f32; 2];

pub(super) struct TurnedLattice {
    /// Its columns and rows, with the border.
    size: [usize; 2],
    /// From its columns and rows to the page, and back.
    to_page: Transform,
    from_page: Transform,
}

impl TurnedLattice {
    /// A lattice that covers `frame`, for the pen of this rank in boldness.
    pub(super) fn new(frame: Rect, pitch: f64, rank: usize) -> Self {
        let slope = SLOPES[rank];
        let cos = 1.0 / (1.0 + slope * slope).sqrt();
        let turn = |sin: f64| Transform::new(cos, sin, -sin, cos, 0.0, 0.0);
        let extent = turn(-slope * cos).outer_transformed_box(&frame).size().to_array();
        let size = extent.map(|side| (side / pitch) as usize + 1 + 2 * WIDE_REACH);
        let [x, y] = size.map(|side| (side - 1) as f64 / 2.0);
        let to_page = Transform::translation(-x, -y)
            .then(&turn(slope * cos))
            .then_scale(pitch, pitch)
            .then_translate(frame.center().to_vector());
        Self { size, to_page, from_page: to_page.inverse().unwrap_or_default() }
    }

    pub(super) fn points(&self) -> f64 {
        self.size[0] as f64 * self.size[1] as f64
    }

    pub(super) fn plane(&self, value: impl Fn(Point) -> f32 + Sync) -> Plane {
        Plane::from_fn(self.size[0], self.size[1], |column, row| value(self.point(column, row)))
    }

    /// Where one of its points lies on the page.
    pub(super) fn point(&self, column: usize, row: usize) -> Point {
        self.to_page.transform_point(point(column as f64, row as f64))
    }

    pub(super) fn place(&self, at: Point) -> LatticePlace {
        self.from_page.transform_point(at).to_f32().to_array()
    }

    /// Puts a line's corners on the page, as `Figure::strokes` wants it.
    pub(super) fn placement(&self) -> Transform {
        Transform::translation(BORDER as f64, (self.size[1] - 1 - BORDER) as f64)
            .then(&self.to_page)
    }
}
