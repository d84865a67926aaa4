//! One closed line that never crosses itself.
//!
//! Points are scattered by the tone, and triangulated. The line is the outline of a set of those
//! triangles, which grows by one point at a time, always where that lengthens it least. The sides
//! of triangles cannot cross, so nor can the line.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use delaunator::{EMPTY, Triangulation, next_halfedge, prev_halfedge};

use super::{FAINTEST, Task};
use crate::photo::lines::{Path, Spot, scatter};
use crate::plane::{Plane, ramp};

/// The share of the paper that the line covers, for points one pen width apart.
const COVER: f32 = 0.66;
/// Closer lines would run together.
const DARKEST: f32 = 0.7;
/// What a turn straight back adds to the cost of a point, in lengths of the side that it replaces.
const TURN_COST: f32 = 0.25;
/// A shorter side does not count as crossing bare paper.
const SHORTEST_CROSSING: f32 = 5.0;

pub(super) fn draw(mut task: Task) -> Vec<Path> {
    let tone = task.sharpened(0.8).map(|tone| {
        tone / (1.0 + (1.0 / DARKEST - 1.0) * tone) * ramp(tone, FAINTEST, 3.0 * FAINTEST)
    });
    let points = scatter(&tone.map(|tone| (tone / COVER).powi(2)), 3.5, &mut task.rng);
    let exact = |at: &Spot| delaunator::Point { x: at.x.into(), y: at.y.into() };
    let mesh = &delaunator::triangulate(&Vec::from_iter(points.iter().map(exact)));
    let (none, tone) = (vec![EMPTY; points.len()], &tone.dilated(1));
    let mut outline = Outline { points, mesh, tone, next: none.clone(), before: none };
    let taken = outline.grow();
    outline.cut_spikes(&taken);
    outline.round();
    vec![outline.path()]
}

struct Outline<'a> {
    points: Vec<Spot>,
    mesh: &'a Triangulation,
    tone: &'a Plane,
    /// For each point on it, the next and the one before. `EMPTY` for the others.
    next: Vec<usize>,
    before: Vec<usize>,
}

impl Outline<'_> {
    fn link(&mut self, from: usize, to: usize) {
        (self.next[from], self.before[to]) = (to, from);
    }

    /// The ends of a triangle's side, and then its third corner.
    fn corners(&self, side: usize) -> [usize; 3] {
        [side, next_halfedge(side), prev_halfedge(side)].map(|it| self.mesh.triangles[it])
    }

    /// Gives the side by which each triangle was taken in, in that order.
    fn grow(&mut self) -> Vec<usize> {
        let (mut waiting, mut taken) = (BinaryHeap::new(), Vec::new());
        let mut fresh = Vec::from_iter(0..self.mesh.triangles.len().min(3));
        loop {
            for &side in &fresh {
                let [from, to, _] = self.corners(side);
                self.link(from, to);
            }
            let beyond = fresh.drain(..).map(|side| self.mesh.halfedges[side]);
            // The bits of positive numbers are in the numbers' order.
            let priced = |side| Reverse((self.cost(side).to_bits(), side as u32));
            waiting.extend(beyond.filter(|&side| side != EMPTY).map(priced));
            let mut cheapest = std::iter::from_fn(|| Some(waiting.pop()?.0.1 as usize));
            let Some(side) = cheapest.find(|&side| self.next[self.corners(side)[2]] == EMPTY)
            else {
                return taken;
            };
            taken.push(side);
            fresh.extend([next_halfedge(side), prev_halfedge(side)]);
        }
    }

    /// For taking in the triangle of `side`, which lies along the outline.
    fn cost(&self, side: usize) -> f32 {
        let [to, from, tip] = self.corners(side);
        let [a, b, c, d, e] =
            [self.before[from], from, tip, to, self.next[to]].map(|it| self.points[it]);
        let [before, out, back, was, after] =
            [b - a, c - b, d - c, d - b, e - d].map(Spot::normalize);
        let straighter =
            before.dot(was) + was.dot(after) - before.dot(out) - out.dot(back) - back.dot(after);
        let longer = (c - b).length() + (d - c).length();
        let over_paper =
            f32::from(self.crosses_paper(from, tip) || self.crosses_paper(tip, to)) * longer;
        (longer / (d - b).length() - 1.0 + TURN_COST * (straighter + 5.0) / 2.0 + over_paper)
            .max(0.0)
    }

    fn crosses_paper(&self, from: usize, to: usize) -> bool {
        let [from, to] = [from, to].map(|it| self.points[it]);
        (to - from).square_length() > SHORTEST_CROSSING * SHORTEST_CROSSING
            && self.tone.sample(from.lerp(to, 0.5).into()) == 0.0
    }

    /// A way across bare paper must lead to more than a point that was left over.
    fn cut_spikes(&mut self, taken: &[usize]) {
        for &side in taken.iter().rev() {
            let [to, from, tip] = self.corners(side);
            let is_last = self.before[tip] == from && self.next[tip] == to;
            if is_last && (self.crosses_paper(from, tip) || self.crosses_paper(tip, to)) {
                self.link(from, to);
                self.next[tip] = EMPTY;
            }
        }
    }

    /// Rounds the corners, as far as that turns no triangle over.
    fn round(&mut self) {
        let mut first_sides = vec![EMPTY; self.points.len()];
        self.mesh.triangles.iter().enumerate().for_each(|(side, &own)| first_sides[own] = side);
        self.mesh.hull.iter().for_each(|&own| first_sides[own] = EMPTY);
        for _ in 0..2 {
            for (own, &first) in first_sides.iter().enumerate() {
                if first == EMPTY || self.next[own] == EMPTY {
                    continue;
                }
                let [before, at, next] =
                    [self.before[own], own, self.next[own]].map(|it| self.points[it]);
                let moved = at.lerp((before + next) / 2.0, 0.3);
                let onward = |&side: &usize| {
                    Some(self.mesh.halfedges[prev_halfedge(side)])
                        .filter(|&it| it != first && it != EMPTY)
                };
                let is_upright = |side: usize| {
                    let [_, b, c] = self.corners(side).map(|it| self.points[it]);
                    (b - moved).cross(c - moved) / (b - at).cross(c - at) > 0.4
                };
                if std::iter::successors(Some(first), onward).all(is_upright) {
                    self.points[own] = moved;
                }
            }
        }
    }

    fn path(&self) -> Path {
        let first = self.mesh.triangles.first().copied();
        let onward = |&at: &usize| Some(self.next[at]).filter(|&next| Some(next) != first);
        std::iter::successors(first, onward).chain(first).map(|at| self.points[at]).collect()
    }
}
