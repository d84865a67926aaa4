//! One closed line that never crosses itself.
//!
//! Points are scattered by the tone, and triangulated. Each patch of ink becomes the outline of a
//! set of those triangles, which grows by one point at a time, always where that lengthens it least.
//! Pairs of lines along other sides then join the outlines. Sides cannot cross, so nor can the line.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use delaunator::{EMPTY, Triangulation, next_halfedge, prev_halfedge};
use penwalk_core::sets::Sets;

use super::{FAINTEST, Task};
use crate::photo::lines::{Path, Spot, scatter, spot};
use crate::plane::{Plane, ramp};
use crate::rng::Rng;

/// The share of the paper that the line covers, for points one pen width apart.
const COVER: f32 = 0.66;
/// Closer lines would run together.
const DARKEST: f32 = 0.7;
/// What a turn straight back adds to the cost of a point, in lengths of the side that it replaces.
const TURN_COST: f32 = 0.25;
/// A shorter side does not count as crossing bare paper.
const SHORTEST_CROSSING: f32 = 4.0;
/// An outline of fewer points is left out, unless another is nearer than that.
const FEWEST_POINTS: usize = 10;
/// Each line of a joining pair keeps this far from the points that they join.
const JOIN_GAP: f32 = 0.08;

pub(super) fn draw(mut task: Task) -> Vec<Path> {
    let tone = task.sharpened(0.8).map(|tone| {
        tone / (1.0 + (1.0 / DARKEST - 1.0) * tone) * ramp(tone, FAINTEST, 3.0 * FAINTEST)
    });
    outlines(&tone, &mut task.rng)
}

fn outlines(tone: &Plane, rng: &mut Rng) -> Vec<Path> {
    let mut outlines = Outlines::of(scatter(&tone.map(|tone| (tone / COVER).powi(2)), 3.5, rng));
    let tone = &tone.dilated(1);
    (0..outlines.mesh.triangles.len()).step_by(3).for_each(|side| outlines.grow_from(side, tone));
    // The sides between the points that stay are sides of their own triangulation too.
    let mut outlines = outlines.without_specks();
    let joins = outlines.joins();
    outlines.round();
    outlines.paths(&joins)
}

struct Outlines {
    points: Vec<Spot>,
    mesh: Triangulation,
    /// For each point on one: the next and the one before. `EMPTY` for the others.
    next: Vec<usize>,
    before: Vec<usize>,
}

impl Outlines {
    fn of(points: Vec<Spot>) -> Self {
        let exact = |at: &Spot| delaunator::Point { x: at.x.into(), y: at.y.into() };
        let mesh = delaunator::triangulate(&Vec::from_iter(points.iter().map(exact)));
        Self { mesh, next: vec![EMPTY; points.len()], before: vec![EMPTY; points.len()], points }
    }

    fn link(&mut self, from: usize, to: usize) {
        (self.next[from], self.before[to]) = (to, from);
    }

    /// The ends of a triangle's side, and then its third corner.
    fn corners(&self, side: usize) -> [usize; 3] {
        [side, next_halfedge(side), prev_halfedge(side)].map(|it| self.mesh.triangles[it])
    }

    fn gap(&self, from: usize, to: usize) -> f32 {
        (self.points[to] - self.points[from]).length()
    }

    fn is_on_ink(&self, side: usize, tone: &Plane) -> bool {
        let [a, b, c] = self.corners(side);
        [[a, b], [b, c], [c, a]].into_iter().all(|[from, to]| {
            let middle = self.points[from].lerp(self.points[to], 0.5);
            self.gap(from, to) < SHORTEST_CROSSING || tone.sample(middle.into()) >= FAINTEST
        })
    }

    /// Begins an outline with the triangle of this side, if that is free.
    fn grow_from(&mut self, side: usize, tone: &Plane) {
        if self.corners(side).iter().any(|&it| self.next[it] != EMPTY)
            || !self.is_on_ink(side, tone)
        {
            return;
        }
        let (mut waiting, mut fresh) = (BinaryHeap::new(), Vec::from_iter(side..side + 3));
        loop {
            for &side in &fresh {
                let [from, to, _] = self.corners(side);
                self.link(from, to);
            }
            let is_open =
                |&side: &usize| side != EMPTY && self.next[self.corners(side)[2]] == EMPTY;
            let beyond = fresh.drain(..).map(|side| self.mesh.halfedges[side]).filter(is_open);
            // The bits of positive numbers are in the numbers' order.
            let priced = |side| Reverse((self.cost(side).to_bits(), side as u32));
            waiting.extend(beyond.filter(|&side| self.is_on_ink(side, tone)).map(priced));
            let mut cheapest = std::iter::from_fn(|| Some(waiting.pop()?.0.1 as usize));
            let Some(side) = cheapest.find(is_open) else { return };
            fresh.extend([next_halfedge(side), prev_halfedge(side)]);
        }
    }

    /// For taking in the triangle of `side`, which lies along an outline.
    fn cost(&self, side: usize) -> f32 {
        let [to, from, tip] = self.corners(side);
        let [a, b, c, d, e] =
            [self.before[from], from, tip, to, self.next[to]].map(|it| self.points[it]);
        let [before, out, back, was, after] =
            [b - a, c - b, d - c, d - b, e - d].map(Spot::normalize);
        let turns =
            before.dot(was) + was.dot(after) - before.dot(out) - out.dot(back) - back.dot(after);
        let longer = (self.gap(from, tip) + self.gap(tip, to)) / self.gap(from, to) - 1.0;
        (longer + TURN_COST * (turns + 5.0) / 2.0).max(0.0)
    }

