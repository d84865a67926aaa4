//! The cost of a line as a picture: the squared error of its tone, as a slightly blurred eye sees it.

use super::anneal::Cost;
use super::grid::{BORDER, ShapeGrid};
use super::mesh::{Change, Junction, Mesh};

/// How far the wider blur reaches. Lines must keep that far from the edge of the mesh.
pub(crate) const WIDE_REACH: usize = 10;

/// How a line looks, and what is liked in it.
#[derive(Clone, Copy)]
pub(super) struct Eye {
    /// The share of a point's surroundings that is inked by no line, one, and two that cross.
    pub(super) ink: [f32; 3],
    /// How much two errors add to each other's cost, by their distance along one axis.
    /// It is a bell curve: the overlap of two blurs.
    pub(super) overlap: [f32; 2 * BORDER + 1],
    /// The same for a second, wider blur. It evens out light tones, whose lines lie far apart.
    pub(super) wide_overlap: Option<[f32; 2 * WIDE_REACH + 1]>,
    /// A small cost for each corner keeps light areas free of knots, which read as specks.
    pub(super) corner_cost: f32,
    /// A crossing costs time at the plotter, even where it adds no tone.
    pub(super) crossing_cost: f32,
}

impl Eye {
    /// Its overlaps, the narrowest first.
    pub(super) fn bells(&self) -> impl Iterator<Item = &[f32]> {
        std::iter::once(&self.overlap[..]).chain(self.wide_overlap.as_ref().map(|bell| &bell[..]))
    }
}

/// Longer outlines are not worth the time that it takes to price them.
const LONGEST_OUTLINE: usize = 96;

pub(super) struct Tone {
    eye: Eye,
    /// For each cell, its ink and what it costs besides.
    cells: [[f32; 2]; 256],
    stride: usize,
    /// At each point, the errors around it, each times its overlap.
    felt_error: Vec<f32>,
    /// The overlap of two points by the difference of their indexes; the last stands for any further.
    overlaps: Vec<f32>,
}

impl Tone {
    /// `target` is the share of ink wanted at each point of the grid.
    pub(super) fn new(eye: Eye, grid: &ShapeGrid, target: &[f32], mesh: &Mesh) -> Self {
        let mut tone = Self::from_felt_error(eye, grid.stride(), vec![0.0; grid.size()]);
        for at in grid.points() {
            tone.add_error(at, eye.ink[mesh.cells[at].lines()] - target[at]);
        }
        tone
    }

    pub(super) fn from_felt_error(eye: Eye, stride: usize, felt_error: Vec<f32>) -> Self {
        let mut overlaps = Vec::new();
        for bell in eye.bells() {
            let reach = bell.len() / 2;
            overlaps.resize(reach * stride + reach + 2, 0.0);
            for (row, down) in bell[reach..].iter().enumerate() {
                for (column, across) in bell.iter().enumerate() {
                    if let Some(difference) = (row * stride + column).checked_sub(reach) {
                        overlaps[difference] += down * across;
                    }
                }
            }
        }
        let cells = Junction::all().map(|cell| {
            let crossing_cost = [0.0, 0.0, eye.crossing_cost][cell.lines()];
            [eye.ink[cell.lines()], if cell.is_corner() { eye.corner_cost } else { crossing_cost }]
        });
        Self { eye, cells, stride, felt_error, overlaps }
    }

    fn add_error(&mut self, at: usize, error: f32) {
        self.spread(at, error, self.eye.overlap);
        if let Some(bell) = self.eye.wide_overlap {
            self.spread(at, error, bell);
        }
    }

    fn spread<const N: usize>(&mut self, at: usize, error: f32, bell: [f32; N]) {
        let corner = at - N / 2 * (self.stride + 1);
        for (row, down) in bell.iter().enumerate() {
            let felt = &mut self.felt_error[corner + row * self.stride..][..N];
            felt.iter_mut().zip(&bell).for_each(|(felt, across)| *felt += error * down * across);
        }
    }

    /// The ink that a change adds, and what it costs besides.
    fn added(&self, change: &Change) -> [f32; 2] {
        let (after, before) =
            (self.cells[change.after.number()], self.cells[change.before.number()]);
        [after[0] - before[0], after[1] - before[1]]
    }
}

impl Cost for Tone {
    fn of(&self, changes: &[Change], limit: f32) -> f32 {
        if changes.len() > LONGEST_OUTLINE {
            return f32::INFINITY;
        }
        let mut errors = [0.0; LONGEST_OUTLINE];
        let (mut cost, mut darkens, mut lightens) = (0.0, false, false);
        for (change, error) in changes.iter().zip(&mut errors) {
            let [ink, besides] = self.added(change);
            *error = ink;
            (darkens, lightens) = (darkens | (*error > 0.0), lightens | (*error < 0.0));
            cost += 2.0 * *error * self.felt_error[change.at] + besides;
        }
        // What the changes add among themselves is never negative; if all go one way, no part of it is.
        let farthest = self.overlaps.len() - 1;
        for (index, (change, error)) in changes.iter().zip(errors).enumerate() {
            if cost > limit && (index == 0 || darkens != lightens) {
                break;
            }
            let overlap =
                |other: &Change| self.overlaps[change.at.abs_diff(other.at).min(farthest)];
            let earlier = changes[..index].iter().zip(&errors);
            let felt: f32 = earlier.map(|(other, its_error)| its_error * overlap(other)).sum();
            cost += error * (error + 2.0 * felt);
        }
        cost
    }

    fn commit(&mut self, changes: &[Change]) {
        for change in changes {
            let [ink, _] = self.added(change);
            if ink != 0.0 {
                self.add_error(change.at, ink);
            }
        }
    }
}
