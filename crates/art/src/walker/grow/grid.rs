//! The lattice that a doodle is grown on, and where it lies on the page.

use penwalk_core::geom::{Point, Rect, Transform, point, vector};
use penwalk_core::problem::{Error, ErrorKind, Result, message};

use super::loops::Loop;
use super::mesh::Mesh;
use crate::walker::Figure;
use crate::walker::lattice::{Lattice, Spot};

/// An A0 page at 0.5 mm.
pub(super) const MAX_POINTS: f64 = 4_000_000.0;

/// Unused points on every side, so that no work on a point's neighbors needs a check of bounds.
pub(crate) const BORDER: usize = 4;

pub(super) struct ShapeGrid {
    pub(super) columns: usize,
    pub(super) rows: usize,
    pub(super) pitch: f64,
    top_left: Point,
}

impl ShapeGrid {
    /// As many points as fit into `area`, centered in it.
    pub(super) fn new(area: Rect, pitch: f64) -> Result<Self> {
        let [columns, rows] =
            area.size().to_array().map(|side| (side / pitch + 1e-9).floor() + 1.0);
        let size = format!("{:.0} × {:.0} mm", area.width(), area.height());
        if !(columns >= 3.0 && rows >= 3.0) {
            let cause = format!("a pitch of {pitch} mm leaves no room for a line in {size}");
            return Err(Error::new(ErrorKind::BadDoodle, cause)
                .with_remedy(message!("give a smaller [pitch]")));
        }
        if columns * rows > MAX_POINTS {
            let cause = format!(
                "a pitch of {pitch} mm puts {:.1} million points in {size}, and the limit is {} million",
                columns * rows / 1e6,
                MAX_POINTS / 1e6
            );
            return Err(Error::new(ErrorKind::TooLarge, cause)
                .with_remedy(message!("give a larger [pitch]"))
                .with_number("points", columns * rows)
                .with_number("limit", MAX_POINTS));
        }
        let top_left = area.center() - vector(columns - 1.0, rows - 1.0) * pitch / 2.0;
        Ok(Self { columns: columns as usize, rows: rows as usize, pitch, top_left })
    }

    /// A grid that lies nowhere in particular, and has this many points with its border.
    pub(super) fn with_border(width: usize, height: usize) -> Self {
        let [columns, rows] = [width, height].map(|side| side - 2 * BORDER);
        Self { columns, rows, pitch: 1.0, top_left: point(0.0, 0.0) }
    }

    /// What to add to a point's index to go down a row.
    pub(super) fn stride(&self) -> usize {
        self.columns + 2 * BORDER
    }

    /// One more than the largest index.
    pub(super) fn size(&self) -> usize {
        self.stride() * (self.rows + 2 * BORDER)
    }

    pub(super) fn index(&self, column: usize, row: usize) -> usize {
        (row + BORDER) * self.stride() + column + BORDER
    }

    pub(super) fn position(&self, column: usize, row: usize) -> Point {
        self.top_left + vector(column as f64, row as f64) * self.pitch
    }

    /// The index of the nearest point.
    pub(super) fn nearest(&self, at: Point) -> usize {
        let [column, row] =
            ((at - self.top_left) / self.pitch).to_array().map(|x| (x + 0.5) as usize);
        self.index(column.min(self.columns - 1), row.min(self.rows - 1))
    }

    /// Every point, in reading order.
    pub(super) fn points(&self) -> impl Iterator<Item = usize> {
        (0..self.rows).flat_map(|row| self.index(0, row)..self.index(self.columns, row))
    }

    /// The top left point of every square between the points.
    pub(super) fn squares(&self) -> impl Iterator<Item = usize> {
        (0..self.rows - 1).flat_map(|row| self.index(0, row)..self.index(self.columns - 1, row))
    }

    pub(super) fn mesh(&self, squares: impl Iterator<Item = usize>) -> Mesh {
        Mesh::new(self.stride(), self.rows + 2 * BORDER, squares)
    }

    /// The loops as lines, with (0, 0) at the bottom left of the grid.
    pub(super) fn figure(&self, mesh: &Mesh, loops: &[Loop]) -> Figure {
        let lines = loops.iter().map(|found| self.corners(mesh, found)).collect();
        Figure { lattice: Lattice::Square, lines }
    }

    /// A loop's corners, with the first repeated last.
    fn corners(&self, mesh: &Mesh, found: &Loop) -> Vec<Spot> {
        let spot = |at: usize| {
            let (column, row) = (at % self.stride() - BORDER, at / self.stride() - BORDER);
            Spot(column as i32, (self.rows - 1 - row) as i32)
        };
        let points = mesh.trace(found.edge).map(|(at, _)| at);
        let mut corners: Vec<Spot> =
            points.filter(|&at| mesh.cells[at].is_corner()).map(spot).collect();
        corners.extend(corners.first().copied());
        corners
    }

    /// Puts its figure on the page.
    pub(super) fn placement(&self) -> Transform {
        let origin = self.position(0, self.rows - 1) - point(0.0, 0.0);
        Transform::scale(self.pitch, self.pitch).then_translate(origin)
    }
}