    /// For each point, the first of its outline. Then the sides between two outlines, the shortest first.
    fn between(&self) -> (Vec<u32>, Vec<[usize; 2]>) {
        let mut sets = Sets::new(self.points.len());
        for (own, &next) in (0..).zip(&self.next).filter(|it| *it.1 != EMPTY) {
            sets.merge(own, next as u32);
        }
        let labels = sets.into_labels();
        let sides =
            (0..self.mesh.triangles.len()).map(|side| self.corners(side)).map(|[a, b, _]| [a, b]);
        let is_between = |&[a, b]: &[usize; 2]| {
            labels[a] != labels[b] && self.next[a] != EMPTY && self.next[b] != EMPTY
        };
        let mut sides = Vec::from_iter(sides.filter(is_between));
        sides.sort_by_cached_key(|&[a, b]| self.gap(a, b).to_bits());
        (labels, sides)
    }

    fn without_specks(self) -> Self {
        let (labels, sides) = self.between();
        let mut worths = vec![0; labels.len()];
        labels.iter().for_each(|&label| worths[label as usize] += 1);
        for side in sides.into_iter().take_while(|&[a, b]| self.gap(a, b) < FEWEST_POINTS as f32) {
            side.into_iter().for_each(|end| worths[labels[end] as usize] = FEWEST_POINTS);
        }
        let kept = Vec::from_iter(
            (0..labels.len()).filter(|&own| worths[labels[own] as usize] >= FEWEST_POINTS),
        );
        let mut fewer = Self::of(kept.iter().map(|&own| self.points[own]).collect());
        for (own, &was) in kept.iter().enumerate() {
            fewer.link(own, kept.partition_point(|&it| it < self.next[was]));
        }
        fewer
    }

    /// For each point, the one on another outline to which it is joined, or `EMPTY`.
    fn joins(&self) -> Vec<usize> {
        let (labels, sides) = self.between();
        let (mut sets, mut joins) = (Sets::new(labels.len()), vec![EMPTY; labels.len()]);
        for [a, b] in sides {
            if joins[a] == EMPTY && joins[b] == EMPTY && sets.merge(labels[a], labels[b]) {
                (joins[a], joins[b]) = (b, a);
            }
        }
        joins
    }

    /// Rounds the corners, as far as that turns no triangle over.
    fn round(&mut self) {
        let mut first_sides = vec![EMPTY; self.points.len()];
        self.mesh.triangles.iter().enumerate().for_each(|(side, &own)| first_sides[own] = side);
        self.mesh.hull.iter().for_each(|&own| first_sides[own] = EMPTY);
        for _ in 0..2 {
            for (own, &first) in first_sides.iter().enumerate() {
                if first == EMPTY {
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

    /// Goes round each outline, and out and back along each join that it meets.
    fn paths(&self, joins: &[usize]) -> Vec<Path> {
        let (mut paths, mut is_left) = (Vec::new(), vec![false; self.points.len()]);
        for first in 0..self.points.len() {
            let (mut path, mut at) = (Vec::new(), first);
            while !is_left[self.before[at]] {
                is_left[self.before[at]] = true;
                let (own, other) = (self.points[at], joins[at]);
                if other == EMPTY {
                    path.push(own);
                } else {
                    let (far, [before, next]) =
                        (self.points[other], [self.before[at], self.next[other]]);
                    path.extend([
                        beside(own, self.points[before], far),
                        beside(far, own, self.points[next]),
                    ]);
                    at = other;
                }
                at = self.next[at];
            }
            path.extend(path.first().copied());
            paths.extend((!path.is_empty()).then_some(path));
        }
        paths
    }
}

/// A place close to the corner of a line, halfway round its outer side.
fn beside(corner: Spot, from: Spot, to: Spot) -> Spot {
    let [back, on] = [from, to].map(|it| (it - corner).normalize());
    corner + (spot(back.y - on.y, on.x - back.x)).try_normalize().unwrap_or(on) * JOIN_GAP
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::photo::lines::spot;

    fn crossings(path: &[Spot]) -> usize {
        let parts = |one: &[Spot], other: &[Spot]| {
            let side = |at: Spot| (one[1] - one[0]).to_f64().cross((at - one[0]).to_f64());
            side(other[0]) * side(other[1]) < 0.0
        };
        let pairs = path
            .windows(2)
            .enumerate()
            .flat_map(|(index, one)| path[..index].windows(2).map(move |other| (one, other)));
        pairs.filter(|(one, other)| parts(one, other) && parts(other, one)).count()
    }

    #[test]
    fn every_blot_is_reached_without_a_crossing_wherever_it_lies() {
        for seed in 0..150 {
            let mut rng = Rng::new(seed);
            let mut blot = |_| {
                let [x, y, size] = [180.0, 180.0, 8.0].map(|most| most * rng.fraction() as f32);
                (spot(x + 10.0, y + 10.0), 3.0 + size)
            };
            let blots = Vec::from_iter((0..2 + seed % 7).map(&mut blot));
            let tone = Plane::from_fn(200, 200, |x, y| {
                let at = spot(x as f32, y as f32);
                DARKEST
                    * f32::from(blots.iter().any(|&(middle, size)| (at - middle).length() < size))
            });
            let [path] = &outlines(&tone, &mut rng)[..] else {
                panic!("seed {seed}: not one line")
            };
            assert_eq!(crossings(path), 0, "seed {seed}");
            for (middle, size) in blots {
                let inside = path.iter().filter(|&&at| (at - middle).length() < size).count();
                assert!(inside as f32 > 2.0 * size * size, "seed {seed}: {inside} in {size}");
            }
        }
    }
}
