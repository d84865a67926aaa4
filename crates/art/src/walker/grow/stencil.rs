//! Which points and edges of a grid lie inside a shape, and where it is too thin for them.

use std::convert::Infallible;

use penwalk_core::geom::{self, Point, Region, Vector, vector};

use super::grid::ShapeGrid;
use super::mesh::Mesh;

/// How far lines keep from the outline, in pitches. It covers the error of flattening curves.
pub(super) const CLEARANCE: f64 = 0.04;

/// A part of the outline is out of reach if no point that counts is within this many steps.
const REACH: usize = 3;

pub(super) struct Stencil {
    /// Whether each square, given by its top left point, has all four sides inside.
    is_square_inside: Vec<bool>,
    /// Whether each point is one of 3 × 3 that are all inside. The others are too thin to count.
    pub(super) counts: Vec<bool>,
    pub(super) thin_points: usize,
}

/// Which points, and which edges that leave them in one direction, are inside.
struct Scan {
    points: Vec<bool>,
    edges: Vec<bool>,
}

impl Stencil {
    pub(super) fn new(grid: &ShapeGrid, shape: &Region) -> Self {
        let down = grid.stride();
        let rows = (0..grid.rows).map(|row| (0, row));
        let level = scan(grid, shape, rows, vector(1.0, 0.0), grid.columns, 1);
        let columns = (0..grid.columns).map(|column| (column, 0));
        let upright = scan(grid, shape, columns, vector(0.0, 1.0), grid.rows, down);

        let mut is_square_inside = vec![false; grid.size()];
        for at in grid.squares() {
            is_square_inside[at] = level.edges[at]
                && level.edges[at + down]
                && upright.edges[at]
                && upright.edges[at + 1];
        }
        let mut counts = vec![false; grid.size()];
        for at in grid.squares() {
            if [0, 1, down, down + 1].iter().all(|offset| is_square_inside[at + offset]) {
                (0..3).for_each(|row| counts[at + row * down..][..3].fill(true));
            }
        }
        let is_thin = |&at: &usize| level.points[at] && upright.points[at] && !counts[at];
        let thin_points = (0..grid.size()).filter(is_thin).count();
        Self { is_square_inside, counts, thin_points }
    }

    pub(super) fn mesh(&self, grid: &ShapeGrid) -> Mesh {
        grid.mesh(grid.squares().filter(|&at| self.is_square_inside[at]))
    }

    /// Places on the outline, about a pitch apart, that no point that counts is near.
    /// Among them are slivers and specks so fine that they hold no point at all.
    pub(super) fn out_of_reach(&self, grid: &ShapeGrid, shape: &Region) -> Vec<Point> {
        let is_reached = |at: usize| {
            let corner = at - REACH * (grid.stride() + 1);
            let row = |row| &self.counts[corner + row * grid.stride()..][..=2 * REACH];
            (0..=2 * REACH).any(|index| row(index).contains(&true))
        };
        let mut seen = vec![false; grid.size()];
        let mut places = Vec::new();
        for ring in shape.rings() {
            for (from, to) in geom::ring_edges(ring) {
                let steps = (from.distance_to(to) / grid.pitch) as usize + 1;
                for place in (0..steps).map(|step| from.lerp(to, step as f64 / steps as f64)) {
                    let at = grid.nearest(place);
                    if !std::mem::replace(&mut seen[at], true) && !is_reached(at) {
                        places.push(place);
                    }
                }
            }
        }
        places
    }
}

/// Scans the lattice lines that run from `starts` in `direction`, each just to either side of it.
fn scan(
    grid: &ShapeGrid,
    shape: &Region,
    starts: impl Iterator<Item = (usize, usize)>,
    direction: Vector,
    length: usize,
    stride: usize,
) -> Scan {
    let mut found = Scan { points: vec![false; grid.size()], edges: vec![false; grid.size()] };
    let step = direction * grid.pitch;
    for (column, row) in starts {
        let (mut points, mut edges) = (vec![0; length], vec![0; length]);
        for side in [-CLEARANCE, 0.0, CLEARANCE] {
            let from = grid.position(column, row) - step + step.yx() * side;
            let line = [from, from + step * (length as f64 + 1.0)];
            let mark = |inside: Vec<Point>| {
                let steps =
                    |end: Option<&Point>| end.map_or(0.0, |end| end.distance_to(from) / grid.pitch);
                let first = (steps(inside.first()) + CLEARANCE).ceil() as usize - 1;
                let end = ((steps(inside.last()) - CLEARANCE) as usize).min(length);
                (first..end).for_each(|index| points[index] += 1);
                (first + 1..end).for_each(|index| edges[index - 1] += 1);
                Ok::<(), Infallible>(())
            };
            let Ok(()) = geom::cut(&line, |from, to| shape.inside(from, to), mark);
        }
        for index in 0..length {
            let at = grid.index(column, row) + index * stride;
            (found.points[at], found.edges[at]) = (points[index] == 3, edges[index] == 3);
        }
    }
    found
}
