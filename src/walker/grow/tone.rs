//! The cost of a line as a picture: the squared error of its tone, as a slightly blurred eye sees it.

use super::anneal::Cost;
use super::grid::{BORDER, Grid};
use super::mesh::{Change, Mesh};

/// The share of a point's surroundings that is inked by no line, one, and two that cross,
/// with a pen 0.4 pitch wide.
const INK: [f32; 3] = [0.0, 0.4, 0.64];

/// How much two errors add to each other's cost, by their distance along one axis.
/// It is a bell curve: the overlap of two blurs of one pitch each.
const OVERLAP: [f32; 2 * BORDER + 1] =
    [0.018, 0.105, 0.368, 0.779, 1.0, 0.779, 0.368, 0.105, 0.018];

/// A small cost for each corner keeps light areas free of knots, which read as specks.
const CORNER_COST: f32 = 0.1;
/// Longer outlines are not worth the time that it takes to price them.
const LONGEST_OUTLINE: usize = 96;

pub(super) struct Tone {
    stride: usize,
    /// At each point, the errors around it, each times its overlap.
    felt_error: Vec<f32>,
    /// The overlap of two points by the difference of their indexes; the last stands for any further.
    overlaps: Vec<f32>,
}

impl Tone {
    /// `target` is the share of ink wanted at each point of the grid.
    pub(super) fn new(grid: &Grid, target: &[f32], mesh: &Mesh) -> Self {
        let stride = grid.stride();
        let mut overlaps = vec![0.0; BORDER * stride + BORDER + 2];
        for (row, down) in OVERLAP[BORDER..].iter().enumerate() {
            for (column, across) in OVERLAP.iter().enumerate() {
                if let Some(difference) = (row * stride + column).checked_sub(BORDER) {
                    overlaps[difference] = down * across;
                }
            }
        }
        let mut tone = Self { stride, felt_error: vec![0.0; grid.size()], overlaps };
        for at in grid.points() {
            tone.add_error(at, INK[mesh.cells[at].lines()] - target[at]);
        }
        tone
    }

    fn add_error(&mut self, at: usize, error: f32) {
        let corner = at - BORDER * (self.stride + 1);
        for (row, down) in OVERLAP.iter().enumerate() {
            let felt = &mut self.felt_error[corner + row * self.stride..][..OVERLAP.len()];
            felt.iter_mut().zip(OVERLAP).for_each(|(felt, across)| *felt += error * down * across);
        }
    }
}

fn ink_added(change: &Change) -> f32 {
    INK[change.after.lines()] - INK[change.before.lines()]
}

impl Cost for Tone {
    fn of(&self, changes: &[Change], limit: f32) -> f32 {
        if changes.len() > LONGEST_OUTLINE {
            return f32::INFINITY;
        }
        let mut errors = [0.0; LONGEST_OUTLINE];
        let (mut cost, mut darkens, mut lightens) = (0.0, false, false);
        for (change, error) in changes.iter().zip(&mut errors) {
            *error = ink_added(change);
            (darkens, lightens) = (darkens | (*error > 0.0), lightens | (*error < 0.0));
            let corners = i8::from(change.after.is_corner()) - i8::from(change.before.is_corner());
            cost += 2.0 * *error * self.felt_error[change.at] + CORNER_COST * f32::from(corners);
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
        for change in changes.iter().filter(|change| change.after.lines() != change.before.lines())
        {
            self.add_error(change.at, ink_added(change));
        }
    }
}
